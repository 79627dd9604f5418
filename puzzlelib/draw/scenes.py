"""What each kind of step looks like, and which line of which function made it."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

from puzzlelib.draw.chains import MOST_ARROWS, Map, numbered
from puzzlelib.draw.shapes import Shape, bounds, caption, moved
from puzzlelib.draw.squares import TILE, tiles
from puzzlelib.draw.trees import LEAVES, SearchTree, fold_trie, pages, trie_shapes
from puzzlelib.shiritori.euler import WalkStep, euler_trail
from puzzlelib.shiritori.exact import Round, Search
from puzzlelib.shiritori.graph import Graph
from puzzlelib.shiritori.search import ChainStep, chain_steps
from puzzlelib.squares.backtracking import SquareStep, fill
from puzzlelib.squares.definition import column
from puzzlelib.steps import Step
from puzzlelib.trie import AddStep, FindStep, Trie, TrieStep, letters

Frames = Iterator[list[Shape]]


def trie_frames(steps: list[TrieStep]) -> Frames:
    """The trie keeps its final layout throughout, and nodes appear where they will stay."""
    whole = Trie([*steps[-1].words, *[steps[-1].word] * isinstance(steps[-1], AddStep)])
    layout = cache(lambda word: fold_trie(whole, word))
    for step in steps:
        nodes = layout(step.word if len(whole) > LEAVES else "")
        if isinstance(step, AddStep):
            words = {tuple(letters(word)) for word in step.words}
            grown = {
                path[:n]
                for path in [*words, tuple(letters(step.prefix))]
                for n in range(len(path) + 1)
            }
            nodes = {
                path: label.styled("plain")
                if label.style == "solid" and path not in words
                else label
                for path, label in nodes.items()
                if path in grown
            }
        yield [*trie_shapes(nodes, step.prefix), caption(step.word[:40], 0, -28, "text", 16)]


def square_frames(steps: list[SquareStep]) -> Frames:
    """The grid, the trie and the search tree, side by side."""
    for strategy, group in groupby(steps, key=lambda step: step.strategy):
        run, size, trie = list(group), strategy.size, strategy.trie
        few = len(trie) <= 9
        layout = cache(lambda prefix: fold_trie(trie, prefix, 9 if few else 5))  # noqa: B023
        trie_x = TILE * size + 14
        tree_x = trie_x + (bounds(layout("").values())[2] if few else 250) + 44
        titles = [
            caption(title, x, -30)
            for title, x in [("Grid", -16), ("Trie", trie_x), ("Search tree", tree_x - 8)]
        ]
        for page in pages(run, leaves=10):
            tree, grown = SearchTree(page), set[tuple[str, ...]]()
            for step in page:
                rows = step.words
                grown.update(rows[: n + 1] for n in range(len(rows)))
                row = len(rows) - (step.kind != "undo")
                down, prefix = _column_in_question(step, row)
                style = {"reject": "dead", "found": "found"}.get(step.kind, "lit")
                yield [
                    *titles,
                    *tiles(rows, size, row=row, down=down, style=style),
                    *moved(trie_shapes(layout("" if few else prefix or ""), prefix), trie_x, -6),
                    *moved(tree.shapes(grown, rows, judged=step.kind != "place"), tree_x, -18),
                ]


def _column_in_question(step: SquareStep, row: int) -> tuple[int | None, str | None]:
    """The column that the step's sentence is about, and the prefix to look up in the trie."""
    if step.flaw:
        return step.flaw.column, column(step.words, step.flaw.column)
    prefix = column(step.words[:row], row)
    return (row, prefix) if step.kind != "found" and step.word.startswith(prefix) else (None, None)


def _map(graph: Graph) -> Map:
    if len(graph.words) > MOST_ARROWS:
        raise ValueError(
            f"A player can show a graph of up to {MOST_ARROWS} words, and this one has "
            f"{len(graph.words):,}. Try it on words[:{MOST_ARROWS}]."
        )
    return Map(graph, [[edge] for edge in graph.edges], romaji=True)


def chain_frames(steps: list[ChainStep]) -> Frames:
    chart = _map(steps[0].graph)
    for step in steps:
        styles = dict.fromkeys(step.words, "found" if step.kind == "found" else "chosen")
        styles[step.edge.word] = {
            "place": "lit",
            "reject": "dead",
            "found": "found",
            "undo": "faint",
        }[step.kind]
        at = step.edge.first if step.kind == "undo" else step.edge.last
        yield list(chart.shapes(styles, numbered(step.words), at))


def walk_frames(steps: list[WalkStep]) -> Frames:
    graph = steps[0].graph
    chart = _map(graph)
    for step in steps:
        styles = dict.fromkeys(step.words, "lit") | dict.fromkeys(step.settled, "chosen")
        places = numbered(step.settled, len(graph.words) - len(step.settled) + 1)
        yield list(
            chart.shapes(styles, places, step.edge.last if step.kind == "walk" else step.edge.first)
        )


def proof_frames(steps: list[Round]) -> Frames:
    chart = _map(steps[0].graph)
    for step in steps:
        styles = dict.fromkeys(step.words, "found" if step.kind == "found" else "chosen")
        styles |= {
            word: "dead" if step.kind == "cut" else "lit" for loop in step.loops for word in loop
        }
        score = caption(
            f"Best chain: {step.best}     Upper bound: {step.bound}", 0, -26, "text", 15
        )
        yield [*chart.shapes(styles, numbered(step.words), rest="faint"), score]


class Scene(NamedTuple):
    frames: Callable[[list[Any]], Frames]
    solver: Callable[..., Any]
    lines: dict[str, str]  # a kind of step -> a piece of the solver's line that makes it
    counted: dict[str, str]  # a kind of step -> what its running count is called


SEARCH_LINES = {"place": ".append(", "reject": '"reject"', "found": '"found"', "undo": ".pop("}
SEARCH_COUNTS = {"place": "words tried", "reject": "dead ends"}
START, FOLLOW = "self.root", "node = node.children"
SCENES: dict[type[Step], Scene] = {
    AddStep: Scene(
        trie_frames,
        Trie.add,
        {"start": START, "follow": FOLLOW, "grow": "Node()", "mark": "word = word"},
        {"grow": "nodes grown", "follow": "nodes shared", "mark": "words"},
    ),
    FindStep: Scene(
        trie_frames,
        Trie.find,
        {
            "start": START,
            "follow": FOLLOW,
            "stuck": "return None",
            "word": "return node",
            "prefix": "return node",
        },
        {"follow": "branches followed"},
    ),
    SquareStep: Scene(square_frames, fill, SEARCH_LINES, SEARCH_COUNTS | {"found": "squares"}),
    ChainStep: Scene(chain_frames, chain_steps, SEARCH_LINES, SEARCH_COUNTS | {"found": "records"}),
    WalkStep: Scene(
        walk_frames,
        euler_trail,
        {"walk": "walk.append", "settle": "settled.append", "found": "return"},
        {"walk": "words walked", "settle": "words settled"},
    ),
    Round: Scene(
        proof_frames,
        Search.rounds,
        {"solve": "program.solve", "cut": "program.cut", "found": ">= self.bound"},
        {"solve": "rounds"},
    ),
}
