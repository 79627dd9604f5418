"""Words for a reader of no Japanese."""

from puzzlelib.sentences import prose, ticked
from puzzlelib.words import kana
from puzzlelib.words.entries import reading
from puzzlelib.words.wordlist import WordList


def note(word: str, words: WordList | None = None) -> str:
    """The romaji of `word`, and its gloss from `words`; "" if it has neither."""
    return _note(reading(word), kana.romaji(reading(word)), words.gloss(word) if words else "")


def notes(words: WordList) -> list[str]:
    """Every word's note. Spelling a whole list at once is many times quicker."""
    sounds = kana.romaji("\n".join(words.keys)).splitlines()
    return list(map(_note, words.keys, sounds, (words.glosses.get(word, "") for word in words)))


def _note(said: str, romaji: str, gloss: str) -> str:
    spelled = romaji if romaji != said and kana.is_kana(said) else ""
    return f"{spelled}, {gloss}" if spelled and gloss else spelled or gloss


def letter_of(word: str, letter: str, end: int = -1) -> str:
    """`letter` in the kana that `word` has at that end: コップ ends in プ, and not in ぷ."""
    return kana.in_script_of(reading(word).strip("ー")[end:][:1], letter)


def explained(word: str, words: WordList | None = None) -> str:
    """`word` with its note, as part of a sentence.

    >>> explained("机(つくえ)", WordList("机(つくえ) = desk"))
    '`机(つくえ)` (tsukue, desk)'
    """
    about = note(word, words)
    return ticked(word) + (f" ({prose(about)})" if about else "")
