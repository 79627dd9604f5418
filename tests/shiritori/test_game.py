import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlelib import Game, load_words
from puzzlelib.shiritori.game import Minimax, TooHardError

pair_lists = st.lists(st.tuples(st.sampled_from("abcd"), st.sampled_from("abcd")), max_size=8)


def wins(letter, pairs):
    return any(
        first == letter and not wins(last, pairs[:i] + pairs[i + 1 :])
        for i, (first, last) in enumerate(pairs)
    )


@given(pair_lists, st.booleans(), st.booleans())
def test_shortcuts_keep_the_winner(pairs, memoise, cancel):
    assert Minimax(memoise, cancel).wins("a", pairs) == wins("a", pairs)


@given(pair_lists.filter(len))
def test_perfect_play_ends_as_the_advice_foretold(pairs):
    game = Game([f"{a}{n}{b}" for n, (a, b) in enumerate(pairs)])
    foretold = game.advice().wins
    assert foretold == any(wins(letter, pairs) for letter in "abcd")
    while game.loser() is None:
        game.play(game.advice().word)
    assert game.loser() == int(foretold)


def test_a_word_ending_in_n_loses():
    game = Game("すいか かばん")
    game.play("すいか")
    assert game.advice().wins is False
    game.play("かばん")
    assert game.loser() == 1


@pytest.mark.parametrize(
    ("word", "why"),
    [("cow", "not in the list"), ("TOT", "used already"), ("dog", "starts with `d`")],
)
def test_a_refused_move_says_why_and_changes_nothing(word, why):
    game = Game("tot dog tiger")
    game.play("tot")
    with pytest.raises(ValueError, match=why):
        game.play(word)
    assert game.played == ["tot"]


def test_a_guess_says_so():
    game = Game(load_words("japanese"))
    game.play("りんご")
    advice = game.advice()
    assert advice.wins is None
    game.play(advice.word)
    assert advice.answers == sum(edge.last != "ン" for edge in game.moves())
    assert game.loser() is None


def test_the_budget_is_kept():
    with pytest.raises(TooHardError):
        Minimax(budget=2).wins("a", [("a", "b"), ("b", "c"), ("c", "d")])


def test_a_refusal_names_letters_as_the_whole_list_does():
    game = Game("コップ ぷりん すいか")
    game.play("コップ")
    with pytest.raises(ValueError, match="ends in `ぷ`"):
        game.play("すいか")
