"""What a class waits for, beside the usual libraries and beside an earlier version."""

import io
from collections import defaultdict
from functools import partial

import networkx as nx
import openpyxl
import pygtrie
from matplotlib.figure import Figure
from timing import COMMAND, PROJECT, Row, python, race, samples, saved, seconds

import puzzlelib as pl
from puzzlelib.draw import draw_graph

PLAYGROUND = """
import time
from puzzlelib import load_words
from puzzlelib.widgets import Playground
words, began = load_words("code-quest"), time.perf_counter()
Playground(words)._repr_mimebundle_()
print(time.perf_counter() - began)
"""


def networkx_picture(words):
    graph = nx.DiGraph((word[0], word[-1], {"word": word}) for word in words)
    figure, places = Figure(), nx.spring_layout(graph, seed=0)
    axes, labels = figure.subplots(), nx.get_edge_attributes(graph, "word")
    nx.draw(graph, places, axes, with_labels=True)
    nx.draw_networkx_edge_labels(graph, places, labels, ax=axes)
    figure.savefig(io.BytesIO(), format="svg")


def textbook_squares(words):
    """A dict of prefixes and recursion, with no steps and no choice of strategy."""
    starting_with, squares = defaultdict(list), []
    for word in words:
        for length in range(len(word)):
            starting_with[word[:length]].append(word)

    def extend(rows):
        if len(rows) == len(words[0]):
            squares.append(rows)
            return
        for word in starting_with["".join(row[len(rows)] for row in rows)]:
            extend([*rows, word])

    extend([])
    return squares


def openpyxl_rows(path):
    return list(openpyxl.load_workbook(path, read_only=True).active.values)


def peers(setting):
    english = setting.lists["english"]
    times = race(lambda w: draw_graph(w)._repr_html_(), networkx_picture, samples(english, 30))
    yield Row("Draw a new 30-word graph", "networkx", *times, 1)
    imports = "from puzzlelib.exercises import check", "import numpy"
    times = race(lambda _: python(imports[0]), lambda _: python(imports[1]), range(6))
    yield Row("Import `check`", "importing numpy", *times, 1)
    for name, words in setting.lists.items():
        fours = samples([key for key in words.keys if len(key) == 4], 700)
        times = race(lambda w: list(pl.classic_squares(w)), textbook_squares, fours)
        yield Row(f"`classic_squares`, {name}", "the textbook", *times, 0.5)
        many = samples(words.keys, 40_000)
        times = race(pl.Trie, pygtrie.CharTrie.fromkeys, many)
        yield Row(f"`Trie`, {name}", "pygtrie", *times, 2)
    rows = [*english, *(word + "ly" for word in english)][:40_000]
    times = race(pl.read_words, openpyxl_rows, [saved(rows, setting.folder / "words.xlsx")] * 3)
    yield Row("Read 40,000 rows of .xlsx", "openpyxl", *times, 4)


def release(setting):
    both = PROJECT, setting.release
    times = [min(float(python(PLAYGROUND, checkout=c)) for _ in range(3)) for c in both]
    yield Row("Open the playground", "the release", *times, 4)
    times = []
    for number, checkout in enumerate(both):
        lessons = sorted(checkout.glob("notebooks/0[0-7]*.ipynb"))  # the ones that both have
        out = setting.folder / str(number)
        handouts = partial(python, COMMAND, "handouts", *lessons, "--out", out, checkout=checkout)
        times.append(seconds(handouts))
    yield Row("`puzzlelib handouts`, lessons 0 to 7", "the release", *times, 3)


def suite(setting):
    """Each checkout's tests, with its own settings. A failure stops the benchmark."""
    tests = partial(python, "import sys, pytest; sys.exit(pytest.main(['-q']))")
    times = [seconds(partial(tests, checkout=c)) for c in (PROJECT, setting.release)]
    yield Row("The test suite", "the release", *times)
