"""Lessons 8 and 9: their solutions against outside answers, and what they say of play by hand."""

from collections import deque

import networkx as nx
import pytest

from puzzlelib import Trie, load_words
from puzzlelib.exercises import lesson8_ladders as ladders
from puzzlelib.exercises import lesson9_puzzles as puzzles


def test_ladders_on_english_are_as_short_as_those_of_networkx():
    words = [word for word in load_words("english-20").keys if len(word) == 4]
    network = nx.empty_graph(words)
    network.add_edges_from(
        (a, b) for a in words for b in words if a < b and ladders.one_apart(a, b)
    )
    graph = ladders.word_graph(words)
    assert nx.utils.graphs_equal(nx.Graph(graph), network)
    for start in words[::100]:
        came_from = ladders.breadth_first(start, graph)
        found = {word: ladders.ladder_to(word, came_from) for word in came_from}
        assert all(nx.is_path(network, ladder) for ladder in found.values())
        steps = {word: len(ladder) - 1 for word, ladder in found.items()}
        assert steps == nx.shortest_path_length(network, start)


@pytest.mark.parametrize(
    ("ladder", "said"),
    [
        ("", "Put a first word"),
        ("cold wold", "wold is not in our list"),
        ("cold card", "From cold to card is not"),
        ("cold cold", "From cold to cold is not"),
        ("cold cord", "you can go to: card."),
        ("cold cord card", "in 2 steps"),
    ],
)
def test_a_ladder_by_hand(ladder, said):
    assert said in ladders.how_far(ladder.split(), "card", ladders.word_graph("cold cord card"))


@pytest.mark.parametrize("kind", [list, tuple, deque])
def test_a_finished_ladder_is_drawn_with_no_gap(kind):
    assert ladders.rungs(kind(["cat", "cot"]), "cot") == (["cat", "cot"], {"changed": [(1, 1)]})


def test_a_long_list_is_cut_to_its_largest_island():
    graph = ladders.small_graph("idea up us cat cot dot dog", most=3)
    assert graph == {"cat": ["cot"], "cot": ["cat", "dot"], "dot": ["cot"]}


def test_the_known_counts_of_queens():
    for size, count in enumerate([1, 0, 0, 2, 10, 4, 40, 92], 1):
        found = puzzles.collect(puzzles.place_queens, [], size)
        assert len(found) == count
        assert found == [queens for queens in puzzles.safe_boards(size) if len(queens) == size]


def test_queens_by_hand():
    rows, marks = puzzles.queens_board([0, 1], 3)
    assert rows == [["Q", "", ""], ["×", "Q", ""], ["×", "×", "×"]]
    assert marks["queens under attack"] == [(1, 1)]
    with pytest.raises(ValueError, match="from 0 to 2"):
        puzzles.queens_board([3], 3)


@pytest.mark.parametrize("words", [["planet", "comet", "orbit"], ["りんご", "すいか"]])
def test_the_lessons_words_are_on_its_board(words):
    assert puzzles.boggle(puzzles.board_of(words), Trie(words)) == set(words)
