"""Rows -> a role for each column -> entries. Where the roles are not clear, the user is asked."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, islice, zip_longest
from operator import itemgetter
from typing import NamedTuple
from unicodedata import normalize

from puzzlelib.words import kana
from puzzlelib.words.cells import entry_of, is_japanese, sounded
from puzzlelib.words.entries import fold, joined, reading, spelling
from puzzlelib.words.errors import Choices, Notes, UnclearError, WordListError, quoted
from puzzlelib.words.headers import NAMES, NUMBER, ROLES, Row, find_header, name_of

Column = str | int | None  # a name, or a number from 1
Columns = Mapping[int, Sequence[str]]  # the first cells of each column that has words in it

NO_WORD = re.compile(rf"{NUMBER.pattern}|/.+/|\[.+\]|\S+@\S+|https?:.*|True|False|TRUE|FALSE|")
ERROR = re.compile(r"#(?:N/A|[A-Z/0]+[!?])|=[A-Z]+\d+")


class Table(NamedTuple):
    rows: Iterable[Row]
    typed: bool = False  # typed lines need not line up, so their cells may all be words


class Roles(NamedTuple):
    """The column that does each job. Column -1 is always empty."""

    word: int
    reading: int = -1
    meaning: int = -1


class NotText(str):
    """What stands for a workbook's date, error, or formula that was never worked out."""


def entries_of(
    table: Table, notes: Notes, column: Column = None
) -> tuple[list[str], dict[str, str]]:
    """The entries, repeats and all, and the meanings of those that have one."""
    head = list(islice(rows := iter(table.rows), 200))
    header = _take_header(head, column, table.typed, notes)
    if roles := _roles(header, head, column, table.typed, notes):
        pick, padding = itemgetter(*roles), [""] * (max(roles) + 2)
        records = (pick(row + padding) for row in chain(head, rows) if row != header)
    else:
        records = ((cell, "", "") for row in chain(head, rows) for cell in row)
    first = list(islice(records, 200))
    japanese = is_japanese([word for word, _, _ in first])
    entries: list[str] = []
    meanings: dict[str, str] = {}
    for entry, said, meaning in chain(first, records):
        if said or not entry.isalpha() or (meaning and not header):
            if isinstance(entry, NotText) or ERROR.fullmatch(entry):
                raise WordListError(
                    f"{quoted(entry)} is not a word but a date, an error, or a formula with no "
                    "stored value. Put it right in the spreadsheet, and save that again."
                )
            entry, meaning = entry_of(entry, said, meaning, japanese, bool(header))
        if entry:
            entries.append(entry)
            if meaning and not ERROR.fullmatch(meaning):
                meaning = normalize("NFC", " ".join(meaning.split()))
                meanings[entry] = joined(meanings.get(entry, ""), meaning)
    return entries, meanings


def _take_header(head: list[Row], column: Column, typed: bool, notes: Notes) -> Row:
    """Remove the header from `head`, with all that is above it."""
    named = (i for i, row in enumerate(head[:10]) if fold(str(column)) in map(fold, row))
    number = next(named, None) if isinstance(column, str) and column != "all" else None
    if number is None and (number := find_header(head, typed=typed)) is None:
        return []
    *above, header = [head.pop(0) for _ in range(number + 1)]
    for row in above if header[1:] and all(map(name_of, header)) else [*above, header]:
        notes.skipped(", ".join(filter(None, row)), "a heading")
    return header


def _roles(header: Row, head: list[Row], column: Column, typed: bool, notes: Notes) -> Roles | None:
    """None if every cell is a word."""
    one_row = len(head) == 1 and not header and column is None
    if not head or (one_row and (typed or len(head[0]) > 3)):
        return None
    every = dict(enumerate(zip_longest(header, *head, fillvalue="")))
    columns = {i: c[1:] for i, c in every.items() if not all(map(NO_WORD.fullmatch, c[1:]))}
    names = {i: name for i, cell in enumerate(header) if (name := name_of(cell))}
    roles = _named(names, columns) if names else _by_content(columns)
    labels: Choices = {i + 1: ", ".join(filter(None, every[i][:3]))[:60] for i in columns}
    choices = {**labels, "all": "Every cell is a word"}
    if column == "all" or (column is None and len(every) == 1):
        roles = None
    elif column is not None:
        numbers = {fold(cells[0]): i for i, cells in every.items()} | {str(i + 1): i for i in every}
        if (word := numbers.get(fold(str(column)))) is None:
            question = f"There is no column {quoted(str(column))}. Which is it?"
            raise UnclearError(question, "column", choices)
        if not roles or word != roles.word:  # a reading belongs to its own word only
            pair = columns if len(columns) == 2 and not header else roles[2:] if roles else ()
            roles = Roles(word, meaning=next((i for i in pair if i != word), -1))
    elif not roles and len(columns) > 1 and not (typed or one_row):
        listing = "; ".join(f"{n}: {quoted(label)}" for n, label in islice(labels.items(), 9))
        raise UnclearError(f"Which column holds the words? {listing}.", "column", choices)
    if len(columns) > 1 and not typed:
        notes.chose("column", roles.word + 1 if roles else "all", choices)
    return roles


