"""The classic solver: fill the square row by row, and take a row back when it leads nowhere."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from puzzlelib.sentences import ticked
from puzzlelib.squares.definition import Square, column, rows_by_size
from puzzlelib.squares.strategies import Distinct, Double, EveryColumn, Flaw, NextColumn, Strategy
from puzzlelib.steps import Step
from puzzlelib.words.wordlist import Words


@dataclass(slots=True)
class SquareStep(Step):
    """One move of the search. `words` are the rows on the grid."""

    word: str  # the row that was placed, rejected or taken back
    strategy: Strategy = field(repr=False)
    flaw: Flaw | None = None

    def __str__(self) -> str:
        word, row = ticked(self.word), len(self.words)
        if self.flaw:
            return f"{self.flaw.reason}, so take back {word}."
        if self.kind == "found":
            return f"Every row and column is a word. Found {ticked(' '.join(self.words))}!"
        if self.kind == "undo":
            return f"{word} is off the grid, and row {row + 1} is free for another word."
        prefix = column(self.words[:-1], row - 1)
        if prefix and self.word.startswith(prefix):
            fits = f"Column {row} starts with {ticked(prefix)}, and so does {word}"
            return f"{fits}: try it in row {row}."
        return f"Try {word} in row {row}."


Note = Callable[..., Any]  # makes something of each move: a step, or whatever is wanted of it


def fill(rows: list[str], strategy: Strategy, note: Note = SquareStep) -> Iterator[Any]:
    """Try each candidate for the next row, and all that can follow it."""
    for word in strategy.candidates(rows):
        rows.append(word)  # choose
        yield note("place", tuple(rows), word, strategy)
        if flaw := strategy.flaw(rows):
            yield note("reject", tuple(rows), word, strategy, flaw)
        elif len(rows) == strategy.size:
            yield note("found", tuple(rows), word, strategy)
        else:
            yield from fill(rows, strategy, note)  # explore
        rows.pop()  # undo
        yield note("undo", tuple(rows), word, strategy)


def square_steps(
    words: Words,
    size: int | None = None,
    *,
    double: bool = False,
    distinct: bool = False,
    strategy: type[Strategy] | None = None,
) -> Iterator[SquareStep]:
    """Every step of the search. The `strategy` is `NextColumn`, or `Double` for double squares.

    >>> for step in list(square_steps("area lead wall lady ball"))[:3]:
    ...     print(step)
    Try `area` in row 1.
    No word starts with `r`, so take back `area`.
    `area` is off the grid, and row 1 is free for another word.
    """
    if double and strategy and not issubclass(strategy, Double):
        raise ValueError(
            f"{strategy.__name__} cannot find double squares. "
            "Leave out `strategy`, or give a subclass of `Double`."
        )
    strategy = strategy or (Double if double else NextColumn)
    for chosen in _for_each_size(words, size, strategy, distinct):
        yield from fill([], chosen)


def classic_squares(
    words: Words, size: int | None = None, *, double: bool = False, distinct: bool = False
) -> Iterator[Square]:
    """The squares that the classic solver finds, in the list's order.

    >>> list(classic_squares("area lead wall lady ball"))
    [('wall', 'area', 'lead', 'lady'), ('ball', 'area', 'lead', 'lady')]
    """

    def square(kind: str, rows: Square, word: str, strategy: Strategy, flaw: Any = None) -> Any:
        return rows if kind == "found" else None  # making whole steps would take most of the time

    # Looking ahead finds the same squares in the same order, only sooner.
    for strategy in _for_each_size(words, size, Double if double else EveryColumn, distinct):
        yield from filter(None, fill([], strategy, square))


def _for_each_size(
    words: Words, size: int | None, kind: type[Strategy], distinct: bool
) -> Iterator[Strategy]:
    for rows in rows_by_size(words, size).values():
        yield Distinct(kind(rows)) if distinct else kind(rows)
