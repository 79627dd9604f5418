"""A cell's top-level statements. No code is run."""

import ast
import re
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache

Code = list[ast.stmt]
DEFINITION = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
IMPORT = ast.Import | ast.ImportFrom
TIMED = re.compile(r"^( *)%time(it)? +", re.MULTILINE)
MAGIC = re.compile(r"^( *)[%!][%a-zA-Z].*", re.MULTILINE)  # a line for IPython, not Python


@lru_cache(maxsize=2**13)
def statements(source: str) -> Code:
    """A cell's top-level statements, less its magics. None if it is not Python."""
    for text in (source, MAGIC.sub(r"\1pass", TIMED.sub(r"\1", source))):
        with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            return ast.parse(text).body
    return []


def without(source: str, unwanted: Callable[[ast.stmt], object]) -> str:
    """`source`, comments and all, less the lines of its unwanted top-level statements."""
    spans = [range(s.lineno, (s.end_lineno or 0) + 1) for s in filter(unwanted, statements(source))]
    lines = enumerate(source.split("\n"), 1)
    return "\n".join(line for at, line in lines if not any(at in span for span in spans)).strip()


def defined(source: str) -> list[str]:
    """The functions that a cell defines. A half-written one still counts."""
    return re.findall(r"^def +(\w+)", source, re.MULTILINE)
