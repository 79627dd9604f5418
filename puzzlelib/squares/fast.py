"""The fast search: backtracking over thousands of partial squares at once, a cell at a time.

Each column of a partial square is a node of a trie, and so is the row being filled. The letters
that fit a cell are the AND of those two nodes' masks. Start reading at `Search.fitting_words`.
"""

import os
import time
from collections.abc import Iterator
from concurrent import futures
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from puzzlelib.progress import Progress
from puzzlelib.squares.array_trie import Array, ArrayTrie, Layer, spell
from puzzlelib.squares.definition import Square, rows_by_size
from puzzlelib.squares.parallel import REPORT_SECONDS, Parts, Tick
from puzzlelib.squares.sieve import Sieve
from puzzlelib.words.wordlist import Words

BATCH = 50_000  # partial squares in a batch: enough to keep numpy busy, few enough for the cache
BATCH_CELLS = 6_000_000  # big squares come in smaller batches, to bound the memory
ROW_TRIE_SLOTS = 16_000_000  # the most to spend on giving each row a trie of its own
SIEVE_WORDS = 11  # with fewer to a prefix, the trie is quicker than a sieve
SIEVE_BITS = 500_000_000  # the most to spend on a sieve, whose table grows as words × prefixes
MANY_WORDS = 8000  # fewer are counted sooner without threads; for double squares, a quarter
MAX_THREADS = 4  # each holds batches of its own, and all queue for one interpreter
EXECUTOR_PARTS = 256

Cell = tuple[Layer, Array]  # a layer of the row's trie, and the letters that each column allows
Rows = Iterator[tuple[Array, Array, float]]  # squares, a row for each, their share of the search


class Batch(NamedTuple):
    """Partial squares with the same rows filled. Each array has an entry for each square."""

    columns: list[Array]  # the node of the trie that each open column has reached
    rows: list[Array]  # the words placed so far, as far as they are needed
    weights: Array  # how many partial squares this one stands for

    def times(self, factors: Array) -> "Batch":
        """The batch with its weights multiplied, and without the squares whose factor is 0."""
        kept = factors.nonzero()[0]
        columns, rows = ([array.take(kept) for array in arrays] for arrays in self[:2])
        return Batch(columns, rows, (self.weights * factors).take(kept))


def fitting_letters(cell: Cell, squares: Array, nodes: Array) -> Array:
    """Masks of the letters that both the row and the column can go on with."""
    layer, allowed = cell
    masks: Array = layer.masks.take(nodes, axis=0) & allowed.take(squares, axis=0)
    return masks


