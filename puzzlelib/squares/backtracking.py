"""The classic solver: fill the square row by row, and take a row back when it leads nowhere."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from puzzlelib.sentences import ticked
from puzzlelib.squares.definition import Square, column, rows_by_size
from puzzlelib.squares.strategies import Distinct, Double, Flaw, Foresight, NextColumn, Strategy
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


def fill(rows: list[str], strategy: Strategy) -> Iterator[SquareStep]:
    """Try each candidate for the next row, and all that can follow it."""
    for word in strategy.candidates(rows):
        rows.append(word)  # choose
        yield SquareStep("place", tuple(rows), word, strategy)
        if flaw := strategy.flaw(rows):
            yield SquareStep("reject", tuple(rows), word, strategy, flaw)
        elif len(rows) == strategy.size:
            yield SquareStep("found", tuple(rows), word, strategy)
        else:
            yield from fill(rows, strategy)  # explore
        rows.pop()  # undo
        yield SquareStep("undo", tuple(rows), word, strategy)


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
    for rows in rows_by_size(words, size).values():
        yield from fill([], Distinct(strategy(rows)) if distinct else strategy(rows))


def classic_squares(
    words: Words, size: int | None = None, *, double: bool = False, distinct: bool = False
) -> Iterator[Square]:
    """The squares that the classic solver finds, in the list's order.

    >>> list(classic_squares("area lead wall lady ball"))
    [('wall', 'area', 'lead', 'lady'), ('ball', 'area', 'lead', 'lady')]
    """
    strategy = Double if double else Foresight  # it finds what `NextColumn` does, only sooner
    steps = square_steps(words, size, double=double, distinct=distinct, strategy=strategy)
    return (step.words for step in steps if step.kind == "found")
