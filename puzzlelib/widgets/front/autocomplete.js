// Type a prefix, or press a node, and see its path and the words below it.

import { code, explained, make, number, plural, say, textBox } from "./page.js";
import { trieDrawing } from "./trie.js";
import { follow, inOrder } from "./words.js";

export function autocomplete(puzzle, model, before) {
  puzzle.words.sort(inOrder);
  const entry = textBox({ value: before?.entry.value ?? puzzle.prefix, maxLength: 60, oninput: show });
  const status = make("div", { className: "status", role: "status" });
  const stage = make("div", { className: "trie" });
  const folds = make("span", {}, "  +n: words not shown");
  const key = make("p", { className: "key" }, make("i"), " a word ends here", folds);
  const element = make("div", { className: "board" }, make("label", {}, "Prefix ", entry), status, stage, key);

  function finding({ prefix, words, whole }) {
    if (!whole) return say`No word starts with ${code(entry.value.trim())}.`;
    if (!prefix) {
      const branches = new Set(words.map((word) => word.key.codePointAt(0))).size;
      return say`Branches from the root: ${number(branches)}. Type a prefix, or press a letter.`;
    }
    const names = words.slice(0, puzzle.suggested).map((word) => [" ", explained(word)]);
    const more = words.length > names.length ? " …" : "";
    return say`${code(prefix)} leads to ${plural(words.length, "word")}:${names}${more}`;
  }

  function show() {
    const reading = follow(entry.value, puzzle.words, puzzle.ways);
    const choose = (prefix) => { entry.value = prefix; show(); };
    const picture = trieDrawing(puzzle.words, reading.prefix, stage.clientWidth || 800, choose);
    const path = reading.prefix && ` The path for ${reading.prefix} is lit.`;
    picture.ariaLabel = `A trie of ${plural(puzzle.words.length, "word")}.${path}`;
    status.replaceChildren(finding(reading));
    stage.replaceChildren(picture);
    folds.hidden = !picture.querySelector(".fold");
  }

  return { element, entry, show };
}
