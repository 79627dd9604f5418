"""The lessons and solutions of version 0.1.0, without outputs. Learners have these: never edit."""

import json
from pathlib import Path

import nbformat

FOLDER = Path(__file__).parent
STEMS = sorted(path.stem for path in FOLDER.glob("0*.json"))
SOLUTIONS = json.loads((FOLDER / "solutions.json").read_bytes())


def lesson(stem):
    return nbformat.read(FOLDER / f"{stem}.json", as_version=4)


def exercises(notebook):
    """Each exercise's cell, by its function's name."""
    cells = [cell for cell in notebook.cells if "exercise" in cell.metadata.get("tags", [])]
    return {cell.source.split("def ", 1)[1].partition("(")[0]: cell for cell in cells}
