"""Puzzles that ask for a word square: a bank of words, and a few letters that fix the answer."""

from collections.abc import Iterator
from itertools import cycle, islice
from random import Random
from typing import NamedTuple

from puzzlelib.squares.definition import Square, rows_by_size
from puzzlelib.squares.fast import word_squares
from puzzlelib.words import kana
from puzzlelib.words.bundled import load_words
from puzzlelib.words.wordlist import WordList, WordListError

Place = tuple[int, int]  # row, column
COMMON = 1000  # a dictionary lists its commonest words first, so these rows are tried first
PLENTY = 100  # squares to deal from
MOST = 20_000  # squares to look at
A_PAGE = 3  # puzzles


class SquareRecipe(NamedTuple):
    sizes: tuple[int, ...]  # the first that has a square is used
    bank: int  # words to choose from
    hints: int  # letters given even if the answer is clear without them


LEVELS = {
    "easy": SquareRecipe((3, 4, 5, 6), bank=7, hints=3),
    "medium": SquareRecipe((4, 3, 5, 6), bank=10, hints=1),
    "hard": SquareRecipe((5, 4, 6, 3), bank=12, hints=0),
}


class SquarePuzzle(NamedTuple):
    bank: list[str]
    given: set[Place]
    answer: Square


def square_puzzles(words: WordList, level: str, random: Random) -> Iterator[list[SquarePuzzle]]:
    """Page after page of puzzles. No square comes again until all have been dealt.

    >>> [puzzle] = next(square_puzzles(WordList("bit ice ten tin"), "easy", Random(0)))
    >>> puzzle.answer, puzzle.bank
    (('bit', 'ice', 'ten'), ['bit', 'ice', 'ten', 'tin'])
    """
    rows = rows_by_size(words)
    for size in LEVELS[level].sizes:
        fitting = [row for row in rows.get(size, []) if row.isalnum()]
        if squares := some_squares(fitting, random):
            break
    else:
        raise WordListError(f"These words make no square of 3 to 6 letters a side. {advice(words)}")
    a_page = min(A_PAGE, len(squares) // 2) or 1  # leave other squares for the neighbour
    dealt = cycle(unlike_first(squares))
    while True:
        yield [pose(square, fitting, LEVELS[level], random) for square in islice(dealt, a_page)]


def some_squares(rows: list[str], random: Random) -> list[Square]:
    """Squares in random order. A dictionary has millions, so search a growing sample of it."""
    rows = random.sample(rows[:COMMON], len(rows[:COMMON])) + rows[COMMON:]
    sample = 200
    while True:
        squares = list(islice(word_squares(rows[:sample], distinct=True), MOST))
        if len(squares) >= PLENTY or sample >= len(rows):
            return random.sample(squares, len(squares))
        sample *= 2


def unlike_first(squares: list[Square]) -> list[Square]:
    """Put off the squares that share a word with an earlier one: they give each other away."""
    unlike, used = [], set[str]()
    for square in squares:
        if used.isdisjoint(square):
            unlike.append(square)
            used.update(square)
    return list(dict.fromkeys(unlike + squares))


def pose(answer: Square, rows: list[str], level: SquareRecipe, random: Random) -> SquarePuzzle:
    """Hide `answer` among decoys, and give letters until no other square of the bank fits."""
    others = [row for row in rows[:COMMON] if row not in answer]
    random.shuffle(others)
    starts = {row[0] for row in answer}
    others.sort(key=lambda row: row[0] not in starts)  # a decoy tempts if it starts like a row
    bank = sorted([*answer, *others[: level.bank - len(answer)]])
    cells = [(i, j) for i in range(len(answer)) for j in range(i, len(answer))]
    random.shuffle(cells)
    given = set(cells[: level.hints])
    # Rivals include the squares that use a word twice, since the sheet does not forbid it.
    for rival in word_squares(bank):
        rival_differs = [(i, j) for i, j in cells if rival[i][j] != answer[i][j]]
        if rival_differs and given.isdisjoint(rival_differs):
            given.add(rival_differs[0])
    return SquarePuzzle(bank, given, answer)


def advice(words: WordList) -> str:
    """Name a few common words that would make a square with some of these."""
    own = {kana.to_hiragana(key) for key in words.keys if key.isalnum()}
    common = load_words("japanese" if any(map(kana.is_kana, own)) else "english-10")
    squares: list[Square] = []
    for size in (3, 4):
        rows = [*sorted(own), *rows_by_size(common, size)[size][:COMMON]]
        squares += islice(word_squares(rows, size, distinct=True), MOST)
    best = min(squares, key=lambda square: (own.isdisjoint(square), len(set(square) - own)))
    if own.isdisjoint(best):
        return f"Add words of one length that read the same across and down: {', '.join(best)}."
    missing = [row for row in best if row not in own]
    return f"Add {', '.join(missing)} to make the square {' / '.join(best)}."
