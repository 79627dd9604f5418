"""Running an edition's cells in a kernel of their own."""

import ast
import asyncio
import re
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from multiprocessing.pool import ThreadPool
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat.v4 import new_code_cell, new_notebook
from traitlets import TraitError

from puzzlelib.publish import course
from puzzlelib.publish.edition import Cell
from puzzlelib.publish.forms import OPENED, Opened
from puzzlelib.publish.statements import without

Code = list[tuple[Cell, str]]
SECONDS_A_CELL = 300
FORMS = "__import__('importlib').import_module('puzzlelib.publish.forms')"
SET_UP = f"{FORMS}.register(get_ipython())"
FAILURES = {
    CellExecutionError: "{0.ename}: {0.evalue}",
    CellTimeoutError: f"it was still running after {SECONDS_A_CELL} s",
    DeadKernelError: "Python stopped, perhaps for lack of memory",
}


def without_judging(source: str, cells: list[Cell]) -> str:
    """`source` less its calls of check, hint and solution, unless those are the notebook's own."""
    code = "\n".join(cell.original.source for cell in cells if cell.is_code)
    names = [name for name in ("check", "hint", "solution") if f"def {name}(" not in code]
    if not re.search(r"puzzlelib\b.*\bexercises", code):
        return source

    def judges(statement: ast.stmt) -> bool:
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            return False
        calls = (node.func for node in ast.walk(statement) if isinstance(node, ast.Call))
        return any(ast.unparse(called).split("exercises.")[-1] in names for called in calls)

    return without(source, judges)


def code_of(cells: list[Cell]) -> Code:
    """What to run for each cell, with the teacher's own answers in."""
    return [(c, without_judging(c.answer or c.source, cells)) for c in cells if c.is_code]


def run(code: Code, path: Path, absent: Iterable[str] = ()) -> Opened:
    """Give fresh outputs to cells of the notebook at `path`, as if it had no `absent` files."""
    if not code:
        return {}
    nodes = [
        new_code_cell(source, metadata={"tags": sorted(cell.tags & {"raises-exception"})})
        for cell, source in code
    ]
    first = new_code_cell(f"{SET_UP}; {FORMS}.note_files({list(absent)})")
    last = new_code_cell(f"{FORMS}.show_files()")
    # With no folders to search, the only kernel is this Python, whichever the notebook names.
    kernel = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    with suppress(TraitError):  # where this is on offer, a kernel warns if it is not used
        kernel.set_trait("transport_encryption", "auto")
    client: Any = NotebookClient(
        new_notebook(cells=[first, *nodes, last]), kernel, timeout=SECONDS_A_CELL,
        coalesce_streams=True, shutdown_kernel="immediate",
    )  # fmt: skip
    # This runs at exit after Ctrl+C. nbclient's own would race with this thread, and complain.
    client._cleanup_kernel = lambda: kernel.provisioner and asyncio.run(kernel.provisioner.kill())
    # Windows' usual loop cannot watch a kernel's sockets, and pyzmq warns of it on every run.
    with (
        asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner,
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
    ):
        # A teacher's notebook may read files beside it. Ours must not write into the package.
        folder = scratch if path.resolve() in course.lessons() else str(path.parent)
        try:
            runner.run(client.async_execute(cwd=folder, cleanup_kc=True))
        except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
            begun = (at for at, node in enumerate(nodes) if "execution" in node.metadata)
            cell, why = code[max(begun, default=0)][0], FAILURES[type(error)].format(error)
            start = cell.source.partition("\n")[0]
            raise ValueError(f"{path.name}, cell {cell.number} (`{start}`): {why}") from None
    for (cell, _), node in zip(code, nodes, strict=True):
        cell.outputs = node.outputs
    return dict(next(out.data[OPENED] for out in last.outputs if OPENED in out.get("data", ())))


def rehearse(code: Code, path: Path, absent: Iterable[str] = ()) -> tuple[list[Cell], Opened]:
    """Copies of the cells after another run, which goes on past their errors."""
    copies = [(replace(cell, tags={"raises-exception"}), source) for cell, source in code]
    with ThreadPool(1) as pool:  # in the main thread, nbclient would swallow Ctrl+C
        return [cell for cell, _ in copies], pool.apply(run, (copies, path, absent))
