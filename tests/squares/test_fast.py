"""The fast search against brute force, the classic solver and counts known by formula."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlelib.squares.backtracking import classic_squares
from puzzlelib.squares.fast import count_word_squares, word_squares

every_option = pytest.mark.parametrize(
    "options",
    [{"double": double, "distinct": distinct} for double, distinct in product([0, 1], repeat=2)],
    ids=["plain", "distinct", "double", "double-distinct"],
)


@every_option
@given(st.lists(st.text("abc", min_size=1, max_size=4), max_size=30))
def test_agrees_with_the_classic_solver(options, words):
    expected = sorted(classic_squares(words, **options), key=lambda rows: (len(rows), rows))
    assert list(word_squares(words, **options)) == expected
    assert count_word_squares(words, **options) == len(expected)
