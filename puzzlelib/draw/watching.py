"""A watched function as its puzzle: the trie growing, the grid filling, the chain on the graph."""

from collections.abc import Hashable, Iterator
from functools import cache
from itertools import cycle, islice
from math import cos, pi, sin

from puzzlelib.draw.chains import MOST_ARROWS, Map, numbered
from puzzlelib.draw.shapes import (
    Curve,
    Label,
    Shape,
    bounds,
    caption,
    disc,
    moved,
    shorten,
    word_box,
)
from puzzlelib.draw.squares import TILE, tiles
from puzzlelib.draw.trees import Path, fold_trie, tidy, trie_shapes
from puzzlelib.exercises.recording.recorder import Call, Moment
from puzzlelib.exercises.recording.sketch import MOST_CELLS, MOST_NODES, Sketch
from puzzlelib.shiritori.graph import build_graph
from puzzlelib.shiritori.rules import Rules

Frames = Iterator[list[Shape]]
MARKS = ["lit", "chosen", "found", "dead"]  # for a sketch's marks, in their order


def watched_frames(steps: list[Moment]) -> Frames:
    """The pictures that suit the run's values, side by side."""
    run = steps[0].run
    if sketches := [step.sketch for step in steps if step.sketch]:
        return sketch_frames(sketches)
    left: list[list[Shape]] = [[] for _ in steps]
    if run.puzzle == "grid":
        left = list(grid_frames(steps))
    elif run.puzzle == "graph":
        left = list(graph_frames(steps))
    if run.trie.root is None:
        return iter(left)
    x = bounds({shape for shapes in left for shape in shapes})[2] + 30
    return (a + moved(b, x, -6) for a, b in zip(left, trie_frames(steps), strict=True))


def trie_frames(steps: list[Moment]) -> Frames:
    """Nodes appear where they will stay, and one that is lost leaves its outline."""
    paths = sorted({(), *(path for step in steps for path in step.trie or ())})
    places = tidy({path: disc("".join(path[-1:])) for path in paths})
    fits = bounds(places.values())[2] < 360 or steps[0].trie != steps[-1].trie
    folded = cache(lambda prefix: fold_trie(steps[0].run.trie.root, prefix, 8))
    # An argument that only ever names the root needs no tag.
    tagged = {n for s in steps for n, path in s.nodes.items() if path or n not in s.call.given}
    grown, latest = set[Path](), dict[Call, str]()
    for step in steps:
        latest.update((step.call, step.strings[n]) for n in step.changed if n in step.strings)
        pointers = {n: path for n, path in step.nodes.items() if n in tagged and path is not None}
        prefix = max(map("".join, pointers.values()), key=len, default=latest.get(step.call))
        grown.update(step.trie or ())
        nodes = {path: at.styled(_look(path, step)) for path, at in places.items() if path in grown}
        too_large = step.trie is None  # to be copied at each step
        if too_large or not fits:
            nodes = folded(prefix or "")
        shapes = list(trie_shapes(nodes, prefix))
        shapes += [caption("as the run left it", 0, -24)] if too_large else []
        for path in sorted(nodes.keys() & pointers.values()):
            tag = word_box("← " + ", ".join(n for n in pointers if pointers[n] == path), "lit")
            shapes.append(tag.at(nodes[path].x + 20 + tag.width / 2, nodes[path].y))
        yield shapes


def _look(path: Path, step: Moment) -> str:
    blamed = "".join(path) == step.culprit and not step.run.puzzle  # or else it is a row
    if blamed or not step.trie or path not in step.trie:
        return "dead"
    return "plain" if step.trie[path] is None else "solid"


def grid_frames(steps: list[Moment]) -> Frames:
    """The rows so far. Any that the grid has no room for hang below it."""
    words = [row for step in steps for row in step.words] or steps[0].run.words
    size = min(max(map(len, words), default=2), MOST_CELLS)
    for step in steps:
        rows, k = step.words, len(step.words)
        asked = 0 < k < size and "".join(row[k : k + 1] for row in rows) in step.strings.values()
        grid = tiles(rows, size, row=k if asked else k - 1, down=k if asked else None)
        extra = (t.at(t.x, t.y + TILE * size) for t in tiles(rows[size:], size) if t.text)
        bad = [TILE * i for i, row in enumerate(rows) if row == step.culprit][-1:]
        shapes = (t.styled("dead") if t.y in bad else t for t in [*grid, *extra])
        yield [caption(step.run.answer, -16, -30), *shapes]


