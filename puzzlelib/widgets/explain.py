"""Words for a reader of no Japanese."""

from puzzlelib.sentences import prose, ticked
from puzzlelib.words import kana
from puzzlelib.words.entries import reading
from puzzlelib.words.wordlist import WordList


def notes(words: WordList) -> list[str]:
    """The romaji and the gloss of each word, as far as it has them."""
    sounds = kana.romaji("\n".join(words.keys)).split("\n")  # many times quicker than one by one
    return [
        ", ".join(filter(None, [sound if sound != key else "", words.glosses.get(word)]))
        for word, key, sound in zip(words, words.keys, sounds, strict=True)
    ]


def note(word: str, words: WordList | None = None) -> str:
    """The romaji of `word`, and its gloss from `words`; "" if it has neither."""
    said = kana.romaji(reading(word)) if kana.is_kana(reading(word)) else ""
    return ", ".join(filter(None, [said, words.gloss(word) if words else ""]))


def explained(word: str, words: WordList | None = None) -> str:
    """`word` with its note, as part of a sentence.

    >>> explained("机(つくえ)", WordList("机(つくえ) = desk"))
    '`机(つくえ)` (tsukue, desk)'
    """
    about = note(word, words)
    return ticked(word) + (f" ({prose(about)})" if about else "")
