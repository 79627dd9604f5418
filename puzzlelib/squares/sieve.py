"""Trying 64 words as a row at once, where a trie would have many branches to go down."""

import numpy as np

from puzzlelib.squares.array_trie import Array, ArrayTrie, Layer


class Sieve:
    """The words of a trie in blocks of 64, with a bit for each, and which of them a column allows.

    The words below a node are neighbours, so they are a few runs, each within one block.
    The runs form a `layer`, whose children are the words themselves.
    """

    def __init__(self, trie: ArrayTrie, depth: int, down: Layer) -> None:
        """For rows that have got to `trie.layers[depth]`, across columns that are at `down`."""
        spelling = trie.spelling[depth:]
        self.cells, words = len(spelling), np.arange(spelling.shape[1])
        # Follow the boundaries between the nodes down to the words.
        bounds = np.arange(len(trie.layers[depth].masks) + 1)
        for layer in trie.layers[depth:]:
            bounds = np.append(0, layer.ends[layer.slots - 1 :: layer.slots]).take(bounds)
        starts_run = words % 64 == 0
        starts_run[bounds[:-1]] = True
        run = starts_run.cumsum() - 1
        self.layer = Layer(run, words.astype(np.uint8), 64)
        self.blocks = words[starts_run] // 64
        self.last_run = run.take(bounds[1:] - 1)
        self.run_counts = np.diff(self.last_run, prepend=-1)

        # Columns that can go on with the same letters share a row of the table.
        masks = down.masks.view(f"V{down.masks[0].nbytes}").ravel()
        masks, kinds = np.unique(masks, return_inverse=True)
        allows = np.unpackbits(masks.view(np.uint8).reshape(len(masks), -1), 1, bitorder="little")
        padded = np.pad(spelling, [(0, 0), (0, -len(words) % 64)])
        self.width = padded.shape[1] // 64
        self.table = np.zeros((len(masks), len(spelling) * self.width), np.uint64)
        for letter in range(trie.alphabet):
            have_it = np.packbits(padded == letter, bitorder="little").view(np.uint64)
            self.table[allows[:, letter].nonzero()] |= have_it
        self.offsets = kinds * self.table.shape[1]

    def runs(
        self, squares: Array, nodes: Array, columns: list[Array]
    ) -> tuple[Array, Array, Array]:
        """The runs below the nodes: each one's square, its number, and the words allowed in it."""
        counts = self.run_counts.take(nodes)
        owners = np.repeat(np.arange(len(nodes)), counts)
        runs = (self.last_run.take(nodes) - counts.cumsum()).take(owners)
        runs += np.arange(1, len(runs) + 1)
        blocks, allowed = self.blocks.take(runs), ~np.zeros(len(runs), np.uint64)
        for cell, column in enumerate(columns):
            places = self.offsets.take(column.take(squares)).take(owners)
            places += blocks
            allowed &= self.table.ravel()[cell * self.width :].take(places)
        return squares.take(owners), runs, allowed[:, None]
