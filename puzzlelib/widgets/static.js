// Runs anywidget modules in a page with no kernel.

// As much of anywidget's model as makes sense with nobody at the other end.
function standIn(state) {
  const events = new EventTarget();
  return {
    get: (name) => state[name],
    set(name, value) {
      if (state[name] === value) return;
      state[name] = value;
      events.dispatchEvent(new Event(`change:${name}`));
    },
    on: (event, listener) => events.addEventListener(event, listener),
    off: (event, listener) => events.removeEventListener(event, listener),
    save_changes() {},
    send() {},
  };
}

// A list of words that is in the page already is given only by its last characters.
const lists = {};
const whole = (name, value) => (name === "packed" ? (lists[value.slice(-16)] ??= value) : value);

// Each widget starts in a task of its own, so one that fails keeps its still and stops no other.
function start(front, load) {
  for (const host of document.querySelectorAll(`.shown[data-front="${front}"]`)) {
    queueMicrotask(() => {
      const model = standIn(JSON.parse(host.querySelector(":scope > script").textContent, whole));
      load().render({ model, el: host.appendChild(document.createElement("div")) });
      host.classList.add("playing");
    });
  }
}
