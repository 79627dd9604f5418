"""Where the letters and words of a chain graph go.

Each word is laid out as a node of its own between its two letters. That makes room for its
label, and parts parallel edges. Of many seeded starts, the least tangled is kept.
"""

from functools import lru_cache
from typing import Any

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from puzzlelib.draw.shapes import Label, Point, Shape, shelve

Array = NDArray[np.float64]
Links = NDArray[np.intp]
Link = tuple[int, int]
STARTS = 60
HOP = 64  # pixels from a letter to its words
GAP = 9  # between labels
ROOM = 7  # times its own area, for each label
PAGE = np.array([880, 480])
STRETCH = np.array([1.3, 0.85])  # words are wide, and so are screens


@lru_cache(maxsize=32)
def arrange(sizes: tuple[Point, ...], links: tuple[Link, ...]) -> list[Point]:
    """A centre for each box of the given size, with linked boxes near and none overlapping.

    The letters come first, and then the words.
    """
    graph = nx.empty_graph(len(sizes))
    graph.add_edges_from(links)
    centres = np.zeros((len(sizes), 2))
    islands = sorted(map(sorted, nx.connected_components(graph)), key=len, reverse=True)
    for nodes in islands:
        hops = nx.floyd_warshall_numpy(graph.subgraph(nodes), nodelist=nodes)
        centres[nodes] = _untangled(hops, np.array(sizes)[nodes])
    boxes = [Label(x, y, w, h, "") for (x, y), (w, h) in zip(centres, sizes, strict=True)]
    groups: list[list[Shape]] = [[boxes[n] for n in nodes] for nodes in islands]
    for nodes, shift in zip(islands, shelve(groups), strict=True):
        centres[nodes] += shift
    return [(x, y) for x, y in centres.round(1).tolist()]


def _untangled(hops: Array, sizes: Array) -> Array:
    links = np.argwhere(np.triu(hops == 1))
    starts = [_lying_flat(start) * STRETCH for start in _relax(HOP * hops**0.7)]
    starts.sort(key=lambda start: _crossings(start, links, start[links]).sum())
    spread = (_push_apart(_roomy(start, sizes), _needed(sizes, links)) for start in starts[:10])

    def mess(at: Array) -> float:
        return sum(_mess(at, sizes, links, box, at[[box]])[0] for box in range(len(at)))

    return min((_comb(at, sizes, links) for at in sorted(spread, key=mess)[:3]), key=mess)


def _roomy(at: Array, sizes: Array) -> Array:
    """A dense graph draws itself into a ball. Give each box room, if the page has it."""
    room = ROOM * (sizes + GAP).prod(1).sum() / np.maximum(np.ptp(at, axis=0), HOP).prod()
    return np.asarray(at * np.clip(PAGE / (np.ptp(at, axis=0) + 1), 0.8, max(1, room**0.5)))


def _relax(wanted: Array) -> Array:
    """Layouts whose distances come near the wanted ones, by stress majorisation."""
    weight = np.divide(1, wanted**2, out=np.zeros_like(wanted), where=wanted > 0)
    spring = np.linalg.pinv(np.diag(weight.sum(1)) - weight, hermitian=True).astype(np.float32)
    pull = (weight * wanted).astype(np.float32)
    at = np.random.default_rng(0).normal(0, HOP, (STARTS, len(wanted), 2)).astype(np.float32)
    for _ in range(80):
        dx, dy = (at[:, :, None, axis] - at[:, None, :, axis] for axis in (0, 1))
        ratio = pull / np.sqrt(dx * dx + dy * dy + 1e-3)
        at = spring @ (ratio.sum(2, keepdims=True) * at - ratio @ at)
    return np.asarray(at, dtype=float)


def _lying_flat(at: Array) -> Array:
    """`at`, turned so that its long side is level and its first node is on the left."""
    at = at - at.mean(0)
    at = at @ np.linalg.svd(at, full_matrices=False)[2].T
    return np.asarray(np.where(at[0] > 0, -at, at))


