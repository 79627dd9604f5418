"""Each public function, widget and command at a usual size and at ten times that."""

import random
import shutil
import time
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from statistics import mean

from timing import PROJECT, saved, shown

import puzzlelib as pl
from puzzlelib import cli, draw, widgets


def made_up(count, seed):
    """Words with the letters of English ones, in any number."""
    pick, english = random.Random(seed), pl.load_words("english").keys
    return [pick.choice(english)[:4] + pick.choice(english)[-5:] for _ in range(count)]


def command(*arguments):
    with redirect_stdout(StringIO()), redirect_stderr(StringIO()) as complaints:
        assert not cli.main(list(map(str, arguments))), complaints.getvalue()


def letters_in(words):
    total = 0
    for word in words:
        total += len(word)
    return total


def hand_ins(words, folder):
    """A class with a student for each word."""
    for number in range(len(words)):
        student = folder / f"class of {len(words)}" / f"student {number}"
        student.mkdir(parents=True, exist_ok=True)
        shutil.copy(PROJECT / "notebooks/01_tries.ipynb", student)
    return student.parent


def jobs(folder):
    """Yields (name, usual size, the job, and what makes its input from so many words)."""

    def file(suffix):
        return lambda words: saved(words, folder / f"words{suffix}")

    for job in (pl.WordList, pl.Trie, pl.letter_graph, pl.greedy_chain, pl.longest_chain):
        yield f"`{job.__name__}`", 15_000, job, list
    yield "`longest_chain`", 150_000, pl.longest_chain, list
    yield "Python's `set`", 150_000, set, list  # what outgrowing the processor's cache costs
    yield "`parse_words`", 15_000, pl.parse_words, ", ".join
    for suffix in (".txt", ".csv", ".xlsx"):
        yield f"`read_words`, {suffix}", 4000, pl.read_words, file(suffix)
    yield "`is_chain`", 15_000, pl.is_chain, lambda words: list(pl.longest_chain(words))
    yield "`Game.advice`", 15_000, lambda words: pl.Game(words).advice(), list
    for job in (draw.draw_trie, draw.draw_graph, draw.draw_heat_map):
        yield f"`{job.__name__}`", 3000, lambda words, job=job: job(words)._repr_html_(), list
    for name in ("WordBox", "Playground", "TrieExplorer", "ChainExplorer", "GameBoard"):
        widget = getattr(widgets, name)
        yield f"`{name}`", 3000, lambda words, widget=widget: widget(words).still(), list
    yield "`watch`", 20, lambda words: widgets.watch(letters_in, words), list
    yield "`puzzlelib chain`", 15_000, lambda path: command("chain", path), file(".txt")
    for kind in ("chain", "cards"):
        arguments = "worksheet", kind, "--out", folder
        yield f"`worksheet {kind}`", 200, lambda p, a=arguments: command(*a, p), file(".txt")
    report = "report", "--out", folder / "report.html"
    yield "`puzzlelib report`", 30, lambda p: command(*report, p), lambda w: hand_ins(w, folder)


def cpu_seconds(job, given):
    began = time.process_time()
    job(given)
    return time.process_time() - began


def every_growth(setting):
    for name, size, job, prepare in jobs(setting.folder):
        counts = enumerate([size, size, size, 10 * size])  # the first only warms it up
        _, *usual, large = (cpu_seconds(job, prepare(made_up(n, seed))) for seed, n in counts)
        yield [name, f"{size:,}", shown(mean(usual)), shown(large), f"{large / mean(usual):.1f}x"]


def growth(setting):
    """The five that grow fastest."""
    return sorted(every_growth(setting), key=lambda row: -float(row[-1].removesuffix("x")))[:5]
