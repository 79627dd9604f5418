import os

import pytest

from puzzlelib.publish.saving import LEDGER, remove, save


def contents(folder):
    return {file.name: file.read_text() for file in folder.iterdir() if file.name != LEDGER}


def test_our_own_file_is_replaced_without_a_word(tmp_path, capsys):
    page = tmp_path / "new" / "page.html"
    assert save(page, "one") == save(page, b"two") == page
    assert contents(page.parent) == {"page.html": "two"}
    assert not capsys.readouterr().err


def test_an_edited_file_is_kept_and_named_every_time(tmp_path, capsys):
    page = save(tmp_path / "page[1].html", "one")
    page.write_text("mine")
    for text in ("two", "three"):
        assert save(page, text).name == "page[1].new.html"
        assert f"Kept {page}" in capsys.readouterr().err
    assert contents(tmp_path) == {"page[1].html": "mine", "page[1].new.html": "three"}
    page.unlink()
    save(page, "four")
    assert contents(tmp_path) == {"page[1].html": "four"}


def test_an_edit_to_the_file_beside_it_is_kept_too(tmp_path):
    (page := tmp_path / "page.html").write_text("mine")
    save(page, "one").write_text("mine too")
    save(page, "two")
    assert contents(tmp_path) == {
        "page.html": "mine",
        "page.new.html": "mine too",
        "page.new2.html": "two",
    }


@pytest.mark.parametrize("ledger", [None, "", "[1]", '{"page.html": null}'])
def test_with_no_record_only_the_very_same_bytes_are_ours(tmp_path, ledger):
    (page := tmp_path / "page.html").write_text("one")
    if ledger is not None:
        (tmp_path / LEDGER).write_text(ledger)
    assert save(page, "two") != page
    assert save(page, "one") == save(page, "three") == page


def test_a_link_is_never_replaced(tmp_path):
    (link := tmp_path / "page.html").symlink_to(tmp_path / "nowhere")
    assert save(link, "one") != link
    assert link.is_symlink()


def test_a_stale_file_goes_only_if_it_is_ours(tmp_path, capsys):
    (marked := tmp_path / "marked.pdf").write_text("mine")
    save(marked, "answers")
    capsys.readouterr()
    for path in (marked, save(tmp_path / "plain.pdf", "answers"), tmp_path / "absent.pdf"):
        remove(path)
    assert contents(tmp_path) == {"marked.pdf": "mine"}
    (said,) = capsys.readouterr().err.splitlines()
    assert "marked.pdf" in said
    assert "answers" in said


def test_a_full_disk_costs_nothing(tmp_path, monkeypatch):
    def full(_):
        raise OSError("No space left on device")

    page = save(tmp_path / "page.html", "one")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        save(page, "two")
    assert contents(tmp_path) == {"page.html": "one"}
