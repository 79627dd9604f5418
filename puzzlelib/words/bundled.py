"""The word lists that come with puzzlelib. lists/CREDITS.txt gives their sources and licences."""

from collections.abc import Iterable
from importlib.resources import files

from puzzlelib.words.wordlist import WordList, WordListError

LISTS = {
    "five-words": "Five words, two squares",
    "square-words": "Four-letter words for squares",
    "code-quest": "The 30 Code Quest words",
    "tangle": "A tangle of 60 words",
    "animals": "Animals",
    "foods": "Foods",
    "countries": "Countries",
    "elements": "Chemical elements",
    "python-keywords": "Python's keywords",
    "english-10": "English: the commonest words",
    "english-20": "English: common words",
    "english": "English: a small dictionary",
    "animals-ja": "Animals in Japanese",
    "foods-ja": "Foods in Japanese",
    "countries-ja": "Countries in Japanese",
    "elements-ja": "Chemical elements in Japanese",
    "japanese-easy": "Japanese: easy nouns in kana",
    "japanese": "Japanese: common nouns",
}

# Each file holds only the words that its grade adds. Any other list is one file of its own name.
GRADES = {
    "english-20": ["english-10", "english-20"],
    "english": ["english-10", "english-20", "english-35"],
}

# EDICT's licence asks for this on each screen that shows its words.
CREDITS = {
    "japanese": "Words from the EDICT dictionary, the property of the Electronic Dictionary "
    "Research and Development Group, used under its licence (CC BY-SA 3.0).",
}


def load_words(name: str, *, exclude: str | Iterable[str] = ()) -> WordList:
    """Return the bundled list called `name` (a key of `LISTS`), less the words in `exclude`.

    >>> list(load_words("five-words"))
    ['area', 'lead', 'wall', 'lady', 'ball']
    >>> list(load_words("five-words", exclude=["wall", "ball"]))
    ['area', 'lead', 'lady']
    """
    if name not in LISTS:
        raise WordListError(f"No bundled list is called {name!r}. Choose from {', '.join(LISTS)}.")
    rows = [line.partition("\t") for part in GRADES.get(name, [name]) for line in _lines(part)]
    glosses = {entry: gloss for entry, _, gloss in rows if gloss}
    words = WordList([entry for entry, _, _ in rows], glosses, credit=CREDITS.get(name, ""))
    return words.without(exclude)


def _lines(part: str) -> list[str]:
    """Return a file's lines: each is an entry, then perhaps a tab and a gloss."""
    file = files("puzzlelib.words") / "lists" / f"{part}.txt"
    return file.read_text(encoding="utf-8").splitlines()
