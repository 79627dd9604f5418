"""Kanji with no reading: finding them all, and what the bundled dictionary would suggest."""

from functools import cache

from puzzlelib.sentences import ticked
from puzzlelib.words import kana
from puzzlelib.words.entries import alphabet, reading, spelling
from puzzlelib.words.errors import UnclearError
from puzzlelib.words.wordlist import WordList

NAMED = 100  # in one message


def unread(words: WordList) -> list[str]:
    """The entries that have kanji but no reading."""
    if (text := "".join(words.keys)).isascii() or not kana.has_kanji(alphabet(text)):
        return []
    return [word for word, key in zip(words, words.keys, strict=True) if kana.has_kanji(key)]


def suggestions(word: str) -> list[str]:
    """The dictionary's readings of `word`, commonest first. Only the user knows which is meant."""
    return _dictionary().get(spelling(word), [])


@cache
def _dictionary() -> dict[str, list[str]]:
    from puzzlelib.words.bundled import load_words

    readings: dict[str, list[str]] = {}
    for entry in load_words("japanese"):
        readings.setdefault(spelling(entry), []).append(reading(entry))
    return readings


def require_readings(words: WordList) -> None:
    """Raise an error that names every entry with no reading, and suggests what it can."""
    if not (missing := unread(words)):
        return
    named = " ".join(map(spelling, missing[:NAMED]))
    more = f" and {len(missing) - NAMED:,} more" if len(missing) > NAMED else ""
    offers = [f"{spelling(word)}({said})" for word in missing[:NAMED] for said in suggestions(word)]
    raise UnclearError(
        f"There are kanji but no reading in {ticked(named)}{more}. "
        "Write each reading after its word, as in `机(つくえ)`."
        + (f" The EDICT dictionary suggests {ticked(' '.join(offers))}." if offers else ""),
        "kanji",
        {"as_written": "As written"},
    )
