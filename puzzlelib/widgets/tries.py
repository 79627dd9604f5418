"""Autocomplete on a trie."""

from itertools import islice

from puzzlelib.draw.trees import LEAVES, trie_picture
from puzzlelib.markup import say
from puzzlelib.sentences import ticked
from puzzlelib.trie import Trie
from puzzlelib.widgets.by_hand import ByHand, Puzzle, posed
from puzzlelib.widgets.explain import explained
from puzzlelib.widgets.shown import show
from puzzlelib.widgets.word_box import WordBox
from puzzlelib.words import kana
from puzzlelib.words.wordlist import Words

SUGGESTED = 12


class TrieExplorer(ByHand):
    """Type a prefix, and see its path and the words below it."""

    def __init__(self, words: Words | WordBox, prefix: str = "") -> None:
        self.prefix = prefix
        super().__init__(words)

    def puzzle(self) -> Puzzle:
        return posed("autocomplete", self.words, prefix=self.prefix, suggested=SUGGESTED)

    def opening(self) -> str:
        if not self.prefix:
            few = self.words[:LEAVES]
            start = "" if few == self.words else f"The trie of the first {LEAVES} words."
            return say(start) + show(trie_picture(Trie(few)))
        trie, prefix = Trie(self.words), self.prefix
        if not trie.has_prefix(prefix) and trie.has_prefix(kana.from_romaji(prefix)):
            prefix = kana.from_romaji(prefix)
        below = [explained(w, self.words) for w in islice(trie.starting_with(prefix), SUGGESTED)]
        found = f"The first words that start with {ticked(prefix)}: {' '.join(below) or 'none'}"
        return say(found) + show(trie_picture(trie, prefix))
