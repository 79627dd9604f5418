"""Lines as people type them -> rows of cells."""

import re
from itertools import groupby

from puzzlelib.words import kana
from puzzlelib.words.cells import COUNTER, DEFINITION, MARKER, SIGN, Row, cut, is_japanese
from puzzlelib.words.errors import Notes, SpacesError, quoted
from puzzlelib.words.header import is_sure, stands_over

COMMA = re.compile("[,;\t|、，；､。｡｜／→⇒➡＞]|[-=]{1,3}>| [/>ー] |(?<=」)(?=「)")
SPACE = re.compile(r"(?<!\s)\s++(?![(（【《〔\[])(?:[-–—]\s)?|(?<=】)(?=[a-z])")
NEXT_COUNTER = re.compile(rf"(?<!\s)\s++(?=(?:{COUNTER})\s?\w)|(?<=\w)(?=[①-⑳])")
LAYOUT = {  # what these are, if every line has one
    r"^\d+\s+": "",  # a rank
    r"\s\d[\d.]*$": "",  # a count
    r"(?<=[^\W_]) [ _＿]{3,}+$": "",  # room to copy the word out
    r"^([ -~]*[a-z]{2})\s*+(?:【.】)?(?=[ぁ-鿿～][^a-z]*$)": r"\1 = ",  # catねこ, with no sign
    r"(?<=\S)  +": "\t",  # the gap between two columns
}


def typed_rows(lines: list[str], notes: Notes) -> list[Row]:
    """A line with a meaning is one cell. Others split at commas, or failing that at spaces."""
    lines, listed = _without_layout(_without_header(lines, notes))
    marked = (_has_meaning(s) or cut(s, COMMA)[1:] for s in lines if not s.isalpha())
    gap = COMMA if listed or any(marked) or _are_phrases([*filter(None, lines)]) else SPACE
    several = all(map(_has_pairs, lines[:-1] or lines))
    rows = []
    for line in lines:
        if line.isalpha():
            rows.append([line])
        elif _has_meaning(line):
            rows += ([pair] for pair in (cut(line, COMMA) if several else [line]))
        else:
            cells = [line] if kana.has_japanese(line) and _is_translated(line) else cut(line, gap)
            rows.append([part for cell in cells for part in _split_japanese(cell)])
    return rows


def _without_header(lines: list[str], notes: Notes) -> list[str]:
    """`Word` or `Word - Meaning`, above typed lines, names no column."""
    names = SIGN.split(lines[0]) if lines[1:] else []
    both = is_sure(names) and not DEFINITION.match(names[-1].strip())
    if both or (len(names) == 1 and stands_over(*lines[:20])):
        notes.skipped(lines.pop(0), "a heading")
    return lines


def _without_layout(lines: list[str]) -> tuple[list[str], bool]:
    """The lines without numbers, bullets and the like, and whether those made each an entry."""
    if lines and MARKER.match(lines[0]) and not (lines[1:] and any(map(SIGN.search, lines))):
        lines = [part for line in lines for part in NEXT_COUNTER.split(line)]  # 1. cat 2. dog
    listed = sum(bool(MARKER.match(line)) for line in lines[:50]) > 1
    lines = [line if line.isalpha() else MARKER.sub("", line).lstrip("–—") for line in lines]
    if lines and all(line.endswith((",", ";")) for line in lines[:-1]):
        lines[-1] = _end_of_run(lines[-1], alone=not lines[1:])
    names = all(line[:1].isupper() and line.istitle() for line in lines)  # Apollo 11
    for pattern, instead in LAYOUT.items() if lines[1:] and not names else ():
        if all(re.search(pattern, line) and not _has_meaning(line) for line in lines):
            lines, listed = [re.sub(pattern, instead, line) for line in lines], True
    return lines, listed


def _end_of_run(line: str, alone: bool) -> str:
    """A list in one run has ways of its own: `cat/dog`, `a - b - c`, `a, b, and c.`"""
    if alone and re.fullmatch(r"(?:[^-–—=:：]+ [-–—] ){2,}[^=:：]+|[^\s=＝：<]+", line):
        return ",".join(cut(line, re.compile(" [-–—] |[/・･]")))
    if (COMMA.search(line) or not alone) and not _has_meaning(line):
        return re.sub(r"(?<=, )and (?=[^,]+$)|(?<=\w{3})\.$", "", line)
    return line


def _has_meaning(line: str) -> bool:
    word, *meaning = cut(line, SIGN, 1)
    return bool(meaning) and not cut(word, COMMA)[1:]


def _has_pairs(line: str) -> bool:
    """`ねこ = cat, いぬ = dog` is two words, but `cat = small, furry` is one."""
    pairs = [SIGN.split(cell) for cell in cut(line, COMMA) if cell]
    return len(pairs) > 1 and all(len(pair) == 2 and pair[0][:1].isalpha() for pair in pairs)


def _is_translated(line: str) -> bool:
    """In `くま bear, grizzly`, the commas are within the meaning."""
    first, *rest = cut(line, COMMA)
    scripts = [japanese for japanese, _ in groupby(cut(first, SPACE), is_japanese)] if rest else []
    return len(scripts) == 2 and all(bool(kana.has_japanese(c)) == scripts[1] for c in rest)


def _split_japanese(cell: str) -> Row:
    """Japanese has no spaces inside a word, so `ばら wild rose` is two cells."""
    if cell.isalpha() or not is_japanese(cell):
        return [cell]
    runs = groupby(cut(cell, SPACE), is_japanese)
    return [c for japanese, parts in runs for c in (parts if japanese else [" ".join(parts)])]


def _are_phrases(lines: list[str]) -> bool:
    """Is each line one entry, like `New Zealand`, or several, like `area lead wall`?"""
    if len(lines) < 2 or all(map(kana.has_japanese, lines)):
        return len(lines) > 1
    rows = [cut(line, SPACE) for line in lines]
    runs = [row for row in rows if not row[0][:1].isupper() or row[-1][:1].islower()]
    per_line, longest = sum(map(len, rows)) / len(rows), max(runs, key=len, default=[])
    if per_line < (3 if not runs else 2 if len(longest) < 3 else 1.25):
        return True
    prose = 3 * sum(not {"a", "an", "the", "to", "of"}.isdisjoint(row[1:]) for row in rows)
    if per_line < 2 or (per_line < 2.5 and len(longest) < 5) or prose >= len(rows):
        question = f"Is {quoted(' '.join(longest))} one entry or several?"
        raise SpacesError(f"{question} Put a comma after each entry.", lines)
    return False
