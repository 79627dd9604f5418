"""Rows -> a role for each column -> entries. Where the roles are not clear, the user is asked."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice, zip_longest

from puzzlelib.words import kana
from puzzlelib.words.cells import DEFINITION, Row, entries_in, is_japanese
from puzzlelib.words.entries import fold, reading, spelling
from puzzlelib.words.errors import Choices, Notes, UnclearError, quoted, unclear
from puzzlelib.words.header import NUMBER, ROLES, Column, find_header, name_of
from puzzlelib.words.readings import sounded

Cells = Sequence[str]

EVERY_CELL: Choices = {"all": "Every cell is a word"}
NO_WORD = re.compile(rf"{NUMBER.pattern}|/.+/|\[.+\]|\S+@\S+|https?:.*|True|False|TRUE|FALSE|")
ASIDE = re.compile("(?i)note|comment|example|sentence|メモ|備考|例文")  # headers over no meanings
PHRASE = re.compile(r"[^\W\d] \w")
TAKING_TURNS = re.compile(r"(?:xx?\.){2,}|(?:\.xx?){2,}")


class Table:
    """A header, perhaps empty, over the first cells of each column that could hold words."""

    def __init__(self, header: Row, body: list[Row]) -> None:
        self.every = [*zip_longest(header, *body[:200], fillvalue="")]
        wordy = (i for i, c in enumerate(self.every) if not all(map(NO_WORD.fullmatch, c[1:])))
        self.columns = {i: self.every[i][1:] for i in islice(wordy, 20)}
        self.names = {i: name for i in self.columns if (name := name_of(self.every[i][0]))}
        self.headed, self.height = any(header), len(body)

    def named(self, role: str) -> list[int]:
        found = [i for i, name in self.names.items() if ROLES[name] == role]
        return sorted(found, key=lambda i: list(ROLES).index(self.names[i]))

    def beside(self, word: int) -> tuple[list[int], list[int]]:
        """The columns whose cells are readings of this column's, and those that are meanings."""
        words, others = self.every[word][1:], {i: c for i, c in self.columns.items() if i != word}
        said = [i for i in others if _are_readings(words, others[i])]
        said.sort(key=lambda i: i < word)  # of two lists side by side, each has its own
        return said, [i for i in others if i not in said and _are_meanings(words, others[i])]

    def likely_words(self) -> list[int]:
        """The columns that could be the words, by their headers, readings or meanings."""
        words, said, meant = map(self.named, ("word", "reading", "meaning"))
        words = [i for i in words if self.names[i] == self.names[words[0]]]
        kanji = [i for i, cells in self.columns.items() if kana.has_kanji(str(cells))]
        words = words or [i for i in kanji if i not in meant and self.beside(i)[0]]
        if said or meant:  # "Animal, Meaning", "Kana, English" or "English, Japanese"
            english = [i for i in meant if self.names[i] in ("english", "英語")]
            before = [i for i in self.columns if i < min(said + meant)]
            return words or before or said[:1] or english
        if words or self.headed or len(self.columns) < 2:
            return words or [*self.columns]
        said, meant = self.beside(first := min(self.columns))
        rest = [i for i, c in self.columns.items() if i not in said + meant and not _repeat(c)]
        return rest if (said or meant) and first in rest else []

    def explaining(self, word: int) -> tuple[int, int]:
        """The columns of this one's reading and meaning, or -1."""
        said, meant = self.beside(word)
        if set(map(ROLES.get, self.names.values())) - {"other"}:
            own = self.named("reading") if self.likely_words() == [word] else []
            said = own or [i for i in said if i not in self.named("meaning")]
            meant = self.named("meaning") + [i for i in meant if not ASIDE.search(self.every[i][0])]
        elif len(self.columns) == 2 and not (said or self.headed):
            meant = [*self.columns]
        return next(i for i in [*said, -1] if i != word), next(i for i in [*meant, -1] if i != word)


def entries_of(
    rows: list[Row], typed: bool, notes: Notes, column: Column = None
) -> tuple[list[str], dict[str, str]]:
    """The entries, repeats and all, and their meanings. `typed` rows need not line up."""
    header, body = _header_and_body(_without_gaps(rows), column, typed, notes)
    table = Table(header, body := _lined_up(body))
    if (word := _word_column(table, column, typed, notes)) is None:
        records = [(cell, "", "") for row in body for cell in row]
    else:
        (said, meant), blanks = table.explaining(word), [""] * (len(table.every) + 1)
        if typed and meant > max(word, said):  # a comma in a meaning does not end it
            body = [[*row[:meant], ", ".join(filter(None, row[meant:]))] for row in body]
        padded = (row + blanks for row in body)
        records = [(row[word], row[said], row[meant]) for row in padded]
    entries, meanings = entries_in(records, typed, headed=bool(header))
    if column is None and not header:
        _question(entries[:200], meanings, typed, notes)
    return entries, meanings


def _without_gaps(rows: list[Row]) -> list[Row]:
    """People press Tab as often as it takes to line up their columns."""
    shapes = {(len(row), filled) for row in rows[:200] if (filled := sum(map(bool, row))) > 1}
    if len(shapes) > len({filled for _, filled in shapes}) == 1:
        return [[*filter(None, row)] for row in rows]
    return rows