def _named(names: dict[int, str], columns: Columns) -> Roles | None:
    """The roles that the header gives, unless it leaves the words' column in doubt."""
    ranked = sorted(names.keys() & columns, key=lambda i: list(ROLES).index(names[i]))
    words, readings, meanings, languages = (
        [i for i in ranked if ROLES[names[i]] == role] for role in NAMES
    )
    foreign = [i for i in languages if names[i] not in ("english", "英語")]
    before = [i for i in columns if i < min(names)]  # as in "Animal, Meaning"
    if words:
        likely = [i for i in words if names[i] == names[words[0]]]
        if names[words[0]] in ("name", "名前", "なまえ") and len(names) == 1:  # perhaps a pupil's
            likely = list(columns)
    elif foreign and readings:
        likely = foreign[:1]
    elif languages[1:] or (languages and meanings):
        likely = [min(languages)]
    else:
        likely = before + foreign or readings[:1] or languages
    if len(likely) != 1:
        return None
    meanings += [i for i in languages if i not in likely]
    return Roles(likely[0], [*readings, -1][0], [*meanings, -1][0])


def _by_content(columns: Columns) -> Roles | None:
    """Roles from what the columns hold, such as kana beside kanji, or English beside Japanese."""
    order = list(columns)[:20]
    if len(order) < 2:
        return Roles(*order) if order else None
    read = [(w, r) for w in order for r in order if _are_readings(columns[w], columns[r])]
    read.sort(key=lambda pair: not kana.has_kanji("".join(columns[pair[0]])))
    word, said = read[0] if read else (order[0], -1)
    rest = [i for i in order if i != word and (word, i) not in read]
    rest = [i for i in rest if not _are_labels(columns[i])] or rest
    meanings = [i for i in rest if _are_meanings(columns[word], columns[i])]
    side_by_side = any(w != word and (word, w) not in read for w, _ in read) or (
        meanings[1:] and meanings != rest
    )
    if side_by_side or _are_labels(columns[word]) or not (read or rest[0] in meanings):
        return None
    return Roles(word, said, *meanings[:1])


def _are_labels(cells: Sequence[str]) -> bool:
    """Topics and parts of speech repeat, as words do not."""
    return 2 * len(set(cells) - {""}) <= len(cells) - cells.count("")


def _are_readings(words: Sequence[str], cells: Sequence[str]) -> bool:
    pairs = [(w, c) for w, c in zip(words, cells, strict=True) if w and c and fold(w) != fold(c)]
    if any(kana.is_kana(reading(w)) and kana.is_kana(c) for w, c in pairs):  # just more words
        return False
    read = [
        sounded(w, spelling(c)) if kana.has_kanji(reading(w)) else kana.romaji(w) == c.lower()
        for w, c in pairs
        if kana.has_japanese(w)
    ]
    return sum(map(bool, read)) > len(read) / 2


def _are_meanings(words: Sequence[str], cells: Sequence[str]) -> bool:
    pairs = [pair for pair in zip(words, cells, strict=True) if all(pair)]
    ways = Counter(bool(kana.has_japanese(w)) - bool(kana.has_japanese(c)) for w, c in pairs)
    if max(ways[1], ways[-1]) > 0.7 * len(pairs):  # a Japanese list may have CD in it
        return True
    # In one script, only a column of real phrases is clearly not more words.
    spaces = [sum(cell.count(" ") for cell in column) / len(column) for column in (words, cells)]
    return all(cells) and spaces[0] < 0.5 and spaces[1] > 1
