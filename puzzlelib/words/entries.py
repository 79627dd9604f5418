"""An entry is a word as typed: `Apple`, `ﾘﾝｺﾞ`, `机(つくえ)`. Its key is what the puzzles play with.

Whole lists are cleaned as one text, a line for each entry, which is many times faster than
cleaning them one by one. Each step first looks at the alphabet to see whether it is needed.
"""

import re
import unicodedata
from collections.abc import Iterable
from itertools import islice

from puzzlelib.words import kana
from puzzlelib.words.errors import MAX_ENTRIES, MAX_LETTERS, WordListError, check_count, quoted

HELD = r"(?:[^()（）【】《》〔〕\n]++|[(（][^()（）\n]*+[)）])++"  # (brackets (within) too)
BRACKETS = re.compile(f" ?[(（【《〔]({HELD})[)）】》〕]")
FURIGANA = re.compile(f"[{kana.KANJI}]+{BRACKETS.pattern}")
USUAL_READING = re.compile(
    rf"[^(（【《〔{kana.KANA}][^(（【《〔]*\(([{kana.KANA}]+)\)"
)  # 机(つくえ)
PLAIN_KANA = re.compile(f"[{kana.KANA}]*")
DASH = re.compile(f"[{kana.DASHES}]")
DASH_AFTER_KANA = re.compile(f"(?<=[{kana.KANA}]){DASH.pattern}+")
# Variation selectors are marks and not format characters, but they are just as invisible.
SELECTOR = re.compile("[\ufe00-\ufe0f\U000e0100-\U000e01ef]")
TYPED_FOR = {"゛": "\u3099", "゜": "\u309a", "’": "'"}


def alphabet(text: str) -> str:
    """The distinct characters of `text`, in order, without the line break."""
    if len(text) < 2000:
        letters = set(text)
    else:  # a set of them all is slow, so strike out those of a sample first
        letters = {*"".join(text[i : i + 20] for i in range(0, len(text), len(text) // 100)), "\n"}
        letters.update(re.sub(f"[{re.escape(''.join(letters))}]+", "", text))
    return "".join(sorted(letters - {"\n"}))


def visible(text: str) -> str:
    """`text` without zero-width spaces, soft hyphens, byte order marks and their kind."""
    for letter in "" if text.isascii() else alphabet(text):
        if unicodedata.category(letter) == "Cf" or SELECTOR.match(letter):
            text = text.replace(letter, "")
    return text


def tidy(entries: Iterable[str]) -> list[str]:
    """The entries without stray spaces or blanks; a `WordListError` if one cannot be a word."""
    entries = list(islice(entries, MAX_ENTRIES + 1))
    check_count(len(entries))
    try:
        text = "\n".join(entries)
    except TypeError:
        odd = next(entry for entry in entries if not isinstance(entry, str))
        raise WordListError(f"{odd!r:.40} is not text. Give each word as a string.") from None
    if not alphabet(text).isalnum() or text.count("\n") >= len(entries) or not all(entries):
        text = visible("\n".join(" ".join(entry.split()) for entry in entries))
        entries = [" ".join(words) for entry in text.split("\n") if (words := entry.split())]
        _check_letters(entries, alphabet(text))
    if max(map(len, entries), default=0) > MAX_LETTERS:
        raise WordListError(
            f"{quoted(max(entries, key=len))} is longer than {MAX_LETTERS} letters. "
            "Put a comma or a line break between the words."
        )
    return entries


def _check_letters(entries: list[str], letters: str) -> None:
    for letter in letters:
        if letter == "\ufffd" or unicodedata.category(letter) in ("Cc", "Cs", "Co"):
            entry = next(entry for entry in entries if letter in entry)
            raise WordListError(
                f"{quoted(entry)} has a broken character (U+{ord(letter):04X}), often the sign "
                "of a wrong encoding. Type it again, or save the list as UTF-8."
            )


def spelling(entry: str) -> str:
    """The entry without anything in brackets.

    >>> spelling("机(つくえ)")
    '机'
    """
    return BRACKETS.sub("", entry).strip() or entry


def reading(entry: str) -> str:
    """The entry as it is said: the kana in brackets if there are any, else its spelling.

    >>> reading("机(つくえ)"), reading("消(け)しゴム"), reading("cat (a pet)")
    ('つくえ', 'けしゴム', 'cat')
    """
    if usual := USUAL_READING.fullmatch(entry):
        return usual[1]
    entry = BRACKETS.sub(lambda m: m[0] if kana.is_kana(m[1]) else "", entry).strip() or entry
    match = BRACKETS.search(entry)
    if not match or not kana.is_kana(match[1]):
        return entry
    # The brackets may give the whole word, お茶(おちゃ), or just the kanji before them, お茶(ちゃ).
    lead = re.match(f"[{kana.HIRAGANA}ァ-ヴー]*", entry[: match.start()])
    whole = match.end() == len(entry) and lead and fold(match[1]).startswith(fold(lead[0]))
    return match[1].replace(" ", "") if whole else spelling(FURIGANA.sub(r"\1", entry))


def joined(meaning: str, other: str) -> str:
    """Both meanings of a word that is listed twice. A long row of them is cut off."""
    if not meaning or other in ("", *meaning.split("; ")) or other == meaning or len(meaning) > 500:
        return meaning or other
    return f"{meaning}; {other}"


def _normalise(text: str) -> str:
    for typed, meant in TYPED_FOR.items():
        text = text.replace(typed, meant)
    text = unicodedata.normalize("NFKC", text).lower()
    if not text.isascii() and DASH.search(alphabet(text)):
        text = DASH_AFTER_KANA.sub(lambda dashes: "ー" * len(dashes[0]), text)
    return text


def fold(text: str) -> str:
    """`text` in the one form that all ways of typing it share.

    >>> fold("ＣＡＴ"), fold("ｽｷ-")
    ('cat', 'すきー')
    """
    if text.isascii():
        return text.lower()
    return kana.to_hiragana(text if PLAIN_KANA.fullmatch(text) else _normalise(text))


def keys(entries: list[str]) -> list[str]:
    """The key of each tidy entry: its reading, folded. An all-katakana list stays in katakana."""
    typed = text = "\n".join(entries)
    if any(bracket in text for bracket in "(（【《〔"):
        text = "\n".join(map(reading, entries))
    text = _normalise(text)
    letters = "" if text.isascii() else alphabet(text)
    if kana.has_hiragana(letters) and kana.has_katakana(letters):
        text = kana.to_hiragana(text)
    return entries if text == typed else text.split("\n")
