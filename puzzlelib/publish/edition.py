"""A notebook as students or teachers get it: which cells are kept, and what each runs and shows."""

import ast
import os
import re
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from traitlets import TraitError

from puzzlelib.progress import Progress
from puzzlelib.publish import course
from puzzlelib.publish.plumbing import Plumbing

SECONDS_A_CELL = 300


def read(path: Path) -> NotebookNode:
    text = path.read_bytes()
    try:
        notebook: NotebookNode = nbformat.reads(text.decode("utf-8-sig"), as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError):
        raise ValueError(f"{path} is not a Jupyter notebook.") from None
    return notebook


def tags(cell: NotebookNode) -> set[str]:
    return set(cell.metadata.get("tags", ()))


def defined(source: str) -> list[str]:
    """The functions that a cell defines. A half-written one still counts."""
    return re.findall(r"^def +(\w+)", source, re.MULTILINE)


@cache
def stubs() -> dict[str, str]:
    """The course's exercise cells as a learner first meets them, by the name of their function."""
    cells = (cell for lesson in course.lessons() for cell in read(lesson).cells)
    sources = (cell.source for cell in cells if "exercise" in tags(cell))
    return {name: source for source in sources for name in defined(source)[:1]}


def blanked(source: str) -> str:
    """An exercise that we have no stub for, with only its imports, names and docstrings left.

    >>> print(blanked("def double(n):\\n    return 2 * n  # easy\\nbest = double(4)\\nprint(best)"))
    def double(n):
        ...
    best = ...
    """

    def outline(body: list[ast.stmt]) -> list[ast.stmt]:
        named = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
        for statement in body:
            if isinstance(statement, ast.Assign | ast.AnnAssign):
                statement.value = ast.Constant(...)
            elif isinstance(statement, named):
                inner = outline(statement.body) if isinstance(statement, ast.ClassDef) else []
                docstring = statement.body[:1] if ast.get_docstring(statement) else []
                statement.body = docstring + (inner or [ast.Expr(ast.Constant(...))])
        kept = named | ast.Assign | ast.AnnAssign | ast.Import | ast.ImportFrom
        return [statement for statement in body if isinstance(statement, kept)]

    try:
        return ast.unparse(ast.Module(outline(ast.parse(source).body), []))
    except SyntaxError:
        return "..."


def select(notebook: NotebookNode, teacher: bool) -> NotebookNode:
    """The cells of one edition. Those left out are never run, so they can leave no trace.

    A cell's `source` is what runs; its metadata has the code that is `shown`, and its `number`.
    """
    left_out = {"check", "notebook-only"} if teacher else {"check", "notebook-only", "teacher"}
    plumbing, cells = Plumbing(), []
    for number, cell in enumerate(notebook.cells, 1):
        if tags(cell) & left_out or cell.cell_type == "raw":
            continue
        cell.metadata.number = number
        if cell.cell_type == "code":
            _choose_code(cell, plumbing, teacher)
        cells.append(cell)
    notebook.cells = cells
    return notebook


def _choose_code(cell: NotebookNode, plumbing: Plumbing, teacher: bool) -> None:
    unsolved = "exercise" in tags(cell) and not teacher
    stub = next(filter(None, map(stubs().get, defined(cell.source))), None) if unsolved else None
    cell.source, cell.outputs = plumbing.to_run(stub or cell.source), []
    shown = "" if "quiz" in tags(cell) else plumbing.to_show(cell.source)
    # A teacher's own exercise runs as it is written, since later cells may need it.
    cell.metadata.secret = unsolved and not stub
    cell.metadata.shown = blanked(shown) if cell.metadata.secret else shown


def run(path: Path, teacher: bool, progress: Progress) -> NotebookNode:
    """One edition of the notebook at `path`, with fresh outputs. The file is left as it is."""
    notebook = select(read(path), teacher)
    # With no folders to search, the only kernel is this Python, whichever the notebook names.
    kernel = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    with suppress(TraitError):  # where this is on offer, a kernel warns if it is not used
        kernel.set_trait("transport_encryption", "auto")
    client = NotebookClient(notebook, kernel, timeout=SECONDS_A_CELL, coalesce_streams=True)
    environment = os.environ | {"PUZZLELIB_EDITION": "teacher" if teacher else "student"}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        # A teacher's notebook may read files beside it. Ours must not write into the package.
        folder = scratch if path.resolve() in course.lessons() else str(path.parent)
        with client.setup_kernel(env=environment, cwd=folder, cleanup_kc=True):
            client.shutdown_kernel = "immediate"  # if we are stopped half-way, as by Ctrl+C
            for index, cell in enumerate(notebook.cells):
                _run_cell(client, index, path)
                if cell.metadata.get("secret"):
                    cell.outputs = []
                progress((index + 1) / len(notebook.cells))
            client.shutdown_kernel = "graceful"
    return notebook


def _run_cell(client: NotebookClient, index: int, path: Path) -> None:
    cell = client.nb.cells[index]
    try:
        client.execute_cell(cell, index)
    except CellExecutionError as error:
        why = f"{error.ename}: {error.evalue}"
    except CellTimeoutError:
        why = f"it was still running after {SECONDS_A_CELL} s"
    except DeadKernelError:
        why = "Python stopped, perhaps for lack of memory"
    else:
        return
    start = cell.source.partition("\n")[0]
    raise ValueError(f"{path.name}, cell {cell.metadata.number} (`{start}`): {why}")
