"""The students' notebook, built afresh so that no output or metadata brings an answer along."""

from pathlib import Path

from nbformat import NotebookNode, v4, writes

from puzzlelib.publish.edition import Cell
from puzzlelib.publish.prose import with_pictures

MARK = "puzzlelib_handout"
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def notebook_of(cells: list[Cell], path: Path) -> str:
    """The text of a notebook of `cells`, which come from the one at `path`."""
    nodes = [_node(cell, path) for cell in cells]
    return str(writes(v4.new_notebook(cells=nodes, metadata={"kernelspec": KERNEL, MARK: True})))


def was_handed_out(file: Path, source: Path) -> bool:
    return file.is_file() and not file.samefile(source) and MARK.encode() in file.read_bytes()


def _node(cell: Cell, path: Path) -> NotebookNode:
    if cell.is_code:
        node: NotebookNode = v4.new_code_cell(cell.source)
    else:
        attached = cell.original.get("attachments", {})
        node = v4.new_markdown_cell(with_pictures(cell.source, path, attached))
    node.id = cell.id
    node.metadata.tags = sorted(cell.tags)
    if cell.original.metadata.get("jupyter", {}).get("source_hidden"):  # as a quiz's code is
        node.metadata.jupyter = {"source_hidden": True}
    return node
