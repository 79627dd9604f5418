// The word box's text and controls. Python reads and saves; this side asks, and says what is unsaved.

import { make } from "./front/page.js";

const LIMIT = 9e6; // bytes: Jupyter drops a message of over 10 MiB without a word

const labButton = (label, onclick, className = "") =>
  make("button", { onclick, className: `jupyter-button ${className}` }, label);

function menu(model, [option, choices, chosen]) {
  const options = choices.map(([value, label]) => make("option", { selected: value === chosen }, label));
  const select = make("select", {}, ...options);
  select.onchange = () => model.send(["choose", option, choices[select.selectedIndex][0]]);
  return make("label", {}, `${option[0].toUpperCase()}${option.slice(1)} `, select);
}

function readingsForm(model, readings, unread) {
  const fields = readings.map(([word, offers]) => {
    const input = make("input", { value: offers[0] ?? "", name: word, placeholder: "kana or romaji" });
    const others = offers.length > 1 ? ` (${offers.join(" or ")})` : "";
    return make("label", {}, `${word}${others} `, input);
  });
  const confirm = () => {
    const given = fields.map(({ lastChild }) => [lastChild.name, lastChild.value]);
    model.send(["readings", Object.fromEntries(given)]);
  };
  const tick = make("input", { type: "checkbox", checked: model.get("as_written") });
  tick.onchange = () => {
    model.set("as_written", tick.checked);
    model.save_changes();
  };
  const asWritten = make("label", {}, tick, " As written: link by the kanji themselves");
  if (tick.checked) return asWritten;
  const count = unread > 1 ? `${unread} words have` : "1 word has";
  const offered = readings.some(([, offers]) => offers.length);
  const source = "Suggestions are from the EDICT dictionary (Electronic Dictionary Research and Development Group).";
  return make(
    "div",
    { className: "readings" },
    make("div", {}, `${count} kanji but no reading. Check or type each one; no reading is used until you do.`),
    make("div", { className: "fields" }, ...fields),
    make("div", { className: "line" }, labButton("Use these readings", confirm, "mod-primary"), asWritten),
    make("small", {}, offered ? source : ""),
  );
}

function controls(model) {
  const { menus = [], spaces = 0, readings = [], unread } = model.get("asks");
  return [
    ...menus.map((question) => menu(model, question)),
    spaces > 0 && labButton("Split at spaces", () => model.send(["spaces", true])),
    spaces > 1 && labButton("One entry a line", () => model.send(["spaces", false])),
    readings.length > 0 && readingsForm(model, readings, unread),
  ].filter(Boolean);
}

function render({ model, el }) {
  const text = make("textarea", { rows: 3, spellcheck: false, ariaLabel: "Words" });
  text.placeholder = "Type or paste words";
  text.dataset.lmSuppressShortcuts = true;
  const file = make("input", { type: "file", hidden: true, accept: ".txt,.csv,.tsv,.xlsx,.xls,.ods" });
  const status = make("div", { role: "status", className: "status" });
  const asks = make("div", { className: "line" });
  let waiting;

  function tell(sentence, trouble = false) {
    clearTimeout(waiting);
    status.textContent = sentence;
    status.classList.toggle("trouble", trouble);
  }

  function tooLarge(what, size) {
    const way = "Put it beside the notebook, and open it with read_words.";
    if (size > LIMIT) tell(`${what} is ${(size / 1e6).toFixed(0)} MB, and the box takes 9 MB. ${way}`, true);
    return size > LIMIT;
  }

  function showKept() {
    const { file, problem, length } = model.get("kept");
    if (length !== undefined && length !== model.get("draft").length) return; // more is on its way
    const code = `from puzzlelib import read_words; words = read_words(${JSON.stringify(file)})`;
    if (problem) tell(`Not saved (${problem}). Copy your words somewhere safe.`, true);
    else tell(file ? `Saved in ${file}. For other cells: ${code}` : "");
  }

  function send(trait) {
    if (tooLarge("This text", new Blob([text.value]).size)) return;
    model.set(trait, text.value);
    model.save_changes();
  }

  text.oninput = () => {
    if (text.value.length !== model.get("kept").length) {
      const late = "Not saved yet: the kernel is busy or has stopped. Copy your words before you run this cell.";
      if (!status.classList.contains("trouble")) tell("Saving…");
      clearTimeout(waiting);
      waiting = setTimeout(() => tell(late, true), 3000);
    }
    send("draft");
  };
  // While an IME composes りんご the text holds fragments, so it is read only when the typing is done.
  const use = () => (text.value === model.get("value") ? model.send(["use"]) : send("value"));
  text.onblur = () => text.value !== model.get("value") && use();
  text.onkeydown = (event) => {
    if (event.key !== "Enter" || !event.shiftKey || event.isComposing) return;
    event.preventDefault();
    use();
  };
  file.onchange = async () => {
    const [chosen] = file.files;
    if (chosen && !tooLarge(chosen.name, chosen.size)) {
      showKept();
      model.send(["upload", chosen.name], undefined, [await chosen.arrayBuffer()]);
    }
    file.value = ""; // or the same file could not be chosen again
  };

  const showText = () => {
    if (text.value !== model.get("draft")) text.value = model.get("draft");
  };
  const showAsks = () => asks.replaceChildren(...controls(model));
  model.on("change:draft", showText);
  model.on("change:kept", showKept);
  model.on("change:asks", showAsks);
  model.on("change:as_written", showAsks);
  [showText, showKept, showAsks].forEach((show) => show());

  const buttons = [labButton("Use these words", use, "mod-primary"), labButton("Upload a file", () => file.click())];
  el.append(make("div", { className: "editor" }, text, make("div", {}, ...buttons, file)), status, asks);
  // Another box, or another notebook, may have saved a list since this one was last in view.
  const watcher = new IntersectionObserver(([seen]) => seen.isIntersecting && model.send(["look"]));
  watcher.observe(el);
  return () => watcher.disconnect();
}

export default { render };
