"""Explorers for word squares."""

from collections.abc import Iterator
from itertools import islice

import ipywidgets as ipw

from puzzlelib.draw.squares import square_picture, squares_picture
from puzzlelib.markup import say
from puzzlelib.progress import budget
from puzzlelib.sentences import plural
from puzzlelib.squares.backtracking import square_steps
from puzzlelib.squares.definition import Square, column, rows_by_size
from puzzlelib.squares.fast import count_word_squares, word_squares
from puzzlelib.squares.strategies import NextColumn
from puzzlelib.widgets.controls import switch
from puzzlelib.widgets.explorer import SECONDS, Builder, Explorer
from puzzlelib.widgets.shown import show
from puzzlelib.widgets.word_box import WordBox
from puzzlelib.words.wordlist import WordList, Words

DRAWN = 10
LARGEST = 12  # letters a side


def size_menu() -> ipw.Dropdown:
    return ipw.Dropdown(
        description="Size", style={"description_width": "auto"}, layout={"width": "auto"}
    )


def size_options(words: WordList) -> list[tuple[str, int]]:
    return [
        (f"{size} × {size} ({plural(len(rows), 'word')})", size)
        for size, rows in rows_by_size(words).items()
        if size <= LARGEST
    ]


class SquareExplorer(Explorer):
    """The squares that the words make or, if there are none, how near they come."""

    def __init__(self, words: Words | WordBox) -> None:
        self.size, self.double = size_menu(), switch("Columns may differ from rows")
        self.distinct = switch("No word twice")
        super().__init__(words, [self.size, self.double, self.distinct])

    def start(self) -> None:
        self.size.options = [("any", 0), *size_options(self.words)]
        self.size.value = 0

    def draw(self) -> str:
        size, kind = (
            self.size.value or None,
            {"double": self.double.value, "distinct": self.distinct.value},
        )
        in_time = budget(SECONDS)
        squares: list[Square] = []
        try:
            squares.extend(islice(word_squares(self.words, size, progress=in_time, **kind), DRAWN))
            count = len(squares)
            if count == DRAWN:
                count = count_word_squares(self.words, size, progress=in_time, **kind)
        except TimeoutError as stop:
            verdict = f"The search {stop}. Choose one size, or fewer words."
        else:
            if not squares:
                return why_no_square(self.words, size, **kind)
            verdict = f"{plural(count, 'square')}." + f" Here are the first {DRAWN}." * (
                count > DRAWN
            )
        drawn = [rows for rows in squares if len(rows) <= LARGEST]
        return say(verdict) + (show(squares_picture(drawn)) if drawn else "")


def why_no_square(words: WordList, size: int | None, **kind: bool) -> str:
    """The attempt that came nearest, and what stopped it."""
    steps = islice(
        square_steps(words, size, double=kind["double"], distinct=kind["distinct"]), 30_000
    )
    attempts = (step for step in steps if step.flaw and len(step.word) <= LARGEST)
    near = max(
        attempts, key=lambda step: (len(step.words) / len(step.word), len(step.word)), default=None
    )
    if near is None or near.flaw is None:
        return say("No square: it takes short words that all have the same length.")
    n = len(near.word)
    usable = plural(len(near.strategy.words), "word")
    return say(
        (
            f"No square. A {n} × {n} square can only use words of {n} letters, "
            f"and you have {usable} like that."
        ),
        f"This attempt came near. {near.flaw.reason}. Can you add a word that mends it?",
    ) + show(square_picture(near.words, n))


class SquareBuilder(Builder):
    """Fill a square by hand. The buttons are the words that fit the next row."""

    def __init__(self, words: Words | WordBox, size: int = 4, rows: Words = ()) -> None:
        self.size, self._wanted = size_menu(), size
        super().__init__(words, self.size)
        for word in WordList(rows):
            self.pick(word)

    def start(self) -> None:
        super().start()
        self._rows = rows_by_size(self.words)
        self._search: NextColumn | None = None
        wanted, options = self.size.value or self._wanted, size_options(self.words)
        if list(self.size.options) != options:
            self.size.options = options
            sizes = [size for _, size in options]
            self.size.value = min(sizes, key=lambda size: abs(size - wanted), default=None)

    @property
    def search(self) -> NextColumn:
        if self.size.value not in self._rows:
            raise ValueError(f"A square needs words of up to {LARGEST} letters.")
        if self._search is None or self._search.size != self.size.value:
            self._search, self.played = NextColumn(self._rows[self.size.value]), []
        return self._search

    def play(self, word: str) -> None:
        key, size = self.words.keys[self.words.index(word)], self.search.size
        if len(self.played) == size:
            raise ValueError("The square is full. Take a row back, or start again.")
        if len(key) != size:
            raise ValueError(f"`{word}` has {plural(len(key), 'letter')}, and a row has {size}.")
        k = len(self.played)
        if not key.startswith(prefix := column(self.played, k)):
            raise ValueError(f"Column {k + 1} starts with `{prefix}`, so row {k + 1} must too.")
        self.played.append(key)

    def draw(self) -> str:
        size, rows = self.search.size, self.played
        fitting = self.search.candidates(rows) if len(rows) < size else []
        self.choices.offer(sorted(fitting))
        return show(square_picture(rows, size)) + say(*self._outlook())

    def _outlook(self) -> Iterator[str]:
        if len(self.played) == self.search.size:
            yield "A word square! Every row reads the same as its column."
        elif not self.played:
            yield "Choose any word for the first row."
        for k in range(len(self.played), self.search.size) if self.played else ():
            count = len(self.search.starting_with(prefix := column(self.played, k)))
            verdict = (
                f"{plural(count, 'word')} to choose from." if count else "no word does. A dead end!"
            )
            yield f"Row {k + 1} must start with `{prefix}`: {verdict}"
