"""Typed or pasted text, split into entries."""

import ast
import contextlib
import json
import re

from puzzlelib.words import kana
from puzzlelib.words.entries import BRACKETS, alphabet, fold, spelling, visible
from puzzlelib.words.errors import WordListError, check_bytes, check_count, quoted
from puzzlelib.words.table import LONE_HEADERS, Glossed, from_table

NOT_IN_BRACKETS = r"(?![^()（）]{0,200}[)）])"
SEPARATOR = re.compile(f"(?:[,;\t|、，；､。｡｜／→⇒➡＞]|[-=]+>| [/>] ){NOT_IN_BRACKETS}")
SPACE = re.compile(rf"\s+(?![\s(（【《〔]){NOT_IN_BRACKETS}")
GLOSS_SIGN = re.compile(r"(?<!\s)\s+[-–—=]\s+|[：＝=](?!>)|:\s")
NUMBER = r"\d{1,7}[.)．）](?!\d)|[(（]\d{1,7}[)）]|[①-⑳]"
BULLET = r"(?:[-*+–—]\s)?\[[ x]\]|[-*+–—]\s|[-*](?=\w)|[•・･●○◦■□☐▪◆◇★☆※‣·]"
MARKER = re.compile(rf"(?:{NUMBER}|\d{{1,7}}:\s|[a-z][.)]\s|{BULLET})\s*")
HEADING = re.compile(r"#+ |[-–—=_|:\s]*$")  # or a ruled line, or a blank one
NEXT_NUMBER = re.compile(rf"\s(?=(?:{NUMBER})\s?\w)|(?<=\w)(?=[①-⑳])")
LITERAL = re.compile(r"(?:\w+ *= *)?([\[({].*[\])}])[;,]?", re.DOTALL)
FENCE = re.compile(r"^```\w*\s*$", re.MULTILINE)
QUOTES = {'""', "''", "“”", "‘’", "「」", "『』", "``"}


def split_text(text: str) -> Glossed:
    """The entries in `text`, repeats and all, and the glosses that it gives for them."""
    check_bytes(len(text))
    text = unwrapped(text)
    check_count(text.count("\n") or max(map(text.count, " ,、;\t\r")))
    if alphabet(text.replace("\r", "")).isalpha() and not _starts_with_header(text):
        return text.split(), {}  # most large lists: one bare word a line
    if literal := LITERAL.fullmatch(text.strip()):
        if found := _from_literal(literal[1]):
            return found
        if not re.search(r"[\[\](){}]", literal[1][1:-1]):
            text = literal[1][1:-1]
    lines = _without_headings(text.splitlines())
    marked = sum(bool(MARKER.match(line.strip())) for line in lines[:50]) > 1
    rows = _split_run(_split_lines(_without_and(lines), one_a_line=marked))
    # A lone "word" is a word of the list unless it stands out as a header.
    is_table = max(map(len, rows), default=0) > 1 or _starts_with_header(text)
    table = from_table(rows, typed="\t" not in text) if is_table and len(rows) > 1 else None
    return clean_cells(*(table or ([cell for row in rows for cell in row], {})))


def unwrapped(text: str) -> str:
    """`text` without invisible characters, or the ``` fences of a chat window or a web page."""
    text = visible(text)
    return (FENCE.sub("", text) if "```" in text else text).strip(" \r\n")


def _starts_with_header(text: str) -> bool:
    first, second, *_ = [*text[:400].split(maxsplit=2), "", ""]
    stands_out = first[:1].isupper() > second[:1].isupper() or bool(kana.has_kanji(first))
    return stands_out and fold(first) in LONE_HEADERS


def _from_literal(source: str) -> Glossed | None:
    """The strings of a pasted JSON or Python list, or None if it is neither."""
    for parse in (json.loads, ast.literal_eval):
        with contextlib.suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            value = parse(source)
            break
    else:
        return None
    if isinstance(value, dict) and list(map(type, value.values())) == [list]:
        [value] = value.values()  # {"words": [...]}
    if isinstance(value, set):  # a set has no order of its own
        value = sorted(value, key=str)
    glosses = value if isinstance(value, dict) else {}
    entries = list(value) if isinstance(value, list | tuple | dict) else [value]
    return entries, {word: gloss for word, gloss in glosses.items() if isinstance(gloss, str)}


def _without_headings(lines: list[str]) -> list[str]:
    lines = [line for line in lines if not HEADING.match(line)]
    return lines[1:] if len(lines) > 1 and lines[0].rstrip().endswith((":", "：")) else lines


def _without_and(lines: list[str]) -> list[str]:
    """`cat, dog, and rat.` is a list of three."""
    if len(lines) == 1 and "," in lines[0]:
        return [re.sub(r", and (?=[^,]+$)", ", ", lines[0]).rstrip(". ")]
    return lines


