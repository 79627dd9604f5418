import shutil
import subprocess
import tempfile
from pathlib import Path

import nbformat
import pytest

from puzzlelib.publish.runnable import VERSION


@pytest.fixture(scope="session")
def write_notebook():
    """Writes a notebook. A cell is its source, or (source, *tags); the tag "md" makes it Markdown.

    A dict among the tags sets the cell's other fields.
    """

    def write(path, *cells, **metadata):
        made = []
        for cell in cells:
            source, *rest = (cell,) if isinstance(cell, str) else cell
            tags = [tag for tag in rest if isinstance(tag, str)]
            new = nbformat.v4.new_markdown_cell if "md" in tags else nbformat.v4.new_code_cell
            made.append(new(source, metadata={"tags": tags}))
            for fields in (fields for fields in rest if isinstance(fields, dict)):
                made[-1].update(nbformat.from_dict(fields))
        nbformat.write(nbformat.v4.new_notebook(cells=made, metadata=metadata), path)
        return path

    return write


@pytest.fixture
def notebook(tmp_path, write_notebook):
    def write(*cells, name="my lesson", **metadata):
        return write_notebook(tmp_path / f"{name}.ipynb", *cells, **metadata)

    return write


@pytest.fixture(scope="session")
def pyodide(pytestconfig):
    """Pyodide's archive, from npm. pytest's cache keeps it between runs."""
    archive = pytestconfig.cache.mkdir("pyodide") / f"pyodide-{VERSION}.tgz"
    if not archive.exists():
        npm = shutil.which("npm") or pytest.skip("Install npm, to fetch Pyodide.")
        with tempfile.TemporaryDirectory(dir=archive.parent) as draft:
            subprocess.run([npm, "pack", "--silent", f"pyodide@{VERSION}"], cwd=draft, check=True)
            Path(draft, archive.name).replace(archive)
    return archive
