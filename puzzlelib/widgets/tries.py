"""Autocomplete on a trie."""

from itertools import islice

import ipywidgets as ipw

from puzzlelib.draw.trees import trie_picture
from puzzlelib.markup import say
from puzzlelib.sentences import plural
from puzzlelib.trie import Trie
from puzzlelib.widgets.explain import explained
from puzzlelib.widgets.explorer import Explorer
from puzzlelib.widgets.shown import show
from puzzlelib.widgets.word_box import WordBox
from puzzlelib.words.wordlist import Words

SUGGESTED = 12


class TrieExplorer(Explorer):
    """Type a prefix, and see its path and the words below it."""

    def __init__(self, words: Words | WordBox, prefix: str = "") -> None:
        self.prefix = ipw.Text(prefix, description="Prefix", style={"description_width": "auto"})
        super().__init__(words, [self.prefix])

    def start(self) -> None:
        self.trie = Trie(self.words)

    def draw(self) -> str:
        prefix = self.as_typed(self.prefix.value.strip()[:60], unfinished=True)
        if not prefix:
            ways = f"Branches from the root: {len(self.trie.root.children):,}."
            return say(ways) + show(trie_picture(self.trie))
        below = list(self.trie.starting_with(prefix))
        names = " ".join(explained(word, self.words) for word in islice(below, SUGGESTED))
        found = (
            f"`{prefix}` leads to {plural(len(below), 'word')}: "
            f"{names}{' …' * (len(below) > SUGGESTED)}"
        )
        return say(found if below else f"No word starts with `{prefix}`.") + show(
            trie_picture(self.trie, prefix)
        )
