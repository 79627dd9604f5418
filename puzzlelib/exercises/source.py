"""Reading a function's source, and that of what it uses. No code is run."""

import ast
import builtins
import hashlib
import inspect
import linecache
import re
import textwrap
from collections.abc import Callable, Container
from functools import lru_cache
from itertools import chain
from traceback import walk_stack
from typing import Any

from puzzlelib.exercises.needs import made_by, names_in, needed, used_by
from puzzlelib.exercises.statements import IMPORT, Code, statements
from puzzlelib.exercises.stopping import is_own


def notebook_of(function: Callable[..., Any]) -> dict[str, Any]:
    """The names that are defined around the function."""
    return getattr(inspect.unwrap(function), "__globals__", None) or calling_notebook()


def calling_notebook() -> dict[str, Any]:
    frames = walk_stack(inspect.currentframe())
    return next((at.f_globals for at, _ in frames if is_own(at.f_code.co_filename)), {})


def definition(function: Callable[..., Any]) -> ast.FunctionDef | None:
    try:
        tree = ast.parse(textwrap.dedent(inspect.getsource(function))).body[0]
    except (OSError, TypeError, SyntaxError):  # there is no source to read
        return None
    return tree if isinstance(tree, ast.FunctionDef) else None


def history(function: Callable[..., Any]) -> list[str]:
    """The cells that have been run, oldest first."""
    notebook = notebook_of(function)
    shell = notebook.get("get_ipython")  # its `In` has magics turned into calls
    cells = list(shell().history_manager.input_hist_raw if shell else notebook.get("In", ()))
    # A function may be older than a cell that failed before its `def`, or be from a script.
    for name, value in [*notebook.items(), (getattr(function, "__name__", ""), function)]:
        if callable(value) and getattr(own := inspect.unwrap(value), "__globals__", 0) is notebook:
            home = "".join(linecache.getlines(own.__code__.co_filename))
            if digest(home, name) not in (None, latest_digest(name, cells)):
                cells.append(home)
    return cells


def behind(name: str, cells: list[str], apart: Container[str] = ()) -> list[Code]:
    """Of each cell, the code that `name` comes from, short of imports and the names `apart`."""

    def is_given(statement: ast.stmt) -> bool:
        made = names_in(statement).made - {name}
        return isinstance(statement, IMPORT) or any(each in apart for each in made)

    return needed([*map(statements, cells), [ast.Expr(ast.Name(name, ast.Load()))]], is_given)


def names_used(name: str, cells: list[str]) -> set[str]:
    """The notebook's names that this one leads to."""
    return used_by(chain(*behind(name, cells))) - {name}


def lacks_a_name(name: str, cells: list[str]) -> bool:
    """Does `name` lead to one that none of the cells makes?"""
    made = made_by(chain(*map(statements, cells)))
    return "*" not in made and bool(names_used(name, cells) - made - {*dir(builtins), "display"})


def as_a_learner_writes(function: Callable[..., Any]) -> str:
    """The source of a function, less its type annotations."""
    source = inspect.getsource(function)
    tree: Any = ast.parse(source).body[0]
    parameters = ", ".join(parameter.arg for parameter in tree.args.args)
    body = source.splitlines()[tree.body[0].lineno - 1 :]
    body = [re.sub(r"^(\s+\w+): [^=]+ = ", r"\1 = ", line) for line in body]
    body = [re.sub(r": \w+| -> \w+", "", line) if " def " in line else line for line in body]
    return "\n".join([f"def {tree.name}({parameters}):", *body])


def code_lines(function: ast.FunctionDef) -> list[str]:
    """The body's lines in one standard layout, with no comments and no docstring."""
    body = function.body[ast.get_docstring(function) is not None :]
    return [line for statement in body for line in ast.unparse(statement).splitlines()]


@lru_cache(maxsize=2**13)
def digest(source: str, name: str) -> str | None:
    """A fingerprint of the function `name` in a cell, with whatever it uses from the same cell.

    Comments, layout and the version of Python make no difference. None if it is not there.

    >>> digest("def f(x): return x+1", "f") == digest("def f(x):\\n  return (x + 1)  # up", "f")
    True
    """
    makes = name in source and name in made_by(statements(source))
    return next(iter(digests(name, [source])), None) if makes else None


def latest_digest(name: str, cells: list[str]) -> str | None:
    found = (digest(cell, name) for cell in reversed(cells) if name in cell)
    return next(filter(None, found), None)


def digests(name: str, cells: list[str], apart: Container[str] = ()) -> list[str]:
    """A fingerprint of what `name` uses from each of the cells."""
    plain = (repr(_plain(code)) for code in behind(name, cells, apart) if code)
    return [hashlib.sha256(text.encode()).hexdigest()[:16] for text in plain]


def _plain(node: Any) -> Any:
    """A syntax tree as lists. Empty fields are left out, since each Python adds some."""
    if isinstance(node, ast.AST):
        fields = [(name, value) for name, value in ast.iter_fields(node) if value not in (None, [])]
        return [type(node).__name__, *((name, _plain(value)) for name, value in sorted(fields))]
    return [_plain(each) for each in node] if isinstance(node, list) else ascii(node)
