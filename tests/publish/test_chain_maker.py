import re
from itertools import pairwise
from random import Random

import pytest

from puzzlelib import Rules, WordList, WordListError, classic_chain, is_chain, load_words
from puzzlelib.publish.chain_maker import LEVELS, card_deck, chain_puzzles


def longest(cards, letter=None):
    """The length of the longest chain of plain English words, without the library's solvers."""
    playable = [card for card in cards if letter in (None, card[0])]
    return max((1 + longest(cards - {card}, card[-1]) for card in playable), default=0)


def greedy(cards, card):
    """The length reached from `card` by always taking the first card with the most replies."""
    rest = [other for other in cards if other != card]
    options = [other for other in rest if other[0] == card[-1]]
    replies = [sum(other[0] == option[-1] for other in rest) for option in options]
    return 1 + (greedy(rest, options[replies.index(max(replies))]) if options else 0)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("name", ["animals", "tangle", "english"])
def test_the_answer_is_the_longest_chain(name, level):
    for cards, answer in chain_puzzles(load_words(name), level, 4, Random(0)):
        assert len(cards) == LEVELS[level].cards
        assert len(set(answer) & set(cards)) == len(answer) == longest(set(cards))
        assert all(a[-1] == b[0] for a, b in pairwise(answer))


@pytest.mark.parametrize("name", ["animals", "tangle", "python-keywords", "english"])
def test_greedy_fails_on_hard_puzzles_from_every_card(name):
    for cards, answer in chain_puzzles(load_words(name), "hard", 8, Random(0)):
        assert max(greedy(cards.keys, card) for card in cards.keys) < len(answer)


@pytest.mark.parametrize("rules", [Rules(), Rules("vowel", "join", "ignore", "forbid")])
@pytest.mark.parametrize("name", ["foods-ja", "japanese"])
def test_kana_puzzles_follow_the_rules(name, rules):
    for cards, answer in chain_puzzles(load_words(name), "hard", 3, Random(0), rules):
        assert is_chain(answer.words, rules)
        assert len(answer) == len(classic_chain(cards, rules))


def test_a_class_gets_different_answers():
    puzzles = chain_puzzles(load_words("animals"), "medium", 30, Random(0))
    assert len({frozenset(puzzle.answer) for puzzle in puzzles}) == 30


def test_following_the_advice_gives_a_puzzle():
    words = WordList("cat tiger rhino dog goose")
    with pytest.raises(WordListError, match=r"has 3 words, and the medium level needs 5") as error:
        chain_puzzles(words, "medium", 1, Random(0))
    first, last = re.search("from '(.)' to '(.)'", str(error.value)).groups()
    [puzzle] = chain_puzzles(words + [f"{first}x{last}"], "medium", 1, Random(0))  # noqa: RUF005
    assert len(puzzle.answer) == 6


def test_a_list_with_no_trap_is_not_passed_off_as_hard():
    with pytest.raises(WordListError, match=r"greedy player solved every hand.*Add words"):
        chain_puzzles(WordList("ab bc cd de ef fg"), "hard", 1, Random(0))


def test_a_list_with_nothing_playable():
    with pytest.raises(WordListError, match=r"has 0 words.*Add words"):
        chain_puzzles(WordList("みかん"), "easy", 1, Random(0), Rules(final_n="forbid"))


def test_a_deck_is_the_whole_list_or_a_playable_part_of_a_dictionary():
    assert sorted(card_deck(load_words("foods"), Random(0)).cards) == sorted(load_words("foods"))
    cards, answer = card_deck(load_words("japanese"), Random(0))
    assert len(cards) == 40
    assert len(answer) >= 30
