"""Which cells of a table are words, which are readings and which are glosses?"""

import re
from collections.abc import Callable, Sequence
from itertools import zip_longest

from puzzlelib.words import kana
from puzzlelib.words.entries import BRACKETS, fold, spelling
from puzzlelib.words.errors import WordListError, quoted

Row = Sequence[str]
Roles = dict[str, int]  # "word", "reading" or "gloss" -> its column
Glossed = tuple[list[str], dict[str, str]]  # the entries, and a gloss for those that have one

# Within a role, an earlier name wins: beside "Reading", a "Romaji" column is not needed.
HEADERS = {
    "word": """word words 単語 たんご 言葉 ことば 語句 見出し語 見出し 語彙 vocabulary vocab
        term entry kanji 漢字 表記 spelling japanese 日本語 英単語 name 名前 なまえ""",
    "reading": """reading readings 読み よみ 読み方 よみかた 読み仮名 読みがな よみがな ふりがな
        振り仮名 kana かな 仮名 hiragana ひらがな katakana かたかな furigana yomi
        romaji ローマ字""",
    "gloss": "gloss meaning meanings 意味 いみ definition translation 訳 和訳 英訳 english 英語",
}
RANKS = {
    role: {fold(name): rank for rank, name in enumerate(names.split())}
    for role, names in HEADERS.items()
}
# On its own, "Name" or "English" may well be a word of the list. These are surely headers.
LONE_HEADERS = {"word", "words", "word list", "vocabulary", "単語", "たんご", "言葉", "ことば"}
LONE_HEADERS |= {"語句", "語彙", "英単語", "読み", "よみ", "ひらがな"}
LANGUAGES = {"english", "英語", "japanese", "日本語"}
TITLE_ROWS = 10  # how far down a header may be
NUMBER = re.compile(r"\d+\.?")


def from_table(
    rows: Sequence[Row], column: str | int | None = None, *, typed: bool = False
) -> Glossed | None:
    """The entries of a table, or None if its columns show no sign of differing jobs.

    `typed` rows are lines of words with commas between, where a header is far less likely.
    """
    start, roles = _find_header(rows, column)
    if typed and roles and not _is_sure_header(rows[start - 1], roles):
        start, roles = 0, {}
    if not roles and _has_title(rows):
        start = 1
    body = [row for row in rows[start:] if any(row)]
    roles = roles or _guess_roles(body)
    if isinstance(column, int):
        if not 1 <= column <= max(map(len, rows), default=0):
            raise WordListError(f"There is no column {column}. Columns count from 1.")
        roles = _choose(roles, column - 1)
    if not roles:
        return None
    entries: list[str] = []
    glosses: dict[str, str] = {}
    for row in body:
        word, said, gloss = (_cell(row, roles.get(role)) for role in HEADERS)
        entries.append(entry := _with_reading(word, said))
        if gloss:
            glosses.setdefault(entry, gloss)
    return entries, glosses


def _cell(row: Row, column: int | None) -> str:
    return row[column] if column is not None and column < len(row) else ""


def _with_reading(word: str, said: str) -> str:
    if not word or not said:
        return word or said
    if kana.has_kanji(word) and said.isascii():
        said = kana.from_romaji(said)
    if not kana.is_kana(said) or fold(said) == fold(word):
        return word
    return f"{spelling(word)}({said})"


def _choose(roles: Roles, column: int) -> Roles:
    """The roles once the user has chosen a column: a reading belongs to its own word only."""
    if roles.get("word") == column:
        return roles
    return {"word": column} | (
        {"gloss": roles["gloss"]} if roles.get("gloss", column) != column else {}
    )


def _find_header(rows: Sequence[Row], column: str | int | None) -> tuple[int, Roles]:
    """The row after the header and the roles that the header names, or (0, {}) if there is none."""
    width = max((sum(map(bool, row)) for row in rows[: 5 * TITLE_ROWS]), default=0)
    for number, row in enumerate(rows[:TITLE_ROWS]):
        names = [fold(spelling(cell)).strip(" :*") for cell in row]
        roles = _named_roles(names)
        if isinstance(column, str):
            if fold(column) in names:
                return number + 1, _choose(roles, names.index(fold(column)))
        elif _is_header(names, roles, width) and (
            any(map(any, rows[number + 1 :])) or (_is_sure_header(row, roles) and len(roles) > 1)
        ):
            return number + 1, roles
        elif not _is_title(rows, number, width):
            break
    if isinstance(column, str):
        raise WordListError(
            f"No column is headed {quoted(column)}. Give its header, or its number."
        )
    return 0, {}


