"""Lesson 2."""

from itertools import product
from typing import Any

from puzzlelib.exercises.exercise import Answer, Case, Exercise, same_items
from puzzlelib.exercises.guard import MistakeError
from puzzlelib.squares.definition import column
from puzzlelib.trie import Trie

BALL = ["ball", "area", "lead", "lady"]
Grids = list[list[str]]


def is_square(rows: list[str]) -> bool:
    """Is every row the same as the column with its number?"""
    for k in range(len(rows)):
        if rows[k] != column(rows, k):
            return False
    return True


def every_grid(rows: list[str], words: list[str], size: int, found: Grids) -> None:
    """Add to found every way of filling rows up to the size, square or not."""
    if len(rows) == size:
        found.append(rows.copy())
        return
    for word in words:
        rows.append(word)  # choose
        every_grid(rows, words, size, found)  # explore
        rows.pop()  # undo


def find_squares(rows: list[str], trie: Trie, size: int, found: Grids) -> None:
    """Add to found every word square that starts with these rows."""
    if len(rows) == size:
        found.append(rows.copy())
        return
    prefix = column(rows, len(rows))
    for word in trie.starting_with(prefix):
        rows.append(word)
        find_squares(rows, trie, size, found)
        rows.pop()


def square_cases() -> list[Case]:
    near = [[*BALL[:3], "lazy"], ["ball", "area", "read", "lady"], [*BALL[:3], "ladybug"]]
    near += [BALL[:3], ["balls", *BALL[1:]]]
    pairs = map(list, product(["at", "to", "no"], repeat=2))
    return [(rows,) for rows in [*pairs, ["aba", "bob", "aba"], BALL, *near]]


def diagnose_is_square(got: Any, expected: bool, rows: list[str]) -> str:
    if expected:
        return "This is a square: row k reads the same as column k. A word may appear twice."
    if odd := [row for row in rows if len(row) != len(rows)]:
        return (
            f"`{odd[0]}` is the wrong length for {len(rows)} rows. Compare whole rows and columns."
        )
    k = next(k for k, row in enumerate(rows) if row != column(rows, k))
    early = " Do you return `True` before the loop has checked every row?" * (k > 0)
    return f"Row {k + 1} is `{rows[k]}` but column {k + 1} is `{column(rows, k)}`.{early}"


def collect(answer: Answer, words: Any, size: int) -> Grids:
    found: Grids = []
    answer([], words, size, found)
    if any(map(callable, found)):
        raise MistakeError("`rows.copy` only names the method. Add `()` to call it.")
    return [list(rows) for rows in found]


def diagnose_search(got: Grids, expected: Grids, words: list[str], size: int) -> str:
    if got and not any(got):
        return "Each answer is the live list `rows`, which is emptied later. Keep a copy."
    if any(rows not in expected for rows in got):
        return (
            "Some answers are wrong. Is each row taken back, "
            "and is the prefix from the next column?"
        )
    if all(len(set(rows)) < size for rows in expected if rows not in got) and len(got) < len(
        expected
    ):
        return "An answer is missing. A word may be used more than once."
    return (
        "Answers are missing or repeated. After exploring, "
        "undo the choice and go on to the next word."
    )


SEARCHED = [
    ["at", "to"],
    ["at", "an", "to", "no"],
    ["aba", "bob"],
    ["dad", "aha", "dam"],
    ["area", "lead", "wall", "lady", "ball"],
]

EXERCISES = [
    Exercise(
        is_square,
        cases=list((square_cases)()),
        hints=[
            "Loop over `k` in `range(len(rows))`, and compare `rows[k]` with `column(rows, k)`.",
            "One mismatch is enough for `False`. You only know it is `True` after the loop.",
        ],
    ),
    Exercise(
        every_grid,
        cases=list((lambda: [(words, 2) for words in SEARCHED[:2]] + [(["aba", "bob"], 3)])()),
        hints=[
            "The number of answers is right. What happens to `rows` after it is put into `found`?",
            "`found.append(rows)` stores the list itself, not what it holds at that moment.",
        ],
        accept=same_items,
        run=collect,
        setting="the words `{0}` and size {1}, then looked at `found`",
        bug=("rows.copy()", "rows"),
    ),
    Exercise(
        find_squares,
        cases=list((lambda: [(words, len(words[0])) for words in SEARCHED])()),
        hints=[
            "It is `every_grid` with fewer candidates. With two rows placed, which column matters?",
            (
                "The prefix is `column(rows, len(rows))`. "
                "The candidates are `trie.starting_with(prefix)`."
            ),
            "For each candidate: append it, call `find_squares` again, and pop it.",
        ],
        accept=same_items,
        run=lambda answer, words, size: collect(answer, Trie(words), size),
        setting="a trie of `{0}`, then looked at `found`",
    ),
]
