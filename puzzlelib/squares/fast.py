"""The fast search: backtracking over thousands of partial squares at once, a cell at a time.

Each column of a partial square is a node of a trie, and so is the row being filled. The letters
that fit a cell are the AND of those two nodes' masks. Start reading at `Search.fitting_words`.
"""

import os
import time
from collections.abc import Callable, Iterator
from concurrent.futures import (
    FIRST_EXCEPTION,
    CancelledError,
    Executor,
    Future,
    ThreadPoolExecutor,
    wait,
)
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from puzzlelib.squares.array_trie import Array, ArrayTrie, Level, spell
from puzzlelib.squares.definition import Square, rows_by_size
from puzzlelib.steps import Progress
from puzzlelib.words.wordlist import Words

BATCH = 1 << 16  # partial squares in a batch: enough to keep numpy busy, few enough for the cache
BATCH_CELLS = 1 << 22  # shrinks the batches of big squares, to bound the memory
ROW_TRIE_SLOTS = 1 << 24  # the most to spend on giving each row a trie of its own
MANY_WORDS = 2000  # fewer are counted sooner without threads
MAX_THREADS = 8  # each holds batches of its own, and all share one interpreter
EXECUTOR_PARTS = 256
REPORT_SECONDS = 0.05

Tick = Callable[[float], None]  # told each share of a search as it is finished


class Batch(NamedTuple):
    """Partial squares with the same rows filled. Each array has an entry for each square."""

    columns: list[Array]  # the node of the trie that each open column has reached
    rows: list[Array]  # the words placed so far, if they are still needed
    weights: Array  # how many partial squares this one stands for

    def times(self, factors: Array) -> "Batch":
        """The batch with its weights multiplied, and without the squares whose factor is 0."""
        kept = factors.nonzero()[0]
        columns, rows = ([array.take(kept) for array in arrays] for arrays in self[:2])
        return Batch(columns, rows, (self.weights * factors).take(kept))


