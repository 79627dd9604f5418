"""Shiritori alone: find the longest chain, or build one by hand."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from puzzlelib.draw.chains import Map, can_be_mapped, graph_picture
from puzzlelib.draw.shapes import Picture, Shape
from puzzlelib.draw.svg import svg, zoom
from puzzlelib.markup import escaped, say
from puzzlelib.sentences import plural, ticked
from puzzlelib.shiritori.chain import Chain
from puzzlelib.shiritori.exact import Proof
from puzzlelib.shiritori.graph import Graph, build_graph
from puzzlelib.shiritori.rules import FINAL_N, Rules
from puzzlelib.widgets.by_hand import ByHand, Puzzle, form_of, posed
from puzzlelib.widgets.controls import switch
from puzzlelib.widgets.explain import explained, letter_of, note
from puzzlelib.widgets.explorer import SECONDS, Explorer
from puzzlelib.widgets.shown import show
from puzzlelib.widgets.static import Form
from puzzlelib.widgets.word_box import WordBox
from puzzlelib.words import kana
from puzzlelib.words.wordlist import WordList, Words

SWITCHES = {  # a rule -> its other choice, and what the switch for that says
    "long_mark": ("vowel", "ー counts as its vowel"),
    "small_kana": ("join", "しゃ (sha) is one letter"),
    "voicing": ("ignore", "が (ga) = か (ka)"),
    "final_n": ("forbid", "No words ending in ん (n)"),
}
WRITTEN = 45  # words of a chain that are written out


def written(chain: WordList) -> str:
    """The chain as HTML. A long one unfolds, and one click selects it all for copying."""
    start = " → ".join(map(explained, chain[:WRITTEN]))
    if len(chain) <= WRITTEN:
        return say(start)
    look = "max-height: 12em; overflow-y: auto; user-select: all; -webkit-user-select: all"
    return (
        f'{say(start + " → …")}<details><summary style="cursor: pointer">All {len(chain):,} words '
        f'(click them to select, then copy)</summary><div tabindex="0" style="{look}">'
        f"{escaped(', '.join(chain))}</div></details>"
    )


def ending(word: str, graph: Graph) -> str:
    """The letter that has to follow `word`, as part of a sentence."""
    return explained(letter_of(word, graph.edge(word).last))


class ChainExplorer(Explorer):
    """The letter graph under rules that can be switched, with or without its longest chain."""

    def __init__(
        self, words: Words | WordBox, rules: Rules = Rules(), *, longest: bool = True
    ) -> None:
        self.given_rules = rules
        self.switches = {
            rule: switch(label, getattr(rules, rule) == other)
            for rule, (other, label) in SWITCHES.items()
        }
        self.longest = switch("Mark the longest chain", longest)
        self.romaji = switch("Romaji", True)
        super().__init__(words, [self.longest, self.romaji, *self.switches.values()])

    def start(self) -> None:
        japanese = kana.has_japanese(self.words.letters)
        for control in (self.romaji, *self.switches.values()):
            control.layout.display = None if japanese else "none"

    def draw(self) -> str:
        changed: dict[str, Any] = {
            rule: SWITCHES[rule][0] for rule, on in self.switches.items() if on.value
        }
        graph = build_graph(self.words, Rules(**changed, kanji=self.rules.kanji))
        facts = [f"Left out {ticked(w)}: {why}." for w, why in list(graph.left_out.items())[:3]]
        if len(graph.left_out) > 3:
            facts.append(f"{len(graph.left_out):,} words are left out in all.")
        if not self.longest.value:
            size = f"{plural(len(graph.letters), 'letter')} and {plural(len(graph.words), 'word')}."
            return say(size, *facts) + show(graph_picture(graph, (), self.romaji.value))
        chain = Proof(graph).chain(SECONDS)
        stopped = "" if chain.proved else f" (the search stopped after {SECONDS:g} s)"
        verdict = say(f"{chain.verdict}{stopped}:") + written(chain.words)
        picture = show(graph_picture(graph, chain.words, self.romaji.value))
        return verdict + picture + say(*why_no_longer(graph, chain), *facts)


def why_no_longer(graph: Graph, chain: Chain) -> Iterator[str]:
    """The letters at which words get stranded."""
    if len(chain) == len(graph.words) or not chain.proved:
        return
    arriving = Counter(edge.last for edge in graph.edges)
    stranded = arriving - Counter(edge.first for edge in graph.edges)
    for letter, _ in stranded.most_common(1):
        leaving = f"{len(graph.leaving[letter]):,}" if graph.leaving[letter] else "none"
        yield (
            f"Why no longer? Words get stranded: at {explained(graph.shown(letter))}, for one, "
            f"{arriving[letter]:,} can arrive and {leaving} can leave."
        )
    if not stranded:
        yield "Why no longer? The words form separate loops, and no word leads from one to another."
    if chain.words and graph.edge(end := chain.words[-1]).last != FINAL_N:
        yield f"To make this chain longer, add a word that starts with {ending(end, graph)}."


def chain_puzzle(graph: Graph, **facts: Any) -> Puzzle:
    """The graph's links, for the front end to follow."""
    ends: dict[tuple[str, str], int] = defaultdict(lambda: len(ends))  # a letter may have two names
    first = [ends[edge.first, letter_of(edge.word, edge.first, 0)] for edge in graph.edges]
    last = [ends[edge.last, letter_of(edge.word, edge.last)] for edge in graph.edges]
    left_out = zip(WordList(graph.left_out).keys, graph.left_out.items(), strict=True)
    return posed(
        "chain",
        graph.words,
        ends=[(graph.letters.index(letter), name, note(name)) for letter, name in ends],
        first=first,
        last=last,
        left_out=[(key, word, why) for key, (word, why) in left_out],
        **facts,
    )


