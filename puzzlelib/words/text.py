"""Typed, pasted or saved text -> rows of cells."""

import ast
import contextlib
import csv
import html
import json
import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from puzzlelib.words import kana
from puzzlelib.words.cells import COUNTER, MARKER, SIGN, WHOLE, sign_in
from puzzlelib.words.entries import spelling, tidy, visible
from puzzlelib.words.errors import Notes, SpacesError, WordListError, check_count, quoted
from puzzlelib.words.headers import SECTION, Row, are_labels, is_sure, without_titles

SEPARATOR = re.compile(f"{WHOLE}|([,;\t|、，；､。｡｜／→⇒➡＞]|[-=]{{1,3}}>| [/>ー] |(?<=」)(?=「))")
SPACE = re.compile(rf"{WHOLE}|((?<!\s)\s++(?![(（【《〔\[])(?:[-–—]\s)?|(?<=】)(?=[a-z]))")
DOT = re.compile(f"{WHOLE}|([・･]|(?<!<)/)")
NEXT_COUNTER = re.compile(rf"\s(?=(?:{COUNTER})\s?\w)|(?<=\w)(?=[①-⑳])")
# Where every line has one of these, it is a rank, a count, or the gap between two columns.
LAYOUT = {r"^\d+\s+": "", r"\s\d[\d.]*$": "", r"(?<=\S)  +": "\t"}
LITERAL = re.compile(r"(?:\w+ *= *)?([\[({].*[\])}])[;,]?", re.DOTALL)
# Shapes that could mean two things. The user is asked for a plain one.
UNCLEAR = {
    r"\A\d+\n[^/]*?(\w+/[A-Z]+)": "Is the end of {} a spelling checker's code?",
    r'\A(\{".*\})\n\{': "Which part of JSON such as {} is the word?",
    r"\A((?:[^,;\n]+,[^,;\n]+;){2}).*\Z": "Is {} words, or words with their meanings?",
    r"(?m)^([A-Z][\w ]*: \w+(?:, \w+){2,})$": "Is {} a heading and words, or one word?",
    r"\A[^\n=:]*, (\w+ and \w+)\.\Z": "Is {} one entry or two?",
    r"(?m)^(\w+): .+\n(?:.+\n)*?\w+:\n[ -] ": "Is {} a word, or a label as in YAML?",
    r"(?:\A|\n\n)(?:\S+\n(?:\S+\n)?(\w+ [a-z][\w ,]*)\.?(?:\n\n+|\Z)){2}": "Is {} a definition?",
    r"(?a)(?:\A|\n\n)(?:(?:[^\w\n]+\n){1,2}(\w.*)(?:\n\n+|\Z)){2}": "Is {} a translation?",
    r"(?m)^\S.*\n {2,}(\w.*)\n+\S.*\n {2,}\w": "Is {} a note on the line above it?",
}
PLAINLY = "Put each word on a line of its own, with any meaning after it, as in `cat = a pet`."


def split_text(text: str, notes: Notes, *, is_table: bool = False) -> tuple[Iterable[Row], bool]:
    """The rows, and whether they were typed and so need not line up as a table."""
    text = _unwrapped(text, notes)
    check_count(text.count("\n") or max(map(text.count, " ,、;\t")))
    if not is_table and (literal := LITERAL.fullmatch(text)):
        if (rows := _from_literal(literal[1])) is not None:
            return [["word", "meaning"], *rows], False
        if not re.search(r"[\[\](){}]", literal[1][1:-1]):
            text = literal[1][1:-1]
    start = text[:10_000].split("\n")[:50]
    ruled = any("\t" in line.strip() or line[:1] + line[-1:] == "||" for line in start)
    headed = any(is_sure(re.split("[,;]", line)) for line in start[:3])
    if is_table or (start[1:] and (ruled or headed)):
        return without_titles(_csv_rows(text), notes), False
    text = re.sub(rf"(?m)^{SECTION}[\w ]{{0,30}}[:：](?=.)", "\\g<0>\n", text)  # Week 1: cat, dog
    _ask_if_unclear(text[:2000])
    lines = without_titles(([line.strip()] for line in text.splitlines()), notes)
    return _typed_rows([line for [line] in lines]), True