class Search:
    """The search for the squares of one size."""

    def __init__(self, words: list[str], double: bool, distinct: bool, listing: bool) -> None:
        self.words, self.double, self.distinct, self.listing = words, double, distinct, listing
        self.size = len(words[0])
        self.trie = ArrayTrie(*spell(words))
        slots = self.trie.layers[0].slots
        cells = self.size**2 * (2 if double or distinct else 1)  # these keep more for each square
        batch_size = min(BATCH, BATCH_CELLS // cells) // slots
        self.batch_size = batch_size // (4 if listing else 1) + 1  # for an early first square
        self.forgets_rows = not (listing or distinct)
        affordable = len(words) * self.size**2 * slots <= ROW_TRIE_SLOTS
        self.skips_diagonal = self.forgets_rows and not double and affordable
        self.row_tries: dict[int, ArrayTrie] = {}
        self.sieves: dict[int, Sieve | None] = {}
        self.kinds: dict[int, tuple[Array, Array] | None] = {}

    def fitting_words(self, cells: list[Cell], squares: Array, nodes: Array, share: float) -> Rows:
        """Fill a row's `cells` in every way, for all the squares of a batch at once.

        `nodes` are the rows so far, and `squares` say which square each belongs to.
        Yields both once the cells are filled, with their share of the whole search.
        """
        if not cells or not len(nodes):
            yield squares, nodes, share
            return
        layer, options = cells[0][0], fitting_letters(cells[0], squares, nodes)
        # Going deep with one piece at a time keeps the search lazy and the memory small.
        pieces = self.pieces(np.bitwise_count(options))
        for piece in pieces:
            parents, children = layer.children(nodes[piece], options[piece], self.listing)
            owners = squares[piece].take(parents)
            yield from self.fitting_words(cells[1:], owners, children, share / len(pieces))

    def pieces(self, children: Array) -> list[slice]:
        """Slices of some nodes, with about a batch of `children` in each."""
        nodes = len(children)
        count = min(int(children.sum()) // self.batch_size, max(nodes - 1, 0)) + 1
        return [slice(nodes * i // count, nodes * (i + 1) // count) for i in range(count)]

    def sifted_words(self, sieve: Sieve, columns: list[Array], begun: Rows) -> Rows:
        """Finish rows as `fitting_words` would, with all the cells that are left in one step."""
        for squares, nodes, share in begun:
            pieces = self.pieces(sieve.run_counts.take(nodes))
            for piece in pieces:
                owners, runs, allowed = sieve.runs(squares[piece], nodes[piece], columns)
                cell, each = (sieve.layer, allowed), np.arange(len(runs))
                for i, words, part in self.fitting_words([cell], each, runs, share / len(pieces)):
                    yield owners.take(i), words, part

    def sieve(self, k: int) -> Sieve | None:
        """A sieve for row `k`, if that would be quicker than the trie alone."""
        if k not in self.sieves:
            trie, down = self.row_trie(k), self.trie.layers[k]
            depth = 1 if self.double else 0 if self.skips_diagonal else k
            pays = (
                0 < k < self.size - (1 if self.double else 2)
                and len(trie.copies) >= SIEVE_WORDS * len(trie.layers[depth].masks)
                and max(len(down.masks), 8 * trie.alphabet) * trie.spelling.size <= SIEVE_BITS
            )
            self.sieves[k] = Sieve(trie, depth, down) if pays else None
        return self.sieves[k]

    def row_trie(self, k: int) -> ArrayTrie:
        """The trie that row `k` is taken from."""
        if not self.skips_diagonal:
            return self.trie
        # A letter on the diagonal is in no other word, so a count need not try each in turn.
        # Leave it out: as row 0, ball, call and wall are one word, -all, that counts three times.
        if k not in self.row_tries:
            spelling = np.delete(self.trie.spelling, k, axis=0)
            self.row_tries[k] = ArrayTrie(spelling, self.trie.alphabet, top=k)
        return self.row_tries[k]

    def with_row(self, k: int, batch: Batch, share: float) -> Iterator[tuple[Batch, float]]:
        """The batch with every word that fits as row `k`, a piece at a time."""
        trie, down, (columns, rows, weights) = self.row_trie(k), self.trie.layers[k], batch
        if weights.max() > 1 << 32:
            weights = weights.astype(object)  # Python's integers cannot overflow
        if self.double:
            starts = np.zeros_like(columns[0])
            still_open = self.size if k < self.size - 1 or self.distinct else 0
        else:  # the row starts with the letters that are in its own column
            starts, still_open = columns[0], self.size - k - 1
            columns = columns[1:] if self.skips_diagonal else columns
        sieve = self.sieve(k)
        crossed = range(-len(columns), -sieve.cells if sieve else 0)
        cells = [(trie.layers[j], down.masks.take(columns[j], axis=0)) for j in crossed]
        # Nothing comes after the last cell, so its letters need only be counted.
        corner = cells.pop() if self.forgets_rows and cells and not still_open else None
        found = self.fitting_words(cells, np.arange(len(starts)), starts, share)
        if sieve:
            found = self.sifted_words(sieve, columns[-sieve.cells :], found)
        for squares, words, piece in found:
            longer = [
                down.follow(columns[j].take(squares), trie.spelling[j].take(words))
                for j in range(-still_open, 0)
            ]
            if corner:
                counts = np.bitwise_count(fitting_letters(corner, squares, words))
                ways = np.einsum("ij->i", counts, dtype=np.int64)  # sum(1) is slow on short rows
            else:
                ways = trie.copies.take(words)
            placed = [row.take(squares) for row in rows] + [words]
            yield Batch(longer, placed, weights.take(squares) * ways), piece

    def pruned(self, k: int, batch: Batch) -> Batch:
        """The batch without the squares that break `distinct`, or that a transpose stands for."""
        if self.double and not self.listing and k == 1 and self.size > 2:
            # Transposing swaps cells (0, 1) and (1, 0). Where they differ, one order will do.
            right = self.trie.spelling[1].take(batch.rows[0])
            below = self.trie.spelling[0].take(batch.rows[1])
            batch = batch.times(2 * (right < below) + (right == below))
        if self.distinct:
            used = batch.rows + batch.columns if k == self.size - 1 else batch.rows
            if differs := [used[i] != other for i in range(k, len(used)) for other in used[:i]]:
                batch = batch.times(np.all(differs, axis=0))
        return batch

    def merged(self, k: int, batch: Batch) -> Batch:
        """One square for all those that can be finished from row `k` in the same ways.

        That pays when the columns come in few kinds, as in a list of very similar words.
        """
        columns, _, weights = batch
        if len(columns) < 2:  # what is left is only a look-up
            return Batch(columns, [], weights)
        if k not in self.kinds:
            self.kinds[k] = self.trie.kinds(k, limit=int(BATCH ** (1 / len(columns))))
        kinds = self.kinds[k]
        if not kinds or len(kinds[1]) ** len(columns) > 4 * len(weights) or len(columns) > 32:
            return Batch(columns, [], weights)
        kind_of, examples = kinds
        totals = np.zeros([len(examples)] * len(columns), weights.dtype)
        np.add.at(totals, tuple(kind_of.take(column) for column in columns), weights)
        found = totals.nonzero()
        return Batch([examples.take(kind) for kind in found], [], totals[found])

    def fill(
        self, k: int, batch: Batch, share: float, tick: Tick, part: int = 0, parts: int = 1
    ) -> Iterator[Batch]:
        """Every way to finish a batch from row `k` down, with a part of the words as that row."""
        if self.forgets_rows and k > 1:
            batch = self.merged(k, batch)
        for longer, piece in self.with_row(k, batch, share):
            if parts > 1:
                longer = longer.times(longer.rows[-1] % parts == part)
            longer = self.pruned(k, longer)
            if k + 1 < self.size and len(longer.weights):
                tick(0)
                yield from self.fill(k + 1, longer, piece, tick)
            else:
                yield longer
                tick(piece)

    def finished(self, tick: Tick, part: int = 0, parts: int = 1) -> Iterator[Batch]:
        blank = Batch([np.zeros(1, np.intp)] * self.size, [], np.ones(1, np.int64))
        return self.fill(0, blank, 1, tick, part, parts)

    def squares(self, tick: Tick) -> Iterator[Square]:
        words = np.array(sorted(self.words), object)
        for batch in self.finished(tick):
            yield from zip(*[words.take(row).tolist() for row in batch.rows], strict=True)

    def count(self, tick: Tick, part: int = 0, parts: int = 1) -> int:
        return sum(int(batch.weights.sum()) for batch in self.finished(tick, part, parts))

    def __reduce__(self) -> tuple[Any, ...]:
        # Another process gets the words as one text, and builds the tries once for all its parts.
        return _search_in_worker, ("\n".join(self.words), self.double, self.distinct, self.listing)


@lru_cache(maxsize=1)
def _search_in_worker(text: str, *options: bool) -> Search:
    return Search(text.split("\n"), *options)


def _with_ticks(
    sizes: dict[int, list[str]], progress: Progress | None
) -> Iterator[tuple[list[str], Tick]]:
    """Each size's words, with a tick that adds up the shares for `progress`."""
    done = due = 0.0

    def tick(weight: float, share: float) -> None:
        nonlocal done, due
        done += weight * max(share, 0)
        if progress is not None and time.monotonic() >= due:
            progress(min(done, 1.0))
            due = time.monotonic() + REPORT_SECONDS

    for words in sizes.values():
        yield words, partial(tick, len(words) / sum(map(len, sizes.values())))
    if progress is not None:
        progress(1.0)


def word_squares(
    words: Words,
    size: int | None = None,
    *,
    double: bool = False,
    distinct: bool = False,
    progress: Progress | None = None,
) -> Iterator[Square]:
    """The word squares, smallest first and then in alphabetical order, found as they are needed.

    With `double`, the columns are words too but need not match the rows. With `distinct`, no word
    is used twice. `progress` is told the fraction done, and may raise to stop the search.

    >>> list(word_squares("area lead wall lady ball"))
    [('ball', 'area', 'lead', 'lady'), ('wall', 'area', 'lead', 'lady')]
    """
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be a function of the fraction done, not {progress!r}.")
    return (
        square
        for rows, tick in _with_ticks(rows_by_size(words, size), progress)
        for square in Search(rows, double, distinct, listing=True).squares(tick)
    )


def count_word_squares(
    words: Words,
    size: int | None = None,
    *,
    double: bool = False,
    distinct: bool = False,
    progress: Progress | None = None,
    executor: futures.Executor | None = None,
) -> int:
    """How many squares `word_squares` would yield, found much sooner than by listing them.

    A long list is counted on this machine's cores, or on any `concurrent.futures` executor.

    >>> count_word_squares("area lead wall lady ball")
    2
    """
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    threads = min(cores or 1, MAX_THREADS)
    total = 0
    for rows, tick in _with_ticks(rows_by_size(words, size), progress):
        search = Search(rows, double, distinct, listing=False)
        if executor is not None:
            total += Parts(search.count, min(EXECUTOR_PARTS, len(rows))).total(executor, tick)
        elif threads > 1 and len(rows) * (4 if double else 1) >= MANY_WORDS:
            search.batch_size *= 2  # longer calls to numpy, so less queuing for the interpreter
            with futures.ThreadPoolExecutor(threads) as pool:
                total += Parts(search.count, threads).total(pool, tick)
        else:
            total += search.count(tick)
    return total
