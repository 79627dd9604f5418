"""The students' notebook, built afresh so that no output or metadata brings an answer along."""

import ast
import math
import re
import sys
from pathlib import Path

from nbformat import NotebookNode, v4, writes

from puzzlelib.exercises.statements import statements
from puzzlelib.publish.edition import Cell
from puzzlelib.publish.prose import with_pictures
from puzzlelib.widgets.my_words import as_text
from puzzlelib.words.files import read_words

MARK = "puzzlelib_handout"
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
FILE_NAME = re.compile(r"""["']([^"'\n]{1,50}\.\w{1,8})["']""")


def notebook_of(cells: list[Cell], path: Path) -> str:
    """The text of a notebook of `cells`, which come from the one at `path`."""
    first = min((cell.number for cell in cells if cell.answer), default=math.inf)
    nodes = [_node(cell, path, cell.number > first) for cell in cells]
    _name_data_files("\n".join(node.source for node in nodes if node.cell_type == "code"), path)
    return str(writes(v4.new_notebook(cells=nodes, metadata={"kernelspec": KERNEL, MARK: True})))


def _name_data_files(code: str, path: Path) -> None:
    """They are not copied: only the teacher knows whether all that is in one may go out."""
    for name in sorted(set(FILE_NAME.findall(code))):
        if (path.parent / name).is_file():
            print(
                f"{path.name}: give students the file `{name}` too. No page can open it.",
                file=sys.stderr,
            )


def was_handed_out(file: Path, source: Path) -> bool:
    return file.is_file() and not file.samefile(source) and MARK.encode() in file.read_bytes()


def _node(cell: Cell, path: Path, after_answer: bool) -> NotebookNode:
    if cell.is_code:
        node: NotebookNode = v4.new_code_cell(_with_words(cell.source, path))
    else:
        attached = cell.original.get("attachments", {})
        node = v4.new_markdown_cell(with_pictures(cell.source, path, attached))
    node.id = cell.id
    may_fail = cell.is_code and ("exercise" in cell.tags or after_answer)  # Run All must go on
    node.metadata.tags = sorted(cell.tags | {"raises-exception"} if may_fail else cell.tags)
    if cell.original.metadata.get("jupyter", {}).get("source_hidden"):  # as a quiz's code is
        node.metadata.jupyter = {"source_hidden": True}
    return node


def _with_words(source: str, path: Path) -> str:
    """The words themselves in place of `read_words("class.xlsx")`, since students lack the file."""
    typed = source
    for call in (node for statement in statements(source) for node in ast.walk(statement)):
        if isinstance(call, ast.Call) and ast.unparse(call.func).endswith("read_words"):
            written = ast.get_source_segment(source, call) or ast.unparse(call)
            try:
                options = {str(each.arg): ast.literal_eval(each.value) for each in call.keywords}
                words = read_words(path.parent / ast.literal_eval(call.args[0]), **options)
            except (ValueError, IndexError):  # its arguments are not written out
                print(f"{path.name}: give students the file for `{written}`.", file=sys.stderr)
            else:
                text = re.sub(r'["\\]', r"\\\g<0>", as_text(words))
                typed = typed.replace(written, f'parse_words("""\\\n{text}""")')
    imported = r"\g<0>from puzzlelib import parse_words\n"  # a cell's magic has to come first
    return source if typed == source else re.sub(r"\A(%%.*\n)?", imported, typed)
