"""The rows that are not words: titles, and the header that says what each column holds."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise

from puzzlelib.words import kana
from puzzlelib.words.cells import MARKER, SIGN
from puzzlelib.words.entries import fold, reading, spelling
from puzzlelib.words.errors import Notes

Row = list[str]

# Within a role, an earlier name wins: beside "Reading", a "Romaji" column is not needed.
NAMES = {
    "word": """word words 単語 たんご 言葉 ことば 語句 見出し語 見出し 語彙 英単語 vocabulary vocab
        headword lemma expression term entry kanji 漢字 表記 spelling front name 名前 なまえ""",
    "reading": """reading readings 読み よみ 読み方 よみ方 読みかた よみかた 読み仮名 読みがな
        よみがな ふりがな 振り仮名 kana かな 仮名 hiragana ひらがな katakana かたかな furigana yomi
        romaji ろーま字""",
    "meaning": "gloss meaning meanings 意味 いみ definition translation 訳 和訳 英訳 日本語訳 back",
    "language": "english 英語 japanese 日本語 french german spanish italian chinese korean",
}
ROLES = {name: role for role, names in NAMES.items() for name in names.split()}
# On its own, "Reading" or "English" may well be a word of the list. These are surely headers.
SURE = {*NAMES["word"].split()[:12], "読み", "よみ", "ひらがな"}

SECTION = r"(?i:week|unit|lesson|class|grade|year|chapter|list|level|term)[ ]?\d\d?(?!\d)"
TITLE = re.compile(
    rf"""\#+\s | ``` | \#[a-z ]+: | //\s | 【.*】$ | {SECTION} | Total\W+\d | 合計\W*\d
    | [A-Z][\w' ]*\s(?i:list|words|vocabulary)$ | [A-Z]\w*(?:\s\w+){{3,}}[.!]$
    | [^=]*(?:[:：]$|___|＿＿)  # a label, or a blank to fill in
    | [^=(（]*(?:\d年\s?\d組|第\d+[課回週]|(?:のことば|の言葉|の単語|一覧|[の語]リスト)$)""",
    re.VERBOSE,
)
RULED = re.compile(r"[-–—=_*|:\s]*")
NUMBER = re.compile(r"[-+#$(]?\d[\d\s.,:/%)T-]*(?:[AP]M.*)?")  # or a date, or a time


def without_titles(rows: Iterable[Row], notes: Notes) -> Iterator[Row]:
    """The rows with something in them, less titles and headings."""
    head = list(islice(rows := iter(rows), 20))
    filled = [[cell for cell in row if not RULED.fullmatch(cell)] for row in head]
    opening, alone = _opening(filled), sum(map(bool, filled)) == 1
    for number, row in enumerate(chain(head, rows)):
        if number >= len(head) and row and row[0].isalpha():  # most rows of a long list
            yield row
        elif cells := [cell for cell in row if not RULED.fullmatch(cell)]:
            label = len(cells) == 1 or (cells[0][-1] in ":：" and not is_sure(row))
            text = " ".join(cells) if cells[0] in ("Total", "合計") else cells[0] * label
            if number < opening or (not alone and TITLE.match(text[:200])):
                notes.skipped(" ".join(cells), "a heading")
            else:
                yield row


def _opening(head: list[Row]) -> int:
    """How many rows at the top are a title, being unlike all the rows below them."""
    for count, row in enumerate(head[:5], 1):
        if row[1:] or (row and (MARKER.match(row[0]) or re.search("[,、=]", row[0]))):
            break
        titles, body = [*chain(*head[:count])], [row for row in head[count:] if row]
        if not row or len(body) < 2:
            continue
        firsts = [row[0] for row in body]
        gap = not head[count] and any(map(all, pairwise(head[count:])))
        richer = all(row[1:] or "," in row[0] or SIGN.search(row[0]) for row in body)
        phrases = all(" " in t and not t.islower() and not SIGN.search(t) for t in titles)
        unlike = (phrases and " " not in "".join(firsts)) or all(
            _stands_out(t, firsts) for t in titles
        )
        foreign = all(row[1:] and kana.has_japanese(row[0]) for row in body) and row[0].isascii()
        if all(map(MARKER.match, firsts)) or (gap and unlike) or (richer and phrases) or foreign:
            return count
    return 0


def _stands_out(cell: str, below: Sequence[str]) -> bool:
    """Has it a capital, or kanji with no reading, where the cells below have none?"""
    marked = [text[:1].isupper() or bool(kana.has_kanji(reading(text))) for text in (cell, *below)]
    return marked[0] and not any(marked[1:])


def name_of(cell: str) -> str:
    """The known header that `cell` amounts to, or "".

    >>> name_of("Meaning in English"), name_of("name_kana"), name_of("Word class")
    ('meaning', 'kana', '')
    """
    parts = re.split(r"[ _の/・:*]+", fold(spelling(cell[:60])))
    parts = [part for part in parts if part not in ("", "in", "the", "list", "s")]
    *before, last = [part for part in parts if ROLES.get(part) != "language"] or parts or [""]
    return last if last in ROLES and len(before) < 2 else ""


def is_sure(row: Row, typed: bool = False) -> bool:
    """Does the row name two different jobs? In typed lines, any words might meet by chance."""
    names = [name_of(cell) for cell in row[:50] if cell]
    jobs = {name if ROLES[name] == "language" else ROLES[name] for name in names if name}
    telling = all(names) and not {"front", "french", "german", "spanish"}.intersection(names)
    return len(jobs) > 1 and (not typed or telling or not SURE.isdisjoint(names))


def find_header(head: list[Row], *, typed: bool) -> int | None:
    """Which of the first rows is the header, if any. Rows above it have another shape."""
    if typed and len(head) < 2:
        return None
    rows = list(enumerate(head[: 1 if typed else 10]))
    widths = [sum(map(bool, row)) for _, row in rows]
    tops = [i for i, _ in rows[: len(head) - 1] if widths[i] not in widths[:i]]
    sure = (i for i, row in rows if is_sure(row, typed))
    named = (i for i in tops if _has_name(head[i], head[i + 1 :], typed))
    unlike = (i for i in tops[:2] if widths[i] == max(widths) > 1 and _is_unlike(head[i:]))
    return next(chain(sure, named, () if typed else unlike), None)


def _has_name(row: Row, below: list[Row], typed: bool) -> bool:
    """Is one known name enough? Not in `name,名前`, nor where it is just the first of the words."""
    cell, *others = cells = [cell for cell in row[:50] if cell] or [""]
    if others:
        translated = kana.has_japanese(str(cells)) and any(
            c.islower() and c in ROLES for c in cells
        )
        return not (typed or translated) and any(name_of(c) for c in cells if c.count(" ") < 2)
    plain = typed and (cell.islower() or kana.is_kana(cell))
    sure = cell == "Name" or (fold(cell).removesuffix(" list") in SURE and not plain)
    return sure or bool(name_of(cell) and _stands_out(cell, ["".join(row) for row in below]))


def _is_unlike(rows: list[Row]) -> bool:
    """Has the first row text above numbers, or just capitals above small letters or Japanese?"""
    columns = [(top, [*filter(None, rest)]) for top, *rest in zip(*rows, strict=False) if top]
    capitals = all(top[0].isupper() for top, _ in columns)
    english = str(rows[0]).isascii() and not str(rows[0]).isupper()
    return any(
        (capitals and (_stands_out(top, rest) or (english and all(map(kana.has_japanese, rest)))))
        or (all(map(NUMBER.fullmatch, rest)) and not NUMBER.fullmatch(top))
        for top, rest in columns
        if rest
    )
