// "Clear my work" has to reach every page: closed, open in another tab, or behind the Back button.

const CLEARED = "puzzlelib-cleared"; // when it was last pressed

function forget(storage) {
  for (const key of Object.keys(storage)) if (key.startsWith("puzzlelib:")) storage.removeItem(key);
}

// Firefox gives each file on disk a storage of its own, so there `pages` open in frames and clear themselves.
const KEPT_APART = location.protocol === "file:" && navigator.userAgent.includes("Firefox");

// There only cookies are common to all files, and they end when Firefox does. So the pages tell each
// other of their folders by cookie, and each also stores those that it has heard of.
const FOLDER = "puzzlelib-folder:";
const FOLDERS = "puzzlelib:folders";
const cookie = (index, seconds) => (document.cookie = `${FOLDER}${encodeURIComponent(index)}=1; path=/; max-age=${seconds}`);

function shareFolders() {
  const told = document.cookie.split(/[; =]/).filter((name) => name.startsWith(FOLDER));
  const heard = told.map((name) => decodeURIComponent(name.slice(FOLDER.length)));
  const indexes = [...new Set([ownIndex, ...heard, ...JSON.parse(localStorage.getItem(FOLDERS) ?? "[]")])];
  localStorage.setItem(FOLDERS, JSON.stringify(indexes));
  for (const index of indexes) cookie(index, 1e7);
  return indexes;
}

function clearEveryFolder() {
  const indexes = KEPT_APART ? shareFolders() : [];
  for (const index of indexes) cookie(index, 0);
  if (KEPT_APART) document.cookie = `${CLEARED}=${Date.now()}; path=/`; // for folders that no page has heard of
  clearWork(indexes);
  return indexes.length;
}

function clearWork(pages) {
  onstorage = null; // or this page would reload before the others are done
  forget(localStorage);
  localStorage.setItem(CLEARED, Date.now());
  for (const src of pages) {
    document.head.append(Object.assign(document.createElement("iframe"), { src, name: CLEARED }));
  }
}

// Only a reload empties everything that a page holds: its boards, its hints, its Undo and its Python.
function followClearing() {
  if (document.cookie.match(`${CLEARED}=(\\d+)`)?.[1] > Number(localStorage.getItem(CLEARED))) clearWork([]);
  if (KEPT_APART) shareFolders();
  const last = () => localStorage.getItem(CLEARED) ?? "never";
  const atLoad = last();
  if ((sessionStorage.getItem(CLEARED) ?? atLoad) !== atLoad) forget(sessionStorage);
  sessionStorage.setItem(CLEARED, atLoad);
  onstorage = onpageshow = () => last() === atLoad || location.reload();
}

if (window.name === CLEARED) {
  ifAllowed(() => clearWork(lessons));
  onload = () => parent.postMessage(CLEARED, "*"); // `load` waits for its own frames
} else storageReady.then(() => ifAllowed(followClearing));
