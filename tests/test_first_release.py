"""The notebooks that learners already have run on today's library."""

import first_release
import pytest
from jupyter_client import KernelManager
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    manager = KernelManager(client_class="jupyter_client.asynchronous.AsyncKernelClient")
    manager.start_kernel(cwd=tmp_path_factory.mktemp("learner"))
    yield manager
    manager.shutdown_kernel(now=True)


@pytest.mark.parametrize("stem", first_release.STEMS)
def test_a_lesson_runs_untouched_and_with_its_solutions(stem, kernel):
    notebook = first_release.lesson(stem)
    names = list(first_release.exercises(notebook))
    untouched = [cell for cell in notebook.cells if "check" in cell.metadata.get("tags", [])]
    solved = [new_code_cell(f"check({name})") for name in names]
    # Only its check calls an exercise's function, so one run serves for both states.
    solutions = [new_code_cell(first_release.SOLUTIONS[name]) for name in names]
    notebook.cells = [new_code_cell("%reset -f"), *notebook.cells, *solutions, *solved]
    client = NotebookClient(notebook, km=kernel)
    client.execute()
    client.kc.stop_channels()
    for checks, heading in (untouched, "Not tried yet"), (solved, "✓ Right!"):
        said = [cell.outputs[-1].data["text/plain"][: len(heading)] for cell in checks]
        assert said == [heading] * len(names)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert not [output.text for output in outputs if output.get("name") == "stderr"]
