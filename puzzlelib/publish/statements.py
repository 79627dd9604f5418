"""A cell's top-level statements, and the names that they share. No code is run."""

import ast
import re
from collections.abc import Callable
from functools import cache

DEFINITION = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
IMPORT = ast.Import | ast.ImportFrom
ONLY_LOOK = {"print", "display", "check", "hint", "solution", "watch"}


def statements(source: str) -> list[ast.stmt]:
    """A cell's top-level statements, less its magics. None if it is not Python."""
    try:
        return ast.parse(re.sub(r"(?m)^( *)(?:%time(?:it)? +|[%!][%a-zA-Z].*)", r"\1", source)).body
    except SyntaxError:
        return []


def without(source: str, unwanted: Callable[[ast.stmt], object]) -> str:
    """`source`, comments and all, less the lines of its unwanted top-level statements."""
    spans = [range(s.lineno, (s.end_lineno or 0) + 1) for s in filter(unwanted, statements(source))]
    lines = enumerate(source.split("\n"), 1)
    return "\n".join(line for at, line in lines if not any(at in span for span in spans)).strip()


def defined(source: str) -> list[str]:
    """The functions that a cell defines. A half-written one still counts."""
    return re.findall(r"^def +(\w+)", source, re.MULTILINE)


@cache
def names_in(statement: ast.stmt) -> tuple[set[str], set[str], set[str]]:
    """The names that a statement makes, those that it reads, and those that it calls."""
    nodes = list(ast.walk(statement))
    callees = {node.func for node in nodes if isinstance(node, ast.Call)}
    names = [node for node in nodes if isinstance(node, ast.Name)]
    made = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    made |= {(n.asname or n.name).split(".")[0] for n in nodes if isinstance(n, ast.alias)}
    loops = (node.target for node in nodes if isinstance(node, ast.For | ast.comprehension))
    local = {name for target in loops for name in re.findall(r"\w+", ast.unparse(target))}
    local |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    if isinstance(statement, DEFINITION):
        made, local = {statement.name}, local | made
    used = [name for name in names if isinstance(name.ctx, ast.Load) and name.id not in local]
    read = {name.id for name in used if name not in callees}
    return made, read, {name.id for name in used} - read


def needed(every: list[ast.stmt], own: list[ast.stmt]) -> list[ast.stmt]:
    """Which of the statements before a cell's `own` must run first. The rest may be slow, or draw.

    >>> every = statements("a = []; b = slow(); a.append(1); print(a); len(a)")
    >>> [ast.unparse(statement) for statement in needed(every, every[-1:])]
    ['a = []', 'a.append(1)']
    """
    made, chosen = {statement: names_in(statement)[0] for statement in every}, list(own)
    changed = {statement: _changed(statement) for statement in every}
    for statement in chosen:
        _, read, called = names_in(statement)
        quoted = set(re.findall(r"\w+", " ".join(re.findall(r"ready\(.*", ast.unparse(statement)))))
        # A function looks its names up when it is called, which may be further down.
        for end in {every.index(statement), len(every) * isinstance(statement, DEFINITION)}:
            wanted = {"*"} | read | called | quoted | (made[statement] & changed[statement])
            for other in reversed(every[:end]):
                if wanted & (made[other] | changed[other]) and other not in chosen:
                    chosen.append(other)
                if isinstance(other, ast.Assign | DEFINITION | IMPORT):
                    wanted -= made[other] - {"*"}
    return [statement for statement in every if statement in chosen and statement not in own]


@cache
def _changed(statement: ast.stmt) -> set[str]:
    """The names whose values it may change in place: `a[0] = 1`, `a += b`, `fill(a)`, `a.pop()`."""
    parts: list[ast.expr] = []
    for node in () if isinstance(statement, DEFINITION) else ast.walk(statement):
        match node:
            case ast.Expr(ast.Call(called, arguments)) if ast.unparse(called) not in ONLY_LOOK:
                parts += [*arguments, called] if isinstance(called, ast.Attribute) else arguments
            case ast.Subscript(part, _, ast.Store() | ast.Del()) | ast.AugAssign(part):
                parts.append(part)
            case ast.Attribute(part, _, ast.Store()):
                parts.append(part)
    return {re.split(r"[.\[]", ast.unparse(part))[0] for part in parts}
