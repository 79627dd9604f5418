# /// script
# requires-python = ">=3.11"
# dependencies = ["better-profanity==0.7.0", "jaconv>=0.4,<1", "wordfreq==3.1.1"]
# ///
"""Rebuild the English and Japanese dictionaries in puzzlelib/words/lists.

    sudo apt install scowl edict
    uv run scripts/build_lists.py

The files in scripts/classroom decide which words are left out: see docs/bundled-lists.md.
"""

import fnmatch
import re
import shutil
import sys
from collections.abc import Iterable, Iterator
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from jaconv import kata2hira
from wordfreq import get_frequency_dict

SCOWL = Path("/usr/share/dict/scowl")
EDICT = Path("/usr/share/edict/edict")
CLASSROOM = Path(__file__).parent / "classroom"
LISTS = Path(__file__).parent.parent / "puzzlelib" / "words" / "lists"
LICENCES = {
    "scowl.txt": Path("/usr/share/doc/scowl/copyright"),
    "edict.txt": Path("/usr/share/doc/edict/copyright"),
    "edict_doc.html": Path("/usr/share/doc/edict/edict_doc.html"),
}
LEVELS = (10, 20, 35)

VOWEL_ENDINGS = ("es", "ed", "ing", "ings", "er", "ers", "est")
DERIVING_ENDINGS = ("al", "ation", "ic", "ion", "ish", "ism", "ist", "ity", "ive", "ous", "y")
KANA = re.compile("[ぁ-ゖァ-ヺ][ぁ-ゖァ-ヺー]*")
SPELLING = re.compile("[ぁ-ゖァ-ヺー一-鿿々]+")
EDICT_LINE = re.compile(r"(\S+) (?:\[(\S+)\] )?/(.+?)/(\(P\)/)?")  # (P) marks a common word.
LEADING_TAGS = re.compile(r"(?:\([\w,:-]+\) )*")
NOUN_TAGS = {"n", "n-t"}  # n-t is a noun of time, such as 秋.
RUDE_TAGS = {"X", "vulg", "derog", "sens"}
LONGEST_GLOSS = 40


class Noun(NamedTuple):
    """An EDICT entry, cut down to its first sense."""

    spelling: str
    reading: str
    tags: set[str]
    meanings: tuple[str, ...]
    common: bool

    @property
    def sound(self) -> str:
        return str(kata2hira(self.reading))

    @property
    def word(self) -> tuple[str, tuple[str, ...]]:
        """What the spellings of one word share. EDICT gives each spelling a line of its own."""
        return self.sound, self.meanings

    @property
    def entry(self) -> str:
        in_kana = "uk" in self.tags or KANA.fullmatch(self.spelling)  # uk: usually in kana
        return self.reading if in_kana else f"{self.spelling}({self.reading})"


def listed(name: str) -> set[str]:
    """Return the words of a file in scripts/classroom."""
    text = (CLASSROOM / f"{name}.txt").read_text(encoding="utf-8")
    return set(re.sub("#.*", "", text).split())


def patterns(name: str) -> re.Pattern[str]:
    """Return a pattern for the words of a file in scripts/classroom, where * is any text."""
    return re.compile("|".join(map(fnmatch.translate, listed(name))))


def with_endings(word: str, endings: Iterable[str]) -> set[str]:
    """Return the word with each ending, spelt every way. Most are non-words, which do no harm."""
    stems = {word, re.sub("y$", "i", word), word + word[-1], word.removesuffix("e")}
    return {stem + ending for stem in stems for ending in endings}


def inflections(word: str) -> set[str]:
    y_to_i = re.sub("y$", "i", word)
    return {word, word + "s", y_to_i + "ly", y_to_i + "ness"} | with_endings(word, VOWEL_ENDINGS)


def blocked_english() -> set[str]:
    """Return every form of the words on the public block list and on ours."""
    public = (files("better_profanity") / "profanity_wordlist.txt").read_text(encoding="utf-8")
    keep = listed("english-keep")
    stems = (set(filter(None, public.lower().splitlines())) | listed("english-block")) - keep
    derived = {word for stem in stems for word in with_endings(stem, DERIVING_ENDINGS)} - keep
    return {form for word in stems | derived for form in inflections(word)} - keep


def scowl_words(level: int) -> list[str]:
    """Return the plain lower-case words that a SCOWL level adds, in American spelling."""
    paths = [SCOWL / f"{kind}-words.{level}" for kind in ("english", "american")]
    words = {word for path in paths for word in path.read_text(encoding="utf-8").split()}
    return sorted(word for word in words if re.fullmatch("a|[a-z]{2,}", word))


