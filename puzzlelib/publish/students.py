"""The students' notebook and its files. It is built afresh, so that no answer comes along."""

import ast
import re
import sys
from contextlib import suppress
from pathlib import Path

from nbformat import NotebookNode, v4, writes

from puzzlelib.publish import course, running
from puzzlelib.publish.edition import SECRET, Cell
from puzzlelib.publish.forms import Opened
from puzzlelib.publish.prose import with_pictures
from puzzlelib.publish.statements import statements
from puzzlelib.widgets.my_words import as_text
from puzzlelib.words.files import read_words

MARK = "puzzlelib_handout"
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
NOT_DATA = re.compile(r"(^|[\\/])\.\w|\.ipynb$")  # hidden files hold keys, and notebooks answers


def notebook_of(cells: list[Cell], path: Path) -> str:
    """The text of a notebook of `cells`, which come from the one at `path`."""
    nodes = [_node(cell, path) for cell in cells]
    return str(writes(v4.new_notebook(cells=nodes, metadata={"kernelspec": KERNEL, MARK: True})))


def was_handed_out(file: Path, source: Path) -> bool:
    return file.is_file() and not file.samefile(source) and MARK.encode() in file.read_bytes()


def _node(cell: Cell, path: Path) -> NotebookNode:
    if cell.is_code:
        node: NotebookNode = v4.new_code_cell(_with_words(cell.source, path))
    else:
        attached = cell.original.get("attachments", {})
        node = v4.new_markdown_cell(with_pictures(cell.source, path, attached))
    node.id = cell.id
    may_fail = cell.is_code and "exercise" in cell.tags  # and Run All must go on
    node.metadata.tags = sorted(cell.tags | {"raises-exception"} if may_fail else cell.tags)
    if cell.original.metadata.get("jupyter", {}).get("source_hidden"):  # as a quiz's code is
        node.metadata.jupyter = {"source_hidden": True}
    return node


def _with_words(source: str, path: Path) -> str:
    """The words themselves in place of `read_words("class.xlsx")`: the rest of it is private."""
    typed = source
    for call in (node for statement in statements(source) for node in ast.walk(statement)):
        if isinstance(call, ast.Call) and ast.unparse(call.func).endswith("read_words"):
            written = ast.get_source_segment(source, call) or ast.unparse(call)
            with suppress(ValueError, IndexError):  # if the arguments are not written out
                options = {str(each.arg): ast.literal_eval(each.value) for each in call.keywords}
                words = read_words(path.parent / ast.literal_eval(call.args[0]), **options)
                text = re.sub(r'["\\]', r"\\\g<0>", as_text(words))
                typed = typed.replace(written, f'parse_words("""\\\n{text}""")')
    imported = r"\g<0>from puzzlelib import parse_words\n"  # a cell's magic has to come first
    return source if typed == source else re.sub(r"\A(%%.*\n)?", imported, typed)


def data_files(cells: list[Cell], path: Path, opened: Opened) -> dict[Path, bytes]:
    """The files that the lesson reads, from its folder. `opened` has those of its page's cells."""
    given = "\n".join(_with_words(c.source, path) if c.is_code else c.source for c in cells)
    kept, folder = "\n".join(cell.answer for cell in cells), path.parent.resolve()

    def is_for_students(name: str) -> bool:
        file, called = folder / name, Path(name).name.removesuffix(".py")
        # Libraries open their files by whole paths. Those, and an answer's, count only if named.
        wanted = file.name in given if Path(name).anchor else called in given or called not in kept
        is_data = not NOT_DATA.search(name) and not file.is_relative_to(course.PACKAGE)
        return wanted and is_data and file.exists()

    named = (file.name for file in folder.iterdir() if file.name in given)
    if not any(map(is_for_students, [*opened, *named])):
        return {}
    # Only a run of every cell can tell a file that the lesson reads from one that an answer writes.
    code = [(c, _with_words(c.answer or c.source, path)) for c in cells if c.is_code]
    files = {}
    for name, made in running.rehearse(code, path)[1].items():
        if made or not is_for_students(name) or not (file := folder / name).is_file():
            continue
        if ".." in file.parts or folder not in file.parents or re.search(SECRET, file.name.lower()):
            why = "it is outside the lesson's folder, or is named like an answer"
            print(f"{path.name} reads {name}, but students do not get it: {why}.", file=sys.stderr)
        else:
            files[file.relative_to(folder)] = file.read_bytes()
    return files
