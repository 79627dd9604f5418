"""Lesson 3."""

from itertools import product
from typing import Any

from puzzlelib.exercises.exercise import Case, Exercise
from puzzlelib.exercises.samples import word_lists
from puzzlelib.squares.backtracking import square_steps
from puzzlelib.squares.definition import column
from puzzlelib.steps import Step
from puzzlelib.trie import Trie

WORDS = ["ape", "are", "pan", "pet", "red", "tap", "end", "era", "net", "tax"]


def words_tried(steps: list[Step]) -> int:
    """How many times the search placed a word."""
    count = 0
    for step in steps:
        if step.kind == "place":
            count += 1
    return count


def promising(rows: list[str], trie: Trie) -> bool:
    """Is every unfilled column the start of some word?"""
    size = len(rows[0])
    for k in range(len(rows), size):
        if not trie.has_prefix(column(rows, k)):
            return False
    return True


def could_be_first(word: str, words: list[str]) -> bool:
    """Does each letter of the word start some word that could go down its column?"""
    first_letters = [other[0] for other in words]
    for letter in word[1:]:
        if letter not in first_letters:
            return False
    return True


def cell_letters(trie: Trie, across: str, down: str) -> set[str]:
    """The letters that can follow both prefixes."""
    row, col = trie.find(across), trie.find(down)
    if row is None or col is None:
        return set()
    return set(row.children) & set(col.children)


def diagnose_words_tried(got: Any, expected: int, words: list[str]) -> str:
    if got == len(list(square_steps(words))):
        return 'You count every step. Count only those whose `kind` is `"place"`.'
    return 'Add one for each `"place"` step, and return only when the loop has ended.'


def row_cases() -> list[Case]:
    pairs = [[a, b] for a, b in product(WORDS, repeat=2) if a[1] == b[0]]
    return [(rows, WORDS) for rows in [*([word] for word in WORDS), *pairs]]


def diagnose_promising(got: Any, expected: bool, rows: list[str], words: list[str]) -> str:
    if expected:
        return "These rows may still work. A column need only be a prefix, not a whole word."
    k = next(k for k in range(3) if not Trie(words).has_prefix(column(rows, k)))
    return (
        f"No word starts with `{column(rows, k)}`, in column {k + 1}. Check every column, "
        "to the last."
    )


def first_row_cases() -> list[Case]:
    lists = [["dad", "aha"], ["dad", "ape", "den"], *word_lists(4, 8)]
    return [(word, words) for words in lists for word in words]


def diagnose_could_be_first(got: Any, expected: bool, word: str, words: list[str]) -> str:
    if expected:
        return f"This prunes too much. A word may appear twice, so `{word}` can start a column too."
    return f"This prunes too little: a letter of `{word}` starts no word at all."


def diagnose_cell_letters(got: Any, expected: set[str], words: list[str], *prefixes: str) -> str:
    if set(got) - expected:
        return "A letter has to suit the row and the column, not just one of them."
    return "Some letters are missing. Look at the children of both nodes."


EXERCISES = [
    Exercise(
        words_tried,
        cases=list((lambda: [(WORDS[:n],) for n in (2, 4, 10)])()),
        hints=["Loop over the steps with a counter.", 'The test is `step.kind == "place"`.'],
        run=lambda answer, words: answer(list(square_steps(words))),
        setting="the steps of a search on `{0}`",
    ),
    Exercise(
        promising,
        cases=list((row_cases)()),
        hints=[
            "The unfilled columns are numbered from `len(rows)` up to the size, `len(rows[0])`.",
            "Ask `trie.has_prefix(column(rows, k))` for each. One failure is enough for `False`.",
        ],
        run=lambda answer, rows, words: answer(rows, Trie(words)),
        setting="the rows `{0}` and a trie of `{1}`",
    ),
    Exercise(
        could_be_first,
        cases=list((first_row_cases)()),
        hints=[
            "Try to make a square from `dad` and `aha`.",
            "May a word appear twice in one square?",
        ],
        bug=("for other in words]", "for other in words if other != word]"),
    ),
    Exercise(
        cell_letters,
        cases=list(
            (lambda: [(WORDS, *pair) for pair in product(["a", "e", "p", "ta", "x"], repeat=2)])()
        ),
        hints=[
            "`trie.find(prefix)` is a node, or `None` if no word starts that way.",
            "`set(node.children)` has a node's next letters, and `a & b` is what two sets share.",
        ],
        accept=lambda got, expected, *case: sorted(got) == sorted(expected),
        run=lambda answer, words, *prefixes: answer(Trie(words), *prefixes),
        setting="`{1}` across and `{2}` down, on a trie of `{0}`",
    ),
]
