// Pieces of a page. Words only ever go in as text.

export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function drawn(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

export const code = (text) => make("code", {}, text);
export const button = (onclick, ...label) => make("button", { type: "button", onclick }, ...label);
export const number = (n) => n.toLocaleString("en");
export const plural = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;

// A word or a letter, with its romaji and meaning if it has any.
export const explained = ({ entry, note }) => [code(entry), note ? ` (${note})` : ""];

// A template tag for a paragraph, whose values may be text, elements or lists of them.
export function say(prose, ...values) {
  return make("p", {}, ...prose.flatMap((piece, i) => [piece, values[i] ?? ""]).flat(Infinity));
}

export function textBox(properties) {
  const box = make("input", { type: "text", autocomplete: "off", spellcheck: false, ...properties });
  box.setAttribute("autocapitalize", "none");
  box.setAttribute("autocorrect", "off");
  return box;
}
