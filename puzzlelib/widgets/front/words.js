// A puzzle's words, and which of them the learner means by what they type.

function inflated(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

export async function unpack(posed) {
  const { keys, entries, spellings, notes } = await inflated(posed.packed);
  const { ways, ...facts } = await inflated(posed.facts);
  const words = keys.map((key, index) => ({
    index, key, entry: entries[index].split("\t").join(key), spelling: spellings[index], note: notes[index],
  }));
  return { ...facts, words, ways: ways.map(([typed, meant]) => [new RegExp(typed, "y"), meant]) };
}

export const inOrder = (a, b) => (a.key < b.key ? -1 : 1);
const plain = (text) => text.normalize("NFKC").toLowerCase().trim().replace(/\s+/g, " ");

// Each way to read the start of `text` as the start of some of `words`, likeliest first.
function* readings(text, words, ways, seen = new Set(), at = 0, prefix = "") {
  if (seen.has(`${at} ${prefix}`)) return; // many ways of typing lead to the same place
  seen.add(`${at} ${prefix}`);
  yield { prefix, words, whole: at === text.length };
  const next = at < text.length ? [[1, text[at]]] : [];
  for (const [pattern, meant] of ways) {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    if (match) next.push([match[0].length, meant]);
  }
  for (const [used, letters] of next) {
    const below = words.filter((word) => word.key.startsWith(letters, prefix.length));
    if (below.length) yield* readings(text, below, ways, seen, at + used, prefix + letters);
  }
}

// The prefix that `typed` stands for, and the words below it. If `whole` is false, no word starts
// like that, and this is as far as the typing could be followed.
export function follow(typed, words, ways) {
  let furthest = null;
  for (const reading of readings(plain(typed), words, ways)) {
    if (reading.whole) return reading;
    if (!furthest || reading.prefix.length > furthest.prefix.length) furthest = reading;
  }
  return furthest;
}

// The words that `typed` may stand for, by sound or else as they are written.
export function meanings(typed, words, ways) {
  const text = plain(typed);
  const bySound = [...readings(text, words, ways)].flatMap(({ prefix, words, whole }) =>
    whole ? words.filter((word) => word.key === prefix) : []);
  const written = (word) => [word.entry, word.spelling].some((form) => form && plain(form) === text);
  return bySound.length ? bySound.slice(0, 1) : words.filter(written);
}
