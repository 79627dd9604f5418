// Filling a grid. Boxes with the same number hold the same letter, and that is all it knows.

import { button, code, make, plural, say } from "./page.js";
import { inOrder } from "./words.js";

export function square(puzzle, { model, wanted, setPlayed }) {
  const ofSize = new Map(puzzle.grids.map((grid) => [grid.length, []]));
  for (const word of puzzle.words) ofSize.get((word.letters = [...word.key]).length)?.push(word);
  const gridOf = (size) => puzzle.grids.find((grid) => grid.length === size);
  const gridFor = (keys) => gridOf([...(keys?.[0] ?? "")].length);
  let grid = gridFor(wanted()) ?? puzzle.grids[0];
  // The rows as they get filled: from the top, unless one is chosen on a worksheet.
  const order = () => model.get("order") ?? [...grid.keys()];

  const sizes = make("select", { ariaLabel: "Size" }, ...[...ofSize].sort(([a], [b]) => a - b).map(
    ([size, words]) => new Option(`${size} × ${size} (${plural(words.length, "word")})`, size)));
  sizes.onchange = () => { grid = gridOf(Number(sizes.value)); setPlayed([]); };
  const stage = make("div", { className: "grid", role: "group", ariaLabel: "The grid" });

  // The letters of each row, with a gap where there is none yet.
  function rowsAfter(played) {
    const held = new Map(puzzle.given.map(([i, j, letter]) => [grid[i][j], letter]));
    played.forEach((word, n) => grid[order()[n]].forEach((box, j) => held.set(box, word.letters[j])));
    return grid.map((row) => row.map((box) => held.get(box) ?? ""));
  }

  const fits = (word, row) => row.every((letter, j) => !letter || letter === word.letters[j]);
  const fitting = (row) => ofSize.get(grid.length).filter((word) => fits(word, row));
  const full = (played) => played.length === grid.length;

  function refusal(played, word) {
    if (full(played)) return say`The square is full. Take a row back, or start again.`;
    if (word.letters.length !== grid.length) {
      return say`${code(word.key)} has ${plural(word.letters.length, "letter")}, and a row has ${grid.length}.`;
    }
    const k = order()[played.length], row = rowsAfter(played)[k];
    if (fits(word, row)) return null;
    const j = row.findIndex((letter, j) => letter && letter !== word.letters[j]);
    return puzzle.worksheet
      ? say`Box ${j + 1} of row ${k + 1} holds ${code(row[j])}, so ${code(word.key)} does not fit there.`
      : say`Column ${k + 1} starts with ${code(row.join(""))}, so row ${k + 1} must too.`;
  }

  function offered(played) {
    if (full(played)) return [];
    if (puzzle.worksheet) return puzzle.words;
    return fitting(rowsAfter(played)[played.length]).sort(inOrder);
  }

  function outlook(played, rows) {
    if (full(played)) return [say`A word square! Every row reads the same as its column.`];
    if (puzzle.worksheet) return [say`Choose a word for row ${order()[played.length] + 1}, or choose another row.`];
    if (!played.length) return [say`Choose any word for the first row.`];
    return order().slice(played.length).map((k) => {
      const count = fitting(rows[k]).length;
      const verdict = count ? `${plural(count, "word")} to choose from.` : "no word does. A dead end!";
      return say`Row ${k + 1} must start with ${code(rows[k].join(""))}: ${verdict}`;
    });
  }

  function fillNext(k, played) {
    const others = order().filter((row) => row !== k);
    others.splice(played.length, 0, k);
    model.set("order", others);
    setPlayed(played);
    stage.children[k].focus();
  }

  function tiles(row, k, played) {
    const turn = order().indexOf(k) - played.length;
    const boxes = row.map((letter, j) => {
      const given = puzzle.given.some(([y, x]) => y === k && x === j);
      return make("span", { className: given ? "given" : "" }, letter);
    });
    const line = puzzle.worksheet && turn >= 0
      ? button(() => fillNext(k, played), ...boxes)
      : make("div", { role: "img" }, ...boxes);
    line.className = full(played) ? "found" : turn < 0 ? "filled" : turn === 0 ? "next" : "later";
    line.ariaLabel = `Row ${k + 1}: ${row.map((letter) => letter || "_").join("")}`;
    return line;
  }

  return {
    stage, refusal, offered,
    controls: puzzle.worksheet ? [] : [sizes],
    label: (word) => word.key,
    // Starting again brings back the rows that were given, and so their size.
    restart() {
      grid = gridFor(puzzle.opening) ?? grid;
      if (puzzle.worksheet) model.set("order", null);
    },
    show(played) {
      const rows = rowsAfter(played);
      sizes.value = grid.length;
      stage.style.setProperty("--size", grid.length);
      stage.replaceChildren(...rows.map((row, k) => tiles(row, k, played)));
      return outlook(played, rows);
    },
  };
}
