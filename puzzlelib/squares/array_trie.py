"""A trie held in numpy arrays, so that one call moves thousands of nodes a letter down."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def spell(words: Sequence[str]) -> tuple[Array, int]:
    """Words of one length as a column of letter numbers each, and the size of their alphabet.

    >>> spelling, alphabet = spell(["at", "to"])
    >>> spelling.T.tolist(), alphabet
    ([[0, 2], [2, 1]], 3)
    """
    points = np.frombuffer("".join(words).encode("utf-32-le"), "<u4").reshape(len(words), -1).T
    used = np.bincount(points.ravel()) > 0
    alphabet = int(used.sum())
    numbers = (used.cumsum() - 1).astype(np.min_scalar_type(alphabet))
    return numbers.take(points), alphabet


class Layer:
    """The nodes at one depth of a trie, numbered in alphabetical order.

    A node is a mask with a bit for each letter that can come next. Its children are neighbours
    in the next layer, so a child is found by counting bits back from where they end.
    An alphabet of over 64 letters gives each node several 64-bit slots.
    """

    def __init__(self, parents: Array, letters: Array, alphabet: int) -> None:
        self.slots = -(-alphabet // 64)
        bit = np.uint32(1) if alphabet <= 32 else np.uint64(1)
        self.masks: Array = np.zeros((parents[-1] + 1, self.slots), bit.dtype)
        np.add.at(self.masks.ravel(), self._slot(parents, letters), bit << (letters & 63))
        self.ends = np.bitwise_count(self.masks).cumsum(dtype=np.intp)

    def _slot(self, nodes: Array, letters: Array) -> Array:
        return nodes if self.slots == 1 else nodes * self.slots + (letters >> 6)

    def follow(self, nodes: Array, letters: Array) -> Array:
        """Each node's child by a letter that it is known to have."""
        slots = self._slot(nodes, letters)
        children: Array = self.ends.take(slots)
        children -= np.bitwise_count(self.masks.take(slots) >> (letters & 63))
        return children

    def children(self, nodes: Array, options: Array, in_order: bool) -> tuple[Array, Array]:
        """The children by the letters in each node's `options`, after their parents' positions."""
        places, bits = _each_bit(options.ravel())
        if self.slots == 1:
            slots = nodes.take(places)
        else:
            slots, places = places, places // self.slots
            slots += (nodes.take(places) - places) * self.slots
        bits |= -bits  # the lowest bit and all above it
        children = self.ends.take(slots) - np.bitwise_count(self.masks.take(slots) & bits)
        if not in_order:
            return places, children
        pairs = np.sort(places << 32 | children)
        return pairs >> 32, pairs & 0xFFFFFFFF


def _each_bit(masks: Array) -> tuple[Array, Array]:
    """For each set bit, lowest first: its mask's position, and the mask without the lower bits."""
    places = (masks != 0).nonzero()[0]
    masks = masks.take(places)
    rounds = [(places, masks)]
    while len(masks):
        masks = masks & (masks - 1)
        more = (masks != 0).nonzero()[0]  # with take, ten times as fast as masks[masks != 0]
        places, masks = places.take(more), masks.take(more)
        rounds.append((places, masks))
    all_places, all_masks = zip(*rounds, strict=True)
    return np.concatenate(all_places), np.concatenate(all_masks)


class ArrayTrie:
    """The trie of words of one length. `spelling[i]` has the i-th letter of each, as a number.

    Layers above `top` are left out. Equal words share a leaf, and `copies` counts them.
    A word's number is its leaf's.

    >>> trie = ArrayTrie(*spell(["ab", "ac", "cc"]))
    >>> [[f"{mask:03b}" for mask in layer.masks.flat] for layer in trie.layers]
    [['101'], ['110', '100']]
    """

    def __init__(self, spelling: Array, alphabet: int, top: int = 0) -> None:
        if len(spelling):
            spelling = spelling.take(np.lexsort(spelling[::-1]), axis=1)
        self.alphabet = alphabet
        self.layers: list[Layer] = []
        new = np.arange(spelling.shape[1]) == 0  # has a word parted from the one before it?
        for depth, letters in enumerate(spelling):
            before = new.copy()
            new[1:] |= letters[1:] != letters[:-1]
            if depth >= top:
                firsts = new.nonzero()[0]
                parents = before.take(firsts).cumsum() - 1
                self.layers.append(Layer(parents, letters.take(firsts), alphabet))
        leaves = new.nonzero()[0]
        self.spelling = spelling[top:].take(leaves, axis=1)
        self.copies = np.diff(leaves, append=len(new))

    def kinds(self, depth: int, limit: int) -> tuple[Array, Array] | None:
        """Sort a layer's nodes into kinds that the same endings can follow, unless over `limit`.

        Returns each node's kind, and one node of each kind.

        >>> ArrayTrie(*spell(["at", "be", "it", "me"])).kinds(1, limit=5)
        (array([0, 1, 0, 1]), array([0, 1]))
        """
        prefixes, endings = self.spelling[:depth], self.spelling[depth:]
        bounds = (prefixes[:, 1:] != prefixes[:, :-1]).any(axis=0).nonzero()[0] + 1
        spelled, step = endings.T.tobytes(), endings[:, 0].nbytes
        seen: dict[bytes, int] = {}
        kinds = []
        for start, end in pairwise([0, *(bounds * step).tolist(), len(spelled)]):
            kinds.append(seen.setdefault(spelled[start:end], len(seen)))
            if len(seen) > limit:
                return None
        return np.array(kinds), np.unique(kinds, return_index=True)[1]
