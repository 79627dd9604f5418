import io
import json
import subprocess
import sys

import pytest

from puzzlelib.cli import main

FIVE = "area lead wall lady ball"


@pytest.fixture
def run(monkeypatch, capsys):
    def run(command, typed=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
        try:
            status = main(command.split() if isinstance(command, str) else command)
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


def test_squares(run):
    assert run("squares --limit 1", FIVE) == (0, "ball\narea\nlead\nlady\n\n", "")
    assert [rows[0] for rows in json.loads(run("squares --json", FIVE)[1])] == ["ball", "wall"]
    assert json.loads(run("squares --json --size 3", FIVE)[1]) == []
    assert run("squares --count --list five-words --exclude wall")[1] == "1\n"


def test_chain_from_a_file(run, tmp_path):
    path = tmp_path / "しりとり words.csv"
    path.write_text("単語\nゴリラ\nりんご\nランタン\n", encoding="cp932")
    assert run(["chain", str(path)]) == (
        0,
        "りんご\nゴリラ\nランタン\n",
        "Read as Shift_JIS.\nSkipped `単語`: a heading.\n3 words, proved the longest\n",
    )
    assert json.loads(run(["chain", str(path), "--json", "--final-n", "forbid"])[1]) == {
        "words": ["りんご", "ゴリラ"],
        "length": 2,
        "proved": True,
        "upper_bound": 2,
        "left_out": {"ランタン": "it ends in ン"},
    }


@pytest.mark.parametrize(
    ("command", "typed", "cause"),
    [
        ("chain", "机 えき", "reading"),
        ("chain", "", "no words"),
        ("chain --first dog", "cat", "`dog` is not in the list"),
        ("chain --time-limit -1", "cat", "seconds"),
        ("chain --voicing loud", "cat", "loud"),
        ("squares nowhere.txt", "", "nowhere.txt"),
        ("squares --size 0", "cat", "--size"),
        ("squares", "%PDF-1.4", "PDF"),
    ],
)
def test_bad_input_gets_one_line(run, command, typed, cause):
    status, out, error = run(command, typed)
    assert (bool(status), out, error.count("\n")) == (True, "", 1)
    assert cause in error


def test_the_command_loads_no_drawing_or_notebook_libraries():
    script = (
        "import sys; from puzzlelib.cli import main;"
        "main(['chain', '--list', 'animals']); main(['squares', '--list', 'five-words']);"
        "print(*{name.partition('.')[0] for name in sys.modules})"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "numpy" in loaded
    assert not {"matplotlib", "ipywidgets", "IPython", "nbconvert", "networkx"} & set(loaded)
