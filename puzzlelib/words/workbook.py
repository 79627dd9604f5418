"""A workbook -> the rows of the sheet that has the words."""

import io
import re
from collections.abc import Iterable
from xml.etree import ElementTree
from zipfile import ZipFile

from puzzlelib.words.errors import Notes, UnclearError, WordListError, check_bytes, quoted
from puzzlelib.words.headers import Row, find_header, without_titles
from puzzlelib.words.table import Column

SAVE_AS = "Save the words as .txt, .csv or .xlsx."
FILLED = re.compile(rb' r="([A-Z]+)(\d+)"[^<>/]*>')
MERGED = re.compile(rb'mergeCell ref="[A-Z]+(\d+):[A-Z]+\1"')  # across, as titles are
NOT_WORKED_OUT = re.compile(  # a formula with no stored value; "str" marks one that came to ""
    rb' r="([A-Z]+)(\d+)"(?![^<>]*"str")[^<>]*><f[^<>]*>[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>'
)


def sheet_rows(data: bytes, sheet: Column, notes: Notes) -> Iterable[Row]:
    try:
        return without_titles(_chosen(data, sheet, notes), notes)
    except WordListError:
        raise
    except Exception:  # a damaged workbook can fail in the zip, the XML or anywhere between
        raise WordListError(f"The file is damaged, locked or no workbook. {SAVE_AS}") from None


def _chosen(data: bytes, sheet: Column, notes: Notes) -> list[Row]:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    sources, was_open = _sources(ZipFile(io.BytesIO(data))) if data[:2] == b"PK" else ({}, "")
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    names = {s.name: s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible}

    def load(name: str) -> list[Row]:
        _check_extent(xml := sources.get(name, b""))
        cells = book.get_sheet_by_name(name, load_merged_cells=False)
        values = cells.to_python(skip_empty_area=False, preserve_errors=True)
        rows = [[c.strip() if type(c) is str else _text(c) for c in row] for row in values]
        return _marked(rows, xml)

    if sheet is not None:
        for number, name in enumerate(book.sheet_names, 1):
            if sheet in (name, name.lower()) or (sheet == number and str(sheet) not in names):
                notes.chose("sheet", name, names)
                return load(name)
        raise UnclearError(f"There is no sheet {quoted(str(sheet))}. Which is it?", "sheet", names)
    if len(names) > 1 and was_open in names and _has_words(rows := load(was_open)):
        notes.said.append(f"Read only {quoted(was_open)}, the sheet that was open.")
        notes.chose("sheet", was_open, names)
        return rows
    filled = {name: rows for name in names if any(map(any, rows := load(name)))}
    if len(filled) > 1:
        question = f"Which sheet has the words: {', '.join(map(quoted, filled))}?"
        raise UnclearError(question, "sheet", {name: name for name in filled})
    return next(iter(filled.values()), [])


def _sources(archive: ZipFile) -> tuple[dict[str, bytes], str]:
    """What calamine does not tell of an .xlsx file: each sheet's XML, and which sheet was open."""
    check_bytes(sum(part.file_size for part in archive.infolist()))
    if "xl/workbook.xml" not in archive.namelist():
        return {}, ""
    book = ElementTree.fromstring(archive.read("xl/workbook.xml"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    paths = {link.get("Id"): "xl/" + link.attrib["Target"].split("xl/")[-1] for link in links}
    sources = {
        sheet.attrib["name"]: archive.read(paths[value])
        for sheet in book.iterfind(".//{*}sheet")
        for key, value in sheet.items()
        if key.endswith("}id")
    }
    tabs = [int(view.get("activeTab", 0)) for view in book.iterfind(".//{*}workbookView")]
    return sources, dict(enumerate(sources)).get(tabs[0] if tabs else 0, "")


def _marked(rows: list[Row], xml: bytes) -> list[Row]:
    """The rows, with `=B3` for a formula that has no value and `#` before a merged title."""
    for letters, number in NOT_WORKED_OUT.findall(xml) if b"<f" in xml else ():
        rows += [[] for _ in range(len(rows), int(number))]
        row, column = rows[int(number) - 1], _number(letters)
        row += [""] * (column - len(row))
        row[column - 1] = f"={letters.decode()}{int(number)}"
    merged = {int(number) - 1 for number in MERGED.findall(xml)}
    titles = {i for i in merged if i < len(rows) and sum(map(bool, rows[i])) == 1}
    for i in titles if 2 * len(titles) < len(rows) else ():  # any more, and they are the words
        rows[i] = ["# " + "".join(rows[i])]
    return rows


def _check_extent(xml: bytes) -> None:
    """Calamine loads a full grid, so one stray cell far away can cost gigabytes."""
    if cells := FILLED.findall(xml):
        column, row = max({letters for letters, _ in cells}, key=_number), int(cells[-1][1])
        if _number(column) * row > 2_000_000 + 20 * len(cells):
            raise WordListError(
                f"The sheet reaches to column {column.decode()} and row {row}, but is nearly "
                "empty. Delete the stray cells, or copy the words to a new sheet."
            )


def _number(column: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(column[::-1]))


def _text(value: object) -> str:
    return str(getattr(value, "value", value)).removesuffix(".0")  # an error has a value


def _has_words(rows: list[Row]) -> bool:
    """Is this a list, and not a cover or a page of notes?"""
    head = [row for row in rows[:20] if any(row)]
    bare = len(head) > 2 and all(row[0].isalpha() for row in head)
    return bare or (len(head) > 1 and find_header(head) is not None)