class Search:
    """The search for the squares of one size."""

    def __init__(self, words: tuple[str, ...], double: bool, distinct: bool, listing: bool) -> None:
        self.words, self.double, self.distinct, self.listing = words, double, distinct, listing
        self.size = len(words[0])
        self.trie = ArrayTrie(*spell(words))
        slots = self.trie.levels[0].slots
        self.batch_size = max(min(BATCH, BATCH_CELLS // self.size**2) // slots, 1)
        affordable = len(words) * self.size**2 * slots <= ROW_TRIE_SLOTS
        self.skips_diagonal = affordable and not (double or distinct or listing)
        self.row_tries: dict[int, ArrayTrie] = {}
        self.done: dict[int, float] = {}  # how far each part of a count has got
        self.stopped = False

    def __reduce__(self) -> tuple[Any, ...]:
        # Another process is sent only the words, and builds the tries once for all its parts.
        return _search_in_worker, (self.words, self.double, self.distinct, self.listing)

    def fitting_words(
        self, cells: list[tuple[Level, Array]], squares: Array, nodes: Array, share: float
    ) -> Iterator[tuple[Array, Array, float]]:
        """Fill a row's `cells`: each is a level of its trie, and what each square's column allows.

        `nodes` are the row so far, and `squares` say which square of the batch each belongs to.
        Yields both once the nodes are whole words, with their share of the whole search.
        """
        if not cells or not len(nodes):
            yield squares, nodes, share
            return
        level, allowed = cells[0]
        options = level.masks.take(nodes, axis=0) & allowed.take(squares, axis=0)
        # Going deep with a piece at a time is what keeps the search lazy and the memory small.
        pieces = min(int(np.bitwise_count(options).sum()) // self.batch_size + 1, len(nodes))
        for i in range(pieces):
            piece = slice(len(nodes) * i // pieces, len(nodes) * (i + 1) // pieces)
            parents, children = level.children(nodes[piece], options[piece])
            owners = squares[piece].take(parents)
            yield from self.fitting_words(cells[1:], owners, children, share / pieces)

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
        trie, down = self.row_trie(k), self.trie.levels[k]
        columns, rows, weights = batch
        if weights.max() > 1 << 32:
            weights = weights.astype(object)  # Python's integers cannot overflow
        # In a symmetric square, a row starts with the letters that are in its own column.
        starts = np.zeros_like(columns[0]) if self.double else columns[0]
        if self.skips_diagonal:
            columns = columns[1:]
        allowed = [down.masks.take(column, axis=0) for column in columns]
        cells = list(zip(trie.levels[len(trie.levels) - len(columns) :], allowed, strict=True))
        still_open = self.size - k - 1
        if self.double and (still_open or self.distinct):
            still_open = self.size
        if not (self.listing or self.distinct or k == 1):
            rows = []
        everyone = np.arange(len(starts))
        for squares, words, piece in self.fitting_words(cells, everyone, starts, share):
            longer = [
                down.follow(columns[j].take(squares), trie.spelling[j].take(words))
                for j in range(-still_open, 0)
            ]
            placed = [row.take(squares) for row in rows] + [words]
            yield Batch(longer, placed, weights.take(squares) * trie.copies.take(words)), piece

    def prune(self, k: int, batch: Batch) -> Batch:
        """Drop the squares that break `distinct`, and those that their transposes stand for."""
        if self.double and not self.listing and k == 1:
            # Transposing swaps cells (0, 1) and (1, 0), so where they differ, one order will do.
            right, below = (
                self.trie.spelling[1, batch.rows[0]],
                self.trie.spelling[0, batch.rows[1]],
            )
            batch = batch.times(2 * (right < below) + (right == below))
        if self.distinct:
            used = batch.rows + batch.columns if k == self.size - 1 else batch.rows
            differs = [used[i] != earlier for i in range(k, len(used)) for earlier in used[:i]]
            if differs:
                batch = batch.times(np.all(differs, axis=0))
        return batch

    def fill(
        self, k: int, batch: Batch, share: float, tick: Tick, part: int = 0, parts: int = 1
    ) -> Iterator[Batch]:
        """Every way to finish the squares of a batch, from row `k` down."""
        for longer, piece in self.with_row(k, batch, share):
            if parts > 1:
                longer = longer.times(longer.rows[-1] % parts == part)
            longer = self.prune(k, longer)
            if k + 1 < self.size and len(longer.weights):
                tick(0)
                yield from self.fill(k + 1, longer, piece, tick)
            else:
                yield longer
                tick(piece)

    def blank(self) -> Batch:
        """One empty square."""
        return Batch([np.zeros(1, np.intp)] * self.size, [], np.ones(1, np.int64))

    def squares(self, tick: Tick) -> Iterator[Square]:
        words = np.array(sorted(self.words), object)
        for batch in self.fill(0, self.blank(), 1, tick):
            yield from zip(*[words.take(row).tolist() for row in batch.rows], strict=True)

    def count(self, tick: Tick, part: int = 0, parts: int = 1) -> int:
        batches = self.fill(0, self.blank(), 1, tick, part, parts)
        return sum(int(batch.weights.sum()) for batch in batches)

    def count_part(self, part: int, parts: int) -> int:
        """One task for an executor. Threads share `done` and `stopped` with the caller."""

        def tick(share: float) -> None:
            if self.stopped:
                raise CancelledError
            self.done[part] = self.done.get(part, 0) + share

        return self.count(tick, part, parts)

    def count_on(self, executor: Executor, parts: int, tick: Tick) -> int:
        """Deal the first rows out into parts, and add up their counts."""
        futures: list[Future[int]] = []
        try:
            for part in range(parts):
                futures.append(executor.submit(self.count_part, part, parts))
            told, running = 0.0, set(futures)
            while running:
                finished, running = wait(running, REPORT_SECONDS, FIRST_EXCEPTION)
                for future in finished:
                    future.result()
                shares = [self.done.get(i, 0) if f in running else 1 for i, f in enumerate(futures)]
                tick(sum(shares) / parts - told)
                told = sum(shares) / parts
            return sum(future.result() for future in futures)
        finally:
            self.stopped = True
            for future in futures:
                future.cancel()


@lru_cache(maxsize=1)
def _search_in_worker(*arguments: Any) -> Search:
    return Search(*arguments)


def _with_ticks(
    sizes: dict[int, list[str]], progress: Progress | None
) -> Iterator[tuple[tuple[str, ...], Tick]]:
    """Each size's words, with a tick that adds their shares to `progress`."""
    total = sum(map(len, sizes.values()))
    done = due = 0.0

    def tick(share: float) -> None:
        nonlocal done, due
        done += max(share, 0) * len(words) / total
        if progress and time.monotonic() >= due:
            progress(min(done, 1.0))
            due = time.monotonic() + REPORT_SECONDS

    for words in sizes.values():
        yield tuple(words), tick
    if progress:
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
    executor: Executor | None = None,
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
            total += search.count_on(executor, min(EXECUTOR_PARTS, len(rows)), tick)
        elif threads > 1 and len(rows) >= MANY_WORDS:
            with ThreadPoolExecutor(threads) as pool:
                total += search.count_on(pool, threads, tick)
        else:
            total += search.count(tick)
    return total
