"""Typed, pasted or saved text -> rows of cells."""

import ast
import contextlib
import csv
import html
import json
import re
from itertools import groupby

from puzzlelib.words import kana
from puzzlelib.words.cells import COUNTER, DEFINITION, MARKER, SIGN, Row, cut, is_japanese
from puzzlelib.words.entries import tidy, visible
from puzzlelib.words.errors import Notes, SpacesError, WordListError, check_count, quoted, unclear
from puzzlelib.words.header import Column, is_sure, stands_over
from puzzlelib.words.headings import TITLE, without_headings

COMMA = re.compile("[,;\t|、，；､。｡｜／→⇒➡＞]|[-=]{1,3}>| [/>ー] |(?<=」)(?=「)")
SPACE = re.compile(r"(?<!\s)\s++(?![(（【《〔\[])(?:[-–—]\s)?|(?<=】)(?=[a-z])")
NEXT_COUNTER = re.compile(rf"(?<!\s)\s++(?=(?:{COUNTER})\s?\w)|(?<=\w)(?=[①-⑳])")
LITERAL = re.compile(r"""(?:\w+ *= *)?([\[({]\s*["'\[({#].*[\])}])[;,]?""", re.DOTALL)
PAIR = re.compile(r"(?:[^\s\d,;→=:]++ ?)+?(?:[,;](?=\S)|→)(?: ?[^\s,;→]++)+").fullmatch
ALIGNED = re.compile(r"(?=[^\W\d])(?: ?[^\s\d,;→=:]++)+  +(?![-–=:])(?: ?\S++)+|").fullmatch
WRAPPING = {  # what programs put round a list, and what to have instead
    r"(?m)^```\w* *$|\Asep=.$": "",  # a chat; Excel
    r"\A(?:\w+ *= *)?[\[({](?=.*,)([^][(){}'\"]*)[\])}]\Z": r"\1",  # [cat, dog]
    r"(?m)^\t?[•·\uf0a7\uf0b7]\t": "- ",  # Word
}
LAYOUT = {  # what these are, if every line has one
    r"^\d+\s+": "",  # a rank
    r"\s\d[\d.]*$": "",  # a count
    r"(?<=[^\W_]) [ _＿]{3,}+$": "",  # room to copy the word out
    rf"(?<=[a-z]{{2}})\s*+(?:【.】)?(?=[{kana.KANA}{kana.KANJI}～])": " = ",  # catねこ
    r"(?<=\S)  +": "\t",  # the gap between two columns
}
UNCLEAR = re.compile(
    r"""\A\d+\n[^/]*?(\w+/[A-Z]+)  # a spelling checker's codes
    | \A((?:[^,;\n]+,[^,;\n]+;){2}).*\Z  # cat,猫;dog,犬;
    | ^((?![a-z]+:)-?[A-Za-z][\w'’ \xa0]*:[ ][^\s,]+(?:,[ ][^\s,]+){2})(?:,.*)?$  # Pets: a, b, c
    | ^([ぁ-鿿]{1,20}：[ぁ-ー]+(?:、[ぁ-ー]+){2})  # どうぶつ：ねこ、いぬ、さる
    | ^[^\n=:]*,\s(\w+\sand\s\w+)\.\Z  # cat, dog and hen.
    | ^(\w+:\s.+)\n(?:.+\n)*?\w+:\n[ -][ ]  # YAML""",
    re.MULTILINE | re.VERBOSE,
)