def first_sense(senses: str) -> tuple[set[str], tuple[str, ...]]:
    """Return the tags and the meanings of an EDICT entry's first sense."""
    sense = re.split(r"/(?:\(\S+\) )*\(2\) ", senses)[0]
    meanings = LEADING_TAGS.sub("", sense, count=1)
    tags = set(re.findall(r"[\w-]+", sense.removesuffix(meanings)))
    return tags, tuple(meanings.split("/"))


def edict_nouns(lines: Iterable[str]) -> Iterator[Noun]:
    """Yield EDICT's entries whose first sense is a noun."""
    for match in filter(None, map(EDICT_LINE.fullmatch, lines)):
        spelling, reading = match[1], match[2] or match[1]
        tags, meanings = first_sense(match[3])
        if tags & NOUN_TAGS and KANA.fullmatch(reading) and SPELLING.fullmatch(spelling):
            yield Noun(spelling, reading, tags, meanings, common=bool(match[4]))


def without_notes(meaning: str) -> str:
    """Return a meaning without its bracketed notes, which may nest."""
    while (shorter := re.sub(r"\([^()]*\)", "", meaning)) != meaning:
        meaning = shorter
    return " ".join(meaning.split())


def is_clean(text: str, blocked: set[str]) -> bool:
    return blocked.isdisjoint(re.findall("[a-z]+", text.lower()))


def gloss(noun: Noun, blocked: set[str]) -> str:
    """Return the first clean meaning that is short, or else the shortest."""
    first = noun.meanings[0]
    meanings = list(map(without_notes, noun.meanings))
    if len(first) <= LONGEST_GLOSS and re.fullmatch(r"[a-z ]+ \([a-z ]+\)", first):
        meanings.insert(0, first)  # A plain note can carry the meaning: "hard (on the ears)".
    meanings = [meaning for meaning in meanings if meaning and is_clean(meaning, blocked)]
    short = (meaning for meaning in meanings if len(meaning) <= LONGEST_GLOSS)
    return next(short, min(meanings, key=len, default=first))


def is_rude(noun: Noun, blocked: set[str]) -> bool:
    """Judge by the first sense alone: minor senses would rule out "dog" and "pizza"."""
    return bool(noun.tags & RUDE_TAGS) or not is_clean(" ".join(noun.meanings), blocked)


def classroom_nouns(nouns: list[Noun], blocked: set[str]) -> Iterator[Noun]:
    """Yield the common nouns that pass by tags, glosses, sound and each of their spellings."""
    spellings, sounds = patterns("japanese-block"), patterns("japanese-sounds")
    keep, rare = listed("japanese-keep"), listed("japanese-rare")
    named = {noun.word for noun in nouns if spellings.match(noun.spelling)}
    for noun in nouns:
        if noun.common and noun.entry not in rare:
            unfit = noun.word in named or sounds.match(noun.sound) or is_rude(noun, blocked)
            if noun.spelling in keep or not unfit:
                yield noun


def commonest_homophones(nouns: Iterable[Noun]) -> list[Noun]:
    """Return one noun for each reading, the commonest spelling first."""
    frequency = get_frequency_dict("ja")
    by_reading: dict[str, Noun] = {}
    for noun in sorted(nouns, key=lambda noun: -frequency.get(noun.spelling, 0)):
        by_reading.setdefault(noun.sound, noun)
    return list(by_reading.values())


def write(name: str, lines: list[str]) -> None:
    (LISTS / f"{name}.txt").write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\n")
    print(f"{name}.txt: {len(lines):,} words")


def main() -> None:
    if missing := [str(path) for path in (SCOWL, EDICT, *LICENCES.values()) if not path.exists()]:
        sys.exit(f"Missing {', '.join(missing)}. Install Debian's scowl and edict packages.")
    blocked = blocked_english()
    left_out = blocked | listed("english-not-words")
    for level in LEVELS:
        write(f"english-{level}", [word for word in scowl_words(level) if word not in left_out])
    nouns = list(edict_nouns(EDICT.read_text(encoding="euc_jp").splitlines()))
    chosen = commonest_homophones(classroom_nouns(nouns, blocked))
    write("japanese", [f"{noun.entry}\t{gloss(noun, blocked)}" for noun in chosen])
    for name, source in LICENCES.items():
        shutil.copyfile(source, LISTS / "licences" / name)


if __name__ == "__main__":
    main()
