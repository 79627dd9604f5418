import datetime
import io
import zipfile

import pytest
from workbooks import ods, xls, xlsx

from puzzlelib import WordListError
from puzzlelib.words.errors import Notes, UnclearError
from puzzlelib.words.files import read_bytes

PETS = [["cat"], ["tiger"], ["rat"]]
COVER = {"About": [["Made with the term planner"]], "Week 2": PETS}


def read(data, **options):
    return list(read_bytes(data, "", Notes(), **options))


@pytest.mark.parametrize("save", [xlsx, xls, ods])
def test_the_sheet_is_the_only_one_with_anything_on_it_or_is_asked_for(save):
    assert read(save({"Empty": [], "Words": PETS})) == ["cat", "tiger", "rat"]
    with pytest.raises(UnclearError, match=r"`About`, `Week 2`.*sheet='About'"):
        read(save(COVER))
    for sheet in ("Week 2", "week 2", 2):
        assert read(save(COVER), sheet=sheet) == ["cat", "tiger", "rat"]
    with pytest.raises(UnclearError, match="no sheet `Week 3`"):
        read(save(COVER), sheet="Week 3")


def test_the_open_sheet_is_read_if_it_is_a_list_and_the_user_is_told():
    words = read_bytes(xlsx(COVER, lambda book: setattr(book, "active", 1)), "", Notes())
    assert words == ["cat", "tiger", "rat"]
    assert words.notes == ["Read only `Week 2`, the sheet that was open."]


def test_a_hidden_sheet_is_not_read():
    def hide(book):
        book["Old"].sheet_state = "hidden"

    assert read(xlsx({"Old": [["owl"]], "New": PETS}, hide)) == ["cat", "tiger", "rat"]


def test_a_merged_title_and_columns_of_other_things():
    day = datetime.date(2026, 4, 1)
    rows = [["Spelling words"], [1, day, "cat\r", True, "=LEN(C2)"], [2, day, "rat", False]]
    book = xlsx(
        {"a": [rows[0], ["No", "Set", "Word"], *rows[1:]]}, lambda b: b["a"].merge_cells("A1:C1")
    )
    assert read(book) == ["cat", "rat"]
    assert read(xlsx({"a": [["word"], ["cat_x000D_"], [7], [True]]})) == ["cat", "7", "True"]


@pytest.mark.parametrize(
    ("cell", "shown"),
    [("#N/A", "#N/A"), ("=LOWER(B1)", "=A3"), (datetime.date(2026, 3, 1), "2026-03-01")],
)
@pytest.mark.parametrize("after", [[], [["rat"]]])
def test_a_word_that_is_not_text_is_named(cell, shown, after):
    with pytest.raises(WordListError, match=f"`{shown}` is not a word"):
        read(xlsx({"a": [["word"], ["cat"], [cell], *after]}))


def test_a_stray_cell_is_refused_before_the_grid_is_loaded():
    def stray(book):
        book["a"]["XFD1"] = "x"

    with pytest.raises(WordListError, match="column XFD and row 3000"):
        read(xlsx({"a": PETS * 1000}, stray))
    assert read(xlsx({"a": PETS * 1000, "b": PETS}, stray), sheet="b") == ["cat", "tiger", "rat"]


def test_strict_ooxml():
    usual, strict = b"schemas.openxmlformats.org/%s/2006/", b"purl.oclc.org/ooxml/%s/"
    source, file = zipfile.ZipFile(io.BytesIO(xlsx({"a": [], "b": PETS}))), io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name in source.namelist():
            xml = source.read(name)
            for part in (b"spreadsheetml", b"officeDocument"):
                xml = xml.replace(usual % part, strict % part)
            archive.writestr(name, xml)
    assert read(file.getvalue()) == ["cat", "tiger", "rat"]


def test_a_cell_merged_across_is_a_heading_unless_most_are():
    def merge(*numbers):
        return lambda book: [book["a"].merge_cells(f"A{n}:B{n}") for n in numbers]

    rows = [["pets"], ["cat"], ["tiger"], ["pests"], ["rat"]]
    assert read(xlsx({"a": rows}, merge(1, 4))) == ["cat", "tiger", "rat"]
    assert read(xlsx({"a": PETS}, merge(1, 2, 3))) == ["cat", "tiger", "rat"]
