"""The cells of one word -> its entry and its meaning."""

import re
from itertools import islice
from unicodedata import normalize

from puzzlelib.words import kana
from puzzlelib.words.entries import BRACKETS, HELD, fold, joined, reading, spelling, visible
from puzzlelib.words.errors import MAX_LETTERS, WordListError, quoted
from puzzlelib.words.readings import could_read, sounded

Row = list[str]
Record = tuple[str, str, str]  # the cells of a word, its reading and its meaning

COUNTER = r"\d{1,7} ?[.)．）](?!\d)|[(（](?:\d{1,7}|[ivx]{1,4})[)）]|[①-⑳]"
BULLET = r"(?:[-*+–—]\s)?\[[ x]\]|[-*+–—]\s|[-*](?=\w)(?!.*\*)|[•・･●○◦■□☐▪◆◇★☆※‣·]|[🌀-🫿]+(?= ?\w)"
MARKER = re.compile(rf"\A(?:{COUNTER}|\d{{1,7}}:\s|\d{{1,3}} ?[-–] |[a-z][.)]\s|{BULLET})\s*")
SIGN = re.compile(  # between a word and its meaning
    rf"""(?=\W)(?: \s[-–—]\s | ： | :\s | \.{{4,}} | (?<=[\w)）])…+(?=\w)
    | (?!(?<=[{kana.KATAKANA}ー]).[{kana.KATAKANA}])[＝=](?!>)  # but ジャン＝ポール is one name
    | (?<=[a-z])(?:[-–]\s|\s[-–](?=[a-z])|—)  # a dash, unevenly spaced
    | \s(?=(?:n|v|v[ti]|adj|adv|prep)\.[\s,]|/[^/(\s]++(?:\s[^/\s]++)*/)  # before n. or /aʊl/
    )""",
    re.VERBOSE,
)
DEFINITION = re.compile(r"(?i:an?|the|to) [a-z]|\S+ [^\WA-Z]+ \w")
AFTER_READING = re.compile(f"{SIGN.pattern}|[,、(（]", re.VERBOSE)
ENCLOSED = re.compile(rf'(?<=[(（]){HELD}(?=[)）])|(?<=\[)[^][]{{1,200}}(?=])|"[^"]{{1,200}}"')
SQUARE = re.compile(r"(?<=.)\[([^][]+)\]")
FURIGANA_GAP = re.compile(rf" (?=[{kana.KANJI}]{{1,9}}\[)")  # Anki writes お 茶[ちゃ]
SPACED = re.compile(rf"^(\S*[{kana.KANJI}]\w{{0,9}}) ([{kana.HIRAGANA}ー]+)$")  # 食べる たべる
CELL_ERROR = r"(?:N/A|[A-Z/0]+[!?])"  # after a #
# What a workbook gives for an error, a formula that was never worked out, a date or a time.
NOT_TEXT = re.compile(rf"#{CELL_ERROR}|=[A-Z]+\d+|\d{{4}}-\d\d-\d\d|.{{,30}}\d:\d\d:[\d.]+")
STARRED = re.compile(r"^([^*]*\w\w) ?(?:\*|[☀-➿🌀-🫿]+)$")  # or followed by a picture
QUOTES = {'""', "''", "“”", "‘’", "「」", "『』", "``", "**"}


def cut(text: str, gap: re.Pattern[str], most: int | None = None) -> Row:
    """`text` cut at each `gap` that is not in brackets or quotes."""
    if text.isalpha():
        return [text]
    gaps = islice(gap.finditer(ENCLOSED.sub(lambda held: "_" * len(held[0]), text)), most)
    ends = [0, *(end for found in gaps for end in found.span()), len(text)]
    return [text[start:end].strip() for start, end in zip(ends[::2], ends[1::2], strict=True)]


def is_japanese(cell: str) -> bool:
    """Notes aside: `run [動]` is English."""
    return bool(kana.has_japanese(spelling(SQUARE.sub("", cell))))


def entries_in(records: list[Record], typed: bool, headed: bool) -> tuple[Row, dict[str, str]]:
    """The entry of each word, reading and meaning; and the meanings, by entry."""
    spelled = "".join(spelling(SIGN.split(cell)[0]) for cell, _, _ in records[:200])
    initials = spelled.isupper() and not kana.has_hiragana(str(records[:200]))  # CD(シーディー)
    japanese = initials or is_japanese(spelled)
    entries, meanings = [], dict[str, str]()
    for entry, said, meaning in records:
        if said or not entry.isalpha() or (meaning and not headed):
            if not typed and NOT_TEXT.fullmatch(entry):
                raise WordListError(
                    f"{quoted(entry)} is not a word but a date, an error, or a formula with no "
                    "stored value. Put it right in the spreadsheet, and save that again."
                )
            entry, meaning = entry_of(entry, said, meaning, japanese, headed)
        if entry:
            entries.append(entry)
            if meaning and not NOT_TEXT.fullmatch(meaning):
                meaning = normalize("NFC", " ".join(meaning.split()))
                meanings[entry] = joined(meanings.get(entry, ""), meaning)
    return entries, meanings


def entry_of(cell: str, said: str, meaning: str, japanese: bool, headed: bool) -> tuple[str, str]:
    """Under no header, a cell may hold its own meaning, and a meaning may start with a reading.

    >>> entry_of("2. 静か(な) = quiet", "", "", japanese=True, headed=False)
    ('静か', 'quiet')
    """
    word = MARKER.sub("", " ".join(visible(cell or said).split()))
    if not (headed or meaning):
        word, meaning, *_ = *cut(word, SIGN, 1), ""
    word, aside = _without_asides(word[: 5 * MAX_LETTERS], japanese)  # a longer one is refused
    if said and cell and (said := sounded(word, spelling(said), sure=True)):
        word = word if fold(said) == fold(word) else f"{spelling(word)}({said})"
    elif kana.has_kanji(reading(word)):  # 机(tsukue), 机(つくえ, desk), 机 = つくえ = desk
        text = aside or ("" if headed or meaning[:1].isascii() else meaning)
        first, *rest = AFTER_READING.split(text, maxsplit=1)
        if said := sounded(word, first):
            return f"{word}({said})", (aside and meaning) or "".join(rest).strip(" )）")
    return word, meaning or aside


def _without_asides(word: str, japanese: bool) -> tuple[str, str]:
    """The word, out of its quotes and with no brackets but its readings'; and what those held.

    In a Japanese list, CD(シーディー) has a reading. In another, apple(りんご) has a meaning.
    """
    word = STARRED.sub(r"\1", word)
    while len(word) > 2 and word[0] + word[-1] in QUOTES:
        word = word[1:-1]
    word = SQUARE.sub(r"(\1)", SPACED.sub(r"\1(\2)", FURIGANA_GAP.sub("", word)))
    asides: list[str] = []
    for bracket in reversed(list(BRACKETS.finditer(word))):
        before, held, after = word[: bracket.start()], bracket[1], word[bracket.end() :]
        if before and not (japanese and kana.is_kana(held) and (after or could_read(before, held))):
            word, asides = before + after, [held, *asides]
    return word, "; ".join(asides)
