"""Word lists in files: text, CSV, TSV and Excel workbooks."""

import codecs
import csv
import io
import re
import warnings
import zipfile
from os import PathLike
from pathlib import Path
from typing import BinaryIO

from puzzlelib.words import kana
from puzzlelib.words.entries import visible
from puzzlelib.words.errors import MAX_BYTES, WordListError, check_bytes, check_count, quoted
from puzzlelib.words.table import Row, from_table
from puzzlelib.words.text import clean_cells, unwrapped
from puzzlelib.words.wordlist import WordList

SAVE_AS = "Save the words as .txt, .csv or .xlsx."
NOT_LISTS = {
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"{\\rtf": "a rich text document",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
}
# What text looks like when read in the wrong legacy encoding: cr鑪e, ﾉcole, ¤ê¤ó, êîøêà.
GARBLED = {
    "cp932": f"[a-z][{kana.KANJI}ｦ-ﾟ]|[{kana.KANJI}ｦ-ﾟ][a-z]|"
    f"[\ue000-\uf8ff]|[､･][ｦ-ﾟ{kana.KANJI}][､･]",
    "cp1252": "[¤¥ƒ‚]|[\xa1-\xff]{4}|[ÂÃ][\xa1-\xbf]",
}


def read_words(
    path: str | PathLike[str], *, encoding: str | None = None, column: str | int | None = None
) -> WordList:
    """The words in a .txt, .csv, .tsv or .xlsx file.

    `column` is the header of the column that holds the words, or its number, counting from 1.
    """
    try:
        with Path(path).open("rb") as file:
            return read_stream(file, Path(path).name, encoding=encoding, column=column)
    except OSError as error:
        raise WordListError(f"Cannot read {path}: {error.strerror}. Check its name.") from None


def read_stream(
    file: BinaryIO, name: str = "", *, encoding: str | None = None, column: str | int | None = None
) -> WordList:
    """The words in an open file: one on disk, an upload or standard input."""
    data = file.read(MAX_BYTES + 1)
    check_bytes(len(data))
    for signature, kind in NOT_LISTS.items():
        if data.startswith(signature):
            raise WordListError(f"{name or 'The input'} is {kind}, not a word list. {SAVE_AS}")
    if data.startswith(b"PK\x03\x04"):
        return _from_rows(_workbook_rows(data, name or "The input"), column)
    text = _decode(data, encoding)
    if column is not None or name.lower().endswith((".csv", ".tsv")):
        return _from_rows(_csv_rows(text), column)
    return WordList(text)


def _decode(data: bytes, encoding: str | None) -> str:
    from bs4 import UnicodeDammit  # slow to import, and many runs read no file

    way_out = "Save the list as UTF-8, or name its encoding."
    if encoding:
        try:
            return data.decode(encoding)
        except (LookupError, UnicodeError):
            raise WordListError(f"The file is not in the encoding {encoding}. {way_out}") from None
    if data in (b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        return ""
    # Latin-1 reads any bytes at all, so landing on it means that none of the others fits.
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "cp932", "cp1252", "latin-1"])
    text, guess = decoded.unicode_markup or "", decoded.original_encoding or "utf-8"
    if "\0" in text or not (guess.startswith("utf") or guess in GARBLED):
        raise WordListError(f"The file is not text, or its encoding is unknown. {way_out}")
    if guess in GARBLED and (odd := re.search(GARBLED[guess], text)):
        around = text[max(odd.start() - 20, 0) : odd.end() + 20].splitlines()
        entry = next(line for line in around if odd[0] in line)
        raise WordListError(f"{quoted(entry)} looks garbled: its encoding is unclear. {way_out}")
    return text


def _csv_rows(text: str) -> list[Row]:
    text = re.sub(r"\Asep=.\s*", "", unwrapped(text))  # Excel's hint, which the counts agree with
    check_count(text.count("\n"))
    unquoted = re.sub(r'"[^"]*"', "", text[:10_000])
    lines = unquoted.splitlines()
    delimiter = max("\t;,", key=lambda sign: sum(sign in line for line in lines))
    reader = csv.reader(
        io.StringIO(text, newline=""),
        delimiter=delimiter if delimiter in unquoted else "\t",
        skipinitialspace=True,
    )
    try:
        rows: list[Row] = [[cell.strip() for cell in row] for row in reader]
    except csv.Error as error:
        raise WordListError(f"Line {reader.line_num} is not CSV ({error}). {SAVE_AS}") from None
    if text.count('"') % 2 and rows and "\n" in "".join(rows[-1]):
        raise WordListError(
            f"The quotes before {quoted(rows[-1][-1])} are never closed. Remove them."
        )
    return rows


def _workbook_rows(data: bytes, name: str) -> list[Row]:
    """The rows of the sheet that was open when the workbook was saved, or the first with any."""
    import openpyxl  # slow to import, and most lists are text

    try:
        check_bytes(sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()))
        with warnings.catch_warnings(action="ignore"):  # about styles, which are of no interest
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            for sheet in sorted(book.worksheets, key=lambda sheet: sheet is not book.active):
                sheet.reset_dimensions()  # the stated size is often wrong
                rows: list[Row] = [
                    ["" if cell is None else visible(str(cell)).strip() for cell in row]
                    for row in sheet.iter_rows(values_only=True)
                ]
                if any(map(any, rows)):
                    return rows
    except WordListError:
        raise
    except Exception:  # a damaged workbook can fail in the zip, the XML or anywhere between
        raise WordListError(f"{name} is not an Excel workbook, or is damaged. {SAVE_AS}") from None
    return []


def _from_rows(rows: list[Row], column: str | int | None) -> WordList:
    table = from_table(rows, column)
    filled = [row for row in rows if any(row)]
    if table is None and len(filled) > 1:
        row = max(filled[:20], key=len)
        widest = ", ".join(filter(None, row))
        raise WordListError(
            f"Which column of {quoted(widest)} holds the words? "
            "Head it 'Word', or give its number as the column."
        )
    return WordList(*clean_cells(*(table or ([cell for row in filled for cell in row], {}))))
