// Runs anywidget modules in a page with no kernel.
import "./front/storage.js";

// As much of anywidget's model as makes sense with nobody at the other end. Its changes are kept
// for as long as the tab is open: through a reload, but not for the next student to open the file.
function standIn(given, key) {
  const events = new EventTarget();
  const changes = ifAllowed(() => JSON.parse(sessionStorage.getItem(key))) ?? {};
  const state = { ...given, ...changes };
  return {
    get: (name) => state[name],
    set(name, value) {
      if (state[name] === value) return;
      state[name] = changes[name] = value;
      events.dispatchEvent(new Event(`change:${name}`));
    },
    on: (event, listener) => events.addEventListener(event, listener),
    save_changes: () => ifAllowed(() => sessionStorage.setItem(key, JSON.stringify(changes))),
  };
}

// So that a file written anew, with other puzzles, does not get the moves of the old ones.
function checksum(text) {
  let sum = 0;
  for (let at = 0; at < text.length; at++) sum = (31 * sum + text.charCodeAt(at)) | 0;
  return sum;
}

// A list of words that is in the page already is given only by its last characters.
const lists = {};
const whole = (name, value) => (name === "packed" ? (lists[value.slice(-16)] ??= value) : value);

// Each widget starts in a task of its own, so one that fails keeps its still and stops no other.
function start(front, load) {
  for (const [place, host] of document.querySelectorAll(`.shown[data-front="${front}"]`).entries()) {
    storageReady.then(() => {
      const text = host.querySelector(":scope > script").textContent;
      const model = standIn(JSON.parse(text, whole), `puzzlelib:${location.pathname}:${place}:${checksum(text)}`);
      load().render({ model, el: host.appendChild(document.createElement("div")) });
      host.classList.add("playing");
    });
  }
}
