"""Run the lessons (all of them, or those named) and store their outputs."""

import sys
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from puzzlelib.publish.stored import drop_live_widgets

NOTEBOOKS = Path(__file__).resolve().parent.parent / "notebooks"


def refresh(path: Path) -> None:
    notebook, began = nbformat.read(path, as_version=4), time.perf_counter()
    NotebookClient(
        notebook, record_timing=False, store_widget_state=False, coalesce_streams=True
    ).execute()
    drop_live_widgets(notebook)
    notebook.metadata.language_info = {"name": "python"}  # the version would differ by machine
    nbformat.write(notebook, path)
    print(f"{path.name}: {time.perf_counter() - began:.1f} s, {path.stat().st_size // 1000} kB")


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:] or sorted(NOTEBOOKS.glob("*.ipynb"))):
        refresh(path)