def _lined_up(rows: list[Row]) -> list[Row]:
    """Beside `銀 ぎん silver`, a word in kana is typed with no gap for its reading: `くま bear`."""
    full = [row for row in rows[:200] if row[2:]]
    if not full or not all(kana.is_kana(row[1]) and not is_japanese(row[2]) for row in full):
        return rows
    return [r if len(r) != 2 or is_japanese(r[1]) else [r[0], "", r[1]] for r in rows]


def _question(entries: Row, meanings: dict[str, str], typed: bool, notes: Notes) -> None:
    """Words look alike. What takes turns or repeats is cards, with a line for each side."""
    looks = "".join("x" if is_japanese(word) or DEFINITION.match(word) else "." for word in entries)
    labels = _repeat(entries) and all("; " in meaning for meaning in meanings.values())  # Q:, A:
    if entries[3:] and (labels if meanings else TAKING_TURNS.fullmatch(looks)):
        question = f"{unclear(', '.join(entries[:4]))} Or are they all words?"
        raise UnclearError(question, "column", EVERY_CELL)
    few_capitals = 2 * sum(map(str.istitle, entries)) < len(entries)
    if entries[2:] and entries[0].istitle() and (few_capitals or not typed):
        notes.said.append(f"Is {quoted(entries[0])} a heading? If so, end it with `:`.")


def _header_and_body(
    rows: list[Row], column: Column, typed: bool, notes: Notes
) -> tuple[Row, list[Row]]:
    holds = (i for i, row in enumerate(rows[:10]) if fold(str(column)) in map(fold, row))
    number = next(holds, None) if isinstance(column, str) and column != "all" else None
    if number is None and (number := find_header(rows, typed)) is None:
        return [], rows
    for row in rows[: number + (column == "all" or not rows[number][1:])]:  # they could be words
        notes.skipped(", ".join(filter(None, row)), "a heading")
    return rows[number], [row for row in rows[number + 1 :] if row != rows[number]]


def _word_column(table: Table, column: Column, typed: bool, notes: Notes) -> int | None:
    """The column that the user chose, or else the only likely one. None if every cell is a word."""
    one_row = not table.headed and table.height == 1
    if column is None and (len(table.every) < 2 or (one_row and (typed or table.every[3:]))):
        return None
    labels = {i + 1: ", ".join(filter(None, table.every[i][:3]))[:60] for i in table.columns}
    choices: Choices = {**labels, **EVERY_CELL}
    likely = table.likely_words()
    word = likely[0] if len(likely) == 1 and column != "all" else None
    if column not in (None, "all"):
        numbers = {key: i for i, c in enumerate(table.every) for key in (fold(c[0]), str(i + 1))}
        if (word := numbers.get(fold(str(column)))) is None:
            question = f"There is no column {quoted(str(column))}. Which is it?"
            raise UnclearError(question, "column", choices)
    if len(labels) > 1 and not typed:
        if word is None and column is None and not one_row:
            listing = "; ".join(f"{n}: {quoted(label)}" for n, label in islice(labels.items(), 9))
            raise UnclearError(f"Which column holds the words? {listing}.", "column", choices)
        notes.chose("column", "all" if word is None else word + 1, choices)
    return word


def _are_readings(words: Cells, cells: Cells) -> bool:
    pairs = [(w, c) for w, c in zip(words, cells, strict=True) if w and c and fold(w) != fold(c)]
    if any(kana.is_kana(reading(w)) and kana.is_kana(c) for w, c in pairs):  # just more words
        return False
    read = [
        sounded(w, spelling(c)) if kana.has_kanji(reading(w)) else kana.romaji(w) == c.lower()
        for w, c in pairs
        if kana.has_japanese(w)
    ]
    return sum(map(bool, read)) > len(read) / 2


def _are_meanings(words: Cells, cells: Cells) -> bool:
    """In another script (but a Japanese list may have CD in it), or phrases beside single words."""
    pairs = [pair for pair in zip(words, cells, strict=True) if all(pair)]
    ways = Counter(is_japanese(word) - is_japanese(cell) for word, cell in pairs)
    defining = sum(bool(DEFINITION.match(c)) - bool(DEFINITION.match(w)) for w, c in pairs)
    spaces = [sum(cell.count(" ") for cell in column) / len(column) for column in (words, cells)]
    signs = [len(pairs) > 2, spaces[0] < 0.5 and spaces[1] > 1, all(map(PHRASE.search, cells))]
    longer = spaces[0] < 1 and sum(signs) > 1  # any one of these may be chance
    phrases = all(cells) and (defining > len(pairs) / 2 or longer)
    return (phrases or max(ways[1], ways[-1]) > 0.7 * len(pairs)) and not _repeat(cells)


def _repeat(cells: Cells) -> bool:
    """Topics, parts of speech and the names of fields repeat, as words do not."""
    return 2 * len(set(cells) - {""}) <= len(cells) - cells.count("")
