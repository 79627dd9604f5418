"""The source of the functions that a run went through."""

import ast
import inspect
import linecache
import textwrap
from collections.abc import Iterable
from types import CodeType

Statement = ast.stmt | ast.excepthandler


def lines_of(code: CodeType) -> dict[int, str]:
    """A function's lines by their numbers in its file. There are none if its source is gone."""
    first = code.co_firstlineno  # inspect.getsourcelines would search every module for a cell
    lines = inspect.getblock(linecache.getlines(code.co_filename)[first - 1 :])
    return dict(enumerate(textwrap.dedent("".join(lines)).splitlines(), first))


def statements(code: CodeType) -> dict[int, Statement]:
    """For each line of a function, the innermost statement that it is part of."""
    lines = lines_of(code)
    try:
        tree = ast.parse("\n".join(lines.values()))
    except SyntaxError:  # a lambda, cut out of a longer line
        return {}
    ast.increment_lineno(tree, min(lines, default=1) - 1)
    owners: dict[int, Statement] = {}
    for node in ast.walk(tree):
        if isinstance(node, Statement) and not is_a_loop_on_one_line(owners.get(node.lineno)):
            owners |= dict.fromkeys(range(node.lineno, (node.end_lineno or 0) + 1), node)
    return owners


def is_a_loop_on_one_line(statement: Statement | None) -> bool:
    return isinstance(statement, ast.For | ast.While) and statement.lineno == statement.end_lineno


def listing(codes: Iterable[CodeType]) -> dict[tuple[str, int], str]:
    """The functions one after another, without docstrings, by file and line number."""
    listed: dict[tuple[str, int], str] = {}
    for code in dict.fromkeys(codes):
        file, owners = code.co_filename, statements(code)
        lines = {n: line for n, line in lines_of(code).items() if not _is_docstring(owners.get(n))}
        if any((file, number) not in listed for number in lines):  # or it is inside another
            listed |= {(file, number): line for number, line in lines.items()}
            listed[file, -min(lines)] = ""  # a gap before the next function
    return listed


def _is_docstring(statement: Statement | None) -> bool:
    match statement:
        case ast.Expr(ast.Constant(str())):
            return True
    return False
