"""The fast solvers beside their baselines, and `time_limit` on lists too hard to prove in it."""

import random
import subprocess
from functools import partial
from statistics import median

from baselines.chain_networkx import long_chain
from timing import PROJECT, Row, on_cores, race, seconds, shown

import puzzlelib as pl
from puzzlelib.words.kana import to_katakana

SQUARES = [(4, "symmetric"), (5, "symmetric"), (6, "symmetric"), (7, "symmetric"), (4, "double")]
FEW = 2000  # fewer words than this are counted in about a millisecond


def baseline(rows, kind, folder):
    """The C++ program's count and seconds. It is built for the size of this alphabet."""
    letters = sorted(set("".join(rows)))
    source, program = PROJECT / "benchmarks/baselines/squares.cpp", folder / f"c{len(letters)}"
    if not program.exists():
        flags = ["-O3", "-march=native", f"-DLETTERS={len(letters)}"]
        subprocess.run(["g++", *flags, "-o", program, source], check=True)
    spelled = "\n".join(rows).translate({ord(letter): 97 + i for i, letter in enumerate(letters)})
    runs = [
        subprocess.check_output([program, kind], input=spelled.encode("latin-1")).split()
        for _ in range(3)
    ]
    return int(runs[0][0]), median(float(took) for _, took in runs)


def squares(setting):
    for name, words in setting.lists.items():
        for size, kind in SQUARES:
            if kind == "double" and not words.keys[0].isascii():
                size = 3  # kana words are shorter
            rows = [key for key in words.keys if len(key) == size]
            if len(rows) < FEW and kind != "double":
                continue
            found, theirs = baseline(rows, kind, setting.folder)
            count = partial(pl.count_word_squares, rows, double=kind == "double")
            assert count() == found
            times = []
            for cores in (1, 2):
                with on_cores(cores):
                    times.append(median(seconds(count) for _ in range(5)))
            yield [f"{size}, {kind}", name, shown(times[0]), *(f"{theirs / t:.2f}x" for t in times)]


def chains(setting):
    for name, words in setting.lists.items():
        clean = [to_katakana(key) for key in words.keys if key.strip("ー")]
        times = race(pl.longest_chain, long_chain, [clean[turn:] for turn in range(4)])
        yield Row(f"`longest_chain`, {name}", "networkx", *times)


def limits(setting):
    rules, pick = pl.Rules(kanji="as_written"), random.Random(0).randrange
    for count, letters in [(30_000, 20_000), (60_000, 15_000)]:
        words = [chr(0x4E00 + pick(letters)) + chr(0x4E00 + pick(letters)) for _ in range(count)]
        for limit in (0.25, 5):
            found = []
            solve = partial(pl.longest_chain, words, rules, time_limit=limit)
            took = seconds(lambda: found.append(solve()))  # noqa: B023
            job = f"{count:,} words, {letters:,} kanji"
            yield [job, shown(limit), shown(took), found[0].verdict]
