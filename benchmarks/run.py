"""Time every feature through every interface. Ratios compare two things timed in the same run.

python benchmarks/run.py                     all of it, on bundled lists
python benchmarks/run.py races --words FILE  one part, with FILE as the large list
"""

import argparse
import random
import shutil
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median

import openpyxl
from baselines.chain_networkx import long_chain
from in_browser import player_race

import puzzlelib as pl
from puzzlelib import widgets
from puzzlelib.draw.layout import arrange
from puzzlelib.words.kana import to_katakana

COMMAND = [sys.executable, "-c", "import sys, puzzlelib.cli as c; sys.exit(c.main())"]


def seconds(action, *arguments, rounds=3):
    def once():
        if rounds > 1:
            arrange.cache_clear()  # or the later rounds would find the layout remembered
        began = time.perf_counter()
        action(*arguments)
        return time.perf_counter() - began

    return median(once() for _ in range(rounds))


def report(name, ours, theirs=None):
    ratio = f"   baseline {1000 * theirs:9,.1f} ms  {theirs / ours:6.1f}x" if theirs else ""
    print(f"  {name:48} {1000 * ours:9,.1f} ms{ratio}", flush=True)


def saved(words, path):
    if path.suffix == ".xlsx":
        book = openpyxl.Workbook(write_only=True)
        sheet = book.create_sheet()
        for word in words:
            sheet.append([word])
        book.save(path)
    else:
        path.write_text("\n".join(words), encoding="utf-8")
    return path


def library(lists, folder):
    for name, words in lists.items():
        for action in (pl.WordList, pl.Trie, pl.longest_chain, pl.count_word_squares):
            report(f"{action.__name__}, {name}", seconds(action, list(words)))
        report(f"first square, {name}", seconds(lambda w: next(pl.word_squares(w, 4), 0), words))


def reading(lists, folder):
    pick = random.Random(0)
    for size in (150_000, 1_500_000):
        words = ["".join(pick.choices("abcdefghijklmnopqrstuvwxyz", k=8)) for _ in range(size)]
        report(f"{size:,} with commas", seconds(pl.parse_words, ", ".join(words), rounds=1))
        for suffix in (".txt", ".csv", ".xlsx")[: 3 if size < 2**20 else 2]:  # Excel's last row
            path = saved(words, folder / f"words{suffix}")
            report(f"{size:,} in {suffix}", seconds(pl.read_words, path, rounds=1))
        for action in (pl.longest_chain, pl.Trie):
            report(f"{size:,} into {action.__name__}", seconds(action, words, rounds=1))


def run(*arguments):
    subprocess.run([*COMMAND, *map(str, arguments)], check=True, capture_output=True)


def command(lists, folder):
    for name, words in lists.items():
        path = saved(words, folder / "words.txt")
        for task in ("chain", "squares --count", "squares --size 4"):
            report(f"{task}, {name}", seconds(run, *task.split(), path))


def exports(lists, folder):
    path = saved([*lists.values()][-1], folder / "words.txt")
    for kind in ("square", "chain", "cards"):
        report(f"worksheet {kind}", seconds(run, "worksheet", kind, path, "--out", folder))
    report("handouts, all lessons", seconds(run, "handouts", "--out", folder, rounds=1))


def explorers(lists, folder):
    for name, words in lists.items():
        for kind in ("Playground", "SquareBuilder", "ChainBuilder", "GameBoard"):
            report(f"{kind}, {name}", seconds(getattr(widgets, kind), words))
        trie, board = widgets.TrieExplorer(words), widgets.GameBoard(words)
        report(
            f"a key in autocomplete, {name}",
            seconds(setattr, trie.prefix, "value", words.keys[0][:2], rounds=1),
        )
        report(f"the computer's move, {name}", seconds(board.pick, words[0], rounds=1))
    report("Player, Code Quest", seconds(lambda: widgets.Player(pl.chain_steps(lists["30 words"]))))


def races(lists, folder):
    for name, words in [*lists.items()][1:]:
        clean = [to_katakana(key) for key in words.keys if key.strip("ー")]
        report(
            f"longest chain / networkx, {name}",
            seconds(pl.longest_chain, clean),
            seconds(long_chain, clean),
        )
    large = [key for key in [*lists.values()][-1].keys if key.isascii() and key.isalpha()]
    fast, classic = (
        seconds(lambda s=s: list(s(large, 5)), rounds=1)
        for s in (pl.word_squares, pl.classic_squares)
    )
    report("list squares of 5 / classic", fast, classic)
    if not shutil.which("g++"):
        print("  (install g++ to race the C++ baseline)")
        return
    source = Path(__file__).parent / "baselines/squares.cpp"
    subprocess.run(["g++", "-O3", "-march=native", "-o", folder / "squares", source], check=True)
    for size, kind in [(5, "symmetric"), (6, "symmetric"), (7, "symmetric"), (4, "double")]:
        if rows := [word for word in large if len(word) == size]:
            answer = subprocess.check_output(
                [folder / "squares", kind], input="\n".join(rows), text=True
            )
            found, theirs = answer.split()
            count = partial(pl.count_word_squares, rows, double=kind == "double")
            assert count() == int(found)
            report(f"count {kind} squares of {size} / C++", seconds(count), float(theirs))


def browser(lists, folder):
    for name, ours, theirs in player_race(folder):
        report(name, ours, theirs)


if __name__ == "__main__":
    parts = {f.__name__: f for f in (library, reading, races, command, explorers, browser, exports)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("parts", nargs="*", help=", ".join(parts))
    parser.add_argument("--words", help="a file to use in place of the English dictionary")
    options = parser.parse_args()
    lists = {
        "30 words": pl.load_words("code-quest"),
        "Japanese": pl.load_words("japanese"),
        options.words or "English": pl.read_words(options.words)
        if options.words
        else pl.load_words("english"),
    }
    for part in options.parts or parts:
        print(part)
        with tempfile.TemporaryDirectory() as folder:
            parts[part](lists, Path(folder))
