// Following the links of the letter graph, alone or against an opponent in the kernel.

import { code, drawn, explained, make, number, plural, say } from "./page.js";

// The graph's picture holds every mark that it can have. Returns a function that shows a chain's.
function markable(map, stage, words, play) {
  stage.innerHTML = map.svg;
  const svg = stage.firstElementChild;
  const { width, height } = svg.viewBox.baseVal;
  svg.style.cssText = `--width: ${width * map.zoom}px; --shape: ${width / height}`;
  svg.setAttribute("role", "img");
  const parts = (shapes) => shapes.flatMap((n) => [...svg.querySelectorAll(`[id^="shape${n}-"]`)]);
  const reveal = (shapes, on) => parts(shapes).forEach((part) => (part.style.display = on ? "" : "none"));
  const badges = svg.appendChild(drawn("g", { class: "badges" }));
  for (const arrow of map.arrows.filter((arrow) => arrow.words.length === 1)) {
    for (const part of parts([arrow.box])) {
      part.classList.add("playable");
      part.onclick = () => play(words[arrow.words[0]]);
    }
  }
  return (played, letter) => {
    badges.replaceChildren();
    for (const { words, marks, badge: [x, y] } of map.arrows) {
      const place = played.findLastIndex((word) => words.includes(word.index)) + 1;
      reveal(marks, place > 0);
      if (place) badges.append(drawn("circle", { cx: x, cy: y, r: 10 }), drawn("text", { x, y }, place));
    }
    map.halos.forEach((halo, i) => reveal(halo, i === letter));
    svg.ariaLabel = `A graph of ${plural(words.length, "word")}, with ${played.length} played.`;
  };
}

export function chain(puzzle, { model, play }) {
  const { words, target } = puzzle;
  const ends = puzzle.ends.map(([letter, entry, note]) => ({ letter, entry, note }));
  const [first, last] = [puzzle.first, puzzle.last].map((column) => (word) => ends[column[word.index]]);
  const picture = make("div", { className: "map" });
  const mark = puzzle.map && markable(puzzle.map, picture, words, play);
  const trail = make("p", { className: "trail" });

  const next = (played) => played.length && last(played.at(-1));
  const links = (played, word) => !played.length || first(word).letter === next(played).letter;
  const moves = (played) => words.filter((word) => links(played, word) && !played.includes(word));
  const theirTurn = (played) => puzzle.opponent && played.length % 2 === 1 && moves(played).length > 0;
  const thinking = () => say`The computer is thinking…`;

  function refusal(played, word) {
    if (word.why) return say`${code(word.entry)} cannot be played: ${word.why}.`;
    if (played.includes(word)) return say`${code(word.entry)} has been used already.`;
    if (links(played, word)) return null;
    const [end, start] = [next(played), first(word)].map(explained);
    return say`${code(played.at(-1).entry)} ends in ${end}, but ${code(word.entry)} starts with ${start}.`;
  }

  function waiting(played) {
    if (puzzle.opponent && !moves(played).length) return say`The game is over. Take a move back, or start again.`;
    return theirTurn(played) && thinking();
  }

  function outlook(played) {
    if (puzzle.opponent) return theirTurn(played) ? thinking() : make("div", { innerHTML: model.get("remark") });
    if (!played.length) return say`${target ? `Can you reach ${number(target)}? ` : ""}Choose any word to start.`;
    const length = plural(played.length, "word"), letter = explained(next(played));
    if (target && played.length >= target) return say`${length}: you have reached the target!`;
    const score = target ? `${number(played.length)} of ${number(target)}` : length;
    if (moves(played).length) return say`${score}. The next word starts with ${letter}.`;
    const advice = target ? " Take a word back, and try another way." : "";
    return say`${target ? "Stuck at " : ""}${score}: no unused word starts with ${letter}.${advice}`;
  }

  function offered(played) {
    if (puzzle.worksheet) return words.filter((word) => !played.includes(word));
    return theirTurn(played) ? [] : moves(played);
  }

  return {
    stage: make("div", {}, picture, trail), refusal, waiting, offered,
    leftOut: puzzle.left_out.map(([key, entry, why]) => ({ key, entry, why })),
    label: (word) => word.entry,
    show(played) {
      mark?.(played, next(played).letter);
      trail.replaceChildren(...played.flatMap((word, i) => [i ? " → " : "", code(word.entry)]));
      return [outlook(played)];
    },
  };
}
