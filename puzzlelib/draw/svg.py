"""Pictures as SVG, written straight from their shapes: quick enough to follow a key press.

Letters are outlines, so they need no font. The parts of shape 7 have ids that start `shape7-`.
"""

import base64
import html
import io
from collections.abc import Iterator

import numpy as np

from puzzlelib.draw.fonts import EM, outlines
from puzzlelib.draw.shapes import Cells, Curve, Label, Picture, Point, bounds, page
from puzzlelib.draw.theme import PAPER, SHADES, STYLES, Style

Part = tuple[float, str]  # its layer, and its SVG


def svg(picture: Picture) -> str:
    glyphs: dict[str, str] = {}
    parts = []
    for number, shape in enumerate(picture.shapes):
        if isinstance(shape, Label):
            drawn = _label(shape, glyphs)
        else:
            drawn = _curve(shape) if isinstance(shape, Curve) else _cells(shape)
        for i, (layer, part) in enumerate(drawn):
            parts.append((layer, f'<g id="shape{number}-{i}">{part}</g>'))
    parts.sort(key=lambda part: part[0])
    left, top, width, height = page(picture)
    size = f'width="{width}" height="{height}"'
    letters = "".join(f'<path id="{name}" d="{path}"/>' for name, path in glyphs.items())
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="{left} {top} {width} {height}" '
        f'stroke-linejoin="round"><defs>{letters}</defs>'
        f'<rect x="{left}" y="{top}" {size} fill="{PAPER}"/>'
        f"{''.join(part for _, part in parts)}</svg>"
    )


def zoom(picture: Picture) -> float:
    """Small pictures are shown larger, for the back of the room."""
    _, _, width, height = page(picture)
    return max(1, min(640 / width, 400 / height, 1.3))


def img(picture: Picture) -> str:
    """The one form of picture that even an untrusted notebook shows."""
    return img_of(svg(picture), picture.alt, page(picture)[2] * zoom(picture))


def img_of(drawing: str, alt: str, width: float) -> str:
    data = base64.b64encode(drawing.encode()).decode()
    return (
        f'<img src="data:image/svg+xml;base64,{data}" alt="{html.escape(alt)}" '
        f'width="{width:.0f}" style="max-width: 100%; height: auto">'
    )


def _stroke(style: Style, weight: float) -> str:
    dashes = f' stroke-dasharray="{3.7 * weight:.1f} {1.6 * weight:.1f}"' if style.dashed else ""
    return f'stroke="{style.line}" stroke-width="{weight}"{dashes}'


def _points(points: list[Point]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)


def _curve(curve: Curve) -> Iterator[Part]:
    style, (line, head) = STYLES[curve.style], curve.line_and_head()
    drawn = f'<polyline points="{_points(line)}" fill="none" {_stroke(style, style.weight)}/>'
    if head:
        drawn += f'<polygon points="{_points(head)}" fill="{style.line}"/>'
    yield 10 + style.layer, drawn


def _label(label: Label, glyphs: dict[str, str]) -> Iterator[Part]:
    style, drawn = STYLES[label.style], ""
    if style.fill != "none":
        left, top, _, _ = bounds([label])
        drawn = (
            f'<rect x="{left:.1f}" y="{top:.1f}" width="{label.width:.1f}" '
            f'height="{label.height:.1f}" rx="{label.corner:.1f}" fill="{style.fill}" '
            f"{_stroke(style, min(style.weight, 2))}/>"
        )
    for text, size, baseline in label.lines():
        placed = outlines(text)
        glyphs.update({glyph.name: glyph.path for glyph in placed})
        uses = "".join(f'<use href="#{g.name}" x="{g.x}" y="{g.y}"/>' for g in placed)
        place = f"translate({label.x:.1f} {baseline:.1f})scale({size / EM:.5f})"
        drawn += f'<g fill="{style.ink}" transform="{place}">{uses}</g>'
    yield 20 + style.layer, drawn


def _cells(cells: Cells) -> Iterator[Part]:
    from matplotlib.image import imsave  # slow to import, and few pictures are heat maps

    file = io.BytesIO()
    blocks = np.kron(cells.shades, np.ones((4, 4)))  # sharp even where a viewer would smooth it
    imsave(file, blocks, 0, 1, SHADES, "png", "upper", metadata={"Software": ""})
    left, top, right, bottom = bounds([cells])
    place = f'x="{left}" y="{top}" width="{right - left}" height="{bottom - top}"'
    data = f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"
    yield 0, f'<image {place} style="image-rendering: pixelated" href="{data}"/>'
