"""A picture is a plain value: some shapes and a description. Units are pixels, and y runs down.

Because shapes are values, the frames of a film can share them, and each is drawn only once.
"""

from collections.abc import Iterable
from typing import NamedTuple

from puzzlelib.draw.fonts import text_width
from puzzlelib.draw.theme import STYLES

Point = tuple[float, float]
Box = tuple[float, float, float, float]  # left, top, right, bottom
FONT_SIZE = 14
NOTE_SIZE = 12  # the smallest lettering: 7 pt when a graph is shrunk to fit A4
MARGIN = 10
SHELF, GAP = 800, 28  # how wide a row of small pictures may get, and the room between them
LONGEST = 22  # letters in a label


class Label(NamedTuple):
    """Text in a rounded box, centred on (x, y), with an optional smaller line beneath."""

    x: float
    y: float
    width: float
    height: float
    text: str
    style: str = "plain"
    size: float = FONT_SIZE
    corner: float = 4
    note: str = ""

    def at(self, x: float, y: float) -> "Label":
        return self._replace(x=x, y=y)

    def styled(self, style: str) -> "Label":
        return self._replace(style=style)

    def lines(self) -> list[tuple[str, float, float]]:
        """The text and the note, each with its size and the y that its letters stand on."""
        lines = (self.text, self.size, -7 if self.note else 0), (self.note, NOTE_SIZE, 8)
        return [(text, size, self.y + drop + 0.35 * size) for text, size, drop in lines if text]

    def halo(self) -> "Label":
        return Label(
            self.x, self.y, self.width + 10, self.height + 10, "", "halo", corner=self.corner + 5
        )


class Curve(NamedTuple):
    """A line through points, with or without an arrowhead at its end."""

    points: tuple[Point, ...]
    style: str = "plain"
    arrow: bool = False

    def line_and_head(self) -> tuple[list[Point], list[Point]]:
        """The points of the line, which stops short of an arrowhead, and the head's corners."""
        if not self.arrow:
            return list(self.points), []
        *line, tip = (complex(*point) for point in self.points)
        along = tip - line[-1]
        along *= (8 + 1.5 * STYLES[self.style].weight) / abs(along)
        base, across = tip - along, 0.42j * along
        line = [point for point in line if abs(point - tip) > abs(along)] + [base]
        head = tip, base + across, base - across
        return [(p.real, p.imag) for p in line], [(p.real, p.imag) for p in head]


class Cells(NamedTuple):
    """A grid of shades from 0 to 1, centred on (x, y)."""

    x: float
    y: float
    width: float
    height: float
    shades: tuple[tuple[float, ...], ...]


Shape = Label | Curve | Cells


class Picture(NamedTuple):
    shapes: list[Shape]
    alt: str  # what it shows, for a reader who cannot see it


def shorten(text: str, most: int = LONGEST) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def word_box(text: str, style: str = "plain", note: str = "") -> Label:
    text, note = shorten(text), shorten(note)
    width = max(text_width(text, FONT_SIZE), text_width(note, NOTE_SIZE)) + 12
    return Label(0, 0, width, 34 if note else 22, text, style, note=note)


def disc(text: str, style: str = "plain", note: str = "", size: float = FONT_SIZE) -> Label:
    height = 38 if note else 1.85 * size
    width = max(height, text_width(text, size) + size / 2, text_width(note, NOTE_SIZE) + 12)
    return Label(0, 0, width, height, text, style, size, height / 2, note)


def caption(text: str, x: float, y: float, style: str = "note", size: float = 13) -> Label:
    """Plain text that starts at x."""
    width = text_width(text, size)
    return Label(x + width / 2, y, width, size + 4, text, style, size)


def moved(shapes: Iterable[Shape], dx: float, dy: float) -> list[Shape]:
    return [
        shape._replace(points=tuple((x + dx, y + dy) for x, y in shape.points))
        if isinstance(shape, Curve)
        else shape._replace(x=shape.x + dx, y=shape.y + dy)
        for shape in shapes
    ]


def bounds(shapes: Iterable[Shape]) -> Box:
    corners: list[Point] = []
    for s in shapes:
        if isinstance(s, Curve):
            corners += s.points
        else:
            corners += [(s.x + half * s.width, s.y + half * s.height) for half in (-0.5, 0.5)]
    xs, ys = zip(*corners or [(0.0, 0.0)], strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def page(picture: Picture) -> tuple[int, int, int, int]:
    """The left, top, width and height of a picture with its margins."""
    left, top, right, bottom = map(round, bounds(picture.shapes))
    return left - MARGIN, top - MARGIN, right - left + 2 * MARGIN, bottom - top + 2 * MARGIN


def shelve(groups: Iterable[Iterable[Shape]]) -> list[Point]:
    """How far to move each group so that they fill rows, like books on shelves."""
    shifts: list[Point] = []
    x = y = shelf_height = 0.0
    for left, top, right, bottom in map(bounds, groups):
        if x and x + right - left > SHELF:
            x, y, shelf_height = 0, y + shelf_height + GAP, 0
        shifts.append((x - left, y - top))
        x, shelf_height = x + right - left + GAP, max(shelf_height, bottom - top)
    return shifts
