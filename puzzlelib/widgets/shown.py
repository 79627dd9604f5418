"""What all the widgets share: a still picture for readers with no kernel, and a tidy life."""

from typing import Any, ClassVar

from IPython.core.getipython import get_ipython
from IPython.display import display

from puzzlelib.draw.shapes import Picture, bounds
from puzzlelib.draw.svg import img
from puzzlelib.widgets.controls import close
from puzzlelib.widgets.static import Form

HOW_TO_PLAY = (
    '<p style="opacity: .7"><small>A still picture. Run this cell to play, and a word box reopens '
    "with your words. If it needs earlier cells, first choose Run ▸ Run All Above Selected Cell."
    "</small></p>"
)


def show(picture: Picture) -> str:
    """The picture, shrunk to leave room for its controls on a projector unless it is very tall."""
    _, top, _, bottom = bounds(picture.shapes)
    fit = "max-height: max(360px, 62vh); object-fit: contain; object-position: left; "
    image = img(picture)
    return image.replace(' style="', f' style="{fit}', 1) if bottom - top < 650 else image


def live_view(widget: Any) -> dict[str, Any]:
    """The output that tells Jupyter to show `widget` live."""
    return {"application/vnd.jupyter.widget-view+json": widget.get_view_spec()}


def this_run() -> tuple[str, str]:
    """The ids of the cell that is running and of this run of it. Empty outside a notebook."""
    kernel = getattr(get_ipython(), "kernel", None)
    request = kernel.get_parent() if kernel else {}
    cell = request.get("metadata", {}).get("cellId")
    return (cell, request["header"]["msg_id"]) if cell else ("", "")


class Shown:
    """A widget that also shows itself as a still, and goes when its cell is run again."""

    by_cell: ClassVar[dict[str, tuple[str, list["Shown"]]]] = {}

    def still(self) -> str:
        """HTML that needs no kernel and no script."""
        raise NotImplementedError

    def for_handout(self) -> Form:
        """What a page with no kernel needs to show this widget."""
        return {"still": self.still(), "front": None, "state": {}}

    def _ipython_display_(self) -> None:
        stored = {"text/plain": f"<{type(self).__name__}>", "text/html": HOW_TO_PLAY + self.still()}
        display(stored | live_view(self), raw=True)

    def replace_last_run(self) -> None:
        """ipywidgets keeps every widget for ever, so close those of this cell's last run."""
        cell, run = this_run()
        if cell:
            last_run, widgets = self.by_cell.get(cell, ("", []))
            if run != last_run:
                while widgets:
                    close(widgets.pop())
            self.by_cell[cell] = run, [*widgets, self]
