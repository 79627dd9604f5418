// Playing one word after another, by button or by typing. `kind` makes the puzzle's own parts:
//   stage, controls    its elements
//   refusal(played, word)   a paragraph if the word cannot come next
//   offered(played)    the words to have buttons
//   show(played)       draws the position, and returns paragraphs about it

import { button, code, make, number, say, textBox } from "./page.js";
import { meanings } from "./words.js";

const ALL = 45, SOME = 24; // more words than the first are offered as a sample of the second

export function builder(puzzle, model, before, kind) {
  const byKey = new Map(puzzle.words.map((word) => [word.key, word]));
  const opening = puzzle.opening ?? [];
  const wanted = () => model.get("played") ?? opening;
  const rules = kind(puzzle, { model, wanted, play, setPlayed });
  const missing = (text) => say`${code(text)} is not in the list.`;

  const entry = textBox({ value: before?.entry.value ?? "", placeholder: "or type a word", ariaLabel: "Type a word" });
  const back = button(takeBack, "Take back");
  const again = button(() => { rules.restart?.(); setPlayed(null); }, "Start again");
  const notice = make("div", { className: "notice", role: "alert" });
  const status = make("div", { className: "status", role: "status" });
  const choices = make("div", { className: "choices", role: "group", ariaLabel: "Words to play" });
  const controls = [back, again, entry, button(playTyped, "Play"), ...(rules.controls ?? [])];
  const element = make("div", { className: `board ${kind.name}` },
    make("div", { className: "controls" }, ...controls), notice,
    make("div", { className: "position" }, rules.stage, make("div", { className: "beside" }, status, choices)));

  // The moves, as far as they are legal: the words may have changed since they were made.
  function position() {
    const played = [];
    for (const key of wanted()) {
      const fault = byKey.has(key) ? rules.refusal(played, byKey.get(key)) : missing(key);
      if (fault) return { played, fault };
      played.push(byKey.get(key));
    }
    return { played };
  }

  function setPlayed(words) {
    model.set("played", words && words.map((word) => word.key));
    model.save_changes();
    show();
  }

  function refuse(why) {
    notice.replaceChildren(why);
    notice.scrollIntoView({ block: "nearest" });
    return false;
  }

  function play(word) {
    const { played } = position();
    const why = rules.waiting?.(played) || rules.refusal(played, word);
    if (why) return refuse(why);
    setPlayed([...played, word]);
    return true;
  }

  function playTyped() {
    const text = entry.value.trim();
    if (!text) return;
    const meant = meanings(text, [...puzzle.words, ...(rules.leftOut ?? [])], puzzle.ways);
    const word = meant.find((word) => !rules.refusal(position().played, word)) ?? meant[0];
    if (word ? play(word) : refuse(missing(text))) entry.value = "";
  }

  function takeBack() {
    const { played } = position();
    const answered = puzzle.opponent && played.length % 2 === 0; // then the answer goes too
    setPlayed(played.slice(0, answered ? -2 : -1));
  }

  function offer(words) {
    const sample = words.length > ALL && !puzzle.worksheet;
    const shown = sample ? Array.from({ length: SOME }, (_, i) => words[Math.floor(i * words.length / SOME)]) : words;
    const hadFocus = choices.contains(document.activeElement);
    const byKeyboard = hadFocus && document.activeElement.matches(":focus-visible");
    choices.replaceChildren(
      ...shown.map((word) => button(() => play(word), rules.label(word), word.note && make("small", {}, ` ${word.note}`))),
      sample ? make("span", {}, `and ${number(words.length - SOME)} more that you can type`) : "");
    // The button that was pressed is gone, and the keyboard must not lose its place.
    if (hadFocus) (choices.querySelector("button") ?? choices).focus({ preventScroll: !byKeyboard });
  }

  function show() {
    const { played, fault } = position();
    fault?.append(" It has been taken off the board.");
    notice.replaceChildren(fault ?? "");
    status.replaceChildren(...rules.show(played));
    back.ariaDisabled = !played.length; // not `disabled`, which would drop the keyboard's focus
    offer(rules.offered(played));
  }

  choices.tabIndex = -1;
  entry.onkeydown = (event) => {
    // An IME's own Enter only confirms the kana. Safari ends the composition first, and says 229.
    if (event.key === "Enter" && !event.isComposing && event.keyCode !== 229) playTyped();
  };
  return { element, entry, show };
}