def _ask_if_unclear(text: str) -> None:
    if len(fields := re.findall(r"(?m)^[ -]*(\w+): +\S", text)) > 2 and are_labels(fields):
        raise WordListError(f"Is {quoted(fields[0])} a word, or a label as in YAML? {PLAINLY}")
    for pattern, question in UNCLEAR.items():
        if found := re.search(pattern, text):
            raise WordListError(f"{question.format(quoted(found[1]))} {PLAINLY}")


def _unwrapped(text: str, notes: Notes) -> str:
    """`text` without what programs put round a list: a chat's fences, and the marks of exports."""
    text = visible(text).replace("\r\n", "\n").replace("\r", "\n").strip(" \n\x1a")
    if "```" in text and len(fenced := re.split(r"(?m)^```\w* *$", text)) > 2:
        text, around = "".join(fenced[1::2]).strip(" \n"), " ".join("".join(fenced[::2]).split())
        if around:
            notes.skipped(around, "outside the block of code")
    if "#html:true" in text[:200]:  # Anki
        text = html.unescape(re.sub(r"<[^<>]*>|\[sound:[^][]*\]", "", text.replace("<br>", " ")))
    text = re.sub("(?m)^[•·\uf0a7\uf0b7]\t", "- ", text)  # Word
    return re.sub(r"\Asep=.\s*", "", text)  # Excel


