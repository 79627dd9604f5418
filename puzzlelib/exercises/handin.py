"""What a saved notebook says about its exercises. None of its code is run."""

import json
from typing import Any

Cell = dict[str, Any]
Notebook = dict[str, Any]


def read_notebook(data: bytes) -> Notebook:
    """A notebook in which each cell's source is one string. nbformat is too slow for a class."""
    try:
        notebook: Notebook = json.loads(data)
        for cell in notebook["cells"]:
            cell["source"] = "".join(cell["source"])
    except (ValueError, LookupError, TypeError, RecursionError):
        raise ValueError("It is damaged, or not a notebook.") from None
    return notebook


def tags(cell: Cell) -> list[str]:
    return list(cell.get("metadata", {}).get("tags", []))
