"""The rows that are not words: titles, the names of sections, and footers."""

import re
from collections import Counter
from itertools import groupby

from puzzlelib.words import kana
from puzzlelib.words.cells import CELL_ERROR, MARKER, SIGN, Row
from puzzlelib.words.entries import fold
from puzzlelib.words.errors import LinesError, Notes, quoted
from puzzlelib.words.header import NUMBER, SURE, Column, filled_cells, is_sure, marks_of

SAMPLE = 2000  # rows in which to look for headings that are only set apart

TITLE = (
    r"(?:(?i:week|unit|lesson|class|grade|year|chapter|list|level|term|page)[ ]?\d\d?(?!\d)"
    r"[^:：\n]*|[A-Z](?:[\w' ]|\b-\b)*\s(?i:list|words|vocabulary)(?:\sare)?)"
)
HEADING = re.compile(
    rf"""[\#＃]+\s | \#[a-z ]+: | //\s | [【＜].*[】＞]$ | {TITLE}(?:$|[:：])
    | © | (?:\w+:\s)?https?: | www\. | (?:Total|合計)\D{{0,12}}\d
    | [^=]*[:：][\s_＿]*$ | [A-Z]\w*:?\s*[_＿]{{3}}  # a label, or a blank to fill in
    | [A-Z][\w']*(?:\s[\w']+){{3,}}[.!]$  # a sentence
    | [^=(（a-z,、]*(?:\d年\s?\d組|第\d+[課回週]
                      | \w(?:のことば|の言葉|の単語|一覧|[の語]リスト)$)""",
    re.VERBOSE,
)
NOTE = re.compile(rf"[#＃](?!{CELL_ERROR}$)\D.*")


def without_headings(rows: list[Row], notes: Notes, column: Column) -> list[Row]:
    """The rows with something in them, less those that are written or set apart as headings."""
    sample = [*map(filled_cells, rows[:SAMPLE])]
    groups = _standing_alone(sample)
    apart, doubtful, kept = _set_apart(sample, groups), _doubtful(sample, groups), []
    for number, row in enumerate(rows):
        if number >= SAMPLE and row and row[0].isalpha():  # most rows of a long list
            kept.append(row)
        elif cells := filled_cells(row):
            heading = number in apart or (rows[1:2] and _is_heading(cells))
            if heading and fold(cells[0]) != fold(str(column or "")):
                notes.skipped(" ".join(cells).lstrip("#＃ "), "a heading or a note")
            elif number in doubtful and column is None:
                raise LinesError(
                    f"Is {quoted(cells[0])} a word or a note? Put `#` before a note. "
                    "Write a word like the others, with no empty line beside it.",
                    ["".join(row) for row in rows],
                )
            else:
                kept.append(row)
    return kept


def _is_heading(cells: Row) -> bool:
    if cells[1:]:  # Name:, Aiko; or Total, 20
        total = cells[0] in ("Total", "合計") and NUMBER.fullmatch(cells[1])
        return bool(total) or (cells[0][-1] in ":：" and not is_sure(cells))
    return bool(HEADING.match(cells[0][:200]))


def _set_apart(rows: list[Row], groups: list[list[int]]) -> set[int]:
    """The title, the sections' names and the footer: they stand alone, and look unlike the rest."""
    filled = [i for i, row in enumerate(rows) if row]
    usual = marks_of(*(rows[i][0] for i in set(filled).difference(*groups)))
    apart = {i for i in filled if not rows[i][1:] and NOTE.fullmatch(rows[i][0][:200])}
    apart = apart if 2 * len(apart) < len(filled) else set()  # or they are hashtags
    for group in groups:
        opening = group == filled[:1] and not any(rows[group[0] + 1 :][:1])
        shared = usual - {"phrase"} if opening else usual  # New Zealand may be among the words
        each = [marks_of(rows[i][0]) - shared for i in group]
        marks = set().union(*each) if all(each) else set()
        if group[1:]:
            marks.discard("capital")  # they may be names
        title = marks and apart.issuperset(filled[: filled.index(group[0])])
        section = filled[0] in apart and group[-1] < filled[-1] and marks - {"no number"}
        parted = "no number" in marks or not rows[group[0] - 1]
        footer = parted and "sentence" in marks and not rows[group[0]][0].islower()
        if title or section or footer:
            apart.update(group)
    return apart


def _doubtful(rows: list[Row], groups: list[list[int]]) -> set[int]:
    """What stands alone at either end of a column, and has signs that no word in it has."""
    filled = [i for i, row in enumerate(rows) if row]
    words = [rows[i][0] for i in set(filled).difference(*groups)]
    if not groups or any(row[1:] for row in rows) or sum(map(_words_in, words)) < 3:
        return set()
    usual, numbered = set("-'’").union(*map(_signs_in, words)), all(map(MARKER.match, words))
    first = [g for g in groups if g[0] == filled[0] and (numbered or not rows[g[-1] + 1])]
    last = [g for g in groups if g[-1] == filled[-1] and (numbered or not rows[g[0] - 1])]
    doubtful = {g[0] for g in first + last if all(_signs_in(rows[i][0]) - usual for i in g)}
    above_block = [0] in first and not rows[1] and filled[3:] and filled[3] == filled[1] + 2
    if above_block and not re.fullmatch("[a-z]+|.*[)）]", rows[0][0]):
        doubtful.add(0)  # Countries, above Chad
    return {i for i in doubtful if fold(rows[i][0]) not in SURE}


def _signs_in(cell: str) -> set[str]:
    """What its word has besides letters. Any digit is as good as another."""
    word = re.sub(r"\d", "0", SIGN.split(cell[:200])[0])
    kinds = {"kanji": kana.has_kanji(word), "long": word.count(" ") > 2}
    return {sign for sign in word if not sign.isalpha()} | {k for k in kinds if kinds[k]}


def _standing_alone(rows: list[Row]) -> list[list[int]]:
    """Small blocks, larger ones' first rows, and each row without the parts that most have."""
    runs = groupby(range(len(rows)), lambda i: bool(rows[i]))
    blocks = [[*block] for filled, block in runs if filled]
    parts = {i: _parts_of(rows[i]) for block in blocks for i in block}
    counts = Counter(part for row in parts.values() for part in row)
    usual = {part for part in counts if 2 * counts[part] >= len(parts)}
    words = {i: _words_in(rows[i][0]) for i in parts}
    sizes = [sum(words[i] for i in block) for block in blocks]
    groups = [b for b, size in zip(blocks, sizes, strict=True) if size < min(max(sizes), 4)]
    groups += [firsts] if (firsts := [block[0] for block in blocks if block[1:]])[1:] else []
    groups += [[i] for i in parts if usual and usual.isdisjoint(parts[i])]
    groups += [[0]] if "colon" in parts.get(0, set()) - usual else []
    lone = {i for i in parts if not rows[i][1:] and words[i] < 4 and rows[i][0][0] != '"'}
    return sorted(filter(lone.issuperset, groups))


def _words_in(line: str) -> int:
    return 1 if SIGN.search(line[:200]) else len(re.split("[,、;](?=.)", line, maxsplit=9))


def _parts_of(row: Row) -> set[str]:
    cell = row[0][:200]
    meaning = row[1:] or SIGN.search(cell) or re.search(f"[{kana.KANA}]\\s+[A-Za-z]", cell)
    parts = {
        "number": MARKER.match(cell),
        "meaning": meaning,
        "commas": not meaning and re.search("[,、;].", cell),
        "colon": re.match("[^=-]*[:：]", cell),
    }
    return {part for part, found in parts.items() if found}
