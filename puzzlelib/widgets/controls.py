"""The buttons, switches and rows that the widgets are made of."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import ipywidgets as ipw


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
