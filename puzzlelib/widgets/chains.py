"""Explorers for shiritori."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from puzzlelib.draw.chains import MOST_ARROWS, graph_picture
from puzzlelib.markup import say
from puzzlelib.sentences import plural
from puzzlelib.shiritori.exact import Chain, longest_chain
from puzzlelib.shiritori.game import Game
from puzzlelib.shiritori.graph import Graph, build_graph
from puzzlelib.shiritori.rules import FINAL_N, Rules
from puzzlelib.widgets.controls import Choices, switch
from puzzlelib.widgets.explain import explained
from puzzlelib.widgets.explorer import SECONDS, Builder, Explorer
from puzzlelib.widgets.shown import show
from puzzlelib.widgets.word_box import WordBox
from puzzlelib.words import kana
from puzzlelib.words.wordlist import WordList, Words

SWITCHES = {  # a rule -> its other choice, and what the switch for that says
    "long_mark": ("vowel", "ー counts as its vowel"),
    "small_kana": ("join", "しゃ (sha) is one letter"),
    "voicing": ("ignore", "が (ga) = か (ka)"),
    "final_n": ("forbid", "No words ending in ん (n)"),
    "kanji": ("as_written", "Kanji link as written"),
}
WRITTEN = 45  # words of a chain that are written out


def written(chain: WordList | list[str]) -> str:
    return " → ".join(explained(word) for word in chain[:WRITTEN]) + " → …" * (len(chain) > WRITTEN)


def spoken(letter: str, graph: Graph) -> str:
    return explained(graph.shown(letter))


class ChainExplorer(Explorer):
    """The letter graph under rules that can be switched, with or without its longest chain."""

    def __init__(
        self, words: Words | WordBox, rules: Rules = Rules(), *, longest: bool = True
    ) -> None:
        self.switches = {
            rule: switch(label, getattr(rules, rule) == other)
            for rule, (other, label) in SWITCHES.items()
        }
        self.longest, self.romaji = (
            switch("Mark the longest chain", longest),
            switch("Romaji", True),
        )
        super().__init__(words, [self.longest, self.romaji, *self.switches.values()])

    def start(self) -> None:
        letters = "".join(self.words.keys)
        for control in (self.romaji, *self.switches.values()):
            matters = kana.has_kanji if control is self.switches["kanji"] else kana.has_japanese
            control.layout.display = None if matters(letters) else "none"

    def draw(self) -> str:
        changed: dict[str, Any] = {
            rule: SWITCHES[rule][0] for rule, on in self.switches.items() if on.value
        }
        rules = Rules(**changed)
        graph = build_graph(self.words, rules)
        facts = [f"Left out `{word}`: {why}." for word, why in list(graph.left_out.items())[:3]]
        if len(graph.left_out) > 3:
            facts.append(f"{len(graph.left_out):,} words are left out in all.")
        if not self.longest.value:
            size = f"{plural(len(graph.letters), 'letter')} and {plural(len(graph.words), 'word')}."
            return say(size, *facts) + show(graph_picture(graph, (), self.romaji.value))
        chain = longest_chain(self.words, rules, time_limit=SECONDS)
        stopped = "" if chain.proved else f" (the search stopped after {SECONDS:g} s)"
        verdict = say(f"{chain.verdict}{stopped}: {written(chain.words)}")
        picture = show(graph_picture(graph, chain.words, self.romaji.value))
        return verdict + picture + say(*why_no_longer(graph, chain), *facts)


def why_no_longer(graph: Graph, chain: Chain) -> Iterator[str]:
    """The letters at which words get stranded."""
    if len(chain) == len(graph.words):
        return
    arriving = Counter(edge.last for edge in graph.edges)
    stranded = arriving - Counter(edge.first for edge in graph.edges)
    for letter, _ in stranded.most_common(1):
        leaving = len(graph.leaving[letter]) or "none"
        yield (
            f"Why no longer? Words get stranded: at {spoken(letter, graph)}, for one, "
            f"{arriving[letter]:,} can arrive and {leaving} can leave."
        )
    if not stranded:
        yield "Why no longer? The words form separate loops, and no word leads from one to another."
    if chain.words and (end := graph.edge(chain.words[-1]).last) != FINAL_N:
        yield f"To make this chain longer, add a word that starts with {spoken(end, graph)}."


class ChainBuilder(Builder):
    """Build a chain by hand. The target is the longest there is, unless another is given."""

    def __init__(
        self, words: Words | WordBox, rules: Rules = Rules(), *, target: int | None = None
    ) -> None:
        self.rules, self._target = rules, target
        super().__init__(words)

    def start(self) -> None:
        super().start()
        self.game = Game(self.words, self.rules)
        self.played = self.game.played
        most = len(longest_chain(self.words, self.rules, time_limit=SECONDS))
        self.target = min(self._target or most, most)

    def play(self, word: str) -> None:
        self.game.play(word)

    def draw(self) -> str:
        offer_moves(self.choices, self.game)
        graph, letter = self.game.graph, self.game.letter
        if letter is None:
            verdict = f"Can you reach {self.target:,}? Choose any word to start."
        elif len(self.played) >= self.target:
            verdict = f"{plural(len(self.played), 'word')}: you have reached the target!"
        elif self.game.moves():
            verdict = (
                f"{len(self.played)} of {self.target:,}. "
                f"The next word starts with {spoken(letter, graph)}."
            )
        else:
            verdict = (
                f"Stuck at {len(self.played)} of {self.target:,}: no unused word starts with "
                f"{spoken(letter, graph)}. Take a word back, and try another way."
            )
        picture = show(graph_picture(graph, self.played, romaji=True, playing=True))
        # A graph numbers the chain itself. A heat map cannot.
        return picture + say(
            written(self.played) if len(graph.words) > MOST_ARROWS else "", verdict
        )


def offer_moves(choices: Choices, game: Game) -> None:
    words = [edge.word for edge in game.moves()] if game.loser() is None else []
    choices.offer(words, lambda word: explained(word, game.words).replace("`", ""))
