"""What all the benchmarks share: their settings, a clock, and a row of results."""

import os
import random
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import openpyxl

import puzzlelib as pl

PROJECT = Path(__file__).resolve().parents[1]
COMMAND = "import sys, puzzlelib.cli as c; sys.exit(c.main())"


class Setting(NamedTuple):
    lists: dict[str, pl.WordList]
    release: Path | None  # a checkout of an earlier version
    folder: Path  # empty, for scratch files


class Row(NamedTuple):
    job: str
    beside: str
    ours: float
    theirs: float
    goal: float | None = None

    def cells(self) -> list[str]:
        ratio, goal = f"{self.theirs / self.ours:.2f}x", f"{self.goal:g}x" if self.goal else ""
        return [self.job, self.beside, shown(self.ours), ratio, goal]


def shown(seconds: float) -> str:
    return f"{1000 * seconds:.3g} ms" if seconds < 0.9995 else f"{seconds:.1f} s"


def seconds(action: Callable[..., object], *arguments: object) -> float:
    began = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - began


def race(
    ours: Callable[[Any], object], theirs: Callable[[Any], object], inputs: Iterable[object]
) -> tuple[float, float]:
    """The median time of each, turn about. The first input only warms them up."""
    times = [(seconds(ours, given), seconds(theirs, given)) for given in inputs][1:]
    return median(mine for mine, _ in times), median(other for _, other in times)


def samples(words: Iterable[str], count: int, rounds: int = 4) -> list[list[str]]:
    """Other words for each round, so that nothing remembered can help."""
    pool = list(words)
    return [random.Random(seed).sample(pool, min(count, len(pool))) for seed in range(rounds)]


def python(code: str, *arguments: object, checkout: Path = PROJECT) -> str:
    """Run `code` in a new interpreter, with the puzzlelib of `checkout`."""
    command = [sys.executable, "-c", code, *map(str, arguments)]
    environment = os.environ | {"PYTHONPATH": str(checkout)}
    return subprocess.run(
        command, cwd=checkout, env=environment, check=True, capture_output=True, text=True
    ).stdout


def saved(words: Iterable[str], path: Path) -> Path:
    if path.suffix == ".xlsx":
        book = openpyxl.Workbook(write_only=True)
        sheet = book.create_sheet()
        for row in [("word", "meaning"), *((word, f"a kind of {word[::-1]}") for word in words)]:
            sheet.append(row)
        book.save(path)
    else:
        path.write_text("\n".join(words), encoding="utf-8")
    return path


@contextmanager
def on_cores(count: int) -> Iterator[None]:
    """Keep this thread, and those that it starts, to so many cores. Linux only."""
    every = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(every)[:count])
    try:
        yield
    finally:
        os.sched_setaffinity(0, every)
