"""The rows that are not words: titles, the names of sections, and footers."""

import re
from collections import Counter
from itertools import groupby

from puzzlelib.words import kana
from puzzlelib.words.cells import MARKER, SIGN, Row
from puzzlelib.words.errors import Notes
from puzzlelib.words.header import NUMBER, filled_cells, is_sure, marks_of, name_of

SAMPLE = 2000  # rows in which to look for headings that are only set apart

TITLE = (
    r"(?:(?i:week|unit|lesson|class|grade|year|chapter|list|level|term|page)[ ]?\d\d?(?!\d)"
    r"[^:：\n]*|[A-Z][\w' ]*\s(?i:list|words|vocabulary))"
)
HEADING = re.compile(
    rf"""\#+\s | \#[a-z ]+: | //\s | 【.*】$ | {TITLE}(?:$|[:：])
    | © | https?: | www\. | (?:Total|合計)\D{{0,12}}\d
    | [^=]*[:：][\s_＿]*$ | [A-Z]\w*:?\s*[_＿]{{3}}  # a label, or a blank to fill in
    | [A-Z][\w']*(?:\s[\w']+){{3,}}[.!]$  # a sentence
    | [^=(（a-z,、]*(?:\d年\s?\d組|第\d+[課回週]
                      | \w(?:のことば|の言葉|の単語|一覧|[の語]リスト)$)""",
    re.VERBOSE,
)


def without_headings(rows: list[Row], notes: Notes) -> list[Row]:
    """The rows with something in them, less those that are written or set apart as headings."""
    apart, kept = _set_apart([*map(filled_cells, rows[:SAMPLE])]), []
    for number, row in enumerate(rows):
        if number >= SAMPLE and row and row[0].isalpha():  # most rows of a long list
            kept.append(row)
        elif cells := filled_cells(row):
            if number in apart or (rows[1:2] and _is_heading(cells)):
                notes.skipped(" ".join(cells).removeprefix("# "), "a heading or a note")
            else:
                kept.append(row)
    lone = [len(filled_cells(row)) for row in rows[:5]] == [1, 0, 1, 1, 1] and kept[:1] == rows[:1]
    if lone and not name_of(first := "".join(rows[0])):
        notes.doubted(first)
    return kept


def _is_heading(cells: Row) -> bool:
    if cells[1:]:  # Name:, Aiko; or Total, 20
        total = cells[0] in ("Total", "合計") and NUMBER.fullmatch(cells[1])
        return bool(total) or (cells[0][-1] in ":：" and not is_sure(cells))
    return bool(HEADING.match(cells[0][:200]))


def _set_apart(rows: list[Row]) -> set[int]:
    """The title, the sections' names and the footer: they stand alone, and look unlike the rest."""
    filled, groups = [i for i, row in enumerate(rows) if row], _standing_alone(rows)
    proper = set(filled).difference(*groups)
    usual = marks_of(*(rows[i][0] for i in proper))
    apart: set[int] = set()
    for group in groups:
        opening = group == filled[:1] and not any(rows[group[0] + 1 :][:1])
        shared = usual - {"phrase"} if opening else usual  # New Zealand may be among the words
        each = [marks_of(rows[i][0]) - shared for i in group]
        marks = set().union(*each) if all(each) else set()
        if group[1:]:
            marks.discard("capital")  # they may be names
        title = marks and filled.index(group[0]) <= len(apart)
        section = filled[0] in apart and group[-1] < filled[-1] and marks - {"no number"}
        parted = "no number" in marks or not rows[group[0] - 1]
        footer = parted and "sentence" in marks and not rows[group[0]][0].islower()
        if title or section or footer:
            apart.update(group)
    return apart


def _standing_alone(rows: list[Row]) -> list[list[int]]:
    """Short blocks, longer ones' first rows, and each row without the parts that most have."""
    runs = groupby(range(len(rows)), lambda i: bool(rows[i]))
    blocks = [[*block] for filled, block in runs if filled]
    lone = {i for i, row in enumerate(rows) if len(row) == 1}
    counts = Counter(part for row in rows if row for part in _parts_of(row))
    usual = {part for part in counts if 2 * counts[part] >= sum(map(len, blocks))}
    limit = min(max(map(len, blocks), default=0), 4)
    groups = [block for block in blocks if len(block) < limit]
    groups += [firsts] if (firsts := [block[0] for block in blocks if block[1:]])[1:] else []
    groups += [[i] for i in lone if usual and usual.isdisjoint(_parts_of(rows[i]))]
    return sorted(filter(lone.issuperset, groups))


def _parts_of(row: Row) -> set[str]:
    cell = row[0][:200]
    more = row[1:] or SIGN.search(cell) or re.search(f"[,、;].|[{kana.KANA}]\\s+[A-Za-z]", cell)
    return {part for part, found in (("number", MARKER.match(cell)), ("more", more)) if found}
