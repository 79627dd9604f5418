"""A word list as a graph: letters are nodes, and words are the edges between them."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlelib.shiritori.rules import FINAL_N, SMALL, Rules
from puzzlelib.words import kana
from puzzlelib.words.entries import alphabet, code_points
from puzzlelib.words.errors import WordListError, quoted
from puzzlelib.words.wordlist import WordList, Words, as_words, listed

if TYPE_CHECKING:
    import networkx as nx

Numbers = NDArray[np.intp]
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
    first: Numbers
    last: Numbers
    left_out: dict[str, str]  # word -> why the rules keep it out

    @cached_property
    def edges(self) -> list[Edge]:
        ends = zip(self.words, self.first.tolist(), self.last.tolist(), strict=True)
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
    letters, first, last = _ends(words, rules)
    nothing, final_n = (letters.index(x) if x in letters else -1 for x in ("\n", FINAL_N))
    reasons = {
        "it has no letters": first == nothing,
        "it starts with ン, and nothing follows ン": first == final_n,
        "it ends in ン": (last == final_n) & (first != final_n) & (rules.final_n == "forbid"),
    }
    left_out = {words[i]: why for why, out in reasons.items() for i in np.flatnonzero(out).tolist()}
    if left_out:
        playable = np.flatnonzero(~np.any(list(reasons.values()), axis=0))
        words, first, last = words.pick(playable.tolist()), first[playable], last[playable]
    in_use = np.zeros(len(letters), dtype=bool)
    in_use[first] = in_use[last] = True
    renumbered = np.cumsum(in_use) - 1
    letters = [letters[i] for i in np.flatnonzero(in_use)]
    return Graph(words, letters, renumbered[first], renumbered[last], left_out)


def _ends(words: WordList, rules: Rules) -> tuple[list[str], Numbers, Numbers]:
    """The letters, and each word's first and last. A word with no letters gets a line break."""
    text = "\n".join(("", *words.keys, ""))
    if rules.kanji == "need_reading" and not text.isascii() and kana.has_kanji(alphabet(text)):
        word = next(w for w, key in zip(words, words.keys, strict=True) if kana.has_kanji(key))
        raise WordListError(
            f"{quoted(word)} has kanji but no reading. Write its reading after it, as in "
            '机(つくえ), or link by the kanji themselves with the rule kanji="as_written".'
        )
    text = rules.spell_out(text)
    pairs: dict[str, int] = {}
    if rules.small_kana == "join":
        text = JOINED.sub(lambda m: chr(pairs.setdefault(m[0], PRIVATE_USE + len(pairs))), text)
    stands_for = {code: pair for pair, code in pairs.items()}

    codes = code_points(text)
    breaks = np.flatnonzero(codes == ord("\n"))
    first, last = codes[breaks[:-1] + 1], codes[breaks[1:] - 1]
    # The rules are applied once for each distinct letter, not once for each word.
    number = np.zeros(codes.max() + 1, dtype=np.intp)
    number[first] = number[last] = 1
    seen = np.flatnonzero(number).tolist()
    links = [rules.link(stands_for.get(code, chr(code))) for code in seen]
    numbers = {letter: i for i, letter in enumerate(sorted(set(links)))}
    number[seen] = [numbers[link] for link in links]
    return list(numbers), number[first], number[last]


def letter_graph(words: Words, rules: Rules = Rules()) -> "nx.MultiDiGraph":
    """The graph for networkx. Each edge's key is its word.

    >>> list(letter_graph("cat tiger").edges)
    [('c', 't', 'cat'), ('t', 'r', 'tiger')]
    """
    import networkx as nx  # slow to import, and the solvers do without it

    graph = nx.MultiDiGraph()
    graph.add_edges_from((e.first, e.last, e.word, {}) for e in build_graph(words, rules).edges)
    return graph


def chain_fault(words: Words, rules: Rules = Rules()) -> str | None:
    """Why these words, in this order, are not a chain; None if they are one.

    >>> chain_fault("cat dog")
    '`cat` ends in `t`, but `dog` starts with `d`.'
    """
    entries = listed(words)
    graph = build_graph(entries, rules)
    for word, why in graph.left_out.items():
        return f"`{word}` cannot be played: {why}."
    if len(graph.words) < len(entries):
        pairs = zip(entries, [*graph.words, None], strict=False)
        return f"`{next(word for word, kept in pairs if word != kept)}` has been used already."
    for before, after in pairwise(graph.edges):
        if before.last != after.first:
            end, start = graph.shown(before.last), graph.shown(after.first)
            return f"`{before.word}` ends in `{end}`, but `{after.word}` starts with `{start}`."
    return None


def is_chain(words: Words, rules: Rules = Rules()) -> bool:
    """Does each word start with the letter that the last one ended with, with no word used twice?

    >>> is_chain("りんご ゴリラ らっぱ"), is_chain("tot tot")
    (True, False)
    """
    return chain_fault(words, rules) is None
