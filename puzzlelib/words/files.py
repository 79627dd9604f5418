"""Word lists in files. Reading goes one way: bytes -> text -> rows -> columns' roles -> entries."""

from os import PathLike
from pathlib import Path

from puzzlelib.collector import collector_paused
from puzzlelib.words.errors import MAX_BYTES, Notes, UnclearError, WordListError, check_bytes
from puzzlelib.words.header import Column
from puzzlelib.words.headings import without_headings
from puzzlelib.words.table import entries_of
from puzzlelib.words.text import split_text
from puzzlelib.words.wordlist import WordList
from puzzlelib.words.workbook import SAVE_AS, sheet_rows

WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
NOT_LISTS = {
    "a PDF": (b"%PDF",),
    "a picture": (b"\x89PNG", b"\xff\xd8\xff", b"GIF8"),
    "a formatted document": (b"{\\rtf", b"<?xml", b"<!DOCTYPE", b"<!doctype", b"<html"),
}
USUAL = {"utf-8": "UTF-8", "utf-16": "UTF-16", "cp932": "Shift_JIS", "cp1252": "Windows-1252"}
ENCODINGS = {"euc-jp": "EUC-JP", "cp1251": "Cyrillic", "gbk": "Chinese", "cp949": "Korean"} | USUAL


def read_words(
    path: str | PathLike[str],
    *,
    encoding: str | None = None,
    column: Column = None,
    sheet: Column = None,
) -> WordList:
    """The words in a text file, a .csv or .tsv file, or a workbook (.xlsx, .xls or .ods).

    `column` and `sheet` say where the words are: by name, or by number, counting from 1.
    """
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise WordListError(f"Cannot read {path}: {error.strerror}. Check its name.") from None
    return read_bytes(data, Path(path).name, Notes(), encoding, column, sheet)


@collector_paused()
def read_bytes(
    data: bytes,
    name: str,
    notes: Notes,
    encoding: str | None = None,
    column: Column = None,
    sheet: Column = None,
) -> WordList:
    """The words in the content of a file: one on disk, an upload or standard input."""
    check_bytes(len(data))
    for kind, signatures in NOT_LISTS.items():
        if data.startswith(signatures):
            raise WordListError(f"The file is {kind}, not a word list. {SAVE_AS}")
    if data.startswith(WORKBOOKS):
        rows, typed = without_headings(sheet_rows(data, sheet, notes), notes, column), False
    else:
        rows, typed = split_text(decode(data, notes, encoding), notes, column, name)
    return WordList(*entries_of(rows, typed, notes, column), notes=notes.said)


def decode(data: bytes, notes: Notes, encoding: str | None = None) -> str:
    from bs4 import UnicodeDammit  # slow to import, and many runs read no file
    from charset_normalizer import from_bytes

    data = data if len(data) > 2 else data.lstrip(b"\xfe\xff")  # nothing but a byte order mark
    likely = (match.encoding for match in from_bytes(data, cp_isolation=["cp932", "cp1252"]))
    found = encoding or UnicodeDammit(data, user_encodings=["utf-8", *likely]).original_encoding
    name = ENCODINGS.get((found or "utf-8").removesuffix("le").removesuffix("be"), found)
    try:
        text = data.decode(found or "utf-8")
    except (LookupError, UnicodeError):
        question = f"The file is not in {name}. Which is its encoding?"
        raise UnclearError(question, "encoding", ENCODINGS) from None
    if "\0" in text or not (encoding or name in (*USUAL.values(), "utf-32")):  # or a wild guess
        raise UnclearError(
            "The file is not text, or has an unusual encoding. Which?", "encoding", ENCODINGS
        )
    if encoding or name != "UTF-8":
        notes.said.append(f"Read as {name}.")
        notes.chose("encoding", found, ENCODINGS)
    return text
