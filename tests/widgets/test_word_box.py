import errno
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from workbooks import xlsx

from puzzlelib import load_words
from puzzlelib.widgets import WordBox
from puzzlelib.words.bundled import LISTS


def said(box):
    return " ".join(BeautifulSoup(box.understood.value, "html.parser").get_text(" ").split())


def type_in(box, text):
    """Key by key, after what is there or in its place, and then leave the box."""
    start = len(box.text.draft) if text.startswith(box.text.draft) else 0
    for end in range(start, len(text)):
        box.text.draft = text[: end + 1]
    box.text.value = text


@pytest.fixture
def files(my_words_folder):
    return lambda: {
        file.relative_to(my_words_folder).as_posix(): file.read_text(encoding="utf-8")
        for file in my_words_folder.rglob("*.txt")
    }


def test_typing_is_saved_at_once_and_other_boxes_list_it(files):
    box = WordBox("cat")
    assert files() == {}
    box.text.draft = "cat りんご"
    assert (files(), box.words) == ({"my-words.txt": "cat りんご"}, ["cat"])
    other = WordBox("owl")
    other.preset.value = "my-words.txt"
    assert other.words == ["cat", "りんご"]


def test_nothing_is_replaced_without_being_kept(files):
    box = WordBox("")
    type_in(box, "cat tiger")
    type_in(box, "cat tiger rat")
    type_in(box, "owl")
    box.preset.value = "five-words"
    type_in(box, box.text.value + " tall")
    assert files() == {
        "my-words.txt": "owl",
        "earlier/my-words.txt": "cat tiger rat",
        "five-words.txt": "area lead wall lady ball tall",
    }


def test_two_boxes_that_edit_one_list_keep_both_versions(files):
    one = WordBox("")
    type_in(one, "cat")
    other = WordBox("")
    other.preset.value = "my-words.txt"
    type_in(one, "cat tiger")
    type_in(other, "cat toad")
    assert files() == {"my-words.txt": "cat tiger", "my-words 2.txt": "cat toad"}
    assert other.text.kept["file"] == "my-words/my-words 2.txt"


def test_a_read_only_folder_is_reported_and_the_words_still_play(monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.EROFS, "Read-only file system")

    monkeypatch.setattr(Path, "mkdir", refuse)
    type_in(box := WordBox(""), "cat tiger")
    assert (box.text.kept["problem"], box.words) == ("Read-only file system", ["cat", "tiger"])


@pytest.mark.parametrize("name", [name for name in LISTS if len(load_words(name)) < 1000])
def test_a_word_typed_after_a_bundled_list_is_one_more_word(name):
    box = WordBox("")
    box.preset.value = name
    box.text.value += " Atlantis"
    assert box.words == [*load_words(name), "Atlantis"]
    assert load_words(name).glosses.items() <= box.words.glosses.items()


def test_an_upload_asks_for_its_encoding_and_column_and_is_saved_as_text(files):
    box = WordBox("cat")
    box.upload("組.csv", "ねこ,いぬ\nさる,くま\n".encode("euc-jp"))
    assert "Choose under “Encoding”" in said(box)
    box.choose("encoding", "euc-jp")
    assert "Choose under “Column”" in said(box)
    assert (box.words, files()) == (["cat"], {})
    box.choose("column", "all")
    assert files() == {"組.txt": "ねこ いぬ さる くま"}
    assert "Read as EUC-JP" in said(box)
    assert "Choose" not in said(box)
    box.upload("photo.png", b"\x89PNG")
    assert "a picture" in said(box)
    assert len(box.words) == 4


def test_an_upload_that_needs_an_edit_is_put_in_the_box(files):
    box = WordBox("cat")
    box.upload("trip.xlsx", xlsx({"a": [["Places"], [], ["Chad"], ["Peru"], ["Mali"]]}))
    assert "Is Places a word or a note?" in said(box)
    assert (box.words, files()) == (["cat"], {"trip.txt": "Places\n\nChad\nPeru\nMali"})
    box.text.value = "# " + box.text.value
    assert box.words == ["Chad", "Peru", "Mali"]
    box.upload("food.txt", b"ice cream\nhot dog")
    box.settle_spaces(split=False)
    assert box.words == ["ice cream", "hot dog"]
    assert files()["trip.txt"].endswith("Mali")


def test_phrases_are_shown_as_such_and_split_with_one_click():
    type_in(box := WordBox(""), "area lead wall lady, ball")
    assert "area lead wall lady one entry of 4 words" in said(box)
    box.settle_spaces(split=True)
    assert box.words == ["area", "lead", "wall", "lady", "ball"]
    type_in(box, "ice cream\nhot dog")
    assert "one entry or several" in said(box)
    box.settle_spaces(split=False)
    assert box.words == ["ice cream", "hot dog"]


def test_readings_are_offered_but_played_only_once_confirmed(files):
    type_in(box := WordBox(""), "机 = desk\n魑魅\n駅")
    assert box.text.asks["readings"] == [["机", ["つくえ"]], ["魑魅", []], ["駅", ["えき"]]]
    assert box.words.keys == ("机", "魑魅", "駅")
    box.give_readings({"机": "つくえ", "魑魅": "chimi", "駅": ""})
    assert box.words.keys == ("つくえ", "ちみ", "駅")
    assert files()["my-words.txt"] == "机(つくえ) = desk\n魑魅(ちみ)\n駅\n"


def test_a_reading_that_is_not_taken_is_named():
    type_in(box := WordBox(""), "傘 駅")
    box.give_readings({"傘": "傘さ", "駅": "eki"})
    assert box.words == ["傘", "駅(えき)"]
    assert "傘さ is not" in said(box)


def test_the_dictionary_is_credited_while_its_words_are_shown():
    box = WordBox(load_words("japanese")[:5])
    assert "EDICT" in box.still()
    box.text.value += "ねこ"
    assert "EDICT" in said(box)
    box.text.value = "ねこ"
    assert "EDICT" not in said(box) + box.still()


def test_words_that_sound_alike_are_both_saved(files):
    box = WordBox()
    box.upload("class.csv", "Word,Meaning\n箸,chopsticks\n橋,bridge\n駅,station\n".encode())
    box.give_readings({"箸": "hashi", "橋": "はし"})
    box.give_readings({"駅": "えき"})
    assert box.words == ["箸(はし)", "駅(えき)"]
    saved = "箸(はし) = chopsticks\n駅(えき) = station\n橋(はし) = bridge\n"
    assert files()["class.txt"] == saved


def test_a_folded_box_opens_with_its_button():
    box = WordBox("cat", folded=True)
    assert "folded" in box._dom_classes
    box.edit.value = True
    assert "folded" not in box._dom_classes + WordBox("cat")._dom_classes


def test_words_that_look_like_cards_stay_words_once_the_user_says_so():
    type_in(box := WordBox(""), "ねこ cat いぬ dog")
    assert "Choose under “Column”" in said(box)
    box.choose("column", "all")
    other = WordBox("owl")
    other.preset.value = "my-words.txt"
    assert box.words == other.words == ["ねこ", "cat", "いぬ", "dog"]
