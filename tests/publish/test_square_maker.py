import re
from itertools import islice, pairwise
from random import Random

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from puzzlelib import WordList, WordListError, load_words
from puzzlelib.publish.square_maker import LEVELS, square_puzzles


def squares_of(bank, rows=()):
    """Every square, repeated words allowed, without the library's solvers."""
    k = len(rows)
    if k == len(bank[0]):
        return [rows]
    fitting = [word for word in bank if all(word[i] == rows[i][k] for i in range(k))]
    return [square for word in fitting for square in squares_of(bank, (*rows, word))]


def solutions(puzzle):
    clues = [(i, j, puzzle.answer[i][j]) for i, j in puzzle.given]
    return [s for s in squares_of(puzzle.bank) if all(s[i][j] == x for i, j, x in clues)]


def pages(words, level, count):
    return list(islice(square_puzzles(words, level, Random(0)), count))


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("name", ["five-words", "square-words", "english", "japanese"])
def test_each_puzzle_has_one_solution(name, level):
    words = load_words(name)
    for page in pages(words, level, 4):
        for puzzle in page:
            assert solutions(puzzle) == [puzzle.answer]
            assert set(puzzle.bank) <= set(words.keys)


@given(st.sets(st.text("abc", min_size=3, max_size=3), min_size=8), st.sampled_from(list(LEVELS)))
def test_one_solution_in_a_bank_full_of_rivals(words, level):
    bank = sorted(words)
    assume(any(len(set(square)) == 3 for square in squares_of(bank)))
    for puzzle in pages(WordList(bank), level, 1)[0]:
        assert solutions(puzzle) == [puzzle.answer]


def test_levels_grow_the_square_and_the_bank():
    puzzles = [pages(load_words("english"), level, 1)[0][0] for level in LEVELS]
    assert [(len(p.answer), len(p.bank)) for p in puzzles] == [(3, 7), (4, 10), (5, 12)]


@pytest.mark.parametrize("name", ["five-words", "square-words", "english"])
def test_neighbours_share_no_square(name):
    for left, right in pairwise(pages(load_words(name), "medium", 6)):
        assert {p.answer for p in left}.isdisjoint(p.answer for p in right)


def test_squares_on_a_page_share_no_word():
    for page in pages(load_words("english"), "medium", 3):
        assert len({row for puzzle in page for row in puzzle.answer}) == 12


@pytest.mark.parametrize("name", ["animals", "foods", "animals-ja", "code-quest"])
def test_following_the_advice_gives_a_puzzle(name):
    words = load_words(name)
    with pytest.raises(WordListError, match="make no square") as error:
        pages(words, "easy", 1)
    missing = re.search("Add (.+) to make", str(error.value))[1].split(", ")
    answer = pages(words + missing, "easy", 1)[0][0].answer
    assert any(row in words for row in answer)


def test_advice_when_no_word_has_a_useful_length():
    with pytest.raises(WordListError, match="Add words of one length"):
        pages(WordList("hippopotamus rhinoceros"), "easy", 1)
