from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import puzzlelib as pl
from puzzlelib.squares.strategies import (
    BruteForce,
    CheckEachRow,
    Double,
    EveryColumn,
    Flaw,
    NextColumn,
)

BALL = "ball area lead lady"
STRATEGIES = [BruteForce, CheckEachRow, NextColumn, EveryColumn]
lists = st.lists(st.text("abc", min_size=1, max_size=3), max_size=9, unique=True)


def by_definition(words, double, distinct):
    for size in (1, 2, 3):
        for rows in product([word for word in words if len(word) == size], repeat=size):
            columns = tuple(map("".join, zip(*rows, strict=True)))
            used = rows + columns if double else rows
            fits = set(columns) <= set(words) if double else rows == columns
            if fits and not (distinct and len(set(used)) < len(used)):
                yield rows


@pytest.mark.parametrize("solver", [pl.classic_squares, pl.word_squares])
@pytest.mark.parametrize(
    ("words", "options", "squares"),
    [
        (f"wall {BALL}", {}, [BALL, "wall area lead lady"]),
        ("aba bob", {}, ["aba bob aba"]),
        ("aba bob", {"distinct": True}, []),
        (f"{BALL} ball", {}, [BALL]),
        (f"are le {BALL}", {}, [BALL]),
        ("ball area lead ladybug", {}, []),
        (f"at {BALL} to", {}, ["at to", BALL]),
        (f"at {BALL} to", {"size": 4}, [BALL]),
        ("Ball AREA lead lady", {}, [BALL]),
        ("あい イエ", {}, ["あい いえ"]),
        ("アイ ｲｴ", {}, ["アイ イエ"]),
        ("愛(あい) 家(いえ)", {}, ["あい いえ"]),
        ("åa aå", {}, ["aå åa", "åa aå"]),
        ("", {}, []),
    ],
)
def test_known_squares(solver, words, options, squares):
    assert sorted(map(" ".join, solver(words.split(), **options))) == squares


def test_the_classic_solver_follows_the_lists_order():
    assert [rows[0] for rows in pl.classic_squares("area lead wall lady ball")] == ["wall", "ball"]


@given(lists, st.booleans(), st.sampled_from([*STRATEGIES, Double]))
def test_every_strategy_agrees_with_the_definition(words, distinct, strategy):
    double = strategy is Double
    steps = list(pl.square_steps(words, double=double, distinct=distinct, strategy=strategy))
    found = [step.words for step in steps if step.kind == "found"]
    assert found == list(by_definition(words, double, distinct))
    assert all(f"`{step.word}`" in str(step) for step in steps if step.kind != "found")


def test_a_strategy_that_cannot_find_double_squares_is_refused():
    with pytest.raises(ValueError, match="EveryColumn cannot find double squares"):
        list(pl.square_steps(BALL, double=True, strategy=EveryColumn))


def test_distinct_holds_for_a_learners_own_strategy():
    class NoWalls(NextColumn):
        def flaw(self, rows):
            return Flaw(0, "No walls") if rows == ["wall"] else super().flaw(rows)

    steps = pl.square_steps(f"aba bob wall {BALL}", distinct=True, strategy=NoWalls)
    assert [" ".join(step.words) for step in steps if step.kind == "found"] == [BALL]


def test_each_strategy_does_less_work_than_the_last():
    words = pl.load_words("square-words")[:9] + BALL
    placed = [pl.work(pl.square_steps(words, strategy=s))["place"] for s in STRATEGIES]
    assert placed == sorted(set(placed), reverse=True)


@pytest.mark.parametrize(
    ("rows", "verdict"),
    [
        (BALL, True),
        ("ball area read lady", False),
        ("abcd bnrt crm dt", True),
        ("ball area lead", False),
        ("ball area lead ladybug", False),
        ("aba bob aba", True),
        ("abc b cd", False),
    ],
)
def test_is_word_square(rows, verdict):
    assert pl.is_word_square(rows.split()) == verdict


@pytest.mark.parametrize("size", [0, -1, 2.5, "4"])
def test_a_bad_size_is_refused(size):
    with pytest.raises(ValueError, match="whole number"):
        list(pl.classic_squares(BALL, size))
