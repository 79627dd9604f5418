"""Run the lessons (all of them, or those named) and store their outputs."""

import sys
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from puzzlelib.publish.lab import drop_live_widgets

NOTEBOOKS = Path(__file__).resolve().parent.parent / "notebooks"


def put_away(cell: nbformat.NotebookNode) -> None:
    """Hide what a learner should not see before they run the cell."""
    tags = set(cell.metadata.get("tags", []))
    if tags & {"yours", "notebook-only"}:  # these show the learner's own work
        cell.outputs, cell.execution_count = [], None
    if "reveal" in tags:  # JupyterLab unfolds an output when its cell is run
        cell.metadata.update(collapsed=True, jupyter={"outputs_hidden": True})
        # A fold shows the first line of its first output, so let that one be empty.
        cell.outputs.insert(0, nbformat.v4.new_output("display_data"))
    if "quiz" in tags:
        cell.metadata.jupyter = {"source_hidden": True}


def refresh(path: Path) -> None:
    notebook, began = nbformat.read(path, as_version=4), time.perf_counter()
    NotebookClient(
        notebook, record_timing=False, store_widget_state=False, coalesce_streams=True
    ).execute()
    drop_live_widgets(notebook)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            put_away(cell)
    notebook.metadata.language_info = {"name": "python"}  # the version would differ by machine
    nbformat.write(notebook, path)
    print(f"{path.name}: {time.perf_counter() - began:.1f} s, {path.stat().st_size // 1000} kB")


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:] or sorted(NOTEBOOKS.glob("*.ipynb"))):
        refresh(path)
