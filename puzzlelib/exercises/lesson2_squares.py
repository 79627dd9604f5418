"""Lesson 2."""

from itertools import product
from random import Random
from typing import Any

from puzzlelib.exercises.exercise import Answer, Case, Exercise, Mistake, Picture, same_items
from puzzlelib.exercises.samples import a_square, made_up_words, shuffled
from puzzlelib.exercises.stopping import MistakeError
from puzzlelib.exercises.trials import steps_taken
from puzzlelib.sentences import ticked
from puzzlelib.squares.definition import column
from puzzlelib.trie import Trie

Grids = list[list[str]]

BALL = ["ball", "area", "lead", "lady"]
SEARCHED = [
    ["at", "to"],
    ["at", "an", "to", "no"],
    ["aba", "bob"],
    ["dad", "aha", "dam"],
    ["area", "lead", "wall", "lady", "ball"],
]
# Three million grids, of which a search that follows the columns tries a few dozen.
MANY = (
    "heart ember abuse resin trend cloud dance fruit globe joker "
    "knife lemon music night ocean piano quilt storm voice water"
)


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
        rows.pop()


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
    near += [BALL[:3], ["balls", *BALL[1:]], ["a", "no"]]
    near += [["aab", "baa", "aba"]]  # each column is a row, but not the one with its number
    pairs = map(list, product(["at", "to", "no"], repeat=2))
    return [(rows,) for rows in [*pairs, ["aba", "bob", "aba"], *near, BALL]]


def nearly_square(random: Random) -> Case:
    """A square, or one with a letter changed or added, or with two rows swapped."""
    size = random.randint(2, 6)
    rows = a_square(random, size, random.choice(["ab", "abc"]))
    i, j = random.sample(range(size), 2)
    match random.choice(["keep", "change", "change", "add", "swap"]):
        case "change":
            rows[i] = rows[i][:j] + "x" + rows[i][j + 1 :]
        case "add":
            rows[i] += "s"
        case "swap":
            rows[i], rows[j] = rows[j], rows[i]
    return (rows,)


def first_mismatch(got: Any, expected: bool, rows: list[str]) -> str:
    for k, row in enumerate(rows):
        if row != column(rows, k):
            return f"`rows[{k}]` is {ticked(row)}, but column {k} is {ticked(column(rows, k))}."
    return "Each row here reads the same as its column."


def collect(answer: Answer, *arguments: Any) -> list[Any]:
    """What a search puts into `found`, its last argument."""
    found: list[Any] = []
    answer(*arguments, found)
    if any(map(callable, found)):
        raise MistakeError(
            "`found` holds a method, not a list. To call a method, put `()` after it."
        )
    return [list(rows) if isinstance(rows, tuple) else rows for rows in found]


def few_words(random: Random) -> Case:
    size = random.randint(2, 4)
    return made_up_words(random, 6 - size, size), size


def words_with_a_square(random: Random) -> Case:
    size = random.randint(2, 5)
    return shuffled(random, a_square(random, size) + made_up_words(random, 4, size)), size


def search(answer: Answer, words: list[str], size: int) -> Grids:
    return collect(answer, [], Trie(words), size)


def tries_too_much(answer: Answer) -> str | None:
    plenty = 150_000
    if steps_taken(lambda: search(answer, MANY.split(), 5), plenty) < plenty:
        return None
    return (
        f"It is right on short lists. But on 20 words it was still going after {plenty:,} lines "
        "of code had run, where a few hundred are enough. Does it try only the words that start "
        "with the next column?"
    )


def given_rows(got: Any, rows: list[str], *_: Any) -> Picture:
    return Picture("The rows that your code was given:", "draw_square", [rows])


def their_grids(got: Grids, words: list[str], size: int) -> Picture | None:
    if got and all(isinstance(rows, list) and rows and set(rows) <= set(words) for rows in got):
        return Picture("What your code put into `found`:", "draw_squares", [got])
    return None


