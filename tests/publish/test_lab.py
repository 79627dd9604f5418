import pytest

from puzzlelib.cli import main
from puzzlelib.publish import course, lab


def test_an_upgrade_adds_lessons_and_keeps_the_learners(tmp_path, capsys):
    folder, lessons = tmp_path / "私の lessons", course.lessons()
    folder.mkdir()
    (folder / lessons[0].name).write_text("my work")
    assert main(["lab", str(folder), "--copy-only"]) == 0
    assert (folder / lessons[0].name).read_text() == "my work"
    assert all((folder / new.name).read_bytes() == new.read_bytes() for new in lessons[1:])
    said = capsys.readouterr().out
    assert f"{lessons[0].name}: is not a notebook" in said
    assert f"{lessons[1].name}: added" in said
    assert "fresh copy" in said


@pytest.mark.parametrize(
    ("typed", "folder", "extra"),
    [
        ("--port 8900", "puzzlelib-lessons", ["--port", "8900"]),
        ("mine --no-browser", "mine", ["--no-browser"]),
    ],
)
def test_further_options_go_to_jupyterlab(tmp_path, monkeypatch, typed, folder, extra):
    started = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(lab, "start_lab", lambda path, rest: started.append((path.name, rest)))
    assert main(["lab", *typed.split()]) == 0
    assert started == [(folder, extra)]


def test_it_listens_on_loopback_unless_told_otherwise(tmp_path):
    assert "--ip=127.0.0.1" in lab.lab_arguments(tmp_path)
    assert "--ip=127.0.0.1" not in lab.lab_arguments(tmp_path, ["--ip", "::1"])
