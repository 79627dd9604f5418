"""Rows -> a role for each column -> entries. Where the roles are not clear, the user is asked."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, islice, zip_longest
from operator import itemgetter
from unicodedata import normalize

from puzzlelib.words import kana
from puzzlelib.words.cells import entry_of, is_japanese, sounded
from puzzlelib.words.entries import fold, joined, reading, spelling
from puzzlelib.words.errors import Choices, Notes, UnclearError, WordListError, quoted
from puzzlelib.words.headers import NUMBER, Row, are_labels, find_header, name_of, named

Column = str | int | None  # a name, or a number from 1
Columns = dict[int, Sequence[str]]  # the first cells of each column

NO_WORD = re.compile(rf"{NUMBER.pattern}|/.+/|\[.+\]|\S+@\S+|https?:.*|True|False|TRUE|FALSE|")
# What a workbook gives for an error, a formula that was never worked out, a date or a time.
NOT_TEXT = re.compile(r"#(?:N/A|[A-Z/0]+[!?])|=[A-Z]+\d+|\d{4}-\d\d-\d\d|.{,30}\d:\d\d:[\d.]+")


def entries_of(
    rows: Iterable[Row], typed: bool, notes: Notes, column: Column = None
) -> tuple[list[str], dict[str, str]]:
    """The entries, repeats and all, and their meanings. `typed` rows need not line up."""
    head = list(islice(rows := iter(rows), 200))
    header = _take_header(head, column, typed, notes)
    every: Columns = dict(enumerate(zip_longest(header, *head, fillvalue="")))
    if (word := _word_column(every, column, typed, notes)) is not None:
        roles = _roles(every, word)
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
            if not typed and NOT_TEXT.fullmatch(entry):
                raise WordListError(
                    f"{quoted(entry)} is not a word but a date, an error, or a formula with no "
                    "stored value. Put it right in the spreadsheet, and save that again."
                )
            entry, meaning = entry_of(entry, said, meaning, japanese, bool(header))
        if entry:
            entries.append(entry)
            if meaning and not NOT_TEXT.fullmatch(meaning):
                meaning = normalize("NFC", " ".join(meaning.split()))
                meanings[entry] = joined(meanings.get(entry, ""), meaning)
    if head[1:] and entries:
        _question_strays(entries[:200], notes, bare_table=not (header or typed))
    return entries, meanings


def _question_strays(entries: Row, notes: Notes, bare_table: bool) -> None:
    """Ask, but do not refuse, where a heading or a meaning could as well be a word."""
    if entries[0].istitle() and (bare_table or 2 * sum(map(str.istitle, entries)) < len(entries)):
        notes.said.append(f"Is {quoted(entries[0])} a heading? If so, end each heading with `:`.")
    latin = [word for word in entries if word.isascii() and word.islower()]
    if latin and 2 * sum(map(_is_japanese, entries)) >= len(entries):
        notes.said.append(f"Is {quoted(latin[0])} a meaning? If so, write it as in `ねこ = cat`.")


def _take_header(head: list[Row], column: Column, typed: bool, notes: Notes) -> Row:
    """Remove the header from `head`, with all that is above it."""
    holds = (i for i, row in enumerate(head[:10]) if fold(str(column)) in map(fold, row))
    number = next(holds, None) if isinstance(column, str) and column != "all" else None
    if number is None and (number := find_header(head, typed=typed)) is None:
        return []
    *above, header = [head.pop(0) for _ in range(number + 1)]
    for row in above if sum(map(len, named(header))) > 1 else [*above, header]:
        notes.skipped(", ".join(filter(None, row)), "a heading")
    return header


def _word_column(every: Columns, column: Column, typed: bool, notes: Notes) -> int | None:
    """The column that the user chose, or else the only likely one. None if every cell is a word."""
    header, columns = _parts(every)
    one_row = not any(header) and len(every.get(0, ())) == 2
    if column is None and (len(every) < 2 or (one_row and (typed or len(every) > 3))):
        return None
    labels: Choices = {i + 1: ", ".join(filter(None, every[i][:3]))[:60] for i in columns}
    choices: Choices = {**labels, "all": "Every cell is a word"}
    likely = _likely_words(header, columns)
    word = likely[0] if len(likely) == 1 and column != "all" else None
    if column not in (None, "all"):
        numbers = {fold(cells[0]): i for i, cells in every.items()} | {str(i + 1): i for i in every}
        if (word := numbers.get(fold(str(column)))) is None:
            question = f"There is no column {quoted(str(column))}. Which is it?"
            raise UnclearError(question, "column", choices)
    if len(columns) > 1 and not typed:
        if word is None and column is None and not one_row:
            listing = "; ".join(f"{n}: {quoted(label)}" for n, label in islice(labels.items(), 9))
            raise UnclearError(f"Which column holds the words? {listing}.", "column", choices)
        notes.chose("column", "all" if word is None else word + 1, choices)
    return word


def _parts(every: Columns) -> tuple[Row, Columns]:
    """The header and the cells below it, less columns of numbers, addresses and the like."""
    columns = {i: c[1:] for i, c in every.items() if not all(map(NO_WORD.fullmatch, c[1:]))}
    return [cells[0] if i in columns else "" for i, cells in every.items()], columns


def _likely_words(header: Row, columns: Columns) -> list[int]:
    """The columns that could be the words: by their header, their readings or their meanings."""
    words, said, meant = named(header)
    order = list(columns)[:20]
    kanji = [i for i in order if i not in meant and kana.has_kanji(str(columns[i]))]
    words = words or [i for i in kanji if _beside(columns[i], columns)[0]]
    if said or meant:  # "Animal, Meaning", "Kana, English" or "English, Japanese"
        english = [i for i in meant if name_of(header[i]) in ("english", "英語")]
        return words or [i for i in order if i < min(said + meant[:1])] or said[:1] or english
    if words or any(header) or len(order) < 2:
        return words or order
    said, meant = _beside(first := columns[order[0]], columns)
    unexplained = [i for i in order if i not in said + meant and not are_labels(columns[i])]
    return unexplained if (said or meant) and not are_labels(first) else []


def _roles(every: Columns, word: int) -> tuple[int, int, int]:
    """The columns of the word, its reading and its meaning. Column -1 is always empty."""
    header, columns = _parts(every)
    words, readings, meanings = named(header)
    said, meant = _beside(every[word][1:], columns)
    said.sort(key=lambda i: i < word)  # of two lists side by side, each has its own
    if words or readings or meanings:  # then a column called "Notes" is no meaning
        own = readings if _likely_words(header, columns) == [word] else []
        said = own or [i for i in said if i not in meanings]
        meant = meanings + [i for i in meant if name_of(header[i])]
    elif len(columns) == 2 and not (said or any(header)):
        meant = [*columns]
    said, meant = ([i for i in [*found, -1] if i != word] for found in (said, meant))
    return word, said[0], meant[0]


def _beside(words: Sequence[str], columns: Columns) -> tuple[list[int], list[int]]:
    """The columns that hold readings of these words, and those that hold their meanings."""
    order = list(columns)[:20]
    said = [i for i in order if _are_readings(words, columns[i])]
    rest = [i for i in order if i not in said and not are_labels(columns[i])]
    return said, [i for i in rest if _are_meanings(words, columns[i])]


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
    ways = Counter(_is_japanese(word) - _is_japanese(cell) for word, cell in pairs)
    if max(ways[1], ways[-1]) > 0.7 * len(pairs):  # a Japanese list may have CD in it
        return True
    # In one script, only a column of real phrases is clearly not more words.
    spaces = [sum(cell.count(" ") for cell in column) / len(column) for column in (words, cells)]
    return all(cells) and spaces[0] < 0.5 and spaces[1] > 1


def _is_japanese(cell: str) -> bool:
    return bool(kana.has_japanese(cell))
