"""Text -> rows of cells, whether it is a table, a Python value or typed lines."""

import ast
import contextlib
import csv
import html
import json
import re

from puzzlelib.words.cells import Row
from puzzlelib.words.entries import tidy, visible
from puzzlelib.words.errors import Notes, WordListError, check_count, unclear
from puzzlelib.words.header import Column, is_sure
from puzzlelib.words.headings import TITLE, without_headings
from puzzlelib.words.typed import typed_rows

LITERAL = re.compile(r"""(?:\w+ *= *)?([\[({]\s*["'\[({#].*[\])}])[;,]?""", re.DOTALL)
PAIR = re.compile(r"(?:[^\s\d,;→=:]++ ?)+?(?:[,;](?=\S)|→)(?: ?[^\s,;→]++)+").fullmatch
ALIGNED = re.compile(r"(?=[^\W\d])(?: ?[^\s\d,;→=:]++)+  +(?![-–=:])(?: ?\S++)+|").fullmatch
WRAPPING = {  # what programs put round a list, and what to have instead
    r"(?m)^```\w* *$|\Asep=.$": "",  # a chat; Excel
    r"\A(?:\w+ *= *)?[\[({](?=.*,)([^][(){}'\"]*)[\])}]\Z": r"\1",  # [cat, dog]
    r"(?m)^\t?[•·\uf0a7\uf0b7]\t": "- ",  # Word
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
    return typed_rows(lines, notes), True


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
