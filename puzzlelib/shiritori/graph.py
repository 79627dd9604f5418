"""A word list as a graph: letters are nodes, and words are the edges between them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from puzzlelib.sentences import ticked
from puzzlelib.shiritori.rules import FINAL_N, SMALL, Rules
from puzzlelib.words import kana
from puzzlelib.words.entries import alphabet
from puzzlelib.words.readings import require_readings
from puzzlelib.words.wordlist import WordList, Words, as_words, listed

if TYPE_CHECKING:
    import networkx as nx

SOUND = re.compile(f"[ぁ-をゔァ-ヲヴ][{SMALL}{kana.to_hiragana(SMALL)}]|.")  # シャ is one


class Edge(NamedTuple):
    word: str
    first: str
    last: str


@dataclass(frozen=True, eq=False)
class Graph:
    """Word `i` leads from `letters[first[i]]` to `letters[last[i]]`."""

    words: WordList  # the ones that can be played
    letters: list[str]
    first: Sequence[int]
    last: Sequence[int]
    left_out: dict[str, str]  # word -> why the rules keep it out

    @cached_property
    def edges(self) -> list[Edge]:
        ends = zip(self.words, self.first, self.last, strict=True)
        return [Edge(word, self.letters[a], self.letters[b]) for word, a, b in ends]

    @cached_property
    def leaving(self) -> dict[str, list[Edge]]:
        """The words that start with each letter, in the list's order."""
        leaving: dict[str, list[Edge]] = {letter: [] for letter in self.letters}
        for edge in self.edges:
            leaving[edge.first].append(edge)
        return leaving

    def edge(self, word: str) -> Edge:
        return self.edges[self.words.index(word)]

    def stacks(self, words: Sequence[int]) -> list[list[int]]:
        """These words, in a stack for each first letter. The earliest is on top."""
        stacks: list[list[int]] = [[] for _ in self.letters]
        for word in reversed(words):
            stacks[self.first[word]].append(word)
        return stacks

    def shown(self, letter: str) -> str:
        """`letter` in the script that the words use. The graph itself keeps to katakana."""
        typed, hiragana = self._alphabet, kana.to_hiragana(letter)
        if (letter[0] in typed) != (hiragana[0] in typed):
            return letter if letter[0] in typed else hiragana
        return kana.in_script_of(typed, letter)

    @cached_property
    def _alphabet(self) -> str:
        return alphabet("".join(self.words))


def build_graph(words: Words, rules: Rules = Rules()) -> Graph:
    """The graph of the words that `rules` allow.

    >>> build_graph("りんご ゴリラ").edges
    [Edge(word='りんご', first='リ', last='ゴ'), Edge(word='ゴリラ', first='ゴ', last='ラ')]
    """
    words = as_words(words)
    first, last = _ends(words, rules)
    link = {end: rules.link(end) if end else "" for end in {*first, *last}}
    left_out: dict[str, str] = {}
    if not {"", FINAL_N}.isdisjoint(link.values()):
        ends = zip(words, first, last, strict=True)
        left_out = {word: why for word, a, b in ends if (why := _barred(link[a], link[b], rules))}
    if left_out:
        playable = words.pick(i for i, word in enumerate(words) if word not in left_out)
        return replace(build_graph(playable, rules), left_out=left_out)
    letters = sorted(set(link.values()))
    numbers = {letter: i for i, letter in enumerate(letters)}
    number = {end: numbers[letter] for end, letter in link.items()}
    return Graph(words, letters, [number[a] for a in first], [number[b] for b in last], {})


def _barred(first: str, last: str, rules: Rules) -> str | None:
    if not first:
        return "it has no letters"
    if first == FINAL_N:
        return "it starts with ン, and nothing follows ン"
    return "it ends in ン" if last == FINAL_N and rules.final_n == "forbid" else None


def _ends(words: WordList, rules: Rules) -> tuple[list[str], list[str]]:
    """Each word's first letter and its last, as they are written. Both are "" if it has none."""
    if rules.kanji == "need_reading":
        require_readings(words)
    text = "\n".join(words.keys)
    spelled = rules.spell_out(text).split("\n") if words else []
    if rules.small_kana == "join":
        sounds = [SOUND.findall(word) or [""] for word in spelled]
        return [word[0] for word in sounds], [word[-1] for word in sounds]
    return [word[:1] for word in spelled], [word[-1:] for word in spelled]


def letter_graph(words: Words, rules: Rules = Rules()) -> "nx.MultiDiGraph":
    """The graph for networkx. Each edge's key is its word.

    >>> list(letter_graph("cat tiger").edges)
    [('c', 't', 'cat'), ('t', 'r', 'tiger')]
    """
    import networkx as nx  # slow to import, and the solvers do without it

    graph = nx.MultiDiGraph()
    graph.add_edges_from((e.first, e.last, e.word, {}) for e in build_graph(words, rules).edges)
    return graph


def chain_fault(words: Words, rules: Rules = Rules(), whole: Graph | None = None) -> str | None:
    """Why these words, in this order, are not a chain; None if they are one.

    Letters are named in the script of the `whole` list, if the words are from one.

    >>> chain_fault("cat dog")
    '`cat` ends in `t`, but `dog` starts with `d`.'
    """
    entries = listed(words)
    graph = build_graph(entries, rules)
    for word, why in graph.left_out.items():
        return f"{ticked(word)} cannot be played: {why}."
    if len(graph.words) < len(entries):
        pairs = zip(entries, [*graph.words, None], strict=False)
        return (
            f"{ticked(next(word for word, kept in pairs if word != kept))} has been used already."
        )
    shown = (whole or graph).shown
    for before, after in pairwise(graph.edges):
        if before.last != after.first:
            ending = f"{ticked(before.word)} ends in {ticked(shown(before.last))}"
            starting = f"{ticked(after.word)} starts with {ticked(shown(after.first))}"
            return f"{ending}, but {starting}."
    return None


def is_chain(words: Words, rules: Rules = Rules()) -> bool:
    """Does each word start with the letter that the last one ended with, with no word used twice?

    >>> is_chain("りんご ゴリラ らっぱ"), is_chain("tot tot")
    (True, False)
    """
    return chain_fault(words, rules) is None
