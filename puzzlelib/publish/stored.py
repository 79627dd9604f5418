"""How notebooks are stored, so that they show their pictures before a kernel has started."""

from typing import Any

LIVE = "application/vnd.jupyter.widget-view+json"


def drop_live_widgets(notebook: dict[str, Any]) -> None:
    """Keep only each widget's still. Saved live, it would reopen as "model not found"."""
    notebook["metadata"].pop("widgets", None)
    for cell in notebook["cells"]:
        for output in cell.get("outputs", []):
            if "text/html" in output.get("data", {}):
                output["data"].pop(LIVE, None)
