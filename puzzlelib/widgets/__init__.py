"""Things to play with in a notebook. Each shows a still where there is no kernel."""

from puzzlelib.widgets.bar import progress_bar
from puzzlelib.widgets.chains import ChainBuilder, ChainExplorer
from puzzlelib.widgets.game import GameBoard
from puzzlelib.widgets.player import Player, watch
from puzzlelib.widgets.playground import Playground
from puzzlelib.widgets.quiz import quiz
from puzzlelib.widgets.source import show_source
from puzzlelib.widgets.squares import SquareBuilder, SquareExplorer
from puzzlelib.widgets.tries import TrieExplorer
from puzzlelib.widgets.word_box import WordBox

__all__ = [
    "ChainBuilder",
    "ChainExplorer",
    "GameBoard",
    "Player",
    "Playground",
    "SquareBuilder",
    "SquareExplorer",
    "TrieExplorer",
    "WordBox",
    "progress_bar",
    "quiz",
    "show_source",
    "watch",
]
