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
WHOLE = r'[(（\[][^()（）\[\]]{0,200}[)）\]]|"[^"]{0,200}"'  # nothing splits brackets or quotes
SQUARE = re.compile(r"(?<=.)\[([^][]+)\]")
FURIGANA_GAP = re.compile(rf" (?=[{kana.KANJI}]{{1,9}}\[)")  # Anki writes お 茶[ちゃ]
SPACED = re.compile(rf"^(\S*[{kana.KANJI}]\w{{0,9}}) ([{kana.HIRAGANA}ー]+)$")  # 机 つくえ
QUOTES = {'""', "''", "“”", "‘’", "「」", "『』", "``", "**"}
SYLLABLE = r"(?:([kstp])(?=\1|ch))?(?:[kgnhbpmr]y|[sc]h|ts|[kgsztdnhfbpmrwyj])?[aiueoāīūēōâîûêô]"
HEPBURN = re.compile(f"(?>{SYLLABLE}|n'?|m(?=[bmp])|[ -])+")
# Dictionaries mark how a word is used: 静か(な), 勉強(する). The kanji left out here are read so.
GRAMMAR = re.compile(r".*[^名菜野戸都荷二る]\((?:な|に|の|と|を?する)\)")


def is_japanese(cells: list[str]) -> bool:
    """In a Japanese list, CD(シーディー) has a reading. In another, apple(りんご) has a meaning."""
    words = "".join(spelling(SIGN.split(cell)[0]) for cell in cells)
    return bool(kana.has_japanese(words) or (words.isupper() and not kana.has_hiragana(str(cells))))


def entry_of(cell: str, said: str, meaning: str, japanese: bool, headed: bool) -> tuple[str, str]:
    """Under no header, a cell may hold its own meaning, and a meaning may start with a reading.

    >>> entry_of("2. 静か(な) = quiet", "", "", japanese=True, headed=False)
    ('静か', 'quiet')
    """
    word = MARKER.sub("", " ".join(visible(cell or said).split()))
    if not (headed or meaning) and (sign := sign_in(word)):
        word, meaning = word[: sign.start()].strip(), word[sign.end() :].strip()
    word, aside = _without_asides(word[: 5 * MAX_LETTERS], japanese)  # a longer one is refused
    if said and cell and (said := sounded(word, spelling(said), sure=True)):
        word = word if fold(said) == fold(word) else f"{spelling(word)}({said})"
    elif kana.has_kanji(reading(word)):  # 机(tsukue), 机(つくえ, desk), 机 = つくえ = desk
        text = aside or ("" if headed or meaning[:1].isascii() else meaning)
        first, *rest = re.split(f"{SIGN.pattern}|[,、(（]", text, maxsplit=1)
        if said := sounded(word, first):
            return f"{word}({said})", (aside and meaning) or "".join(rest).strip(" )）")
    return word, meaning or aside


def sign_in(line: str) -> re.Match[str] | None:
    """The first sign of a meaning, but not in brackets or in a name such as ジャン＝ポール."""
    name = kana.is_kana(line) and not kana.has_hiragana(line) and " " not in line
    return None if name else SIGN.search(re.sub(WHOLE, lambda m: "_" * len(m[0]), line), 1)


def _without_asides(word: str, japanese: bool) -> tuple[str, str]:
    """The word, out of its quotes and with no brackets but its readings'; and what those held."""
    while len(word) > 2 and word[0] + word[-1] in QUOTES:
        word = word[1:-1]
    word = SQUARE.sub(r"(\1)", SPACED.sub(r"\1(\2)", FURIGANA_GAP.sub("", word)))
    asides: list[str] = []
    for bracket in reversed(list(BRACKETS.finditer(word))):
        before, held, after = word[: bracket.start()], bracket[1], word[bracket.end() :]
        if before and not (japanese and kana.is_kana(held) and (after or _fits(before, held))):
            word, asides = before + after, [held, *asides]
    return word, "; ".join(asides)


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
    first = re.split("[;；,、/／]" if "・" in word else "[;；,、/／・]", text)[0]
    said = re.sub("[~～〜.]", "", first)
    if kana.is_kana(said := said.strip(" -")):
        return said if sure or (" " not in said and _fits(word, said)) else ""
    if not kana.has_kanji(word) or not (HEPBURN.fullmatch(said := said.lower()[:60]) or sure):
        return ""
    spelled = kana.from_romaji(said).replace(" ", "")
    # Romaji often drops a long vowel, and only the dictionary can tell that tofu is とうふ.
    if known := [k for k in suggestions(word) if _short(k) == _short(spelled)]:
        return spelled if spelled in known else known[0]
    return spelled if kana.is_kana(spelled) and (sure or said not in _english()) else ""


def _short(said: str) -> str:
    return re.sub(r"(?<=([aiueo]))\1|(?<=o)u|'", "", kana.romaji(said))


@cache
def _english() -> frozenset[str]:
    """家(home) and 海(sea) look like romaji, but are not."""
    return frozenset(load_words("english").keys)
