"""Telling a notebook's plumbing (widgets, checks, their imports) from the code that it teaches."""

import ast
import re
from collections.abc import Callable, Iterator
from contextlib import suppress

WIDGETS = ("puzzlelib.widgets", "ipywidgets")
EXERCISES = "puzzlelib.exercises"
ANSWERS = ("check", "hint", "solution", "EXERCISES")


class Plumbing:
    """Reads code cells in order, and remembers where each name came from.

    >>> Plumbing().to_show("from puzzlelib.widgets import WordBox\\npets = 'cat'\\nWordBox(pets)")
    "pets = 'cat'"
    """

    def __init__(self) -> None:
        self.origins: dict[str, str] = {}

    def to_run(self, source: str) -> str:
        """`source` without the statements that check an exercise or give its answer."""
        try:
            return self._without(source, self._is_answer)
        except SyntaxError:  # perhaps a %magic. It cannot be cut, so it stays or goes whole.
            for line in source.split("\n"):
                with suppress(SyntaxError):
                    self._without(line, self._is_answer)  # to learn what it imports
            called = re.findall(r"([\w.]+)\s*[(\[]", source)
            return "" if any(map(self._names_an_answer, called)) else source

    def to_show(self, source: str) -> str:
        """`source` without the statements that only import, make or show a widget."""
        try:
            rest = self._without(source, self._is_widget)
            kept, whole = ast.parse(rest).body, ast.parse(source).body
        except SyntaxError:
            return source
        served_a_widget = _only_imports(kept) and not _only_imports(whole)
        return "" if served_a_widget or (whole and not kept) else rest

    def _without(self, source: str, unwanted: Callable[[ast.stmt], bool]) -> str:
        """`source`, comments and all, less the lines of its unwanted top-level statements."""
        dropped: set[int] = set()
        for statement in ast.parse(source).body:
            self._learn(statement)
            if unwanted(statement):
                start = [*getattr(statement, "decorator_list", []), statement][0].lineno
                dropped.update(range(start, (statement.end_lineno or start) + 1))
        lines = enumerate(source.split("\n"), 1)
        return "\n".join(line for number, line in lines if number not in dropped).strip()

    def _origin(self, name: str) -> str:
        first, dot, rest = name.partition(".")
        return self.origins.get(first, first) + dot + rest

    def _learn(self, statement: ast.stmt) -> None:
        self.origins.update(_imports(statement))
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            self.origins.pop(statement.name, None)
        elif isinstance(statement, ast.Assign):
            for name in map(ast.unparse, statement.targets):
                if self._shows_widget(statement.value):
                    self.origins[name] = WIDGETS[0]
                else:
                    self.origins.pop(name, None)

    def _names_an_answer(self, name: str) -> bool:
        origin = self._origin(name)
        return origin.startswith(EXERCISES) and origin.rpartition(".")[2] in ANSWERS

    def _is_answer(self, statement: ast.stmt) -> bool:
        used = (
            node.func if isinstance(node, ast.Call) else node.value
            for node in ast.walk(statement)
            if isinstance(node, ast.Call | ast.Subscript)
        )
        return any(self._names_an_answer(ast.unparse(name)) for name in used)

    def _shows_widget(self, value: ast.expr) -> bool:
        if isinstance(value, ast.Call) and ast.unparse(value.func) == "display":
            return any(map(self._shows_widget, value.args))
        if isinstance(value, ast.Call):
            return self._origin(ast.unparse(value.func)).startswith(WIDGETS)
        return isinstance(value, ast.Name) and self._origin(value.id).startswith(WIDGETS)

    def _is_widget(self, statement: ast.stmt) -> bool:
        if isinstance(statement, ast.Expr | ast.Assign):
            return self._shows_widget(statement.value)
        origins = [origin for _, origin in _imports(statement)]
        return any(origin.startswith((*WIDGETS, EXERCISES)) for origin in origins)


def _imports(statement: ast.stmt) -> Iterator[tuple[str, str]]:
    """Each name that `statement` imports, with its full name."""
    if isinstance(statement, ast.Import):
        yield from ((alias.asname or alias.name, alias.name) for alias in statement.names)
    elif isinstance(statement, ast.ImportFrom):
        for alias in statement.names:
            everything = (statement.module, alias.name) == (EXERCISES, "*")
            for name in ANSWERS if everything else [alias.name]:
                yield alias.asname or name, f"{statement.module}.{name}"


def _only_imports(statements: list[ast.stmt]) -> bool:
    return all(isinstance(statement, ast.Import | ast.ImportFrom) for statement in statements)