def split_text(text: str, notes: Notes, column: Column, name: str = "") -> tuple[list[Row], bool]:
    """The rows, and whether they were typed and so need not line up as a table."""
    is_table = column not in (None, "all") or name.lower().endswith((".csv", ".tsv"))
    text = visible(text).replace("\r\n", "\n").replace("\r", "\n")
    check_count(text.count("\n") or max(map(text.count, " ,、;\t")))
    if "#html:true" in text[:200]:  # Anki
        text = html.unescape(re.sub(r"<[^<>]*>|\[sound:[^][]*\]", "", text.replace("<br>", " ")))
    for pattern, instead in WRAPPING.items():
        text = re.sub(pattern, instead, text).strip(" \n\x1a")
    if not is_table and (literal := LITERAL.fullmatch(text)):
        return [["word", "meaning"], *_literal_rows(literal[1])], False
    if text.count("\n") > 1 and all(map(ALIGNED, text[:10_000].split("\n")[:50])):
        text = re.sub("  +", "\t", text)
    if is_table or _is_table(text[:10_000].split("\n")[:50]):
        return without_headings(_csv_rows(text), notes, column), False
    text = re.sub(rf"(?m)^(?=.{{,60}}?[:：].)({TITLE}[:：])", "\\1\n", text)  # Week 1: cat, dog
    if found := UNCLEAR.search(text[:2000]):
        raise unclear(found[found.lastindex or 0], text.splitlines())
    lines = [s for [s] in without_headings([[s.strip()] for s in text.splitlines()], notes, column)]
    return _typed_rows(_without_header(lines, notes)), True


def _without_header(lines: list[str], notes: Notes) -> list[str]:
    """`Word` or `Word - Meaning`, above typed lines, names no column."""
    names = SIGN.split(lines[0]) if lines[1:] else []
    both = is_sure(names) and not DEFINITION.match(names[-1].strip())
    if both or (len(names) == 1 and stands_over(*lines[:20])):
        notes.skipped(lines.pop(0), "a heading")
    return lines


def _is_table(lines: list[str]) -> bool:
    """Does it have tabs or rules, a header, or two cells on every line?"""
    ruled = any("\t" in line.strip() or line[:1] + line[-1:] == "||" for line in lines)
    headed = any(is_sure(re.split("[,;]", line)) for line in lines[:3])
    return len(lines) > 1 and (ruled or headed or (len(lines) > 2 and all(map(PAIR, lines))))


def _csv_rows(text: str) -> list[Row]:
    start = re.sub(r'"[^"]*"', "", text[:10_000])
    lines = {sign: sum(sign in line for line in start.split("\n")) for sign in ",;→|\t"}
    sign = max(lines, key=lambda s: (lines[s], s == "\t" and s in start, -start.find(s)))
    check_count(text.count(sign) // 10)
    strict = sign in "\t|" or text.count('"') % 2 == 1
    reader = csv.reader(text.splitlines(True), delimiter=sign, skipinitialspace=True, strict=strict)
    try:
        return [[cell.strip() for cell in row] for row in reader]
    except csv.Error as error:
        if sign in "\t|":  # most programs that write these leave quotes as they are
            return [[cell.strip() for cell in line.split(sign)] for line in text.splitlines()]
        why = f"Line {reader.line_num} is not CSV ({error}). Look for quotes that are never closed."
        raise WordListError(why) from None


def _literal_rows(source: str) -> list[Row]:
    """The rows of a pasted JSON or Python value."""
    value = None
    for parse in (ast.literal_eval, json.loads):
        with contextlib.suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            value = parse(source)
    if isinstance(value, dict) and list(map(type, value.values())) == [list]:
        [value] = value.values()  # {"words": [...]}
    if isinstance(value, dict) and list not in map(type, value.values()):
        return [[str(w), gloss if isinstance(gloss, str) else ""] for w, gloss in value.items()]
    if not isinstance(value, list | tuple | set):
        raise unclear(source)
    return [[word] for word in tidy(sorted(value, key=str) if isinstance(value, set) else value)]


def _typed_rows(lines: list[str]) -> list[Row]:
    """A line with a meaning is one cell. Others split at commas, or failing that at spaces."""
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
    rows = [[line] if line.isalpha() else cut(line, SPACE) for line in lines]
    runs = [row for row in rows if not row[0][:1].isupper() or row[-1][:1].islower()]
    per_line, longest = sum(map(len, rows)) / len(rows), max(runs, key=len, default=[])
    if per_line < (3 if not runs else 2 if len(longest) < 3 else 1.25):
        return True
    prose = 3 * sum(not {"a", "an", "the", "to", "of"}.isdisjoint(row[1:]) for row in rows)
    if per_line < 2 or (per_line < 2.5 and len(longest) < 5) or prose >= len(rows):
        question = f"Is {quoted(' '.join(longest))} one entry or several?"
        raise SpacesError(f"{question} Put a comma after each entry.", lines)
    return False
