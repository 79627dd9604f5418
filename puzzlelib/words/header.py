"""The row that names each column of a table."""

import re
from itertools import filterfalse

from puzzlelib.words import kana
from puzzlelib.words.cells import DEFINITION, MARKER, SIGN, Row
from puzzlelib.words.entries import fold, reading, spelling
from puzzlelib.words.readings import suggestions

Column = str | int | None  # a name, or a number from 1

# Within a role, an earlier name wins: beside "Reading", a "Romaji" column is not needed.
NAMES = {
    "word": """word words 単語 たんご 言葉 ことば 語句 見出し語 見出し 語彙 英単語 vocabulary vocab
        headword lemma expression term entry keyword 用語 kanji 漢字 表記 spelling front""",
    "reading": """reading readings 読み よみ 読み方 よみ方 読みかた よみかた 読み仮名 読みがな
        よみがな ふりがな 振り仮名 kana かな 仮名 hiragana ひらがな katakana かたかな furigana yomi
        romaji ろーま字""",
    "meaning": """gloss meaning meanings 意味 いみ definition translation 訳 和訳 英訳 日本語訳 back
        english 英語 explanation description 説明 clue hint""",
    "other": "name 名前 なまえ japanese 日本語",  # perhaps the word, a pupil or a translation
}
ROLES = {name: role for role, names in NAMES.items() for name in names.split()}
# On its own, "Reading" or "English" may well be a word of the list. These are surely headers.
SURE = {*NAMES["word"].split()[:12], "読み", "よみ", "ひらがな"}
NUMBER = re.compile(r"[-+#$(]?\d[\d\s.,:/%)T-]*(?:[AP]M.*)?")  # or a date, or a time


def marks_of(*cells: str) -> set[str]:
    """Which of the marks that tell a heading from words are among these cells."""
    words = [SIGN.split(MARKER.sub("", cell[:200]))[0].strip() for cell in cells]
    marks = {
        "capital": any(word[:1].isupper() for word in words),
        "kanji": any(kana.has_kanji(reading(word)) for word in words),
        "phrase": any(" " in spelling(word) and not word.islower() for word in words),
        "sentence": any(cell.endswith(tuple(",.!?。！？")) for cell in cells),
        "no number": not all(MARKER.match(cell) or NUMBER.fullmatch(cell) for cell in cells),
    }
    return {mark for mark, found in marks.items() if found}


def filled_cells(row: Row) -> Row:
    return [cell for cell in row if cell.strip("-–—=_*|: ")]  # a ruled line is as good as empty


def name_of(cell: str) -> str:
    """The known header that `cell` amounts to, or "".

    >>> name_of("Meaning in English"), name_of("name_kana"), name_of("Word class")
    ('meaning', 'kana', '')
    """
    cell = re.sub(r"(?<=\w) (?:in \w+|list)$|[:* ]+$", "", fold(spelling(cell[:60])))
    *before, last = re.split("[ _の/・]+", cell)
    return last if last in ROLES and len(before) < 2 else ""


def is_sure(row: Row) -> bool:
    """Does the row name two different jobs, and not by chance, as `front, back` might?"""
    names = [name_of(cell) for cell in row[:50] if cell]
    known = all(names) or sum(map(bool, names)) > 2
    telling = (known and "front" not in names) or not SURE.isdisjoint(names)
    return telling and len({ROLES[name] for name in names if name}) > 1


def find_header(rows: list[Row], typed: bool = False) -> int | None:
    """Which of the first rows is the header, if any. Rows above it have another width."""
    if typed:
        return 0 if rows[1:2] and is_sure(rows[0]) else None
    widths = [len([*filterfalse(NUMBER.fullmatch, filled_cells(row))]) for row in rows[:10]]
    sure = [i for i in range(len(widths)) if is_sure(rows[i])]
    sure += [i for i in range(len(widths) - 1) if any(map(_heads, rows[i], rows[i + 1]))]
    tops = [i for i, width in enumerate(widths) if width not in widths[:i] and rows[i + 1 : i + 2]]
    return next(iter(sure or [i for i in tops if _is_header(rows[i : i + 20])]), None)


def stands_over(top: str, *below: str) -> bool:
    """Is a lone cell a header? `Name` above `cat` is, but `English` above `maths` is a subject."""
    named = name_of(top) not in ("", "english", "japanese") and not MARKER.match(top)
    return named and bool(below and marks_of(top) - marks_of(*below))


def _heads(cell: str, below: str) -> bool:
    """`Word` above `cat` is a header, however wide the title above it is."""
    return cell.istitle() and cell.lower() in SURE and below.islower()


def _is_header(rows: list[Row]) -> bool:
    """Has the first row a known name, or a look that sets it off from the cells below it?"""
    tops = filled_cells(rows[0])
    if any(map(NUMBER.fullmatch, tops)) and SURE.isdisjoint(tops):
        return False
    columns = [[*filter(None, cells)] for cells in zip(*rows, strict=False) if cells[0]]
    if len(tops) < 2:
        return any(stands_over(*cells) or fold(cells[0]) in SURE for cells in columns)
    unlike = {mark for top, *rest in columns if rest for mark in marks_of(top) - marks_of(*rest)}
    named = [top for top in tops if name_of(top) and not (top.islower() and " " in top)]
    known = bool(named) and not _is_entry(tops, named)
    return known or bool(unlike.intersection(*map(marks_of, tops)) - {"phrase"})


def _is_entry(row: Row, named: Row) -> bool:
    """Is it a word with its meaning or reading: `name,名前`, `back,the rear`, `英語,えいご`?"""
    defined = any(map(DEFINITION.match, row)) and SURE.isdisjoint(row)
    glossed = any(map(str.islower, named)) and bool(defined or kana.has_japanese(str(row)))
    return glossed or any({*row} & {*suggestions(top)} for top in named if kana.has_kanji(top))
