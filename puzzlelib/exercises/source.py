"""Reading a function's source, with no code run."""

import ast
import hashlib
import inspect
import linecache
import re
import textwrap
from collections.abc import Callable
from functools import lru_cache
from traceback import walk_stack
from typing import Any

from puzzlelib.exercises.stopping import is_own

MAGIC = re.compile(r"^(\s*)(%%?|!)[a-zA-Z].*", re.MULTILINE)  # a line for IPython, not Python


def _cell_of(function: Callable[..., Any]) -> str:
    """The whole cell, or file, that defined the function; nothing if it is not to be had."""
    code = getattr(inspect.unwrap(function), "__code__", None)
    return "".join(linecache.getlines(code.co_filename)) if code else ""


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


def cells_used(name: str, function: Callable[..., Any]) -> dict[str, str]:
    """For the function and each name that it leads to, the cell that last defined it, or ""."""
    notebook, names, cells = notebook_of(function), [name], dict[str, str]()
    history = notebook["In"] if isinstance(notebook.get("In"), list) else []  # IPython keeps it
    for each in names:
        value = function if each == name else notebook.get(each)
        home = _cell_of(value) if callable(value) and notebook_of(value) is notebook else ""
        places = [home, *map(str, reversed(history)), *cells.values()]
        cells[each] = next((cell for cell in places if _defining(each, cell)), "")
        names += [other for other in _read_by(each, cells[each]) if other not in names]
    return cells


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


def digest(source: str, name: str) -> str | None:
    """A fingerprint of the function `name` in a cell, with whatever it uses from the same cell.

    Comments, layout and the version of Python make no difference. None if it is not there.

    >>> digest("def f(x): return x+1", "f") == digest("def f(x):\\n  return (x + 1)  # up", "f")
    True
    """
    used = [name]
    for each in used:
        used += [other for other in _read_by(each, source) if other not in used]
    plain = [_plain(statement) for each in used for statement in _defining(each, source)]
    return hashlib.sha256(repr(plain).encode()).hexdigest()[:16] if plain else None


def _defining(name: str, source: str) -> list[ast.stmt]:
    return _definitions(source).get(name, []) if name in source else []


@lru_cache(maxsize=256)
def _definitions(source: str) -> dict[str, list[ast.stmt]]:
    """For each name, the statements of a cell that set it or an item of it."""
    defined: dict[str, list[ast.stmt]] = {}
    for statement in statements(source):
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            defined[statement.name] = [statement]
            continue
        for node in ast.walk(statement):
            match node:
                case ast.Name(name, ast.Store()) | ast.Subscript(ast.Name(name), _, ast.Store()):
                    defined.setdefault(name, []).append(statement)
    return defined


def _read_by(name: str, source: str) -> list[str]:
    """The names from outside that a definition reads."""
    read, own, shared = set[str](), set[str](), set[str]()
    for node in (node for statement in _defining(name, source) for node in ast.walk(statement)):
        match node:
            case ast.Name(each, ast.Load()):
                read.add(each)
            case ast.Name(each) | ast.arg(each) | ast.FunctionDef(each):
                own.add(each)
            case ast.Global(names):
                shared.update(names)
            case ast.arguments(defaults=defaults):  # as in `words=words`
                shared.update(given.id for given in defaults if isinstance(given, ast.Name))
    return sorted(read - own | shared)


def statements(source: str) -> list[ast.stmt]:
    for text in (source, MAGIC.sub(r"\1get_ipython()", source)):
        try:
            return ast.parse(text).body
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            continue
    return []


def _plain(node: Any) -> Any:
    """A syntax tree as lists. Empty fields are left out, since each Python adds some."""
    if isinstance(node, ast.AST):
        fields = [(name, value) for name, value in ast.iter_fields(node) if value not in (None, [])]
        return [type(node).__name__, *((name, _plain(value)) for name, value in sorted(fields))]
    return [_plain(each) for each in node] if isinstance(node, list) else ascii(node)
