"""Word squares: find them, or fill one by hand."""

from collections.abc import Iterator, Mapping
from itertools import islice

from puzzlelib.draw.squares import square_picture, squares_picture
from puzzlelib.markup import say
from puzzlelib.progress import Progress, budget
from puzzlelib.sentences import plural
from puzzlelib.squares.backtracking import square_steps
from puzzlelib.squares.definition import Square, rows_by_size
from puzzlelib.squares.fast import count_word_squares, word_squares
from puzzlelib.widgets.by_hand import ByHand, Puzzle, form_of, posed
from puzzlelib.widgets.controls import menu, switch
from puzzlelib.widgets.explorer import SECONDS, Explorer
from puzzlelib.widgets.shown import show
from puzzlelib.widgets.static import Form
from puzzlelib.widgets.word_box import WordBox
from puzzlelib.words.entries import keys
from puzzlelib.words.wordlist import WordList, Words, listed

DRAWN = 10
LARGEST = 12  # letters a side


def sizes_of(words: WordList, wanted: int = 4) -> list[int]:
    """The sizes that can be tried, nearest to `wanted` first. One letter is hardly a square."""
    sizes = {size for size in map(len, words.keys) if size <= LARGEST}
    return sorted(sizes, key=lambda size: (size == 1 != wanted, abs(size - wanted), size))


class SquareExplorer(Explorer):
    """The squares that the words make or, if there are none, how near they come."""

    def __init__(self, words: Words | WordBox) -> None:
        self.size, self.double = menu("Size"), switch("Columns may differ from rows")
        self.distinct = switch("No word twice")
        super().__init__(words, [self.size, self.double, self.distinct])

    def start(self) -> None:
        sizes = [(n, len(rows)) for n, rows in rows_by_size(self.words).items() if n <= LARGEST]
        self.size.unobserve(self.refresh, "value")  # new options choose "any", and one draw will do
        labelled = [(f"{n} × {n} ({plural(k, 'word')})", n) for n, k in sizes]
        self.size.options = [("any", 0), *labelled]
        self.size.value = 0
        self.size.observe(self.refresh, "value")

    def draw(self) -> str:
        size, in_time = self.size.value or None, budget(SECONDS)
        kind = {"double": self.double.value, "distinct": self.distinct.value}
        squares: list[Square] = []
        try:
            squares.extend(islice(self._squares(in_time, kind), DRAWN))
            count = count_word_squares(self.words, size, progress=in_time, **kind)
        except TimeoutError as stop:
            verdict = f"The search {stop}. For a count, choose one size, or fewer words."
        else:
            if not count:
                return why_no_square(self.words, size, **kind)
            verdict = f"{plural(count, 'square')}."
            if count > len(squares) > 1:
                verdict += f" Here are {len(squares)} of them."
        return say(verdict) + (show(squares_picture(squares)) if squares else "")

    def _squares(self, progress: Progress, kind: dict[str, bool]) -> Iterator[Square]:
        for size in [self.size.value] if self.size.value else sizes_of(self.words):
            yield from word_squares(self.words, size, progress=progress, **kind)


def why_no_square(words: WordList, size: int | None, *, double: bool, distinct: bool) -> str:
    """The attempt that came nearest, and what stopped it."""
    steps = islice(square_steps(words, size, double=double, distinct=distinct), 30_000)
    attempts = (step for step in steps if step.flaw and len(step.word) <= LARGEST)
    near = max(attempts, key=lambda s: (len(s.words) / len(s.word), len(s.word)), default=None)
    if near is None or near.flaw is None:
        return say("No square: it takes short words that all have the same length.")
    n = len(near.word)
    usable = plural(len(rows_by_size(words, n)[n]), "word")
    return say(
        f"No square. One of {n} × {n} can only use words of {n} letters, and you have {usable} "
        "like that.",
        f"This attempt came near. {near.flaw.reason}. Can you add a word that mends it?",
    ) + show(square_picture(near.words, n))


def boxes(size: int) -> list[list[int]]:
    """A number for each box of the grid. Boxes that must hold the same letter share a number.

    >>> boxes(3)
    [[0, 1, 2], [1, 4, 5], [2, 5, 8]]
    """
    return [[size * min(i, j) + max(i, j) for j in range(size)] for i in range(size)]


def square_form(bank: WordList, size: int, given: Mapping[tuple[int, int], str]) -> Form:
    """A worksheet's puzzle. It offers the whole bank, and says nothing of what fits."""
    letters = [(i, j, letter) for (i, j), letter in sorted(given.items())]
    return form_of(posed("square", bank, grids=[boxes(size)], given=letters, worksheet=True))


class SquareBuilder(ByHand):
    """Fill a square by hand, after `rows`. The buttons are the words that fit the next row."""

    def __init__(self, words: Words | WordBox, size: int = 4, rows: Words = ()) -> None:
        self.rows = keys(listed(rows))
        self.size = len(self.rows[0]) if self.rows else size
        super().__init__(words)

    def puzzle(self) -> Puzzle:
        if not (sizes := sizes_of(self.words, self.size)):
            raise ValueError(f"A square needs words of up to {LARGEST} letters.")
        grids = list(map(boxes, sizes))
        return posed("square", self.words, grids=grids, given=[], opening=self._opening_rows())

    def _opening_rows(self) -> list[str]:
        words = self.words  # its keys may be in the other kana
        return [words.keys[words.index(row)] if row in words else row for row in self.rows]

    def opening(self) -> str:
        return show(square_picture(self._opening_rows(), sizes_of(self.words, self.size)[0]))
