import pytest

from puzzlelib.widgets import my_words


@pytest.fixture(autouse=True)
def my_words_folder(tmp_path, monkeypatch):
    """Whatever a test types into a word box is saved apart from other tests' words."""
    monkeypatch.setattr(my_words, "FOLDER", tmp_path / "my-words")
    return my_words.FOLDER