def _split_run(rows: list[list[str]]) -> list[list[str]]:
    """One long run of words among single ones: someone added `, tall` to a list with spaces."""
    cells = [cell for row in rows[:50] for cell in row]
    runs = [cell for cell in cells[:50] if " " in spelling(cell)]
    long = len(cells) < 50 and runs == cells[:1] != [] and runs[0].count(" ") >= 4
    if long and (runs[0].islower() or runs[0].istitle()) and len(cells) > 1:
        return [[word for cell in cells for word in SPACE.split(cell)]]
    return rows


def _split_lines(lines: list[str], one_a_line: bool) -> list[list[str]]:
    """A row of cells for each line. A gloss after `=` or a dash moves into brackets."""
    if len(lines) == 1 and MARKER.match(lines[0]) and NEXT_NUMBER.search(lines[0]):
        lines, one_a_line = NEXT_NUMBER.split(lines[0]), True
    if any("\t" in line.strip() for line in lines[:50]) and len(lines) > 1:
        return [[cell.strip() for cell in line.split("\t")] for line in lines]  # from a spreadsheet
    lines = [_bracket_gloss(_unmarked(line.strip())) for line in lines]
    if any(map(SEPARATOR.search, lines)):
        rows = [[cell.strip() for cell in SEPARATOR.split(line)] for line in lines]
        return [[part for cell in row for part in _split_kana(cell)] for row in rows]
    rows = [[part for part in SPACE.split(line) if part not in ("-", "–", "—")] for line in lines]
    rows = [row or [""] for row in rows]  # a numbered line may hold nothing but a dash
    if len(rows) == len(rows[0] if rows else "") == 1:
        return [re.split(f"[・･/]{NOT_IN_BRACKETS}" if "<" not in lines[0] else "・", lines[0])]
    if all(map(kana.has_japanese, lines)):  # Japanese has no spaces inside a word
        return [_join_english(row) for row in rows] if len(rows) > 1 else rows
    if len(rows) > 1 and not one_a_line and _count_up(rows):
        return [[row[0], " ".join(row[1:])] for row in rows]
    if len(rows) > 1 and (one_a_line or _are_phrases(lines, rows)):
        return [_split_kana(line) for line in lines]
    return rows


def _unmarked(line: str) -> str:
    marker = MARKER.match(line)
    return line[marker.end() :] if marker else line


def _bracket_gloss(line: str) -> str:
    parts = GLOSS_SIGN.split(line, maxsplit=2)
    if len(parts) != 2 or SEPARATOR.search(parts[0]) or (kana.is_kana(line) and " " not in line):
        return line
    return f"{parts[0].strip()}({re.sub('[()（）]', '', parts[1]).strip()})"


def _split_kana(cell: str) -> list[str]:
    parts = SPACE.split(cell)
    return parts if len(parts) > 1 and all(map(kana.has_japanese, parts)) else [cell]


def _join_english(row: list[str]) -> list[str]:
    """`ばら wild rose` is two cells."""
    japanese = [i for i, cell in enumerate(row) if kana.has_japanese(cell)]
    if not japanese:
        return row
    start = 1 if row[0].isdigit() else 0
    before, after = row[start : japanese[0]], row[japanese[-1] + 1 :]
    cells = [*row[:start], " ".join(before), *row[japanese[0] : japanese[-1] + 1], " ".join(after)]
    return [cell for cell in cells if cell]


def _count_up(rows: list[list[str]]) -> bool:
    """Do the rows start with the bare numbers 1, 2, 3?"""
    return all(row[0].isdecimal() and int(row[0][:9]) == n for n, row in enumerate(rows, 1))


def _are_phrases(lines: list[str], rows: list[list[str]]) -> bool:
    """Is each line one entry, like `New Zealand`, or several, like `area lead wall`?"""
    per_line = sum(map(len, rows)) / len(rows)
    names = all(row[0][:1].isupper() and row[-1][:1].isupper() for row in rows if row)
    if per_line < 2 or (names and per_line < 3):
        return True
    if per_line < 2.5 and max(map(len, rows)) < 5:
        raise WordListError(
            f"Is {quoted(max(lines, key=lambda line: line.count(' ')))} one entry or several? "
            "Put a comma after each entry."
        )
    return False


def clean_cells(cells: list[str], glosses: dict[str, str]) -> Glossed:
    """Cells without their numbers, bullets and quotes, and with glosses taken out of brackets."""
    entries: list[str] = []
    found: dict[str, str] = {}
    for cell in cells:
        entry, gloss = cell, glosses.get(cell)
        if not cell.isalpha():
            entry = " ".join(_unmarked(cell).split())
            while len(entry) > 1 and entry[0] + entry[-1] in QUOTES:
                entry = entry[1:-1]
            for bracket in reversed(list(BRACKETS.finditer(entry))):
                if bracket.start() and not kana.is_kana(bracket[1]):
                    entry, gloss = entry[: bracket.start()] + entry[bracket.end() :], bracket[1]
        entries.append(entry)
        if gloss:
            found.setdefault(entry, " ".join(gloss.split()))
    return entries, found
