"""A board or a graph, drawn once as `watch` draws it at every step."""

from collections.abc import Mapping
from typing import Any

from matplotlib.axes import Axes

from puzzlelib.draw.figure import render
from puzzlelib.draw.shapes import Picture
from puzzlelib.draw.watching import sketch_frames
from puzzlelib.exercises.recording.sketch import sketch_of


def draw_sketch(drawn: Any, marks: Mapping[str, Any] = {}, *, ax: Axes | None = None) -> Any:
    """Rows of text, or a graph, with a colour for each named set of (row, column) or of nodes."""
    sketch = sketch_of(drawn, marks)
    rows = "; ".join(" ".join(text or "blank" for text in row) for row in sketch.board)
    links = ", ".join(f"{a} to {b}" for a, b in sketch.edges if sketch.directed or str(a) < str(b))
    alt = f"A board with the rows {rows}." if rows else f"A graph that links {links or 'nothing'}."
    alt += "".join(f" {name}: {', '.join(map(str, at)) or 'none'}." for name, at in sketch.marks)
    return render(Picture(next(sketch_frames([sketch])), alt), ax)
