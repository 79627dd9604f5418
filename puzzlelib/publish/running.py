"""Running an edition's cells in a kernel of their own."""

import ast
import asyncio
import re
import tempfile
from contextlib import suppress
from pathlib import Path
from threading import Event

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import v4
from traitlets import TraitError

from puzzlelib.exercises.statements import without
from puzzlelib.publish import course
from puzzlelib.publish.edition import Cell

Code = list[tuple[Cell, str]]
SECONDS_A_CELL = 300
WHY: dict[type, str] = {
    CellExecutionError: "{0.ename}: {0.evalue}",
    CellTimeoutError: f"it was still running after {SECONDS_A_CELL} s",
    DeadKernelError: "Python stopped, perhaps for lack of memory",
}
SET_UP = "__import__('importlib').import_module('puzzlelib.publish.forms').register(get_ipython())"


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
    """What to run for each cell. A teacher's own answer runs, since later cells may need it."""
    return [(c, without_judging(c.answer or c.source, cells)) for c in cells if c.is_code]


def run(code: Code, path: Path, over: Event) -> None:
    """Give fresh outputs to cells of the notebook at `path`, unless the export is `over`."""
    if not code:
        return
    client, begun = _client(code), list[int]()
    client.on_cell_start = lambda cell, cell_index: begun.append(cell_index)
    # Windows' usual loop cannot watch a kernel's sockets, and pyzmq warns of it on every run.
    with (
        asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner,
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
    ):
        # A teacher's notebook may read files beside it. Ours must not write into the package.
        folder = scratch if path.resolve() in course.lessons() else str(path.parent)
        task = runner.get_loop().create_task(client.async_execute(cwd=folder, cleanup_kc=True))
        while not task.done():
            # Only the main thread hears Ctrl+C. A kernel that is still starting cannot be ended.
            if over.is_set() and begun and not task.cancelling():
                task.cancel()
            runner.run(asyncio.wait([task], timeout=0.2))
    if (error := task.exception()) and type(error) in WHY:
        cell, _ = code[begun[-1] - 1]
        start, why = cell.source.partition("\n")[0], WHY[type(error)].format(error)
        raise ValueError(f"{path.name}, cell {cell.number} (`{start}`): {why}")
    for (cell, _), node in zip(code, task.result().cells[1:], strict=True):
        cell.outputs = node.outputs


def _client(code: Code) -> NotebookClient:
    # With no folders to search, the only kernel is this Python, whichever the notebook names.
    kernel = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    with suppress(TraitError):  # where this is on offer, a kernel warns if it is not used
        kernel.set_trait("transport_encryption", "auto")
    nodes = [v4.new_code_cell(SET_UP)]
    for cell, source in code:
        tags = sorted(cell.tags & {"raises-exception"})
        nodes.append(v4.new_code_cell(source, metadata={"tags": tags}))
    return NotebookClient(
        v4.new_notebook(cells=nodes), kernel, timeout=SECONDS_A_CELL, coalesce_streams=True,
        shutdown_kernel="immediate", store_widget_state=False,
    )  # fmt: skip
