// "Clear my work" has to reach every page: closed, open in another tab, or behind the Back button.

const CLEARED = "puzzlelib-cleared"; // when it was last pressed

function forget(storage) {
  for (const key of Object.keys(storage)) if (key.startsWith("puzzlelib:")) storage.removeItem(key);
}

// Firefox gives each file on disk a storage of its own, so there `pages` open in frames and clear themselves.
const KEPT_APART = location.protocol === "file:" && navigator.userAgent.includes("Firefox");

function clearWork(pages) {
  onstorage = null; // or this page would reload before the others are done
  forget(localStorage);
  localStorage.setItem(CLEARED, Date.now());
  for (const src of KEPT_APART ? pages : []) {
    document.head.append(Object.assign(document.createElement("iframe"), { src, name: CLEARED }));
  }
}

// Only a reload empties everything that a page holds: its boards, its hints, its Undo and its Python.
function followClearing() {
  const last = () => localStorage.getItem(CLEARED) ?? "never";
  const atLoad = last();
  if ((sessionStorage.getItem(CLEARED) ?? atLoad) !== atLoad) forget(sessionStorage);
  sessionStorage.setItem(CLEARED, atLoad);
  onstorage = onpageshow = () => last() === atLoad || location.reload();
}

try {
  if (window.name === CLEARED) {
    clearWork(lessons);
    onload = () => parent.postMessage(CLEARED, "*"); // `load` waits for its own frames
  } else storageReady.then(followClearing).catch(() => {});
} catch {} // a browser that keeps nothing has nothing to clear
