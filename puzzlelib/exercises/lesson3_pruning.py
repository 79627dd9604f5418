"""Lesson 3."""

from itertools import product
from random import Random

from puzzlelib.exercises.exercise import Case, Exercise, Mistake
from puzzlelib.exercises.lesson1_tries import given_trie
from puzzlelib.exercises.lesson2_squares import given_rows
from puzzlelib.exercises.samples import a_square, made_up, made_up_words, shuffled
from puzzlelib.sentences import ticked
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


def started_square(random: Random) -> Case:
    """The first rows of a square, and words that may lack one of its other rows."""
    size = random.randint(3, 6)
    square = a_square(random, size, "abcd")
    rows, lacking = square[: random.randrange(1, size)], random.choice(square)
    others = [row for row in square if row != lacking] + made_up_words(random, 3, size)
    return rows, shuffled(random, rows + others)


def could_be_placed(rows: list[str], words: list[str]) -> bool:
    return all(row in words and row.startswith(column(rows, k)) for k, row in enumerate(rows))


def dead_column(got: bool, expected: bool, rows: list[str], words: list[str]) -> str:
    for k in range(len(rows), len(rows[0])):
        if not Trie(words).has_prefix(column(rows, k)):
            return f"No word starts with {ticked(column(rows, k))}, which is `column(rows, {k})`."
    return "Each unfilled column here is the start of some word."


def word_among_others(random: Random) -> Case:
    words = made_up_words(random, 8, random.randint(2, 7), "abcd")
    return random.choice(words), words


def words_and_prefixes(random: Random) -> Case:
    across, down = (made_up(random)[: random.randint(0, 2)] for _ in range(2))
    return made_up_words(random, 14, 3), across, down


EXERCISES = [
    Exercise(
        words_tried,
        hints=["Loop over the steps with a counter.", 'The test is `step.kind == "place"`.'],
        cases=[(WORDS[:2],), (["at", "to"],), (WORDS[:4],)],
        random_case=lambda random: (made_up_words(random, 5, random.randint(2, 3)),),
        run=lambda answer, words: answer(list(square_steps(words))),
        setting="the steps of a search on `{0}`",
        mistakes=[
            Mistake(
                'step.kind == "place"',
                "True",
                'It counts every step. Count only those whose `kind` is `"place"`.',
            ),
            Mistake(
                "    return count",
                "        return count",
                "The count never gets past 1. Does it add to the count, and return only when the "
                "loop has ended?",
            ),
            Mistake(
                'step.kind == "place"',
                'step == "place"',
                'It counts nothing. Does it compare `step.kind` with `"place"`, and add 1 each '
                "time?",
            ),
        ],
    ),
    Exercise(
        promising,
        puzzle="grid",
        hints=[
            "The unfilled columns are numbered from `len(rows)` up to the size, `len(rows[0])`.",
            "Ask `trie.has_prefix(column(rows, k))` for each. One failure is enough for `False`.",
        ],
        stubs=["size = len(rows[0])\n..."],
        cases=[([word], WORDS) for word in WORDS]
        + [([a, b], WORDS) for a, b in product(WORDS, repeat=2) if a[1] == b[0]],
        random_case=started_square,
        valid=could_be_placed,
        run=lambda answer, rows, words: answer(rows, Trie(words)),
        setting="the rows `{0}` and a trie of `{1}`",
        fact=dead_column,
        picture=given_rows,
        mistakes=[
            Mistake(
                "    return True",
                "        return True",
                "It decides on the next column alone. It can say `True` only when it has checked "
                "them all.",
            ),
            Mistake(
                "len(rows), size)",
                "len(rows) + 1, size)",
                "It skips the first unfilled column, which is number `len(rows)`.",
            ),
            Mistake("len(rows), size)", "len(rows), size - 1)", "It never checks the last column."),
            Mistake(
                "not trie.has_prefix(column(rows, k))",
                "column(rows, k) not in trie",
                "It says `False` to everything. Does it ask whether a column is the start of a "
                "word, not a whole one, and say `True` if they all are?",
            ),
        ],
    ),
    Exercise(
        could_be_first,
        hints=[
            "Try to make a square from `dad` and `aha`.",
            "May a word appear twice in one square?",
        ],
        bug=("for other in words]", "for other in words if other != word]"),
        cases=[
            ("ape", ["ape", "pan"]),
            ("aha", ["dad", "aha"]),
            ("dad", ["dad", "aha"]),
            ("tap", ["ape", "pan", "tap"]),
        ],
        random_case=word_among_others,
        valid=lambda word, words: word in words,
        mistakes=[
            Mistake(
                "in words]",
                "in words if other != word]",
                "It leaves the word itself out of those that could go down a column. But a word "
                "may appear twice in a square.",
            ),
            Mistake(
                "    return True",
                "        return True",
                "It decides on the second letter alone. Every letter has to start some word.",
            ),
        ],
    ),
    Exercise(
        cell_letters,
        hints=[
            "`trie.find(prefix)` is a node, or `None` if no word starts that way.",
            "`set(node.children)` has a node's next letters, and `a & b` is what two sets share.",
        ],
        cases=[(WORDS, *pair) for pair in product(["x", "ta", "p", "e", "a"], repeat=2)],
        random_case=words_and_prefixes,
        accept=lambda got, expected, *case: sorted(got) == sorted(expected),
        run=lambda answer, words, *prefixes: answer(Trie(words), *prefixes),
        setting="`{1!r}` across and `{2!r}` down, on a trie of `{0}`",
        picture=given_trie,
        mistakes=[
            Mistake(
                " & ",
                " | ",
                "It takes a letter that suits the row or the column. A letter has to suit both.",
            ),
            Mistake(
                " & ",
                " and ",
                "It gives the column's letters, whether or not they suit the row. `a & b` is what "
                "two sets share; `a and b` is not.",
            ),
            Mistake(
                "row is None or col is None",
                "False",
                "It fails whenever a prefix starts no word. There `trie.find` gives `None`, and "
                "no letter fits.",
            ),
            Mistake(
                "row is None or col is None",
                "row is None and col is None",
                "It fails when just one of the prefixes starts no word. Then too, no letter fits.",
            ),
        ],
    ),
]
