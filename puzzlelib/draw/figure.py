"""Pictures as matplotlib Figures. None goes through pyplot, so none is kept once it is dropped."""

import io
from collections.abc import Iterator
from typing import Any

import matplotlib as mpl
import matplotlib.figure
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.lines import Line2D
from matplotlib.patches import FancyBboxPatch, Polygon
from matplotlib.text import Text

from puzzlelib.draw.fonts import drawable, families
from puzzlelib.draw.shapes import Cells, Curve, Label, Picture, bounds, page
from puzzlelib.draw.svg import img, img_of
from puzzlelib.draw.theme import PAPER, SHADES, STYLES

PIXELS = 72  # to the inch, so that a pixel of a picture is a point of its Figure
# Letters as outlines need no fonts; a fixed salt and no date make the text repeatable.
PORTABLE: Any = {"svg.fonttype": "path", "svg.hashsalt": "puzzlelib", "savefig.bbox": "standard"}
UNDATED = dict.fromkeys(["Date", "Creator", "Format", "Type"])


class Figure(matplotlib.figure.Figure):
    """A Figure with alt text. It shows itself in a notebook, trusted or not."""

    alt = ""
    picture: Picture | None = None  # what it holds, until someone draws on it

    def _repr_html_(self) -> str:
        if self.picture:
            return img(self.picture)  # the same as matplotlib's, in a twentieth of the time
        file = io.StringIO()
        with mpl.rc_context(PORTABLE):
            self.savefig(file, format="svg", metadata=UNDATED, facecolor=PAPER)
        return img_of(file.getvalue(), self.alt, self.get_figwidth() * PIXELS)

    def _ipython_display_(self) -> None:
        from IPython.display import display

        # Just these two forms: left to itself, a notebook that has used pyplot would add a PNG.
        display({"text/html": self._repr_html_(), "text/plain": self.alt}, raw=True)


class _Lettering(Text):
    """Text that is sized in the picture's units, so that it shrinks and grows with its box."""

    height = 0.0

    def draw(self, renderer: RendererBase) -> None:
        (left, _), (right, _) = self.get_transform().transform([(0, 0), (self.height, 0)])
        self.set_fontsize((right - left) / renderer.points_to_pixels(1.0))
        super().draw(renderer)


def render(picture: Picture, ax: Axes | None = None) -> Any:
    """Draw `picture` into `ax`, or at its natural size in a new Figure. Returns the Figure."""
    left, top, width, height = page(picture)
    if ax is None:
        figure = Figure(figsize=(width / PIXELS, height / PIXELS), facecolor=PAPER)
        render(picture, figure.add_axes((0, 0, 1, 1)))
        figure.picture, figure.stale_callback = picture, _forget_picture
        return figure
    for shape in picture.shapes:
        if isinstance(shape, Cells):
            _cells(shape, ax)
            continue
        for artist in _curve(shape) if isinstance(shape, Curve) else _label(shape):
            ax.add_artist(artist)
    ax.set(xlim=(left, left + width), ylim=(top + height, top), aspect="equal")
    ax.set_axis_off()
    return described(ax, picture.alt)


def _forget_picture(figure: Any, stale: bool) -> None:
    """matplotlib calls this at any change to a figure."""
    figure.picture = None


def described(ax: Axes, alt: str) -> Any:
    figure: Any = ax.get_figure(root=True)
    figure.alt = f"{getattr(figure, 'alt', '')} {alt}".strip()
    return figure


def _cells(cells: Cells, ax: Axes) -> None:
    left, top, right, bottom = bounds([cells])
    place: dict[str, Any] = {"extent": (left, right, bottom, top), "origin": "upper"}
    ax.imshow(cells.shades, SHADES, vmin=0, vmax=1, interpolation="none", **place)


def _curve(curve: Curve) -> Iterator[Artist]:
    style, (line, head) = STYLES[curve.style], curve.line_and_head()
    look: dict[str, Any] = {"color": style.line, "zorder": 10 + style.layer}
    xs, ys = zip(*line, strict=True)
    yield Line2D(xs, ys, linewidth=style.weight, linestyle="--" if style.dashed else "-", **look)
    if head:
        yield Polygon(head, linewidth=0, **look)


def _label(label: Label) -> Iterator[Artist]:
    style = STYLES[label.style]
    if style.fill != "none":
        yield FancyBboxPatch(
            bounds([label])[:2],
            label.width,
            label.height,
            f"round,pad=0,rounding_size={label.corner}",
            facecolor=style.fill,
            edgecolor=style.line,
            linewidth=min(style.weight, 2),
            linestyle="--" if style.dashed else "-",
            zorder=20 + style.layer,
        )
    for text, size, baseline in label.lines():
        lettering = _Lettering(
            label.x, baseline, drawable(text), color=style.ink, horizontalalignment="center",
            family=families(text), size=size, zorder=20.5 + style.layer, parse_math=False,
            usetex=False,
        )  # fmt: skip
        lettering.height = size
        yield lettering