LIVE_LIST = Mistake(
    "rows.copy()",
    "rows",
    "It finds the right number, but they all end up empty. `found` needs a copy of "
    "`rows`, since undoing empties the list itself.",
)
NO_UNDO = Mistake(
    "rows.pop()",
    "pass",
    "A row is never taken back before the next word is tried, so `rows` only grows. "
    "After exploring, undo the choice.",
)
NO_REPEATS = Mistake(
    "        rows.append(word)",
    "        if word in rows:\n            continue\n        rows.append(word)",
    "It never uses a word twice, but a word may fill more than one row.",
)

EXERCISES = [
    Exercise(
        is_square,
        puzzle="grid",
        hints=[
            "Loop over `k` in `range(len(rows))`, and compare `rows[k]` with `column(rows, k)`.",
            "One mismatch is enough for `False`. You only know it is `True` after the loop.",
        ],
        cases=square_cases(),
        random_case=nearly_square,
        valid=lambda rows: False,  # with a row left out, it is another shape
        fact=first_mismatch,
        picture=given_rows,
        mistakes=[
            Mistake(
                "    return True",
                "        return True",
                "It decides on the first row alone. It can say `True` only when the loop has "
                "checked every row.",
            ),
            Mistake(
                "range(len(rows))",
                "range(1, len(rows))",
                "It never checks the first row, which is number 0.",
            ),
            Mistake("range(len(rows))", "range(len(rows) - 1)", "It never checks the last row."),
            Mistake(
                "rows[k] !=",
                "rows[k][: len(rows)] !=",
                "It overlooks the end of a row that is too long. Compare whole rows with whole "
                "columns.",
            ),
            Mistake(
                "!= column(rows, k):\n            return False\n    return True",
                "== column(rows, k):\n            return True\n    return False",
                "It says `True` if any one row matches its column. Every row has to.",
            ),
        ],
    ),
    Exercise(
        every_grid,
        puzzle="grid",
        promises=["undoes"],
        hints=[
            "The number of answers is right. What happens to `rows` after it is put into `found`?",
            "`found.append(rows)` stores the list itself, not what it holds at that moment.",
        ],
        bug=("rows.copy()", "rows"),
        cases=[(["at", "to"], 2), (["at", "an", "to", "no"], 2), (["aba", "bob"], 3)],
        random_case=few_words,
        accept=same_items,
        run=lambda answer, words, size: collect(answer, [], words, size),
        setting="the words `{0}` and size {1}, then looked at `found`",
        mistakes=[LIVE_LIST, NO_UNDO, NO_REPEATS],
    ),
    Exercise(
        find_squares,
        puzzle="grid",
        promises=["square", "undoes"],
        hints=[
            "It is `every_grid` with fewer candidates. With two rows placed, which column matters?",
            "The prefix is `column(rows, len(rows))`. The candidates are "
            "`trie.starting_with(prefix)`.",
            "For each candidate: append it, call `find_squares` again, and pop it.",
        ],
        stubs=[
            "if len(rows) == size:\n    ...\nprefix = ...\n...",
            "if len(rows) == size:\n    found.append(rows.copy())\n    return\nprefix = ...\n...",
        ],
        cases=[(words, len(words[0])) for words in SEARCHED],
        random_case=words_with_a_square,
        accept=same_items,
        run=search,
        setting="a trie of `{0}`, then looked at `found`",
        waste=tries_too_much,
        picture=their_grids,
        mistakes=[
            LIVE_LIST,
            NO_UNDO,
            NO_REPEATS,
            Mistake(
                "        return\n",
                "",
                "It goes on adding rows to a grid that is full. Does it `return` when "
                "`len(rows) == size`?",
            ),
            Mistake(
                "find_squares(rows, trie, size, found)\n",
                "pass\n",
                "It never goes deeper: `find_squares` does not get to call itself, so no second "
                "row is tried.",
            ),
            Mistake(
                "column(rows, len(rows))",
                "column(rows, len(rows) - 1)",
                "The prefix comes from one column too far left. Columns count from 0, so with one "
                "row placed, the next is column 1.",
            ),
            Mistake(
                "column(rows, len(rows))",
                '""',
                "It fills the grid with any words at all. Each new row has to start with its "
                "column.",
            ),
            Mistake(
                "rows.pop()",
                "rows.remove(word)",
                "When a word is in two rows, the wrong one is taken back. `pop` takes the last.",
            ),
        ],
    ),
]
