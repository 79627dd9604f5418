"""The player beside plain `interact` and `nx.draw`, in JupyterLab in Chromium."""

import sys
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

import puzzlelib as pl
from puzzlelib.publish.pdf import QUIET, find_browser

sys.path.append(str(Path(__file__).parents[1] / "tests"))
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
# Starts a clock at the next key. It stops on the frame after the one that shows a change.
WATCH = """(element) => {
  const seen = () =>
    element.querySelector("svg[role=img]")?.ariaLabel ?? element.querySelector("img")?.src;
  const before = seen();
  window.took = new Promise((resolve) => addEventListener("keydown", (key) => {
    const look = () => seen() && seen() !== before
      ? requestAnimationFrame(() => resolve(performance.now() - key.timeStamp))
      : requestAnimationFrame(look);
    requestAnimationFrame(look);
  }, { once: true, capture: true }));
}"""


def step_seconds(page, holder, slider):
    times = []
    for _ in range(15):
        holder.evaluate(WATCH)
        slider.press("ArrowRight")
        times.append(page.evaluate("window.took") / 1000)
        page.wait_for_timeout(200)
    return median(times)


def player_race(folder):
    """Yields (what, our seconds, the baseline's seconds or None)."""
    with jupyterlab(folder) as address, sync_playwright() as playwright:
        write_notebook(folder / "lessons/race.ipynb", OURS, PLAIN, "ChainExplorer('cat')")
        browser = playwright.chromium.launch(executable_path=find_browser(), args=QUIET)
        page = open_notebook(browser, address("race.ipynb"))
        run_all(page)
        page.get_by_alt_text("A chain of 1").wait_for()
        player, plain = (
            page.get_by_role("group", name="Step player"),
            page.locator(".widget-interact"),
        )
        ours = step_seconds(page, player, player.get_by_role("slider"))
        yield (
            "a player step / interact",
            ours,
            step_seconds(page, plain, plain.get_by_role("slider")),
        )

        page.locator(".jupyter-widgets textarea").fill(
            ", ".join(pl.load_words("japanese-easy")[::12][:30])
        )
        began = time.perf_counter()
        page.get_by_role("button", name="Use these words").click()
        page.get_by_alt_text("joined by 30 words").wait_for()
        yield "a new list of 30 words, drawn", time.perf_counter() - began, None
