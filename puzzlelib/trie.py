"""A trie: a set of words, stored as a tree of their prefixes."""

from collections.abc import Callable, Iterator, MutableSet
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from puzzlelib.collector import collector_paused
from puzzlelib.sentences import ticked
from puzzlelib.steps import Step, after_each_line
from puzzlelib.words.entries import fold, reading
from puzzlelib.words.wordlist import Words, as_words


class Node:
    """One prefix: the letters that can come next, and the word that ends here, if one does."""

    __slots__ = ("children", "word")

    def __init__(self) -> None:
        self.children: dict[str, Node] = {}
        self.word: str | None = None


def letters(word: str) -> str:
    """The letters that `word` is filed under: `Cat` goes with `cat`, and リンゴ with りんご."""
    return fold(word if word.isalpha() else reading(word))


class Trie(MutableSet[str]):
    """A set of words that also answers questions about prefixes.

    >>> trie = Trie("area are lead")
    >>> list(trie.starting_with("ar")), "ar" in trie, trie.has_prefix("ar")
    (['are', 'area'], False, True)
    """

    def __init__(self, words: Words = ()) -> None:
        self.root = Node()
        self._size = 0
        with collector_paused():
            for word in as_words(words):
                self.add(word)

    def add(self, word: str) -> None:
        node = self.root
        for letter in letters(word):
            if letter not in node.children:
                node.children[letter] = Node()
            node = node.children[letter]
        if node.word is None:
            node.word = word
            self._size += 1

    def find(self, prefix: str) -> Node | None:
        """The node at the end of `prefix`, or None if the path breaks off."""
        node = self.root
        for letter in letters(prefix):
            if letter not in node.children:
                return None
            node = node.children[letter]
        return node

    def has_prefix(self, prefix: str) -> bool:
        """Does any word start with `prefix`?"""
        return len(self) > 0 and self.find(prefix) is not None

    def starting_with(self, prefix: str) -> Iterator[str]:
        """The words that start with `prefix`, in alphabetical order."""
        start = self.find(prefix)
        to_visit = [start] if start else []
        while to_visit:
            node = to_visit.pop()
            if node.word is not None:
                yield node.word
            for letter in sorted(node.children, reverse=True):  # the last one in is the first out
                to_visit.append(node.children[letter])

    def discard(self, word: str) -> None:
        if word not in self:
            return
        node, path = self.root, []
        for letter in letters(word):
            path.append((node, letter))
            node = node.children[letter]
        node.word = None
        self._size -= 1
        # Cut off the branch that led only to this word, or has_prefix would still find it.
        while path and node.word is None and not node.children:
            node, letter = path.pop()
            del node.children[letter]

    def __contains__(self, word: object) -> bool:
        node = self.find(word) if isinstance(word, str) else None
        return node is not None and node.word is not None

    def __iter__(self) -> Iterator[str]:
        return self.starting_with("")

    def __len__(self) -> int:
        return self._size

    def __repr__(self) -> str:
        return f"Trie({list(self)})" if len(self) <= 20 else f"<Trie of {len(self):,} words>"


@dataclass(slots=True)
class TrieStep(Step):
    """A move from node to node. `words` are those in the trie."""

    word: str  # the one being added or looked for
    prefix: str  # where we are now

    def __str__(self) -> str:
        word, prefix, letter = ticked(self.word), ticked(self.prefix), ticked(self.prefix[-1:])
        missing = ticked(self.word.removeprefix(self.prefix)[:1])
        return {
            "start": f"For {word}, start at the root.",
            "follow": f"There is a branch for {letter}, so follow it to {prefix}.",
            "grow": f"There is no branch for {letter} yet, so grow a node for {prefix}.",
            "mark": f"That was the last letter: mark this node as the end of {word}.",
            "stuck": f"There is no branch for {missing}, so no word starts with {word}.",
            "word": f"This node is marked, so {word} is a word.",
            "prefix": f"This node has no mark: {word} is only a prefix.",
        }[self.kind]


class AddStep(TrieStep):
    """A step of `Trie.add`."""


class FindStep(TrieStep):
    """A step of `Trie.find`."""


def insertion_steps(words: Words) -> Iterator[AddStep]:
    """What `Trie.add` does as each word goes into an empty trie."""
    trie, held = Trie(), tuple[str, ...]()
    for word in as_words(words).keys:
        for kind, depth, line in _moves(Trie.add, trie, word):
            if kind == "mark":
                held += (word,)
            if kind != "return":
                yield AddStep(kind, held, word, word[:depth]).at(Trie.add.__code__, line)


def lookup_steps(trie: Trie, queries: Words) -> Iterator[FindStep]:
    """What `Trie.find` does for each query."""
    held = tuple(trie)
    for query in as_words(queries).keys:
        for kind, depth, line in _moves(Trie.find, trie, query):
            if kind == "return":
                kind = "word" if query in trie else "prefix" if trie.find(query) else "stuck"
            yield FindStep(kind, held, query, query[:depth]).at(Trie.find.__code__, line)


def _moves(method: Callable[..., object], trie: Trie, word: str) -> Iterator[tuple[str, int, int]]:
    """Run `method`, and tell what became of its `node`: the move, how deep, and on which line."""

    def look(variables: dict[str, Any]) -> tuple[Node, int, str | None]:
        node = variables["node"]
        return node, len(node.children), node.word

    run = after_each_line(look, method, trie, word)
    depth, grown = 0, False
    yield "start", depth, run[0][0]
    for (_, (before, branches, mark)), (line, (node, new_branches, new_mark)) in pairwise(run):
        if node is not before:
            depth += 1
            if not grown:  # growing a node and moving to it are told as one step
                yield "follow", depth, line
        elif new_branches > branches:
            grown = True
            yield "grow", depth + 1, line
        elif new_mark != mark:
            yield "mark", depth, line
    yield "return", depth, run[-1][0]
