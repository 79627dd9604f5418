"""The cells of one word -> its entry and its meaning."""

import re
from functools import cache

from puzzlelib.words import kana
from puzzlelib.words.bundled import load_words
from puzzlelib.words.entries import BRACKETS, fold, reading, spelling, visible
from puzzlelib.words.errors import MAX_LETTERS
from puzzlelib.words.readings import suggestions

COUNTER = r"\d{1,7}[.)．）](?!\d)|[(（]\d{1,7}[)）]|[①-⑳]"
BULLET = r"(?:[-*+–—]\s)?\[[ x]\]|[-*+–—]\s|[-*](?=\w)(?!.*\*)|[•・･●○◦■□☐▪◆◇★☆※‣·]"
MARKER = re.compile(rf"\A(?:{COUNTER}|\d{{1,7}}:\s|[a-z][.)]\s|{BULLET})\s*")
SIGN = re.compile(  # between a word and its meaning
    r"\s[-–—]\s|[：＝=](?!>)|:\s|\.{4,}|(?<=\w)…+(?=\w)|\s(?=(?:n|v|v[ti]|adj|adv|prep)\.\s)"
)
QUOTES = {'""', "''", "“”", "‘’", "「」", "『』", "``", "**"}
SYLLABLE = r"(?:([kstp])(?=\1|ch))?(?:[kgnhbpmr]y|[sc]h|ts|[kgsztdnhfbpmrwyj])?[aiueoāīūēōâîûêô]"
HEPBURN = re.compile(f"(?>{SYLLABLE}|n'?|m(?=[bmp])|[ -])+")
# Dictionaries mark how a word is used: 静か(な), 勉強(する). The kanji left out here are read so.
GRAMMAR = re.compile(r".*[^名菜野戸都荷二る]\((?:な|に|の|と|を?する)\)")


def is_japanese(cells: list[str]) -> bool:
    """In a Japanese list, CD(シーディー) has a reading. In another, apple(りんご) has a meaning."""
    words = "".join(spelling(SIGN.split(cell)[0]) for cell in cells)
    return bool(kana.has_japanese(words) or (words.isupper() and not kana.has_hiragana(str(cells))))


def entry_of(
    cell: str, said: str, meaning: str, *, japanese: bool, headed: bool
) -> tuple[str, str]:
    """
    >>> entry_of("2. 静か(な) = quiet", "", "", japanese=True, headed=False)
    ('静か', 'quiet')
    """
    word = MARKER.sub("", " ".join(visible(cell or said).split()))
    if not (headed or meaning) and (sign := SIGN.search(word, 1)) and _parts_word(word, sign):
        word, meaning = word[: sign.start()].strip(), word[sign.end() :].strip()
    if len(word) > 5 * MAX_LETTERS:  # it is going to be refused
        return word, ""
    while len(word) > 2 and word[0] + word[-1] in QUOTES:
        word = word[1:-1]
    word = re.sub(r"(?<=.)\[([^][]+)\]", r"(\1)", word)
    if kana.has_kanji(word) and not headed:
        word = re.sub(f" ([{kana.HIRAGANA}ー]+)$", r"(\1)", word)  # 机 つくえ = desk
    asides = []
    for bracket in reversed(list(BRACKETS.finditer(word))):
        before, after = word[: bracket.start()], word[bracket.end() :]
        if before and not (
            japanese and kana.is_kana(bracket[1]) and (after or _fits(before, bracket[1]))
        ):
            word = before + after
            asides.append(bracket[1])
    if said := said and cell and sounded(word, spelling(said), sure=True):
        word = word if fold(said) == fold(word) else f"{spelling(word)}({said})"
    for text in [*asides, *[meaning] * (not headed)] if kana.has_kanji(reading(word)) else ():
        first, *rest = re.split(f"{SIGN.pattern}|[,、(（]", text, maxsplit=1)
        if (text in asides or kana.is_kana(first.strip())) and (
            said := sounded(word, first.strip())
        ):
            left = "".join(rest).strip(" )）")  # 机(tsukue), 机(つくえ, desk), 机 = つくえ = desk
            return f"{word}({said})", meaning if meaning and text in asides else left
    return word, meaning or "; ".join(reversed(asides))


def _parts_word(cell: str, sign: re.Match[str]) -> bool:
    """Not so inside brackets, or in a name such as ジャン＝ポール."""
    inside = any(b.start() < sign.start() < b.end() for b in BRACKETS.finditer(cell))
    return not inside and not (
        kana.is_kana(cell) and not kana.has_hiragana(cell) and " " not in cell
    )


def _fits(word: str, said: str) -> bool:
    """Could these kana be how `word` is read, and not a note on it?"""
    word, said = fold(spelling(word)), fold(said)
    if GRAMMAR.fullmatch(f"{word}({said})"):
        return False
    if kana.is_kana(word):
        return word[0] == said[0]
    return not kana.is_kana(word[-1]) or word[-1] in (said[-1], "ー", "は", "へ")


def sounded(word: str, text: str, *, sure: bool = False) -> str:
    """The kana for `text` if it is a reading of `word`, or "". It is `sure` under such a header."""
    said = re.sub(
        "[~～〜.]", "", re.split("[;；,、/／]" if "・" in word else "[;；,、/／・]", text)[0]
    )
    if kana.is_kana(said := said.strip(" -")):
        return said if sure or (" " not in said and _fits(word, said)) else ""
    if not kana.has_kanji(word) or not (HEPBURN.fullmatch(said := said.lower()[:60]) or sure):
        return ""
    known = suggestions(word)  # it can tell that tofu is とうふ
    heard = kana.as_typed(said, known) if known else kana.from_romaji(said)
    heard = heard.replace(" ", "")
    return (
        heard
        if heard in known or (kana.is_kana(heard) and (sure or said not in _english()))
        else ""
    )


@cache
def _english() -> frozenset[str]:
    """家(home) and 海(sea) look like romaji, but are not."""
    return frozenset(load_words("english").keys)
