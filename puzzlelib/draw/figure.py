"""Pictures as matplotlib Figures. None goes through pyplot, so none is kept once it is dropped."""

import base64
import html
import io
import re
from collections.abc import Iterator
from typing import Any

import matplotlib as mpl
import matplotlib.figure
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.lines import Line2D
from matplotlib.patches import Circle, FancyBboxPatch, Polygon
from matplotlib.text import Text

from puzzlelib.draw.fonts import drawable, families
from puzzlelib.draw.shapes import NOTE_SIZE, Cells, Curve, Label, Picture, Shape, bounds
from puzzlelib.draw.theme import PAPER, STYLES

MARGIN = 10
PIXELS = 72  # to the inch, so that a pixel of a picture is a point of its Figure


class Figure(matplotlib.figure.Figure):
    """A Figure with alt text. It shows itself in a notebook, trusted or not."""

    alt = ""

    @property
    def zoom(self) -> float:
        """Small pictures are shown larger, for the back of the room."""
        width, height = self.get_size_inches() * PIXELS
        return float(np.clip(min(640 / width, 400 / height), 1, 1.3))

    def svg(self) -> str:
        file = io.StringIO()
        # Letters as outlines need no fonts; a fixed salt and no date make the text repeatable.
        with mpl.rc_context(
            {"svg.fonttype": "path", "svg.hashsalt": "puzzlelib", "savefig.bbox": "standard"}
        ):
            self.savefig(
                file,
                format="svg",
                metadata=dict.fromkeys(["Date", "Creator", "Format", "Type"]),
                facecolor=PAPER,
            )
        svg = re.sub("<!--.*?-->", "", file.getvalue(), flags=re.DOTALL)
        svg = re.sub(
            r"(?<=[ (]\d\d\.\d)\d+|(?<=[ (]\d\d\d\.\d)\d+", "", svg
        )  # a tenth of a pixel will do
        return re.sub(r"\s+", " ", svg[svg.index("<svg") :]).replace("> <", "><")

    def _repr_html_(self) -> str:
        data = base64.b64encode(self.svg().encode()).decode()
        return (
            f'<img src="data:image/svg+xml;base64,{data}" alt="{html.escape(self.alt)}" '
            f'width="{self.get_figwidth() * PIXELS * self.zoom:.0f}" style="max-width: '
            '100%; height: auto">'
        )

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
    left, top, right, bottom = np.add(bounds(picture.shapes), [-MARGIN, -MARGIN, MARGIN, MARGIN])
    if ax is None:
        size = (right - left) / PIXELS, (bottom - top) / PIXELS
        ax = Figure(figsize=size, facecolor=PAPER).add_axes((0, 0, 1, 1))
    for number, shape in enumerate(picture.shapes):
        for part, artist in enumerate(_artists(shape, ax)):
            artist.set(gid=f"shape{number}-{part}", clip_on=False, in_layout=False)
    ax.set(xlim=(left, right), ylim=(bottom, top), aspect="equal")
    ax.set_axis_off()
    return described(ax, picture.alt)


def described(ax: Axes, alt: str) -> Any:
    figure: Any = ax.get_figure(root=True)
    figure.alt = f"{getattr(figure, 'alt', '')} {alt}".strip()
    return figure


def _artists(shape: Shape, ax: Axes) -> Iterator[Artist]:
    if isinstance(shape, Cells):
        left, top, right, bottom = bounds([shape])
        yield ax.imshow(
            shape.shades,
            cmap="Blues",
            vmin=0,
            vmax=1,
            extent=(left, right, bottom, top),
            interpolation="none",
            origin="upper",
        )
    else:
        yield from map(ax.add_artist, _curve(shape) if isinstance(shape, Curve) else _label(shape))


def _curve(curve: Curve) -> Iterator[Artist]:
    style, points = STYLES[curve.style], np.array(curve.points)
    layer = 10 + style.layer
    if curve.arrow:
        along = points[-1] - points[-2]
        along *= (8 + 1.5 * style.weight) / np.hypot(*along)
        base, across = points[-1] - along, 0.42 * along[::-1] * (1, -1)
        yield Polygon(
            [points[-1], base + across, base - across], color=style.line, linewidth=0, zorder=layer
        )
        points = np.vstack(
            [points[:-1][np.hypot(*(points[:-1] - points[-1]).T) > np.hypot(*along)], base]
        )
    yield Line2D(
        points[:, 0],
        points[:, 1],
        color=style.line,
        linewidth=style.weight,
        linestyle="--" if style.dashed else "-",
        zorder=layer,
    )


def _label(label: Label) -> Iterator[Artist]:
    style = STYLES[label.style]
    layer = 20 + style.layer
    look: dict[str, Any] = {"fc": style.fill, "ec": style.line, "lw": min(style.weight, 2)}
    look |= {"linestyle": "--" if style.dashed else "-", "zorder": layer}
    if label.width == label.height <= 2 * label.corner + 0.1:
        yield Circle((label.x, label.y), label.corner, **look)
    elif style.fill != "none":
        corner = label.x - label.width / 2, label.y - label.height / 2
        rounded = f"round,pad=0,rounding_size={label.corner}"
        yield FancyBboxPatch(corner, label.width, label.height, rounded, **look)
    lines = [(label.text, label.size, -7 if label.note else 0), (label.note, NOTE_SIZE, 8)]
    for text, size, drop in lines:
        if text:
            lettering = _Lettering(
                label.x, label.y + drop + 0.35 * size, drawable(text), color=style.ink, ha="center",
                family=families(text), size=size, zorder=layer + 0.5, parse_math=False,
                usetex=False,
            )  # fmt: skip
            lettering.height = size
            yield lettering
