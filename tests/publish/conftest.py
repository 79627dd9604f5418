import nbformat
import pytest


@pytest.fixture
def notebook(tmp_path):
    """Writes a notebook of cells. A cell is its source, or (source, *tags); "md" is a tag."""

    def write(*cells, name="my lesson", **metadata):
        made = []
        for cell in cells:
            source, *tags = (cell,) if isinstance(cell, str) else cell
            new = nbformat.v4.new_markdown_cell if "md" in tags else nbformat.v4.new_code_cell
            made.append(new(source, metadata={"tags": tags}))
        path = tmp_path / f"{name}.ipynb"
        nbformat.write(nbformat.v4.new_notebook(cells=made, metadata=metadata), path)
        return path

    return write
