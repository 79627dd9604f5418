"""Where the letters and words of a chain graph go.

networkx's own layouts pile the words on top of each other, so here each word is laid out as a node
between its two letters. That makes room for its label, and parts parallel edges.
"""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from puzzlelib.draw.shapes import Label, Point, shelve

Array = NDArray[Any]  # places and sizes have their x and y along the first axis
Link = tuple[int, int]
SEED = 52  # any will do; this one suits the Code Quest words, which the lessons show most
STARTS, FINALISTS = 20, 2
ROUNDS, SPOTS = 18, 12  # of combing; and that each box tries in a round
REACH = 100, 15  # how far off those are, in the first round and the last
HOP = 78  # pixels from a letter to its words
GAP = 9  # between labels
ROOM = 7  # times its own area, for each label
PAGE = np.array([[845], [500]])  # any wider, and the lettering would print under 7 pt
STRETCH = np.array([[1.3], [0.85]])  # words are wide, and so are screens


@lru_cache(maxsize=32)  # a picture is marked many times as a chain grows
def arrange(sizes: tuple[Point, ...], links: tuple[Link, ...]) -> list[Point]:
    """A centre for each box of the given size, with linked boxes near and none overlapping.

    The letters come first, and then the words.
    """
    import networkx as nx  # slow to import, and most lessons draw no graph

    graph = nx.empty_graph(len(sizes))
    graph.add_edges_from(links)
    hops = nx.floyd_warshall_numpy(graph)
    centres = np.zeros((len(sizes), 2))
    islands = sorted(map(sorted, nx.connected_components(graph)), key=len, reverse=True)
    for nodes in islands:
        centres[nodes] = _untangled(hops[np.ix_(nodes, nodes)], np.array(sizes)[nodes].T).T
    boxes = [Label(x, y, w, h, "") for (x, y), (w, h) in zip(centres, sizes, strict=True)]
    shifts = shelve([boxes[n] for n in nodes] for nodes in islands)
    for nodes, shift in zip(islands, shifts, strict=True):
        centres[nodes] += shift
    return [(x, y) for x, y in centres.round(1).tolist()]


def _untangled(hops: Array, sizes: Array) -> Array:
    """Of many seeded starts, the least tangled, spread out and combed."""
    letters, words = np.nonzero(np.triu(hops == 1))
    # How far apart each two centres must be, across or else down. An arrow needs some room too.
    need = ((sizes[..., None] + sizes[:, None]) / 2 + GAP + 14 * (hops == 1)) * (hops > 0)

    def crossings(at: Array) -> int:
        a, b = at[:, letters], at[:, words]
        return int(_crosses(a[..., None], b[..., None], a[:, None], b[:, None]).sum())

    busy = np.maximum((hops == 1).sum(1) / 2, 1) ** 0.2  # a busy letter holds its words off
    wanted = HOP * (hops**0.62 + (busy[:, None] + busy - 2) * (hops > 0))
    starts = sorted((at.T for at in _relax(wanted)), key=crossings)[:FINALISTS]
    spread = (_push_apart(_roomy(_lying_flat(at) * STRETCH, sizes), need) for at in starts)
    at = min(spread, key=lambda at: _mess(at, sizes, letters, words, at[..., None]).sum())
    at, sizes, need = (array.astype(np.float32) for array in (at, sizes, need))  # twice as quick
    return _comb(at, sizes, need, letters, words)


def _relax(wanted: Array) -> Array:
    """Layouts whose distances come near the wanted ones, by stress majorisation."""
    weight = np.divide(1, wanted**2, out=np.zeros_like(wanted), where=wanted > 0)
    pinned = np.diag(weight.sum(1)) - weight + weight.mean()  # or the whole could drift anywhere
    spring = np.linalg.inv(pinned).astype(np.float32)
    pull = (weight * wanted).astype(np.float32)
    at = np.random.default_rng(SEED).normal(0, HOP, (STARTS, len(wanted), 2)).astype(np.float32)
    for _ in range(50):
        dx, dy = (at[:, :, None, axis] - at[:, None, :, axis] for axis in (0, 1))
        ratio = pull / np.sqrt(dx * dx + dy * dy + 1e-3)
        goal = spring @ (ratio.sum(2, keepdims=True) * at - ratio @ at)
        at += 1.8 * (goal - at)  # overshooting gets there in half the rounds
    return at


def _lying_flat(at: Array) -> Array:
    """`at`, turned so that its long side is level and its first node is on the left."""
    at = at - at.mean(1, keepdims=True)
    at = np.linalg.svd(at, full_matrices=False)[0].T @ at
    return np.asarray(np.where(at[:, :1] > 0, -at, at))


def _roomy(at: Array, sizes: Array) -> Array:
    """A dense graph draws itself into a ball. Give each box room, if the page has it."""
    extent = np.ptp(at, axis=1, keepdims=True) + 1
    room = ROOM * (sizes + GAP).prod(0).sum() / np.maximum(extent, HOP).prod()
    centred = at - at.min(1, keepdims=True) - extent / 2
    return np.asarray(centred * np.minimum(0.96 * PAGE / extent, max(1, room**0.5)))


