// Each exercise's editor, buttons and outputs. `notebook` is the lesson.

const CHECK = /^([\w.]+\.)?check\(/m;
const NOT_KEPT = "This browser will not keep your answers. Press “Save my work” before you leave the page.";
const cells = notebook.cells.filter((cell) => cell.cell_type === "code");
const sourceOf = (cell) => [cell.source].flat().join("");
for (const cell of cells) cell.source = sourceOf(cell);
let running = null;

function setRunning(controller) {
  running = controller;
  // Not `disabled`, which would drop the keyboard's focus.
  for (const stop of document.querySelectorAll(".buttons [name=stop]")) stop.ariaDisabled = !running;
}

const namesIn = (cell) => [...cell.source.matchAll(/^(?:def|class) +([^\s(:]+)/gm)].map((found) => found[1]);

// One entry for each cell, so that a second tab cannot wipe out the answers in the first. The key
// tells apart lessons that share a file name, yet outlasts a teacher's corrections to prose and code.
const keyOf = (cell) => `puzzlelib:${JSON.stringify([setting.lesson, setting.title, cell.id, namesIn(cell).at(-1)])}`;

const recall = (key) => ifAllowed(() => JSON.parse(localStorage.getItem(key)));

function keep(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    for (const note of document.querySelectorAll(".not-kept")) note.textContent ||= NOT_KEPT;
  }
}

function shown({ player: state, data, text, ename, traceback }) {
  if (state) {
    const el = make("div", { ariaLive: "off" });
    player.render({ model: { get: (name) => state[name], set() {}, on() {}, save_changes() {} }, el });
    return el;
  }
  if (data?.["text/html"]) return make("div", { innerHTML: reworded(data["text/html"]) });
  if (ename) return make("pre", { className: "error" }, traceback.map((line) => line.trimEnd()).join("\n"));
  return make("pre", { textContent: text?.replace(/^This cell uses.*/gm, reworded) ?? data["text/plain"] });
}

const show = (outputs, place) => place.replaceChildren(...outputs.map(shown));

// The `check(...)` of a cell's function. A teacher may have put it in a later cell.
function checkOf(cell) {
  const names = namesIn(cell);
  for (const other of cells.slice(cells.indexOf(cell))) {
    for (const found of other.source.matchAll(/^(?:[\w.]+\.)?check\(\s*([^\s,)]+)/gm)) {
      if (names.includes(found[1])) return { name: found[1], code: other.source.slice(other === cell ? found.index : 0) };
    }
  }
  return null;
}

function editor(host) {
  const cell = cells.find(({ id }) => id === host.dataset.cell);
  const given = cell.source;
  const key = keyOf(cell);
  const check = checkOf(cell);
  host.append(document.querySelector("#editor").content.cloneNode(true));
  const find = (selector) => host.querySelector(selector);
  const box = find("textarea");
  const say = (text) => (find(".status").textContent = text);
  let checked = null; // the sources that the outputs came from, by the ids of their cells
  const isStale = () => cells.some(({ id, source }) => (checked?.[id] ?? source) !== source);

  function refresh() {
    cell.source = find(".typed").textContent = box.value;
    box.rows = box.value.split("\n").length + 1;
    host.classList.toggle("edited", box.value !== given);
    host.classList.toggle("stale", isStale());
  }

  function restore() {
    const kept = recall(key) ?? {};
    [box.value, cell.outputs, checked] = [kept.source ?? given, kept.outputs ?? [], kept.checked ?? null];
    show(cell.outputs, find(".result"));
    refresh();
  }

  function store() {
    refresh();
    keep(key, { source: box.value === given ? null : box.value, outputs: cell.outputs, checked });
  }

  function replace(source) {
    [box.value, cell.outputs, checked] = [source, [], null];
    for (const place of [".result", ".help"]) show([], find(place));
    store();
  }

  // The earlier cells, and the code to run after them.
  function request(action) {
    const earlier = cells.slice(0, cells.indexOf(cell)).map((each) => each.source);
    const code = check && !CHECK.test(box.value) ? `${box.value}\n${check.code}` : box.value;
    if (action === "check") return [earlier, code];
    if (action === "watch") return [earlier, `${code}\nwatch(${check.name})`];
    return [[...earlier, given], check.code.replace(CHECK, `$1${action}(`)]; // whatever is in the box
  }

  async function press(action) {
    if (running) return host.matches(".busy") || say("Another cell is running. Wait, or press Stop.");
    const sources = cells.map(({ id, source }) => [id, source]);
    setRunning(new AbortController());
    host.classList.add("busy");
    try {
      const { outputs, used } = await runPython(request(action), say, running.signal);
      say(outputs.length ? "" : "It ran, and showed nothing.");
      if (action === "check") {
        cell.outputs = outputs.filter((output) => !output.player);
        checked = Object.fromEntries(sources.filter(([id], at) => used[at] || id === cell.id));
        show(outputs, find(".result"));
        if (find(".help .step-player")) show([], find(".help")); // it replays older code
        store();
      } else {
        const wanted = (output) => output.ename || (action === "watch" ? output.player : output.data);
        show(outputs.filter(wanted), find(".help"));
      }
      if (host.matches(":focus-within")) find(action === "check" ? ".result" : ".help").scrollIntoView({ block: "nearest" });
    } catch (error) {
      say(running.signal.aborted ? "Stopped." : error.message);
    }
    setRunning(null);
    host.classList.remove("busy");
  }

  for (const action of ["check", "hint", "solution", "watch"]) {
    find(`[name=${action}]`).onclick = () => press(action);
    find(`[name=${action}]`).hidden = !check && action !== "check";
  }
  if (!check) find("[name=check]").textContent = "Run";
  find("[name=stop]").onclick = () => running?.abort();
  find("[name=in]").onclick = () => shift(box, true);
  find("[name=out]").onclick = () => shift(box, false);
  find("[name=reset]").onclick = () => {
    if (box.value === given || !confirm("Replace your code with what was here at first?")) return;
    box.select();
    type(box, given);
  };
  if (cell.metadata.jupyter?.source_hidden) {
    const fold = make("details", {}, make("summary", {}, "The code"));
    box.before(fold);
    fold.append(box, find(".keys"), find(".touch"));
  }
  box.ariaLabel = check ? `Your code for ${check.name}` : "Code to run";
  box.oninput = store;
  addEventListener("input", refresh); // in any editor
  indenting(box, () => press("check"));
  addEventListener("storage", (event) => event.key === key && restore());
  restore();
  return { cell, key, given, replace, name: check?.name, unchecked: () => check && (checked ? isStale() : box.value !== given) };
}

const editors = [...document.querySelectorAll("[data-cell]")].map(editor);
