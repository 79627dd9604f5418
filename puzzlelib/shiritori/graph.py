"""A word list as a graph: letters are nodes, and words are the edges between them."""

import re
from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise
from typing import TYPE_CHECKING, NamedTuple

from puzzlelib.collector import collector_paused
from puzzlelib.sentences import ticked
from puzzlelib.shiritori.rules import SMALL, Rules
from puzzlelib.words import kana
from puzzlelib.words.entries import alphabet
from puzzlelib.words.readings import require_readings
from puzzlelib.words.wordlist import WordList, Words, as_words, listed

if TYPE_CHECKING:
    import networkx as nx

JOINED = re.compile(f"[ぁ-をゔァ-ヲヴ][{SMALL}{kana.to_hiragana(SMALL)}]")
PRIVATE_USE = 0xF0000  # characters that no word holds, so one can stand in for a joined pair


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
    @collector_paused()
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


def line_ends(text: str) -> tuple[str, str]:
    """The character after each line break, and the one before each.

    >>> line_ends("\\ncat\\ndog\\n")
    ('cd', 'tg')
    """
    lines = [line or "\n" for line in text.split("\n")[1:-1]]
    return "".join([line[0] for line in lines]), "".join([line[-1] for line in lines])


def build_graph(
    words: Words, rules: Rules = Rules(), ends: Callable[[str], tuple[str, str]] = line_ends
) -> Graph:
    """The graph of the words that `rules` allow. The exact solver brings quicker `ends`.

    >>> build_graph("りんご ゴリラ").edges
    [Edge(word='りんご', first='リ', last='ゴ'), Edge(word='ゴリラ', first='ゴ', last='ラ')]
    """
    words = as_words(words)
    if rules.kanji == "need_reading":
        require_readings(words)
    # A list is handled as one text, and the rules are applied once for each distinct letter.
    text = rules.spell_out(words)
    joined: dict[str, str] = {}
    if rules.small_kana == "join":
        text = JOINED.sub(lambda m: joined.setdefault(m[0], chr(PRIVATE_USE + len(joined))), text)
    first, last = ends(text)  # a character for each word
    barred = _barred(first, last, rules)
    left_out = {words[i]: why for i, why in barred.items()}
    if barred:
        kept = [(a + 1, b) for a, b in pairwise([-1, *sorted(barred), len(words)])]
        first, last = ("".join(side[a:b] for a, b in kept) for side in (first, last))
        words = words.taken(lambda every: chain.from_iterable(every[a:b] for a, b in kept))
    stands_for = {sign: pair for pair, sign in joined.items()}
    link = {end: rules.link(stands_for.get(end, end)) for end in alphabet(first + last)}
    number = {letter: i for i, letter in enumerate(sorted(set(link.values())))}
    table = {ord(end): number[letter] for end, letter in link.items()}
    return Graph(words, list(number), _numbers(first, table), _numbers(last, table), left_out)


def _barred(first: str, last: str, rules: Rules) -> dict[int, str]:
    """The positions of the words that cannot be played, and why."""
    reasons = [
        (first, "\n", "it has no letters"),
        (first, "[んン]", "it starts with ン, and nothing follows ン"),
        (last if rules.final_n == "forbid" else "", "[んン]", "it ends in ン"),
    ]
    barred: dict[int, str] = {}
    for side, letter, why in reasons:
        for found in re.finditer(letter, side):
            barred.setdefault(found.start(), why)
    return barred


def _numbers(text: str, table: dict[int, int]) -> Sequence[int]:
    """Each character's number in `table`, in an array, which numpy can read without a loop."""
    return array("I", text.translate(table).encode("utf-32", "surrogatepass"))[1:]  # [0] is a BOM


@collector_paused()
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
        repeat = next(word for word, kept in pairs if word != kept)
        return f"{ticked(repeat)} has been used already."
    shown = (whole or graph).shown
    for i in range(1, len(graph.words)):
        if graph.last[i - 1] != graph.first[i]:
            before, after = graph.edges[i - 1 : i + 1]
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
