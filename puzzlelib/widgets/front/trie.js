// The part of a trie that lies around a prefix, drawn to fit the page. A dictionary has too many
// prefixes for Python to draw them all beforehand.

import { drawn, number } from "./page.js";

const STEP = 38, RADIUS = 13, DEEPEST = 12;
const known = new WeakMap(); // a node's words -> its branches, so that a key costs only what is new

// The branches below a node. Its words are in order, so those that share a letter lie together.
function branches({ prefix, words }) {
  if (known.has(words)) return known.get(words);
  const found = [];
  known.set(words, found);
  for (const word of words.filter((word) => word.key !== prefix)) {
    const letter = String.fromCodePoint(word.key.codePointAt(prefix.length));
    if (found.at(-1)?.letter !== letter) found.push({ letter, prefix: prefix + letter, words: [] });
    found.at(-1).words.push(word);
  }
  return found;
}

// Opens nodes, the nearest first, until `columns` are full. The rest fold into a "+12".
function unfold(words, goal, columns) {
  const root = { letter: "", prefix: "", words, children: [] };
  const crowded = words.length > columns;
  let room = columns - (crowded && goal ? 2 : 1); // the folds along the way stand to one side
  const waiting = [root];
  for (const node of waiting) {
    const all = branches(node).map((branch) => ({ ...branch }));
    const onTheWay = crowded && node.prefix.length < goal.length;
    let shown = all;
    if (onTheWay) shown = all.filter((child) => goal.startsWith(child.prefix));
    else if (all.length > room + 1) shown = node.prefix === goal ? all.slice(0, room) : [];
    else if (node.prefix.length >= goal.length + DEEPEST) shown = [];
    const hidden = all.reduce((sum, child) => sum + (shown.includes(child) ? 0 : child.words.length), 0);
    node.children = hidden ? [...shown, { hidden, aside: onTheWay, children: [] }] : shown;
    if (!onTheWay) room -= Math.max(node.children.length - 1, 0);
    waiting.push(...shown);
  }
  return root;
}

const textOf = (node) => (node.hidden ? `+${number(node.hidden)}` : node.letter);
const halfWidth = (node) => Math.max(RADIUS, node.hidden ? 3.4 * textOf(node).length + 4 : 0);

// Leaves stand side by side, and a parent midway over its children. Returns every node.
function arrange(root) {
  const nodes = [];
  let edge = 0;
  (function place(node, y) {
    const below = node.children.filter((child) => !child.aside);
    below.forEach((child) => place(child, y + STEP));
    if (!below.length) edge += 2 * halfWidth(node) + 5;
    const x = below.length ? (below[0].x + below.at(-1).x) / 2 : edge - halfWidth(node);
    nodes.push(Object.assign(node, { x, y }));
    const fold = node.children.find((child) => child.aside);
    if (fold) nodes.push(Object.assign(fold, { x: x + 26 + halfWidth(fold), y: y + STEP }));
  })(root, RADIUS + 6);
  return nodes;
}

export function trieDrawing(words, goal, width, choose) {
  const nodes = arrange(unfold(words, goal, Math.max(6, Math.min(30, Math.floor(width / 30)))));
  const lit = (node) => !node.hidden && goal.startsWith(node.prefix);
  const look = (node) => (node.hidden ? "fold" : lit(node) ? "lit" : "");
  const lines = nodes.flatMap(({ x, y, children }) => children.map((child) => {
    // In a wide fan, straight branches would run behind their neighbours.
    const elbow = children.some((other) => Math.abs(other.x - x) > 70) ? `V${y + STEP / 2}H${child.x}` : "";
    return drawn("path", { class: look(child), d: `M${x} ${y}${elbow}L${child.x} ${child.y}` });
  }));
  const discs = nodes.map((node) => {
    const { x, y } = node, half = halfWidth(node);
    const ends = node.words?.[0].key === node.prefix && !node.hidden;
    const disc = drawn("g", { class: `${look(node)} ${ends ? "ends" : ""}` },
      drawn("rect", { x: x - half, y: y - RADIUS, width: 2 * half, height: 2 * RADIUS, rx: RADIUS }),
      drawn("text", { x, y }, textOf(node)));
    if (!node.hidden) disc.onclick = () => choose(node.prefix);
    return disc;
  });
  const right = Math.max(...nodes.map((node) => node.x + halfWidth(node))) + 6;
  const bottom = Math.max(...nodes.map((node) => node.y)) + RADIUS + 6;
  lines.sort((a, b) => a.classList.contains("lit") - b.classList.contains("lit")); // lit on top
  return drawn("svg", { viewBox: `0 0 ${right} ${bottom}`, width: 1.15 * right, role: "img" }, ...lines, ...discs);
}
