"""From a key to the painted answer, in JupyterLab in Chromium."""

import sys
from statistics import median

from playwright.sync_api import sync_playwright
from timing import PROJECT, Row

from puzzlelib.publish.pdf import QUIET, find_browser

sys.path.append(str(PROJECT / "tests"))
from real_lab import jupyterlab, open_notebook, run_all, write_notebook

OURS = """
from puzzlelib import *
from puzzlelib.widgets import *
words = load_words("code-quest")
Player(chain_steps(words))
"""
PLAIN = """
import matplotlib.pyplot as plt, networkx as nx
from ipywidgets import interact
graph, steps = letter_graph(words), list(chain_steps(words))
places = nx.spring_layout(graph, seed=0)

@interact(step=(0, 40))
def show(step=0):
    edges = list(graph.edges)
    colours = ["blue" if word in steps[step].words else "grey" for *_, word in edges]
    plt.figure(figsize=(10, 6))
    nx.draw(graph, places, with_labels=True, edge_color=colours, font_family="IPAexGothic")
    nx.draw_networkx_edge_labels(graph, places, {e: e[2] for e in edges}, font_family="IPAexGothic")
    plt.title(step)
    plt.show()
"""
AUTOCOMPLETE = """
import sys
sys.path.insert(0, {checkout!r})
from puzzlelib import load_words
from puzzlelib.widgets import TrieExplorer
TrieExplorer(load_words("english"), "c")
"""
TEXT, PICTURE = "element.innerText", "element.querySelector('img')?.src"
# Starts a clock at the next key. It stops on the frame after the one that shows a change.
WATCH = """(element) => {
  const seen = () => SEEN;
  const before = seen();
  window.took = new Promise((resolve) => addEventListener("keydown", (key) => {
    const look = () => seen() && seen() !== before
      ? requestAnimationFrame(() => resolve(performance.now() - key.timeStamp))
      : requestAnimationFrame(look);
    requestAnimationFrame(look);
  }, { once: true, capture: true }));
  const late = new Promise((_, reject) => setTimeout(reject, 20000, new Error("nothing changed")));
  window.took = Promise.race([window.took, late]);
}"""


def key_seconds(page, holder, control, keys, seen):
    times = []
    for key in keys:
        holder.evaluate(WATCH.replace("SEEN", seen))
        control.press(key)
        times.append(page.evaluate("window.took") / 1000)
        page.wait_for_timeout(400)
    return median(times)


def browser(setting):
    with jupyterlab(setting.folder) as address, sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=find_browser(), args=QUIET)

        def opened(name, *cells):
            write_notebook(setting.folder / f"lessons/{name}.ipynb", *cells)
            page = open_notebook(chromium, address(f"{name}.ipynb"))
            run_all(page)
            return page

        def typing(name, checkout):
            page = opened(name, AUTOCOMPLETE.format(checkout=str(checkout)))
            output, box = page.locator(".jp-OutputArea").first, page.get_by_label("Prefix")
            box.press("End")
            page.wait_for_timeout(1000)
            keys = [*"art", *["Backspace"] * 3] * 2
            return key_seconds(page, output, box, keys, TEXT)

        page = opened("player", OURS, PLAIN)
        page.locator(".widget-interact img").wait_for()
        views = page.get_by_role("group", name="Step player"), page.locator(".widget-interact")
        keys = ["ArrowRight"] * 15
        times = [
            key_seconds(page, view, view.get_by_role("slider"), keys, seen)
            for view, seen in zip(views, (TEXT, PICTURE), strict=True)
        ]
        yield Row("A player's step", "`interact` and `nx.draw`", *times)
        page.close()
        if setting.release:
            times = typing("today", PROJECT), typing("release", setting.release)
            yield Row("A key in autocomplete", "the release", *times, 4)