def _push_apart(at: Array, need: Array) -> Array:
    at = at + np.random.default_rng(SEED).normal(0, 1, at.shape)  # twins start in the same place
    for _ in range(150):
        apart = at[..., None] - at[:, None]
        overlap = np.maximum(need + 2 - abs(apart), 0)
        if (least := overlap.min(0)).max() < 2:
            break
        at += 0.5 * (np.sign(apart) * overlap * (overlap == least)).sum(2)
    # Whatever overlap is left goes when the whole layout grows enough.
    return at * max(1, (need / (abs(at[..., None] - at[:, None]) + 1e-9)).min(0).max())


def _comb(at: Array, sizes: Array, need: Array, letters: Array, words: Array) -> Array:
    """Move boxes to free spots nearby where they are less in the way, the best moves first."""
    random = np.random.default_rng(SEED)
    for reach in np.geomspace(*REACH, ROUNDS):
        jumps = random.normal(0, reach, (*at.shape, SPOTS)).astype(np.float32)
        jumps[..., 0] = 0  # a box may stay where it is
        spots = at[..., None] + jumps
        mess = _mess(at, sizes, letters, words, spots)
        across, down = abs(spots[..., None] - at[:, None, None]) < need[:, :, None]
        mess[(across & down).any(2)] = np.inf
        gains = np.nan_to_num(mess[:, 0], posinf=0) - mess.min(1)
        settled = gains <= 0
        for box in np.argsort(-gains):
            spot = spots[:, box, mess[box].argmin(), None]
            if not settled[box] and not (abs(spot - at) < need[:, box]).all(0).any():
                at[:, box] = spot[:, 0]
                # Its neighbours judged their spots by where it used to be.
                settled[words[letters == box]] = settled[letters[words == box]] = True
    return at


def _mess(at: Array, sizes: Array, letters: Array, words: Array, spots: Array) -> Array:
    """What it would cost the reader to have each box at each of its spots."""
    boxes = np.arange(at.shape[1])
    moved, fixed = np.r_[letters, words], np.r_[words, letters]  # each link, from either end
    own = (boxes[:, None] == moved).astype(np.float32)
    clear = (1 - own - (boxes[:, None] == fixed)).astype(np.float32)  # is it no end of that link?
    a, b = spots[:, moved, :, None], at[:, fixed, None, None]
    c, d = at[:, None, None, letters], at[:, None, None, words]
    others = clear[moved, None, : len(letters)]
    through = (_cuts(at[:, None, None], sizes[:, None, None], a, b) * clear.T[:, None]).sum(2)
    under = _cuts(spots[..., None], sizes[..., None, None], c, d) * clear[:, None, : len(letters)]
    crossings = (_crosses(a, b, c, d) * others).sum(2)
    lengths = np.hypot(*(b - a)[..., 0])
    off_page = np.maximum(abs(spots) - (PAGE - sizes)[..., None] / 2, 0).sum(0) / 8
    by_links = own @ (8 * through + crossings + (lengths / HOP) ** 2 / 4)
    bends = _bends(at, letters, words, spots)
    return np.asarray(by_links + 8 * under.sum(2) + 0.7 * bends + off_page)


def _bends(at: Array, letters: Array, words: Array, spots: Array) -> Array:
    """How sharply the arrows that a box is part of would turn at their words."""
    order = np.argsort(words, kind="stable")
    twice = np.flatnonzero(np.diff(words[order]) == 0)  # a self-loop has just one link
    arrows = np.array([letters[order[twice]], words[order[twice]], letters[order[twice + 1]]])
    bends = np.zeros(spots.shape[1:])
    for moved in range(3):
        places = [spots[:, b] if i == moved else at[:, b, None] for i, b in enumerate(arrows)]
        arms = [(end - places[1]) / (np.hypot(*(end - places[1])) + 1e-3) for end in places[::2]]
        np.add.at(bends, arrows[moved], ((arms[0] + arms[1]) ** 2).sum(0))  # 0 if it is straight
    return bends


def _crosses(a: Array, b: Array, c: Array, d: Array) -> Array:
    """Does the line from a to b cross the one from c to d?"""

    def straddles(p: Array, q: Array, r: Array, s: Array) -> Array:
        x, y = q - p
        level = x * p[1] - y * p[0]
        return np.asarray((x * r[1] - y * r[0] - level) * (x * s[1] - y * s[0] - level) < -1e3)

    return np.asarray(straddles(a, b, c, d) & straddles(c, d, a, b))


def _cuts(centres: Array, sizes: Array, a: Array, b: Array) -> Array:
    """How deeply lines from a to b cut into boxes, from 0 (clear) to 1 (through the centre)."""
    scale = 1 / (0.6 * sizes + 7)
    (x, y), (dx, dy) = (b - centres) * scale, (a - b) * scale
    nearest = np.clip(-(x * dx + y * dy) / (dx * dx + dy * dy + 1e-6), 0, 1)
    return np.asarray(np.maximum(1 - np.sqrt((x + nearest * dx) ** 2 + (y + nearest * dy) ** 2), 0))
