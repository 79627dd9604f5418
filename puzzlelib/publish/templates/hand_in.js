// Taking work away as a notebook, bringing it back, and clearing it for the next student.

const form = document.querySelector("#save");
const { who, saved, clear } = form.elements;
const report = (text) => (form.querySelector(".status").textContent = text);

// The name is kept beside each answer, so that it shows only where they do.
const nameKeys = editors.map(({ key }) => `${key}:who`);
who.value = nameKeys.map(recall).find(Boolean) ?? "";
who.oninput = () => nameKeys.forEach((key) => keep(key, who.value));
who.oninput(); // to learn at once whether this browser keeps anything

form.onsubmit = (event) => {
  event.preventDefault();
  const file = new Blob([JSON.stringify(notebook, null, 1)], { type: "application/x-ipynb+json" });
  const download = `${[who.value.trim(), setting.lesson].filter(Boolean).join("_")}.ipynb`;
  make("a", { href: URL.createObjectURL(file), download }).click();
  const left = editors.filter((each) => each.unchecked()).map((each) => each.name);
  const advice = left.length ? ` Not checked since you changed it: ${left.join(", ")}. Press Check, and save again.` : "";
  const nameless = who.value.trim() ? "" : " It has no name on it: type yours, and save again.";
  report(`Look for ${download} in your downloads.${nameless}${advice}`);
};

// Only code is taken from the file, since its outputs could hold any HTML.
async function sourcesIn(file) {
  try {
    return new Map(JSON.parse(await file.text()).cells.map((cell) => [cell.id, sourceOf(cell)]));
  } catch {
    return new Map();
  }
}

saved.onchange = async () => {
  const [file] = saved.files;
  const sources = await sourcesIn(file);
  saved.value = ""; // so that the same file can be chosen again
  const answered = editors.filter(({ cell, given }) => (sources.get(cell.id) ?? given) !== given);
  if (!answered.length) return report(`${file.name} has no answers to this lesson.`);
  const changed = answered.filter(({ cell }) => sources.get(cell.id) !== cell.source);
  const wouldLose = changed.some(({ cell, given }) => cell.source !== given);
  if (wouldLose && !confirm(`Replace your answers on this page with those in ${file.name}?`)) return;
  for (const { cell, replace } of changed) replace(sources.get(cell.id));
  report(`The answers from ${file.name} are in the page. Press Check on each before you hand it in.`);
};

const REACH = KEPT_APART ? "every lesson in this folder, and in any other opened since Firefox started" : "every lesson in this browser";
const BEYOND = KEPT_APART ? " Firefox hides other folders from this page: if you used one, press “Clear my work” there too." : "";
const ALL_GONE = `Your name and your answers are gone from ${REACH}.${BEYOND} Files that you saved are still in your downloads.`;
const SOME_LEFT = "This lesson is cleared, but some others could not be reached. Press “Clear my work” in each one that you used.";

// A frame whose file is missing never answers.
const allAnswer = (frames) => new Promise((resolve) => {
  onmessage = ({ data }) => data === CLEARED && --frames === 0 && resolve(true);
  setTimeout(resolve, 15_000, false);
});

clear.onclick = async () => {
  const warning = "You will lose whatever you have not saved with “Save my work”, in the other lessons too.";
  if (!confirm(`Remove your name and your answers from ${REACH}?\n\n${warning}`)) return;
  report("Clearing…");
  const frames = ifAllowed(clearEveryFolder); // where nothing is kept, the reload is enough
  history.replaceState(!frames || (await allAnswer(frames)) ? ALL_GONE : SOME_LEFT, "");
  location.reload();
};

report(history.state); // what was left to say after the reload
history.replaceState(null, "");
