import linecache
from dataclasses import dataclass

import pytest

import puzzlelib as pl
from puzzlelib.shiritori.euler import walk_steps
from puzzlelib.steps import Step
from puzzlelib.trie import insertion_steps, lookup_steps


def source(step):
    return linecache.getline(step.code.co_filename, step.line)


@pytest.mark.parametrize(
    ("steps", "lines"),
    [
        (
            lambda: insertion_steps("at an"),
            {"start": ".root", "grow": "Node()", "follow": "node = node.", "mark": "word = word"},
        ),
        (
            lambda: lookup_steps(pl.Trie("at"), "ax a at"),
            {"start": ".root", "follow": "node = node.", "stuck": "return None"}
            | {"word": "return node", "prefix": "return node"},
        ),
        (
            lambda: walk_steps("cat toad dog tiger rat"),
            {"walk": "walk.append", "settle": "settled.append", "found": "return"},
        ),
        (
            lambda: pl.square_steps("area lead wall lady ball"),
            {kind: f'"{kind}"' for kind in ("place", "reject", "found", "undo")},
        ),
        (
            lambda: pl.chain_steps("cat tiger toad"),
            {kind: f'"{kind}"' for kind in ("place", "reject", "found", "undo")},
        ),
    ],
)
def test_listed_steps_know_their_lines(steps, lines):
    listed = list(steps())
    assert {step.kind for step in listed} == set(lines)
    assert all(lines[step.kind] in source(step) for step in listed)


def test_a_users_own_steps_know_their_lines():
    @dataclass
    class Swap(Step):
        position: int

    class Plain(Step):
        def __init__(self):
            self.kind, self.words = "look", ("a`b",)

    swap = Swap("swap", (), 3)
    plain = Plain()
    assert 'Swap("swap", (), 3)' in source(swap)
    assert "= Plain()" in source(plain)
    assert swap == Swap("swap", (), 3)
    assert str(plain) == "Look: `` a`b ``."
