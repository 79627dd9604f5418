"""The classic solver: fill the square row by row, and take a row back when it leads nowhere."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from puzzlelib.squares.definition import Square, column, rows_by_size
from puzzlelib.squares.strategies import BruteForce, Double, Flaw, NextColumn
from puzzlelib.steps import Step
from puzzlelib.words.wordlist import Words


@dataclass(slots=True)
class SquareStep(Step):
    """One move of the search. `words` are the rows on the grid."""

    word: str  # the row that was placed, rejected or taken back
    strategy: BruteForce = field(repr=False)
    flaw: Flaw | None = None

    def __str__(self) -> str:
        row = len(self.words)
        if self.flaw:
            return f"{self.flaw.reason}, so take back `{self.word}`."
        if self.kind == "found":
            return f"Every row and column is a word. Found `{' '.join(self.words)}`!"
        if self.kind == "undo":
            return f"`{self.word}` is off the grid, and row {row + 1} is free for another word."
        prefix = column(self.words[:-1], row - 1)
        if prefix and self.word.startswith(prefix):
            return (
                f"Column {row} starts with `{prefix}`, and so does `{self.word}`: "
                f"try it in row {row}."
            )
        return f"Try `{self.word}` in row {row}."


def fill(rows: list[str], strategy: BruteForce) -> Iterator[SquareStep]:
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
    strategy: type[BruteForce] = NextColumn,
) -> Iterator[SquareStep]:
    """Every step of the search. It recurses once a row, so never more than 200 deep.

    >>> for step in list(square_steps("area lead wall lady ball"))[:3]:
    ...     print(step)
    Try `area` in row 1.
    No word starts with `r`, so take back `area`.
    `area` is off the grid, and row 1 is free for another word.
    """
    if double:
        strategy = Double
    if distinct:
        strategy = _without_repeats(strategy, double)
    for rows in rows_by_size(words, size).values():
        yield from fill([], strategy(rows))


def _without_repeats(strategy: type[BruteForce], double: bool) -> type[BruteForce]:
    class Distinct(strategy):  # type: ignore[valid-type, misc]
        def flaw(self, rows: list[str]) -> Flaw | None:
            used = list(rows)
            if double and len(rows) == self.size:
                used += [column(rows, k) for k in range(self.size)]
            if len(set(used)) < len(used):
                return Flaw(len(rows) - 1, f"`{max(used, key=used.count)}` is there twice")
            return strategy.flaw(self, rows)

    return Distinct


def classic_squares(
    words: Words, size: int | None = None, *, double: bool = False, distinct: bool = False
) -> Iterator[Square]:
    """The squares that the classic solver finds, in the list's order.

    >>> list(classic_squares("area lead wall lady ball"))
    [('wall', 'area', 'lead', 'lady'), ('ball', 'area', 'lead', 'lady')]
    """
    steps = square_steps(words, size, double=double, distinct=distinct)
    return (step.words for step in steps if step.kind == "found")
