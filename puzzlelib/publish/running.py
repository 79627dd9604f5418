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

from puzzlelib.publish import course
from puzzlelib.publish.edition import Cell
from puzzlelib.publish.statements import without

Code = list[tuple[Cell, str]]
SECONDS_A_CELL = 300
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
    # Windows' usual loop cannot watch a kernel's sockets, and pyzmq warns of it on every run.
    with (
        asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner,
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
    ):
        # A teacher's notebook may read files beside it. Ours must not write into the package.
        folder = scratch if path.resolve() in course.lessons() else str(path.parent)
        runner.run(_run(code, path.name, folder, over))


async def _run(code: Code, name: str, folder: str, over: Event) -> None:
    # With no folders to search, the only kernel is this Python, whichever the notebook names.
    kernel = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    with suppress(TraitError):  # where this is on offer, a kernel warns if it is not used
        kernel.set_trait("transport_encryption", "auto")
    client = NotebookClient(
        v4.new_notebook(cells=[v4.new_code_cell(SET_UP)]), kernel, timeout=SECONDS_A_CELL,
        coalesce_streams=True, shutdown_kernel="immediate",
    )  # fmt: skip
    async with client.async_setup_kernel(cwd=folder, cleanup_kc=True):
        await client.async_execute_cell(client.nb.cells[0], 0, store_history=False)
        for cell, source in code:
            running = asyncio.create_task(_run_cell(client, cell, source))
            while not running.done():
                if over.is_set():  # by Ctrl+C, which only the main thread hears
                    raise InterruptedError
                await asyncio.wait([running], timeout=0.2)
            if why := running.result():
                start = cell.source.partition("\n")[0]
                raise ValueError(f"{name}, cell {cell.number} (`{start}`): {why}")


async def _run_cell(client: NotebookClient, cell: Cell, source: str) -> str:
    """Returns why it failed, if it did."""
    node = v4.new_code_cell(source, metadata={"tags": sorted(cell.tags & {"raises-exception"})})
    client.nb.cells.append(node)
    try:
        await client.async_execute_cell(node, len(client.nb.cells) - 1)
    except CellExecutionError as error:
        return f"{error.ename}: {error.evalue}"
    except CellTimeoutError:
        return f"it was still running after {SECONDS_A_CELL} s"
    except DeadKernelError:
        return "Python stopped, perhaps for lack of memory"
    cell.outputs = node.outputs
    return ""
