"""What all the widgets share: a still picture for readers with no kernel, and a tidy life."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, ClassVar

import ipywidgets as ipw
from IPython.core.getipython import get_ipython

from puzzlelib.draw.figure import render
from puzzlelib.draw.shapes import Picture, bounds
from puzzlelib.markup import to_html


def edition() -> str | None:
    """ "student" or "teacher" while a handout is being made, else None."""
    return os.environ.get("PUZZLELIB_EDITION") or None


def say(*sentences: str) -> str:
    """A paragraph for each sentence. Styles go inline, where an untrusted notebook keeps them."""
    opening = '<p style="margin: .3em 0; line-height: 1.6">'
    page = "".join(f"{opening}{to_html(sentence)}</p>" for sentence in sentences if sentence)
    chip = "background: rgba(128, 128, 128, .16); padding: 1px 3px; word-break: keep-all"
    return page.replace("<code>", f'<code style="{chip}">')


def complain(error: Exception) -> str:
    bar = "border-left: 4px solid #b84a00; padding-left: .7em"
    return f'<div role="alert" style="{bar}">{say(str(error))}</div>'


def show(picture: Picture) -> str:
    """The picture, shrunk to leave room for its controls on a projector unless it is very tall."""
    _, top, _, bottom = bounds(picture.shapes)
    fit = "max-height: max(360px, 62vh); object-fit: contain; object-position: left; "
    image = str(render(picture)._repr_html_())
    return image.replace(' style="', f' style="{fit}', 1) if bottom - top < 650 else image


def row(*children: ipw.Widget) -> ipw.HBox:
    return ipw.HBox(children, layout={"flex_flow": "row wrap", "align_items": "center"})


def switch(label: str, value: bool = False) -> ipw.Checkbox:
    return ipw.Checkbox(
        value, description=label, indent=False, layout={"width": "auto", "margin": "2px 8px"}
    )


def button(label: str, action: Callable[[], object]) -> ipw.Button:
    made = ipw.Button(description=label, layout={"width": "auto"})
    made.on_click(lambda _: action())
    return made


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


def close(widget: Any) -> None:
    parts = [
        *getattr(widget, "children", ()),
        getattr(widget, "layout", None),
        getattr(widget, "style", None),
    ]
    for part in filter(None, parts):
        close(part)
    widget.close()


class Choices(ipw.HBox):
    """A row of buttons, one for each word that can be played."""

    ALL, SOME = 45, 24  # more words than the first are shown as a sample of the second

    def __init__(self, on_pick: Callable[[str], object]) -> None:
        super().__init__(layout={"flex_flow": "row wrap"})
        self.on_pick = on_pick
        self.children: Sequence[ipw.Widget] = ()

    def offer(self, words: Sequence[str], label: Callable[[str], str] = str) -> None:
        shown = words
        if len(words) > self.ALL:
            shown = [words[i * len(words) // self.SOME] for i in range(self.SOME)]
        old = self.children
        buttons = [button(label(word), partial(self.on_pick, word)) for word in shown]
        if hidden := len(words) - len(shown):
            buttons.append(ipw.Label(f"and {hidden:,} more that you can type"))
        self.children = buttons
        for widget in old:
            close(widget)
