"""What each kind of step looks like."""

from collections.abc import Callable
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

from puzzlelib.draw.chains import MOST_ARROWS, Map, numbered
from puzzlelib.draw.shapes import bounds, caption, moved
from puzzlelib.draw.squares import TILE, tiles
from puzzlelib.draw.trees import LEAVES, SearchTree, fold_trie, pages, trie_shapes
from puzzlelib.draw.watching import Frames, watched_frames
from puzzlelib.exercises.recording.recorder import Moment
from puzzlelib.shiritori.euler import WalkStep
from puzzlelib.shiritori.exact import Round
from puzzlelib.shiritori.graph import Graph
from puzzlelib.shiritori.search import ChainStep
from puzzlelib.squares.backtracking import SquareStep
from puzzlelib.squares.definition import column
from puzzlelib.steps import Step
from puzzlelib.trie import AddStep, FindStep, Trie, TrieStep, letters

LOOKS = {"reject": "dead", "found": "found", "undo": "faint"}


def trie_frames(steps: list[TrieStep]) -> Frames:
    """The trie keeps its final layout throughout, and nodes appear where they will stay."""
    whole = Trie(steps[-1].words)
    if isinstance(steps[-1], AddStep):
        whole.add(steps[-1].word)
    layout = cache(lambda word: fold_trie(whole.root, word))
    for step in steps:
        nodes = layout(step.word if len(whole) > LEAVES else "")
        if isinstance(step, AddStep):
            ends = {tuple(letters(word)) for word in step.words}
            tips = {*ends, tuple(letters(step.prefix))}
            grown = {tip[:n] for tip in tips for n in range(len(tip) + 1)}
            nodes = {path: label for path, label in nodes.items() if path in grown}
            nodes |= {path: nodes[path].styled("plain") for path in nodes.keys() - ends if path}
        yield [*trie_shapes(nodes, step.prefix), caption(step.word[:40], 0, -28, "text", 16)]


def square_frames(steps: list[SquareStep]) -> Frames:
    """The grid, the trie and the search tree, side by side."""
    for strategy, group in groupby(steps, key=lambda step: step.strategy):
        run, size, trie = list(group), strategy.size, strategy.trie
        few = len(trie) <= 9
        layout = cache(lambda prefix: fold_trie(trie.root, prefix, 9 if few else 5))  # noqa: B023
        trie_x = TILE * size + 14
        tree_x = trie_x + (bounds(layout("").values())[2] if few else 250) + 44
        lefts = {"Grid": -16, "Trie": trie_x, "Search tree": tree_x - 8}
        titles = [caption(title, x, -30) for title, x in lefts.items()]
        for page in pages(run, leaves=10):
            tree, grown = SearchTree(page), set[tuple[str, ...]]()
            for step in page:
                rows = step.words
                grown.update(rows[: n + 1] for n in range(len(rows)))
                row = len(rows) - (step.kind != "undo")
                down, prefix = _column_in_question(step, row)
                style = "lit" if step.kind == "undo" else LOOKS.get(step.kind, "lit")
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
    return Map(graph)


def chain_frames(steps: list[ChainStep]) -> Frames:
    chart = _map(steps[0].graph)
    for step in steps:
        styles = dict.fromkeys(step.words, "found" if step.kind == "found" else "chosen")
        styles[step.edge.word] = LOOKS.get(step.kind, "lit")
        at = step.edge.first if step.kind == "undo" else step.edge.last
        yield list(chart.shapes(styles, numbered(step.words), at))


def walk_frames(steps: list[WalkStep]) -> Frames:
    graph = steps[0].graph
    chart = _map(graph)
    for step in steps:
        styles = dict.fromkeys(step.words, "lit") | dict.fromkeys(step.settled, "chosen")
        places = numbered(step.settled, len(graph.words) - len(step.settled) + 1)
        at = step.edge.last if step.kind == "walk" else step.edge.first
        yield list(chart.shapes(styles, places, at))


def proof_frames(steps: list[Round]) -> Frames:
    chart = _map(steps[0].graph)
    for step in steps:
        styles = dict.fromkeys(step.words, "found" if step.kind == "found" else "chosen")
        for loop in step.loops:
            styles |= dict.fromkeys(loop, "dead" if step.kind == "cut" else "lit")
        score = f"Best chain: {step.best}     Upper bound: {step.bound}"
        shapes = chart.shapes(styles, numbered(step.words), rest="faint")
        yield [*shapes, caption(score, 0, -26, "text", 15)]


class Scene(NamedTuple):
    frames: Callable[[list[Any]], Frames] = lambda steps: ([] for _ in steps)
    counted: dict[str, str] = {}  # noqa: RUF012  a kind of step -> what its count is called


SEARCH_COUNTS = {"place": "words tried", "reject": "dead ends"}
SCENES: dict[type[Step], Scene] = {
    Step: Scene(),
    AddStep: Scene(trie_frames, {"grow": "nodes grown", "follow": "nodes shared", "mark": "words"}),
    FindStep: Scene(trie_frames, {"follow": "branches followed"}),
    SquareStep: Scene(square_frames, SEARCH_COUNTS | {"found": "squares"}),
    ChainStep: Scene(chain_frames, SEARCH_COUNTS | {"found": "records"}),
    WalkStep: Scene(walk_frames, {"walk": "words walked", "settle": "words settled"}),
    Round: Scene(proof_frames, {"solve": "rounds"}),
    Moment: Scene(watched_frames, {"call": "calls"}),
}


def scene_for(steps: list[Step]) -> Scene:
    """The scene of the nearest class that all the steps belong to. Plain steps have no picture."""
    kinds = (kind for kind in type(steps[0]).__mro__ if kind in SCENES)
    return next(SCENES[kind] for kind in kinds if all(isinstance(step, kind) for step in steps))
