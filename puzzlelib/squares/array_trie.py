"""A trie held in numpy arrays, so that one call moves thousands of nodes a letter down."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from puzzlelib.words.entries import code_points

Array = NDArray[Any]


def spell(words: Sequence[str]) -> tuple[Array, int]:
    """Words of one length as a column of letter numbers each, and the size of their alphabet.

    >>> spelling, alphabet = spell(["at", "to"])
    >>> spelling.T.tolist(), alphabet
    ([[0, 2], [2, 1]], 3)
    """
    points = code_points("".join(words)).reshape(len(words), -1).T
    used = np.bincount(points.ravel()) > 0
    alphabet = int(used.sum())
    numbers = (used.cumsum() - 1).astype(np.min_scalar_type(alphabet))
    return numbers.take(points), alphabet


class Level:
    """The nodes at one depth of a trie, numbered in alphabetical order.

    A node is a mask with a bit for each letter that can come next. Its children are neighbours
    in the next level, so a child is found by counting bits back from where they end.
    An alphabet of over 64 letters gives each node several 64-bit slots.
    """

    def __init__(self, parents: Array, letters: Array, alphabet: int) -> None:
        self.slots = -(-alphabet // 64)
        self.masks: Array = np.zeros(
            (parents[-1] + 1, self.slots), "u4" if alphabet <= 32 else "u8"
        )
        bits = self.masks.dtype.type(1) << (letters & 63)
        np.add.at(self.masks.ravel(), self._slot(parents, letters), bits)
        self.ends = np.bitwise_count(self.masks).cumsum(dtype=np.intp)

    def _slot(self, nodes: Array, letters: Array) -> Array:
        return nodes if self.slots == 1 else nodes * self.slots + (letters >> 6)

    def follow(self, nodes: Array, letters: Array) -> Array:
        """Each node's child by a letter that it is known to have."""
        slots = self._slot(nodes, letters)
        later: Array = np.bitwise_count(self.masks.take(slots) >> (letters & 63))
        return self.ends.take(slots) - later

    def children(self, nodes: Array, options: Array) -> tuple[Array, Array]:
        """The children by the letters in each node's `options`, in order.

        The first array says whose they are, as positions in `nodes`.
        """
        places, options = _each_bit(options.ravel())
        if self.slots == 1:
            slots = nodes.take(places)
        else:
            slots, places = places, places // self.slots
            slots += (nodes.take(places) - places) * self.slots
        options |= -options  # the lowest bit and all above it
        return places, self.ends.take(slots) - np.bitwise_count(self.masks.take(slots) & options)


def _each_bit(masks: Array) -> tuple[Array, Array]:
    """For each set bit, in order: its mask's position, and the mask with the lower bits cleared."""
    places = (masks != 0).nonzero()[0]
    masks = masks.take(places)
    counts = np.bitwise_count(masks).astype(np.intp)
    starts = counts.cumsum() - counts
    # np.repeat(places, counts) would do, but takes five times as long as adding up the jumps.
    jumps = np.zeros(counts.sum(), np.intp)
    jumps[starts] = 1
    jumps[:1] = 0
    cleared = np.empty(len(jumps), masks.dtype)
    rest = cleared
    while len(masks):
        rest[starts] = masks
        masks &= masks - 1
        more = (masks != 0).nonzero()[0]
        masks, starts, rest = masks.take(more), starts.take(more), rest[1:]
    return places.take(jumps.cumsum()), cleared


class ArrayTrie:
    """The trie of words of one length. `spelling[i]` has the i-th letter of each, as a number.

    Levels above `top` are left out. Equal words share a leaf, and `copies` counts them.

    >>> trie = ArrayTrie(*spell(["ab", "ac", "cc"]))
    >>> [[f"{mask:03b}" for mask in level.masks.flat] for level in trie.levels]
    [['101'], ['110', '100']]
    """

    def __init__(self, spelling: Array, alphabet: int, top: int = 0) -> None:
        if len(spelling):
            spelling = spelling.take(np.lexsort(spelling[::-1]), axis=1)
        self.alphabet = alphabet
        self.levels: list[Level] = []
        new = np.arange(spelling.shape[1]) == 0  # has a word parted from the one before it?
        for depth, letters in enumerate(spelling):
            before = new.copy()
            new[1:] |= letters[1:] != letters[:-1]
            if depth >= top:
                firsts = new.nonzero()[0]
                parents = before.take(firsts).cumsum() - 1
                self.levels.append(Level(parents, letters.take(firsts), alphabet))
        leaves = new.nonzero()[0]
        self.spelling = spelling[top:].take(leaves, axis=1)
        self.copies = np.diff(leaves, append=len(new))
