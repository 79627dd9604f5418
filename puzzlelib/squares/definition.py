"""What a word square is, and which words can be its rows."""

from collections.abc import Sequence
from itertools import groupby

from puzzlelib.words.entries import keys
from puzzlelib.words.wordlist import Words, as_words, listed

Square = tuple[str, ...]


def column(rows: Sequence[str], k: int) -> str:
    """Column `k`, read from the top down.

    >>> column(["wall", "area"], 2)
    'le'
    """
    letters = ""
    for row in rows:
        letters += row[k : k + 1]
    return letters


def is_word_square(rows: Words) -> bool:
    """Does each row read the same as its column? Rows may differ in length.

    >>> is_word_square("ball area lead lady"), is_word_square("ball area read lady")
    (True, False)
    """
    grid = keys(listed(rows))
    return all(
        j < len(grid) and grid[j][i : i + 1] == letter
        for i, row in enumerate(grid)
        for j, letter in enumerate(row)
    )


def rows_by_size(words: Words, size: int | None = None) -> dict[int, list[str]]:
    """The possible rows for each size of square, smallest size first, in the list's order."""
    if size is not None and (not isinstance(size, int) or size < 1):
        raise ValueError(f"The size of a square is a whole number from 1 up, not {size!r}.")
    by_length = groupby(sorted(as_words(words).keys, key=len), key=len)
    return {length: list(rows) for length, rows in by_length if size in (None, length)}