def _named_roles(names: list[str]) -> Roles:
    roles = {}
    for role, ranks in RANKS.items():
        if known := [name for name in names if name in ranks]:
            roles[role] = names.index(min(known, key=ranks.__getitem__))
    if roles and "word" not in roles:  # "Animal, Meaning": the word comes before its explanation
        others = [i for i, name in enumerate(names[: min(roles.values())]) if name]
        others = [i for i in others if not re.fullmatch(r"no\.?|#|id|number|番号", names[i])]
        roles["word"] = others[-1] if others else roles.pop(next(iter(roles)))
    if set(roles) == {"word", "gloss"} and {names[i] for i in roles.values()} <= LANGUAGES:
        roles["word"], roles["gloss"] = sorted(roles.values())  # the first is the one being learnt
    return roles


def _is_header(names: list[str], roles: Roles, width: int) -> bool:
    filled = [name for name in names if name]
    return bool(roles) and (len(filled) > 1 or (width == 1 and filled[0] in LONE_HEADERS))


def _is_sure_header(row: Row, roles: Roles) -> bool:
    names = [fold(cell) for cell in row if cell]
    return len(roles) == len(names) or (len(roles) > 1 and not LONE_HEADERS.isdisjoint(names))


def _has_title(rows: Sequence[Row]) -> bool:
    """Is the first row a lone phrase above rows that all have several cells?"""
    filled = [[cell for cell in row if cell] for row in rows[:TITLE_ROWS]]
    if len(filled) < 3 or len(filled[0]) != 1 or max(map(len, filled)) == 1:
        return False
    apart = not filled[1] or not spelling(filled[0][0]).isalpha()
    return apart and all(len(row) != 1 for row in filled[1:])


def _is_title(rows: Sequence[Row], number: int, width: int) -> bool:
    """Could this row stand above a header? In one column, a bare word is a word of the list."""
    filled = [cell for cell in rows[number] if cell]
    if width > 1 or not filled:
        return len(filled) < width or not filled
    set_apart = not any(rows[number + 1]) if number + 1 < len(rows) else False
    return set_apart or not filled[0].isalpha() or bool(kana.has_kanji(filled[0]))


def _guess_roles(rows: Sequence[Row]) -> Roles:
    """Roles from what the columns hold, such as kana beside kanji, or English beside Japanese."""
    columns = dict(enumerate(zip_longest(*rows[:200], fillvalue="")))
    columns = {i: cells for i, cells in columns.items() if any(cells)}
    wordy = [i for i, cells in columns.items() if not _every(cells, NUMBER.fullmatch)]
    if not wordy:
        return {}
    roles, words = {"word": wordy[0]}, columns[wordy[0]]
    for i in wordy[1:]:
        if _are_readings(words, columns[i]):
            roles.setdefault("reading", i)
        elif len(rows) > 1 and _are_glosses(words, columns[i]):
            roles.setdefault("gloss", i)
        elif len(roles) == 1:
            return {}
    return roles


def _every(cells: Row, test: Callable[[str], object]) -> bool:
    return all(test(cell) for cell in cells if cell)


def _are_readings(words: Row, cells: Row) -> bool:
    pairs = [(word, cell) for word, cell in zip(words, cells, strict=True) if word and cell]
    return (
        _every(cells, kana.is_kana)
        and all(
            (kana.has_kanji(word) and not BRACKETS.search(word)) or fold(word) == fold(cell)
            for word, cell in pairs
        )
        and any(kana.has_kanji(word) for word, _ in pairs)
    )


def _are_glosses(words: Row, cells: Row) -> bool:
    for one, other in ((words, cells), (cells, words)):
        if _every(one, kana.has_japanese) and not any(map(kana.has_japanese, other)):
            return True
    # In one language, only a column of real phrases is clearly not more words.
    spaces = [sum(cell.count(" ") for cell in column) / len(column) for column in (words, cells)]
    return all(cells) and spaces[0] < 0.5 and spaces[1] > 1
