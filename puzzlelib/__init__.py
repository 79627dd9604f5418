"""Tries, backtracking and graph search, through word squares and shiritori.

Drawings are in `puzzlelib.draw` and widgets in `puzzlelib.widgets`; importing this loads neither.
"""

from puzzlelib.shiritori.exact import Chain, longest_chain
from puzzlelib.shiritori.game import Game
from puzzlelib.shiritori.graph import is_chain, letter_graph
from puzzlelib.shiritori.rules import Rules
from puzzlelib.shiritori.search import chain_steps, classic_chain, greedy_chain
from puzzlelib.squares.backtracking import classic_squares, square_steps
from puzzlelib.squares.definition import is_word_square
from puzzlelib.squares.fast import count_word_squares, word_squares
from puzzlelib.steps import work
from puzzlelib.trie import Trie
from puzzlelib.words.bundled import load_words
from puzzlelib.words.files import read_words
from puzzlelib.words.kana import romaji
from puzzlelib.words.limits import WordListError
from puzzlelib.words.wordlist import WordList, parse_words

__all__ = [
    "Chain",
    "Game",
    "Rules",
    "Trie",
    "WordList",
    "WordListError",
    "chain_steps",
    "classic_chain",
    "classic_squares",
    "count_word_squares",
    "greedy_chain",
    "is_chain",
    "is_word_square",
    "letter_graph",
    "load_words",
    "longest_chain",
    "parse_words",
    "read_words",
    "romaji",
    "square_steps",
    "word_squares",
    "work",
]
