"""How a teacher marks an answer, and what is left of a cell without it."""

import ast
import re
from collections.abc import Iterator
from copy import deepcopy
from difflib import SequenceMatcher
from unicodedata import normalize

from puzzlelib.exercises.statements import DEFINITION, IMPORT, statements

MARKER = re.compile(
    r"(?:^|#|<!--)\W*(begin|start|end)[\W_]*(solution|answer|hidden\W*test|mark\W*scheme)s?"
    r"(?:[\W_]*$| *[:(\d][^<]*$)",
    re.IGNORECASE,
)
MARKER_AMID_TEXT = re.compile(r"(BEGIN|END)[ _](SOLUTION|ANSWER)|(?i:(#|<!--) *begin solution)")
OPENINGS = ("beginsolution", "solutionbegin", "solutionstart", "beginhiddentests")
# Comments and hidden elements: Jupyter does not show them, so they are a likely place for answers.
UNSEEN = re.compile(
    r"<!--.*?(?:-->|\Z)|^\[[^\]\n]*\]: *(?:#|<>)\s[^\n]*"
    r"""|<(\w+)[^<>]*(?:\shidden(?=[\s>=])|display: *none|class=["']teacher)[^<>]*>"""
    r"(?><\1\b.*?</\1>|.)*?(?:</\1>|\Z)",
    re.DOTALL | re.MULTILINE | re.IGNORECASE,
)


def parts(source: str) -> Iterator[tuple[str, list[str]]]:
    """The lines of a cell in runs, each with its kind: "" for everyone, "answer" or "test"."""
    kind, lines = "", list[str]()
    for line in source.split("\n"):
        if marker := MARKER.search(normalize("NFKC", line)):
            if (marker[1].lower() == "end") != bool(kind):
                raise ValueError(f"`{line.strip()}` is out of turn. Each BEGIN needs one END.")
            yield kind, lines
            opened = "answer" if marker[2].lower() in ("solution", "answer") else "test"
            kind, lines = "" if kind else opened, []
        elif _resembles_a_marker(line):
            raise ValueError(
                f"Is `{line.strip()}` a marker? Write `### BEGIN SOLUTION` and "
                "`### END SOLUTION`, each on a line of its own."
            )
        else:
            lines.append(line)
    if kind:
        raise ValueError("An answer begins here, and has no `### END SOLUTION`.")
    yield kind, lines


def _resembles_a_marker(line: str) -> bool:
    # A misspelt END is found anyway, since it leaves its BEGIN open.
    letters = re.sub("[^a-z]", "", line.rpartition("#")[2].lower())
    near = (SequenceMatcher(None, letters, opening).ratio() > 0.81 for opening in OPENINGS)
    return bool(MARKER_AMID_TEXT.search(line)) or (len(letters) < 20 and any(near))


def is_marked(source: str) -> bool:
    return "answer" in dict(parts(source))


def code_without_answers(source: str) -> str:
    """
    >>> print(code_without_answers("def f():\\n#begin solution\\n  return 1\\n#end solution"))
    def f():
      ...
    """
    kept = []
    for kind, lines in parts(source):
        if kind == "answer":
            first = next(filter(str.strip, lines), "")
            kept.append(first.removesuffix(first.lstrip()) + "...")
        elif not kind:
            kept += lines
    return "\n".join(kept)


def prose_for(source: str, teacher: bool) -> str:
    """Markdown with its answers set apart for a teacher, or else cut out."""
    frame = '\n<div class="teacher">\n\n{}\n\n</div>\n' if teacher else ""
    runs = ((frame if kind else "{}").format("\n".join(lines)) for kind, lines in parts(source))
    return "\n".join(runs) if teacher else UNSEEN.sub("", "\n".join(runs))


def blanked(source: str) -> str:
    """Code with no marker to say where its answer is: only imports, names and docstrings stay.

    >>> print(blanked("def double(n):\\n    return 2 * n  # easy\\nbest = double(4)\\nprint(best)"))
    def double(n):
        ...
    best = ...
    """

    def is_given(statement: ast.stmt) -> bool:
        """Is it the examples or the hints of the cell's `check`?"""
        names = re.findall(r"\b(?:examples|hints)=(\w+)", source.partition("\ncheck(")[2])
        return ast.unparse(statement).partition(" = ")[0] in names

    def outline(body: list[ast.stmt]) -> list[ast.stmt]:
        for statement in body:
            if isinstance(statement, ast.Assign | ast.AnnAssign) and not is_given(statement):
                statement.value = ast.Constant(...)
            elif isinstance(statement, DEFINITION):
                inner = outline(statement.body) if isinstance(statement, ast.ClassDef) else []
                docstring = statement.body[:1] if ast.get_docstring(statement) else []
                statement.body = docstring + (inner or [ast.Expr(ast.Constant(...))])
        kept = DEFINITION | IMPORT | ast.Assign | ast.AnnAssign
        return [s for s in body if isinstance(s, kept) or ast.unparse(s).startswith("check(")]

    return ast.unparse(ast.Module(outline(deepcopy(statements(source))), [])) or "..."
