"""Line plots of work against size."""

from collections.abc import Mapping
from itertools import cycle
from typing import Any

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, NullFormatter, StrMethodFormatter

from puzzlelib.draw.figure import PIXELS, Figure, described
from puzzlelib.draw.fonts import drawable, families
from puzzlelib.draw.theme import PALE, SERIES


def plot_lines(
    lines: Mapping[str, Mapping[int, float]],
    x: str,
    y: str,
    *,
    log: bool = False,
    ax: Axes | None = None,
) -> Any:
    """A line for each name in `lines`. With `log`, each step up the axis is ten times the last."""
    ax = ax or Figure(figsize=(660 / PIXELS, 330 / PIXELS), layout="constrained").add_subplot()
    for (name, points), (colour, look) in zip(lines.items(), cycle(SERIES)):
        xs, ys = list(points), list(points.values())
        ax.plot(xs, ys, look, color=colour, linewidth=2, label=drawable(name))
    font: dict[str, Any] = {"family": families("".join([x, y, *lines])), "size": 13}
    ax.set_xlabel(drawable(x), parse_math=False, **font)
    ax.set_ylabel(drawable(y), parse_math=False, **font)
    if log:
        ax.set_yscale("log")
        ax.yaxis.set_minor_formatter(NullFormatter())
    else:
        ax.yaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
    ax.xaxis.set_major_locator(MaxNLocator(8, integer=True, steps=[1, 2, 5, 10]))
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_formatter(StrMethodFormatter("{x:,.10g}"))
    ax.tick_params(labelsize=12)
    ax.grid(axis="y", color=PALE, linewidth=0.6)
    ax.spines[["top", "right"]].set_visible(False)
    legend = ax.legend(prop=font, frameon=False, loc="upper left", bbox_to_anchor=(1, 1))
    for text in legend.get_texts():
        text.set_parse_math(False)
    spans = (f"{name} goes {_span(points)}" for name, points in lines.items() if points)
    return described(ax, f"A plot of {y} against {x}: {'; '.join(spans)}.")


def _span(points: Mapping[int, float]) -> str:
    start, end = (f"{points[x]:,.10g} at {x:,}" for x in (min(points), max(points)))
    return f"from {start} to {end}"
