"""Reading a function's source, with no code run."""

import ast
import hashlib
import inspect
import linecache
import re
import textwrap
from collections.abc import Callable
from typing import Any

MAGIC = re.compile(r"^(\s*)(%%?|!)[a-zA-Z].*", re.MULTILINE)  # a line for IPython, not Python


def cell_of(function: Callable[..., Any]) -> str:
    """The whole cell, or file, that defined the function; nothing if it is not to be had."""
    code = getattr(inspect.unwrap(function), "__code__", None)
    return "".join(linecache.getlines(code.co_filename)) if code else ""


def notebook_of(function: Callable[..., Any]) -> dict[str, Any]:
    """The names that are defined around the function."""
    return getattr(inspect.unwrap(function), "__globals__", {})


def definition(function: Callable[..., Any]) -> ast.FunctionDef | None:
    try:
        tree = ast.parse(textwrap.dedent(inspect.getsource(function))).body[0]
    except (OSError, TypeError, SyntaxError):  # there is no source to read
        return None
    return tree if isinstance(tree, ast.FunctionDef) else None


def functions_called(function: Callable[..., Any]) -> list[str]:
    """The names that it calls, but for its own and those of the functions inside it."""
    nodes = list(ast.walk(tree)) if (tree := definition(function)) else []
    calls = [node.func for node in nodes if isinstance(node, ast.Call)]
    inside = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    return sorted({called.id for called in calls if isinstance(called, ast.Name)} - inside)


def helpers_of(function: Callable[..., Any]) -> list[Callable[..., Any]]:
    """The functions of its own notebook that it calls, and those that they call."""
    notebook, found = notebook_of(function), [function]
    for each in found:
        called = (notebook[name] for name in functions_called(each) if name in notebook)
        found += [
            other for other in called if notebook_of(other) is notebook and other not in found
        ]
    return found[1:]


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
    defined = _definitions(source)
    if name not in defined:
        return None
    used = [name]
    for each in used:
        names = [node.id for node in ast.walk(defined[each]) if isinstance(node, ast.Name)]
        used += [other for other in dict.fromkeys(names) if other in defined and other not in used]
    return hashlib.sha256(repr([_plain(defined[each]) for each in used]).encode()).hexdigest()[:16]


def _definitions(source: str) -> dict[str, ast.stmt]:
    defined: dict[str, ast.stmt] = {}
    for statement in _statements(source):
        match statement:
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                defined[name] = statement
            case ast.Assign(targets=[ast.Name(id=name)]):
                defined[name] = statement
    return defined


def _statements(source: str) -> list[ast.stmt]:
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