def graph_frames(steps: list[Moment]) -> Frames:
    """The words of the answer so far are blue, and a word or letter in a variable is lit."""
    run = steps[0].run
    taken = dict.fromkeys(word for step in steps for word in step.words if len(word) > 1)
    words, notes = [*dict.fromkeys([*run.words, *taken])], []
    if len(words) > MOST_ARROWS:
        words = [*taken][:MOST_ARROWS]
        drawn = f"These are the first {len(words)} that {run.answer} held."
        notes = [caption(f"Over {MOST_ARROWS} words do not fit. {drawn}", 0, -44)]
    chart = Map(build_graph(words, Rules(kanji="as_written")))
    telling = any(set(step.words) != set(run.words) for step in steps)
    for step in steps:
        held, strings = step.words if telling else (), step.strings.values()
        styles = dict.fromkeys(strings, "lit") | dict.fromkeys(held, "chosen")
        styles[step.culprit or ""] = "dead"
        at = next((text for text in strings if text in chart.letters), None)
        shapes = list(chart.shapes(styles, numbered(held if run.ordered else ()), at))
        shapes += [chart.letters[x].styled("chosen") for x in held if x in chart.letters]
        yield shapes + notes + _key([(run.answer, "chosen")] if telling else [], 0, -24)


def sketch_frames(sketches: list[Sketch]) -> Frames:
    """What a lesson's picture function returned: a board or a graph, and marks on it."""
    boxes = _in_layers(sketches)
    for sketch in sketches:
        named = list(zip(sketch.marks, cycle(MARKS), strict=False))
        styles = {place: style for (_, places), style in named[::-1] for place in places}
        shapes = _key([(name, style) for (name, _), style in named], -16, -34)
        if sketch.note:
            shapes.append(caption(sketch.note, -16, -54))
        for i, row in enumerate(sketch.board):
            for j, text in enumerate(row):
                style = styles.get((i, j), "plain" if text.strip() else "faint")
                text, font = shorten(text, 4), 20 if len(text) < 3 else 12
                shapes.append(Label(TILE * j, TILE * i, TILE - 3, TILE - 3, text, style, font))
        for a, b in sketch.edges:
            if a in boxes and b in boxes and (sketch.directed or boxes[a] < boxes[b]):
                shapes.append(_link(boxes[a], boxes[b], sketch.directed))
        yield shapes + [boxes[n].styled(styles.get(n, "plain")) for n in sketch.nodes if n in boxes]


def _in_layers(sketches: list[Sketch]) -> dict[Hashable, Label]:
    """Every node in a column, by its distance from the first to be marked."""
    import networkx as nx  # slow to import, and most lessons draw no graph

    marked = (node for sketch in sketches for _, nodes in sketch.marks for node in nodes)
    nodes = dict.fromkeys(node for sketch in sketches for node in sketch.nodes)
    nodes = dict.fromkeys([*(node for node in marked if node in nodes), *nodes])
    graph = nx.empty_graph(islice(nodes, MOST_NODES))
    edges = dict.fromkeys(edge for sketch in sketches for edge in sketch.edges)
    graph.add_edges_from((a, b) for a, b in edges if a in graph and b in graph)
    step = max((word_box(str(node)).width for node in graph), default=0) + 32
    boxes: dict[Hashable, Label] = {}
    for first in graph:
        if graph[first] and first not in boxes:  # a new island, which goes under the others
            top = max((box.y + 34 for box in boxes.values()), default=0)
            layers = list(nx.bfs_layers(graph, [first]))
            for column, layer in enumerate(layers):
                y = top + 14 * (max(map(len, layers)) - len(layer))
                for row, node in enumerate(layer):
                    boxes[node] = word_box(str(node)).at(step * column + 8, y + 28 * row)
    top = max((box.y + 34 for box in boxes.values()), default=0)
    for n, node in enumerate(nx.isolates(graph)):  # these go last, six to a row
        boxes[node] = word_box(str(node)).at(step * (n % 6) + 8, top + 28 * (n // 6))
    return boxes


def _link(a: Label, b: Label, arrow: bool) -> Curve:
    """From the side of one box to the side of the other, bowed if they share a column."""
    start = a.x + a.width / 2 * (1 if a.x <= b.x else -1), a.y
    end = b.x + b.width / 2 * (1 if b.x <= a.x else -1), b.y
    turns = [n / 8 for n in range(1, 8)] if a.x == b.x else []
    bow = [(start[0] + 18 * sin(pi * t), a.y + (b.y - a.y) * (1 - cos(pi * t)) / 2) for t in turns]
    return Curve((start, *bow, end), "faint", arrow)


def _key(entries: list[tuple[str, str]], x: float, y: float) -> list[Shape]:
    shapes: list[Shape] = []
    for name, style in entries:
        shapes += [Label(x + 7, y, 14, 14, "", style), text := caption(name, x + 19, y)]
        x += text.width + 34
    return shapes
