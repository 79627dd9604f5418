"""Both puzzles on one list of words."""

import ipywidgets as ipw

from puzzlelib.widgets.chains import ChainExplorer
from puzzlelib.widgets.shown import Shown
from puzzlelib.widgets.squares import SquareExplorer
from puzzlelib.widgets.tries import TrieExplorer
from puzzlelib.widgets.word_box import WordBox
from puzzlelib.words.wordlist import Words


class Playground(Shown, ipw.VBox):
    """One word box, with the trie, the squares and the longest chain of its words."""

    def __init__(self, words: Words) -> None:
        self.box = WordBox(words)
        self.trie = TrieExplorer(self.box)
        self.squares = SquareExplorer(self.box)
        self.chain = ChainExplorer(self.box)
        self._parts = {
            "<h3>The trie</h3>": self.trie,
            "<h3>Word squares</h3>": self.squares,
            "<h3>The longest chain</h3>": self.chain,
        }
        super().__init__(
            [self.box, *(w for title, part in self._parts.items() for w in (ipw.HTML(title), part))]
        )
        self.replace_last_run()

    def still(self) -> str:
        return self.box.still() + "".join(
            title + part.still() for title, part in self._parts.items()
        )