def markable(graph: Graph) -> dict[str, Any] | None:
    """The graph's picture with every mark that a game could put on it; None if it is too large."""
    if not can_be_mapped(graph):
        return None
    chart = Map(graph)
    plain = list(chart.shapes({}, {}))
    shapes: dict[Shape, int] = {shape: i for i, shape in enumerate(plain)}

    def marks(marked: Iterator[Shape]) -> list[int]:
        numbers = [shapes.setdefault(shape, len(shapes)) for shape in marked]
        return [number for number in numbers if number >= len(plain)]

    drawn = [
        {
            "words": list(map(graph.words.index, words)),
            "box": shapes[box],
            "marks": marks(chart.shapes({words[0]: "chosen"}, {})),
            "badge": (box.x - box.width / 2 - 8, box.y),
        }
        for words, box, _ in chart.arrows
    ]
    halos = [marks(chart.shapes({}, {}, at=letter)) for letter in graph.letters]
    picture = Picture(list(shapes), "")
    return {"svg": svg(picture), "zoom": zoom(picture), "arrows": drawn, "halos": halos}


def chain_form(cards: WordList, rules: Rules, length: int | None) -> Form:
    """A worksheet's puzzle. It offers every card, and says nothing of what fits."""
    return form_of(chain_puzzle(build_graph(cards, rules), target=length, worksheet=True))


class ChainBuilder(ByHand):
    """Build a chain by hand. The target is the longest there is, unless another is given."""

    def __init__(
        self, words: Words | WordBox, rules: Rules = Rules(), *, target: int | None = None
    ) -> None:
        self.given_rules, self._target = rules, target
        super().__init__(words)

    def puzzle(self) -> Puzzle:
        self.graph = build_graph(self.words, self.rules)
        most = len(Proof(self.graph).chain(SECONDS))
        self.target = min(self._target or most, most)
        return chain_puzzle(self.graph, target=self.target, map=markable(self.graph))

    def opening(self) -> str:
        return show(graph_picture(self.graph, romaji=True)) + say(f"Can you reach {self.target:,}?")
