"""What a runnable page has in place of a kernel. It runs in Pyodide, so it is plain Python."""

import ast
import io
import json
import linecache
import sys
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from traceback import format_exception_only, walk_tb
from types import ModuleType
from typing import Any

from puzzlelib import markup
from puzzlelib.exercises import Verdict, check, guard, hint, ready, solution
from puzzlelib.exercises.needs import needed
from puzzlelib.exercises.recording.record import record
from puzzlelib.exercises.recording.state import packed
from puzzlelib.exercises.statements import Code, defined, statements

CELL = "<cell>"


class Outputs(io.StringIO):
    """A cell's outputs, as a notebook stores them. What it prints is written here."""

    def __init__(self) -> None:
        super().__init__()
        self.all: list[dict[str, Any]] = []

    def write(self, text: str) -> int:
        if not (self.all and "text" in self.all[-1]):
            self.all.append({"output_type": "stream", "name": "stdout", "text": ""})
        self.all[-1]["text"] += text[: guard.MOST_PRINTED - len(self.all[-1]["text"])]
        return len(text)

    def display(self, *values: Any) -> None:
        for value in values:
            data = getattr(value, "_repr_mimebundle_", dict)() or {"text/plain": repr(value)}
            self.all.append({"output_type": "display_data", "data": data, "metadata": {}})

    def watch(self, function: Any, /, *arguments: Any, **named: Any) -> None:
        named.pop("show", None)  # there is no filmstrip to print, and no picture
        steps = record(function, *arguments, **named | {"picture": None})
        self.all.append({"player": packed(steps)})

    def fail(self, error: BaseException) -> None:
        lines = [n for f, n in walk_tb(error.__traceback__) if f.f_code.co_filename == CELL]
        said = [f"On line {n}: {linecache.getline(CELL, n).strip()}" for n in lines[-1:]]
        said += (s.replace(f'  File "{CELL}",', "On") for s in format_exception_only(error))
        named = {"ename": type(error).__name__, "evalue": str(error), "traceback": said}
        self.all.append({"output_type": "error", **named})


class NoPictureError(ImportError):
    """A verdict takes this to mean that there is no matplotlib, and goes without its picture."""


def run(request: str) -> str:
    """Run a cell afresh, after what it needs of the earlier ones. JSON in, and JSON out."""
    earlier, source = json.loads(request)
    outputs = Outputs()
    given = check, hint, ready, solution, outputs.display, outputs.watch
    scope = {"__name__": "__main__", "In": [*earlier, source]} | {f.__name__: f for f in given}
    _stand_in_for_the_screen(outputs)
    cells = {f"<cell {n}>": text for n, text in enumerate(earlier)} | {CELL: source}
    for file, text in cells.items():
        linecache.cache[file] = len(text), None, text.splitlines(keepends=True), file
    for name in (name for text in earlier if not statements(text) for name in defined(text)):
        if name in source:
            outputs.write(f"Further up, the code for `{name}` has a syntax error.\n")
    own = _parsed(source)
    needs = needed([*map(_parsed, earlier), own])
    for file, code in zip(cells, needs, strict=False):
        for statement in code:
            try:
                with redirect_stdout(Outputs()):
                    _execute(statement, file, scope)
            except BaseException as error:
                if isinstance(statement, ast.Assign | ast.With):  # so a name will be missing
                    outputs.write(f"Further up, `{ast.unparse(statement):.60}` failed: {error}\n")
    try:
        with redirect_stdout(outputs), redirect_stderr(outputs):
            for statement in own or ast.parse(source, CELL).body:  # which raises, if it has errors
                value = _execute(statement, CELL, scope)
                if isinstance(value, Verdict) or (statement is own[-1] and value is not None):
                    outputs.display(value)
    except BaseException as error:
        outputs.fail(error)
    return json.dumps({"outputs": outputs.all, "used": list(map(bool, needs))})


@cache
def _parsed(text: str) -> Code:
    """Each imported name gets a statement of its own, so that one that needs numpy fails alone."""
    body: Code = []
    for s in statements(text):
        if isinstance(s, ast.ImportFrom):
            body += (ast.copy_location(ast.ImportFrom(s.module, [n], 0), s) for n in s.names)
        else:
            body.append(s)
    return body


def _execute(statement: ast.stmt, file: str, scope: dict[str, Any]) -> Any:
    try:
        if isinstance(statement, ast.Expr):
            return eval(compile(ast.Expression(statement.value), file, "eval"), scope)
        exec(compile(ast.Module([statement], []), file, "exec"), scope)
    except NoPictureError as error:
        print(error)
    return None


def _stand_in_for_the_screen(outputs: Outputs) -> None:
    vars(markup).update(highlighted=markup.escaped)  # there is no pygments to colour a solution
    for module in ("puzzlelib.draw", "puzzlelib.widgets"):  # a lesson's imports must not fail
        sys.modules[module] = ModuleType(module)
        vars(sys.modules[module]).update(watch=outputs.watch, __getattr__=_undrawn)


def _undrawn(name: str) -> object:
    def refuse(*_: object, **__: object) -> None:
        raise NoPictureError("(Pictures are drawn only in the notebook.)")

    if name.startswith("_"):
        raise AttributeError(name)
    return refuse
