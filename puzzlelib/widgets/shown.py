"""What all the widgets share: a still picture for readers with no kernel, and a tidy life."""

import os
from typing import Any, ClassVar

from IPython.core.getipython import get_ipython

from puzzlelib.draw.figure import render
from puzzlelib.draw.shapes import Picture, bounds
from puzzlelib.widgets.controls import close


def edition() -> str | None:
    """ "student" or "teacher" while a handout is being made, else None."""
    return os.environ.get("PUZZLELIB_EDITION") or None


def show(picture: Picture) -> str:
    """The picture, shrunk to leave room for its controls on a projector unless it is very tall."""
    _, top, _, bottom = bounds(picture.shapes)
    fit = "max-height: max(360px, 62vh); object-fit: contain; object-position: left; "
    image = str(render(picture)._repr_html_())
    return image.replace(' style="', f' style="{fit}', 1) if bottom - top < 650 else image


def live_view(widget: Any) -> dict[str, Any]:
    """The output that tells Jupyter to show `widget` live."""
    return {"application/vnd.jupyter.widget-view+json": widget.get_view_spec()}


class Shown:
    """A widget that also shows itself as a still, and goes when its cell is run again."""

    by_cell: ClassVar[dict[str, tuple[str, list["Shown"]]]] = {}

    def still(self) -> str:
        """HTML that needs no kernel and no script."""
        raise NotImplementedError

    def for_handout(self) -> str:
        return self.still()

    def _ipython_display_(self) -> None:
        from IPython.display import display

        forms: dict[str, Any] = {"text/plain": f"<{type(self).__name__}>"}
        if edition():
            forms["text/html"] = self.for_handout()
        else:
            hint = (
                '<p style="opacity: .7"><small>A still picture. To play, '
                "choose Run ▸ Run All Cells.</small></p>"
            )
            forms |= {"text/html": self.still() + hint, **live_view(self)}
        display(forms, raw=True)

    def replace_last_run(self) -> None:
        """ipywidgets keeps every widget for ever, so close those of this cell's last run."""
        kernel = getattr(get_ipython(), "kernel", None)
        request = kernel.get_parent() if kernel else {}
        if cell := request.get("metadata", {}).get("cellId"):
            run, widgets = self.by_cell.get(cell, ("", []))
            if run != request["header"]["msg_id"]:
                while widgets:
                    close(widgets.pop())
            self.by_cell[cell] = request["header"]["msg_id"], [*widgets, self]
