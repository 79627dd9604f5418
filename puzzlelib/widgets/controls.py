"""The switches, menus and rows that the widgets are made of."""

from collections.abc import Sequence
from typing import Any

import ipywidgets as ipw


def row(*children: ipw.Widget) -> ipw.HBox:
    return ipw.HBox(children, layout={"flex_flow": "row wrap", "align_items": "center"})


def switch(label: str, value: bool = False) -> ipw.Checkbox:
    return ipw.Checkbox(
        value, description=label, indent=False, layout={"width": "auto", "margin": "2px 8px"}
    )


def menu(label: str, options: Sequence[str] = ()) -> ipw.Dropdown:
    fitted = {"style": {"description_width": "auto"}, "layout": {"width": "auto"}}
    return ipw.Dropdown(description=label, options=options, **fitted)


def close(widget: Any) -> None:
    looks = [getattr(widget, name) for name in ("layout", "style") if hasattr(widget, name)]
    for part in [*getattr(widget, "children", ()), *looks]:
        close(part)
    widget.close()