def _csv_rows(text: str) -> Iterator[Row]:
    lines = re.sub(r'"[^"]*"', "", text[:10_000]).split("\n")
    counts = {sign: sum(sign in line for line in lines) for sign in "\t|;,"}
    tied = [sign for sign, count in counts.items() if count == max(counts.values()) > 0]
    delimiter = min(tied, key=lambda sign: (sign != "\t", "".join(lines).find(sign)), default="\t")
    check_count(text.count(delimiter) // 10)
    unclosed = text.count('"') % 2
    # Most programs that write tabs leave quotes as they are, but spreadsheets quote as in CSV.
    bare = delimiter in "\t|" and (unclosed or re.search(r'(?m)(?:^|\t)"[^"\t\n]+"[^"\t\n]', text))
    reader = csv.reader(
        text.splitlines(keepends=True),
        delimiter=delimiter,
        quoting=csv.QUOTE_NONE if bare and counts[delimiter] else csv.QUOTE_MINIMAL,
        skipinitialspace=True,
    )
    try:
        for row in reader:
            if unclosed and row and "\n" in row[-1]:
                raise WordListError(f"The quotes before {quoted(row[-1])} are never closed.")
            yield [cell.strip() for cell in row]
    except csv.Error as error:
        raise WordListError(f"Line {reader.line_num} is not CSV ({error}). Mend it.") from None


def _from_literal(source: str) -> list[Row] | None:
    """The rows of a pasted JSON or Python value, or None if it is neither."""
    for parse in (json.loads, ast.literal_eval):
        with contextlib.suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            value = parse(source)
            break
    else:
        return None
    if isinstance(value, dict) and list(map(type, value.values())) == [list]:
        [value] = value.values()  # {"words": [...]}
    if isinstance(value, dict):
        if any(isinstance(gloss, list) for gloss in value.values()):
            raise WordListError(f"Are the words this dict's keys, or in its lists? {PLAINLY}")
        return [[str(w), gloss if isinstance(gloss, str) else ""] for w, gloss in value.items()]
    items = value if isinstance(value, list | tuple | set) else [value]
    return [[word] for word in tidy(sorted(items, key=str) if isinstance(items, set) else items)]


def _split(pattern: re.Pattern[str], line: str) -> Row:
    """The cells between the matches of the pattern's group."""
    cuts = [0, *(end for m in pattern.finditer(line) if m.lastindex for end in m.span()), len(line)]
    return [line[start:end].strip() for start, end in zip(cuts[::2], cuts[1::2], strict=True)]


def _typed_rows(lines: list[str]) -> Iterator[Row]:
    """A line with a meaning is one cell. Others split at commas, or failing that at spaces."""
    lines = _one_line(lines[0]) if len(lines) == 1 else lines
    listed = sum(bool(MARKER.match(line)) for line in lines[:50]) > 1
    lines = [line if line.isalpha() else MARKER.sub("", line).lstrip("–—") for line in lines]
    for pattern, instead in LAYOUT.items() if len(lines) > 1 else ():
        if all(re.search(pattern, line) and not _has_meaning(line) for line in lines):
            lines, listed = [re.sub(pattern, instead, line) for line in lines], True
    marked = (_has_meaning(s) or _split(SEPARATOR, s)[1:] for s in lines if not s.isalpha())
    gap = SEPARATOR if listed or any(marked) or _are_phrases([*filter(None, lines)]) else SPACE
    several = all(map(_has_pairs, lines[:-1] or lines))
    for line in lines:
        if line.isalpha():
            yield [line]
        elif _has_meaning(line):
            yield from ([pair] for pair in (_split(SEPARATOR, line) if several else [line]))
        else:
            yield [part for cell in _split(gap, line) for part in _split_japanese(cell)]


def _one_line(line: str) -> list[str]:
    """A whole list on one line has ways of its own: `1. cat 2. dog`, `cat/dog`, `a, b, and c.`"""
    if MARKER.match(line) and NEXT_COUNTER.search(line):
        return NEXT_COUNTER.split(line)
    if not SIGN.search(re.sub(" [-–—] ", "", line)) and len(re.findall(" [-–—] ", line)) > 1:
        return [re.sub(" [-–—] ", ",", line)]
    if "," in line and not _has_meaning(line):
        return [re.sub(r", and (?=[^,]+$)", ", ", line).rstrip(". ")]
    return [line if re.search(r"[\s=＝：]", line) else ",".join(_split(DOT, MARKER.sub("", line)))]


def _has_meaning(line: str) -> bool:
    sign = sign_in(line)
    return bool(sign and len(_split(SEPARATOR, line[: sign.start()])) == 1)


def _has_pairs(line: str) -> bool:
    """`ねこ = cat, いぬ = dog` is two words, but `cat = small, furry` is one."""
    pairs = [SIGN.split(cell) for cell in _split(SEPARATOR, line) if cell]
    return len(pairs) > 1 and all(len(pair) == 2 and pair[0][:1].isalpha() for pair in pairs)


def _split_japanese(cell: str) -> Row:
    """Japanese has no spaces inside a word, so `ばら wild rose` is two cells."""
    if cell.isalpha() or not kana.has_japanese(spelling(cell)):
        return [cell]
    runs = groupby(_split(SPACE, cell), lambda part: bool(kana.has_japanese(part)))
    return [c for japanese, parts in runs for c in (parts if japanese else [" ".join(parts)])]


def _are_phrases(lines: list[str]) -> bool:
    """Is each line one entry, like `New Zealand`, or several, like `area lead wall`?"""
    if len(lines) < 2 or all(map(kana.has_japanese, lines)):
        return len(lines) > 1
    rows = [[line] if line.isalpha() else _split(SPACE, line) for line in lines]
    runs = [row for row in rows if not (row[0][:1].isupper() and row[-1][:1].isupper())]
    per_line, longest = sum(map(len, rows)) / len(rows), max(runs, key=len, default=[])
    if per_line < (3 if not runs else 2 if len(longest) < 3 else 1.25):
        return True
    if per_line < 2 or (per_line < 2.5 and len(longest) < 5):
        question = f"Is {quoted(' '.join(longest))} one entry or several?"
        raise SpacesError(f"{question} Put a comma after each entry.", lines)
    return False
