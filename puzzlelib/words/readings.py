"""Readings of kanji: telling one from a note, finding those that lack one, and suggesting it."""

import re
from functools import cache

from puzzlelib.sentences import ticked
from puzzlelib.words import kana
from puzzlelib.words.bundled import load_words
from puzzlelib.words.entries import fold, reading, spelling
from puzzlelib.words.errors import UnclearError
from puzzlelib.words.wordlist import WordList

NAMED = 100  # in one message
SYLLABLE = r"(?:([kstp])(?=\1|ch))?(?:[kgnhbpmr]y|[sc]h|ts|[kgsztdnhfbpmrwyj])?[aiueoāīūēōâîûêô]"
HEPBURN = re.compile(f"(?>{SYLLABLE}|n'?|m(?=[bmp])|[ -])+")
# Dictionaries mark how a word is used: 静か(な), 勉強(する). The kanji left out here are read so.
GRAMMAR = re.compile(r".*[^名菜野戸都荷二る]\((?:な|に|の|と|を?する)\)")


def could_read(word: str, said: str) -> bool:
    """Could these kana be how `word` is read, and not a note on it?"""
    word, said = fold(spelling(word)), fold(said)
    if GRAMMAR.fullmatch(f"{word}({said})"):
        return False
    if kana.is_kana(word):
        return word[0] == said[0]
    return not kana.is_kana(word[-1]) or word[-1] in (said[-1], "ー", "は", "へ")


def sounded(word: str, text: str, *, sure: bool = False) -> str:
    """The kana for `text` if it is a reading of `word`, or "". It is `sure` under such a header."""
    first = re.split("[;；,、/／]" if "・" in word else "[;；,、/／・]", text)[0]
    said = re.sub("[~～〜.]", "", first)
    if kana.is_kana(said := said.strip(" -")):
        return said if sure or (" " not in said and could_read(word, said)) else ""
    if not kana.has_kanji(word) or not (HEPBURN.fullmatch(said := said.lower()[:60]) or sure):
        return ""
    spelled = kana.from_romaji(said).replace(" ", "")
    # Romaji often drops a long vowel, and only the dictionary can tell that tofu is とうふ.
    if known := [k for k in suggestions(word) if _short(k) == _short(spelled)]:
        return spelled if spelled in known else known[0]
    english = not sure and _english().issuperset(said.split())
    return spelled if kana.is_kana(spelled) and not english else ""


def _short(said: str) -> str:
    return re.sub(r"(?<=([aiueo]))\1|(?<=o)u|'", "", kana.romaji(said))


@cache
def _english() -> frozenset[str]:
    """家(home) and 海(sea) look like romaji, but are not."""
    return frozenset(load_words("english").keys)


def unread(words: WordList) -> list[str]:
    """The entries that have kanji but no reading."""
    if not kana.has_kanji(words.letters):
        return []
    return [word for word, key in zip(words, words.keys, strict=True) if kana.has_kanji(key)]


def suggestions(word: str) -> list[str]:
    """The dictionary's readings of `word`, commonest first. Only the user knows which is meant."""
    return _dictionary().get(spelling(word), [])


@cache
def _dictionary() -> dict[str, list[str]]:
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
