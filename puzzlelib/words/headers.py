"""The rows that are not words: titles, and the header that says what each column holds."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, takewhile

from puzzlelib.words import kana
from puzzlelib.words.cells import MARKER, SIGN
from puzzlelib.words.entries import fold, reading, spelling
from puzzlelib.words.errors import Notes

Row = list[str]

# Within a role, an earlier name wins: beside "Reading", a "Romaji" column is not needed.
NAMES = {
    "word": """word words 単語 たんご 言葉 ことば 語句 見出し語 見出し 語彙 英単語 vocabulary vocab
        headword lemma expression term entry kanji 漢字 表記 spelling front""",
    "reading": """reading readings 読み よみ 読み方 よみ方 読みかた よみかた 読み仮名 読みがな
        よみがな ふりがな 振り仮名 kana かな 仮名 hiragana ひらがな katakana かたかな furigana yomi
        romaji ろーま字""",
    "meaning": """gloss meaning meanings 意味 いみ definition translation 訳 和訳 英訳 日本語訳 back
        english 英語""",
    "other": "name 名前 なまえ japanese 日本語",  # perhaps the word, a pupil or a translation
}
ROLES = {name: role for role, names in NAMES.items() for name in names.split()}
# On its own, "Reading" or "English" may well be a word of the list. These are surely headers.
SURE = {*NAMES["word"].split()[:12], "読み", "よみ", "ひらがな"}

SECTION = r"(?i:week|unit|lesson|class|grade|year|chapter|list|level|term)[ ]?\d\d?(?!\d)"
TITLE = re.compile(
    rf"""\#+\s | ``` | \#[a-z ]+: | //\s | 【.*】$ | {SECTION} | (?:Total|合計)\W+\d
    | [A-Z][\w' ]*\s(?i:list|words|vocabulary)$ | [A-Z]\w*(?:\s\w+){{3,}}[.!]$
    | [^=]*(?:[:：]$|___|＿＿)  # a label, or a blank to fill in
    | [^=(（]*(?:\d年\s?\d組|第\d+[課回週]|(?:のことば|の言葉|の単語|一覧|[の語]リスト)$)""",
    re.VERBOSE,
)
RULED = re.compile(r"[-–—=_*|:\s]*")
NUMBER = re.compile(r"[-+#$(]?\d[\d\s.,:/%)T-]*(?:[AP]M.*)?")  # or a date, or a time


def without_titles(rows: Iterable[Row], notes: Notes) -> Iterator[Row]:
    """The rows with something in them, less titles and headings."""
    head = [*islice(rows := iter(rows), 2000)]
    filled = [_filled(row) for row in head]
    blocks = [i for i, row in enumerate(filled) if row and not (i and filled[i - 1])]
    apart = {i + n for i in blocks for n in range(_set_apart(filled[i : i + 20]))}
    apart = apart if apart.intersection(blocks[:1]) else set()  # sections start at the top
    alone = sum(map(bool, filled)) == 1
    for number, row in enumerate(chain(head, rows)):
        if number >= len(head) and row and row[0].isalpha():  # most rows of a long list
            yield row
        elif cells := _filled(row):
            label = len(cells) == 1 or (cells[0][-1] in ":：" and not is_sure(row))
            first = cells[0] if label else ""
            text = " ".join(cells) if cells[0] in ("Total", "合計") else first
            if number in apart or (not alone and TITLE.match(text[:200])):
                notes.skipped(" ".join(cells).removeprefix("# "), "a heading")
            else:
                yield row


def _filled(row: Row) -> Row:
    return [cell for cell in row if not RULED.fullmatch(cell)]


def _set_apart(rows: list[Row]) -> int:
    """How many of these rows are a title, being unlike the block of rows below them."""
    titles = [row[0] for row in takewhile(lambda row: row and not _has_parts(row), rows[:4])]
    gap = not all(rows[len(titles) : len(titles) + 1])
    body = [*takewhile(bool, rows[len(titles) + gap :])]
    marks = [marks_of(title) - marks_of(*(row[0] for row in body)) for title in titles]
    phrases = all("phrase" in mark for mark in marks)
    unlike = (phrases or len(titles) == 1) if gap else (phrases and all(map(_has_parts, body)))
    numbered = all(MARKER.match(row[0]) for row in body)
    listed = len(body) > 1 or any(map(_has_parts, body))
    return len(titles) if listed and (numbered or (unlike and all(marks))) else 0


def _has_parts(row: Row) -> bool:
    return bool(row[1:] or MARKER.match(row[0]) or re.search(f"[,、]|{SIGN.pattern}", row[0]))


def marks_of(*cells: str) -> set[str]:
    """Which of the marks that tell a heading from words are among these cells."""
    words = [SIGN.split(cell[:200])[0].strip() for cell in cells]
    marks = {
        "capital": any(word[:1].isupper() for word in words),
        "kanji": any(kana.has_kanji(reading(word)) for word in words),
        "phrase": any(" " in spelling(word) and not word.islower() for word in words),
    }
    return {mark for mark, found in marks.items() if found}


def name_of(cell: str) -> str:
    """The known header that `cell` amounts to, or "".

    >>> name_of("Meaning in English"), name_of("name_kana"), name_of("Word class")
    ('meaning', 'kana', '')
    """
    cell = re.sub(r"(?<=\w) (?:in \w+|list)$|[:* ]+$", "", fold(spelling(cell[:60])))
    *before, last = re.split("[ _の/・]+", cell)
    return last if last in ROLES and len(before) < 2 else ""


def named(header: Row) -> tuple[list[int], list[int], list[int]]:
    """The columns that the header gives for the word, for its reading and for its meaning."""
    names = {i: name for i, cell in enumerate(header) if (name := name_of(cell))}
    ranked = sorted(names, key=lambda i: list(ROLES).index(names[i]))
    words, readings, meanings, _ = (
        [i for i in ranked if ROLES[names[i]] == role] for role in NAMES
    )
    return [i for i in words if names[i] == names[words[0]]], readings, meanings


def are_labels(cells: Sequence[str]) -> bool:
    """Topics, parts of speech and the names of fields repeat, as words do not."""
    return 2 * len(set(cells) - {""}) <= len(cells) - cells.count("")


def is_sure(row: Row) -> bool:
    """Does the row name two different jobs, and not by chance, as `front, back` might?"""
    names = [name_of(cell) for cell in row[:50] if cell]
    telling = (all(names) and "front" not in names) or not SURE.isdisjoint(names)
    return telling and len({ROLES[name] for name in names if name}) > 1


def find_header(head: list[Row], *, typed: bool = False) -> int | None:
    """Which of the first rows is the header, if any. Rows above it have another width."""
    widths = [len(_filled(row)) for row in head[: 1 if typed else 10]]
    tops = [i for i, width in enumerate(widths) if width not in widths[:i] and head[i + 1 :]]
    sure = (i for i in (tops if typed else range(len(widths))) if is_sure(head[i]))
    titled = (i for i in range(len(widths) - 1) if any(map(_heads, head[i], head[i + 1])))
    return next(chain(sure, titled, (i for i in tops if _is_header(head[i:], typed))), None)


def _heads(cell: str, below: str) -> bool:
    """`Word` above `cat` is a header, however wide the title above it is."""
    return cell.istitle() and cell.lower() in SURE and below.islower()


def _is_header(rows: list[Row], typed: bool) -> bool:
    """Has the first row a known name, or a look that sets it off from the cells below it?"""
    columns = [(top, [*filter(None, rest)]) for top, *rest in zip(*rows[:20], strict=False) if top]
    tops = _filled(rows[0])
    stands_out = any(marks_of(top) - marks_of(*rest) - {"phrase"} for top, rest in columns if rest)
    if len(tops) < 2:
        cell = "".join(tops)
        plain = typed and not marks_of(cell)  # "word" may be the first of some typed words
        return (fold(cell) in SURE and not plain) or (stands_out and bool(name_of(cell)))
    translated = kana.has_japanese(str(tops)) and any(top in ROLES for top in tops if top.islower())
    known = any(map(name_of, tops)) and not translated  # `name,名前` is a word with its meaning
    counted = any(
        rest and all(map(NUMBER.fullmatch, rest)) and not NUMBER.fullmatch(top)
        for top, rest in columns
    )
    alike = set.intersection(*map(marks_of, tops))
    return not typed and (known or counted or bool(alike and stands_out))