def _crossings(at: Array, links: Links, lines: Array) -> Array:
    """How many links each of the lines crosses. A line is [[x, y], [x, y]]."""
    a, b = (lines[..., None, end, :] @ (1, 1j) for end in (0, 1))
    c, d = (at[links[:, end]] @ (1, 1j) for end in (0, 1))

    def straddles(p: Any, q: Any, r: Any, s: Any) -> Any:
        return ((r - p) * (q - p).conj()).imag * ((s - p) * (q - p).conj()).imag < -1e-3

    return np.asarray((straddles(a, b, c, d) & straddles(c, d, a, b)).sum(-1))


def _cuts(centres: Array, sizes: Array, lines: Array) -> Array:
    """How deeply lines cut into boxes, from 0 (clear of it) to 1 (through its centre)."""
    scale = 0.6 * sizes + 7
    start = (lines[..., 0, :] - centres) / scale @ (1, 1j)
    along = (lines[..., 1, :] - lines[..., 0, :]) / scale @ (1, 1j) + 1e-9
    return np.asarray(np.maximum(1 - abs(start + np.clip(-(start / along).real, 0, 1) * along), 0))


def _needed(sizes: Array, links: Links) -> Array:
    """How far apart each two centres must be, across or else down."""
    need = (sizes[:, None] + sizes) / 2 + GAP
    need[links, links[:, ::-1]] += 14  # for the arrow
    need[np.diag_indices(len(sizes))] = 0
    return need


def _push_apart(at: Array, need: Array) -> Array:
    at = at + np.random.default_rng(0).normal(0, 1, at.shape)
    for _ in range(150):
        apart = at[:, None] - at
        overlap = np.maximum(need + 2 - abs(apart), 0)
        if overlap.min(2).max() < 2:
            break
        easier = overlap == overlap.min(2, keepdims=True)
        at = at + 0.45 * (np.sign(apart) * overlap * easier).sum(1)
    # Whatever overlap is left goes when the whole layout grows enough.
    return at * max(1, (need / (abs(at[:, None] - at) + 1e-9)).min(2).max())


def _comb(at: Array, sizes: Array, links: Links) -> Array:
    """Move each box in turn to the free spot nearby where it is least in the way."""
    random, need = np.random.default_rng(0), _needed(sizes, links)
    low, high = at.min(0) - 20, at.max(0) + 20
    for reach in (70, 45, 30, 15):
        for box in range(len(at)):
            spots = np.clip([at[box], *random.normal(at[box], reach, (50, 2))], low, high)
            spots = spots[(abs(spots[:, None] - at) >= need[box] - 1e-6).any(2).all(1)]
            at[box] = spots[_mess(at, sizes, links, box, spots).argmin()]
    return at


def _mess(at: Array, sizes: Array, links: Links, box: int, spots: Array) -> Array:
    """What it would cost the reader to have `box` at each of the spots."""
    own = (links == box).any(1)
    near = links[own].sum(1) - box
    lines = np.stack(np.broadcast_arrays(spots[:, None], at[near]), axis=2)
    through = _cuts(at, sizes, lines[:, :, None])
    through[:, :, box] = through[:, np.arange(len(near)), near] = 0
    under = _cuts(spots[:, None], sizes[box], at[links[~own]])
    length = (((at[near] - spots[:, None]) / HOP) ** 2).sum((1, 2))
    crossings = _crossings(at, links[~own], lines).sum(1)
    off_page = np.maximum(abs(spots) - 0.45 * PAGE, 0).sum(1) / 30
    in_the_way = through.sum((1, 2)) + under.sum(1)
    return np.asarray(
        8 * in_the_way + crossings + _bends(at, links, box, spots) + off_page + length / 4
    )


def _bends(at: Array, links: Links, box: int, spots: Array) -> Array:
    """How sharply the arrows that `box` is part of would turn at their words."""
    by_word = links[np.argsort(links[:, 1], kind="stable")]  # a link is (letter, word)
    twice = np.flatnonzero(np.diff(by_word[:, 1]) == 0)  # a self-loop has just one
    arrows = np.column_stack([by_word[twice], by_word[twice + 1, 0]])
    arrows = arrows[(arrows == box).any(1)]
    points = np.where(arrows == box, (spots @ (1, 1j))[:, None, None], at[arrows] @ (1, 1j))
    arms = points[..., ::2] - points[..., 1:2]
    return np.asarray(0.7 * (abs((arms / abs(arms)).sum(2)) ** 2).sum(1))
