"""A workbook -> the rows of the sheet that has the words."""

import io
import re
from zipfile import ZipFile

from puzzlelib.words.cells import Row
from puzzlelib.words.errors import Notes, UnclearError, WordListError, check_bytes, quoted
from puzzlelib.words.header import find_header

SAVE_AS = "Save the words as .txt, .csv or .xlsx."
FILLED = re.compile(rb' r="([A-Z]+)(\d+)"[^<>/]*>')
TOO_FAR = "The sheet reaches to column "
ONE_CELL = '<worksheet><sheetData><row><c t="str"><v>{}</v></c></row></sheetData></worksheet>'
NOT_WORKED_OUT = re.compile(  # a formula with no stored value; "str" marks one that came to ""
    rb'<c(?![^<>]*"str")[^<>]* r="(\w+)"[^<>]*><f[^<>]*>[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>'
)


def sheet_rows(data: bytes, sheet: str | int | None, notes: Notes) -> list[Row]:
    try:
        return _chosen(data, sheet, notes)
    except WordListError:
        raise
    except Exception:  # a damaged workbook can fail in the zip, the XML or anywhere between
        raise WordListError(f"The file is damaged, locked or no workbook. {SAVE_AS}") from None


def _chosen(data: bytes, sheet: str | int | None, notes: Notes) -> list[Row]:
    """The sheet asked for; or the open one, if it is a list; or the only one that is filled."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    data, was_open = _prepared(data) if data.startswith(b"PK") else (data, None)
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    names = {s.name: s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible}

    def load(name: str) -> list[Row]:
        cells = book.get_sheet_by_name(name, load_merged_cells=was_open is not None)
        values = cells.to_python(skip_empty_area=False, preserve_errors=True)
        rows = [[c.strip() if type(c) is str else _text(c) for c in row] for row in values]
        if len(rows) == 1 and rows[0][0].startswith(TOO_FAR):
            raise WordListError(rows[0][0])
        merged = (was_open and cells.merged_cell_ranges) or []
        across = {top for (top, _), (bottom, _) in merged if top == bottom}
        for i in across if 2 * len(across) < len(rows) else ():  # any more, and they are the words
            if i < len(rows) and sum(map(bool, rows[i])) == 1:
                rows[i] = ["# " + "".join(rows[i])]
        return rows

    for number, name in enumerate(book.sheet_names, 1):
        if sheet in (name, name.lower()) or (sheet == number and str(sheet) not in names):
            notes.chose("sheet", name, names)
            return load(name)
        if not sheet and number == was_open and {name} < {*names} and _is_list(rows := load(name)):
            notes.said.append(f"Read only {quoted(name)}, the sheet that was open.")
            notes.chose("sheet", name, names)
            return rows
    if sheet is not None:
        raise UnclearError(f"There is no sheet {quoted(str(sheet))}. Which is it?", "sheet", names)
    filled = {name: rows for name in names if any(map(any, rows := load(name)))}
    if len(filled) > 1:
        question = f"Which sheet has the words: {', '.join(map(quoted, filled))}?"
        raise UnclearError(question, "sheet", {name: name for name in filled})
    return next(iter(filled.values()), [])


def _prepared(data: bytes) -> tuple[bytes, int | None]:
    """The workbook with `=B3` where calamine would see an empty cell, and its open sheet."""
    was_open = None
    with ZipFile(io.BytesIO(data)) as old, ZipFile(file := io.BytesIO(), "w") as new:
        check_bytes(sum(part.file_size for part in old.infolist()))
        for name in old.namelist():
            xml = _within_reach(old.read(name))
            new.writestr(name, NOT_WORKED_OUT.sub(rb'<c r="\1" t="str"><v>=\1</v></c>', xml))
            if name == "xl/workbook.xml":
                was_open = 1 + int(b"".join(re.findall(rb'activeTab="(\d+)', xml)[:1]) or 0)
    return file.getvalue(), was_open


def _within_reach(xml: bytes) -> bytes:
    """Calamine loads a full grid, so one stray cell far away can cost gigabytes.

    Such a sheet gives way to its refusal, which matters only if that sheet is read.
    """
    if cells := FILLED.findall(xml):
        column = max({letters for letters, _ in cells}, key=lambda name: (len(name), name))
        width = sum((letter - ord("@")) * 26**place for place, letter in enumerate(column[::-1]))
        if width * (row := int(cells[-1][1])) > 2_000_000 + 20 * len(cells):
            return ONE_CELL.format(
                f"{TOO_FAR}{column.decode()} and row {row}, but is nearly empty. "
                "Delete the stray cells, or copy the words to a new sheet."
            ).encode()
    return xml


def _text(value: object) -> str:
    return str(getattr(value, "value", value)).removesuffix(".0")  # an error has a value


def _is_list(rows: list[Row]) -> bool:
    """And not a cover, or a page of notes."""
    head = [row for row in rows[:20] if any(row)]
    bare = len(head) > 2 and all(row[0].isalpha() for row in head)
    return bare or (len(head) > 1 and find_header(head) is not None)
