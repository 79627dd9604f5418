"""Puzzles that are played in the browser, with or without a kernel.

Python turns the words and the rules into data: which words link, which boxes of a grid are one,
how a kana is typed. `by_hand.js` only looks things up in it.
"""

import base64
import json
import zlib
from typing import Any

import anywidget
import ipywidgets as ipw
import traitlets

from puzzlelib.widgets.explain import notes
from puzzlelib.widgets.explorer import Explorer
from puzzlelib.widgets.keyboard import ways_to_type
from puzzlelib.widgets.static import FRONTS, Form, module
from puzzlelib.widgets.word_box import WordBox
from puzzlelib.words.entries import spelling
from puzzlelib.words.wordlist import WordList, Words

Puzzle = dict[str, Any]


def posed(kind: str, words: WordList, **facts: Any) -> Puzzle:
    """The words go apart from the facts about them, so that a page needs them only once."""
    # Most of an entry is its key, which a tab stands for.
    entries = [word.replace(key, "\t") for word, key in zip(words, words.keys, strict=True)]
    spellings = ["" if word.isalpha() else spelling(word) for word in words]
    listed = _text(keys=words.keys, entries=entries, spellings=spellings, notes=notes(words))
    ways = ways_to_type(words.letters, unfinished=kind == "autocomplete")
    known = _text(ways=ways, **facts)
    letters = "".join(sorted(set(listed + known)))  # a page embeds a font for those that it can see
    return {"kind": kind, "packed": _packed(listed), "facts": _packed(known), "letters": letters}


def _text(**columns: Any) -> str:
    return json.dumps(columns, ensure_ascii=False, separators=(",", ":"))


def _packed(text: str) -> str:
    """Compressed, so that a page can hold a dictionary."""
    return base64.b64encode(zlib.compress(text.encode(), level=4)).decode()


def form_of(puzzle: Puzzle, still: str = "", footer: str = "") -> Form:
    state = {"puzzle": puzzle, "played": None, "footer": footer}
    return {"still": still, "front": "by_hand", "state": state}


class Board(anywidget.AnyWidget):
    _esm, _css = module("by_hand"), FRONTS / "by_hand.css"
    puzzle = traitlets.Dict().tag(sync=True)
    played: Any = traitlets.Any().tag(sync=True)  # the words' keys; None as the puzzle opens
    remark = traitlets.Unicode().tag(sync=True)  # HTML from an opponent in the kernel


class ByHand(Explorer):
    """An explorer whose view is a board. New words keep the moves that are still legal."""

    def __init__(self, words: Words | WordBox, *controls: ipw.Widget) -> None:
        self.board = Board()
        super().__init__(words, controls, self.board)

    def puzzle(self) -> Puzzle:
        raise NotImplementedError

    def opening(self) -> str:
        """The puzzle as it starts, for paper and for a notebook that has not been run."""
        raise NotImplementedError

    def start(self) -> None:
        self.board.puzzle = {}  # and so it stays, if these words will not do
        if self.words:
            self.board.puzzle = self.puzzle()

    def draw(self) -> str:
        return ""

    def still_view(self) -> str:
        return self.opening() if self.board.puzzle else super().still_view()

    def for_handout(self) -> Form:
        if not self.board.puzzle:
            return super().for_handout()
        return form_of(self.board.puzzle, self.still(), self.credit.value)
