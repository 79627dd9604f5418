"""The lists that someone typed or uploaded, kept as plain text beside the notebook."""

import csv
import io
import re
from contextlib import suppress
from itertools import chain, count
from pathlib import Path

from puzzlelib.disk import write_whole
from puzzlelib.words.entries import fold, spelling
from puzzlelib.words.errors import Notes
from puzzlelib.words.files import decode
from puzzlelib.words.wordlist import WordList

FOLDER = Path("my-words")
MINE = "my-words.txt"


def as_given(words: WordList) -> dict[str, str]:
    """Each entry with its own meaning. 箸 is played as one word with 橋, but is not lost."""
    given = {word: words.glosses.get(word, "") for word in words}
    for word, kept in reversed(words.merged.items()):
        if kept in given and fold(spelling(word)) != fold(spelling(kept)):
            given[word] = words.glosses.get(word, "")
            given[kept] = given[kept].removesuffix(f"; {given[word]}")
    return given


def as_text(words: WordList) -> str:
    """The plainest text that reads back as `words`. Whatever is typed after it is a new entry."""
    given = as_given(words)
    plain = list(given.items())
    quoted = [(f'"{word}"', gloss) for word, gloss in plain]  # so that "Week 3" is not a title
    runs = [] if any(given.values()) else [" ".join(given), ", ".join([*given, ""])]
    for text in chain(runs, map(_as_lines, (plain, quoted)), map(_as_table, (plain, quoted))):
        with suppress(ValueError):
            if list(as_given(WordList(text)).items()) == plain:
                break
    return text


def _as_lines(rows: list[tuple[str, str]]) -> str:
    return "".join(f"{word}{gloss and ' = '}{gloss}\n" for word, gloss in rows)


def _as_table(rows: list[tuple[str, str]]) -> str:
    csv.writer(table := io.StringIO(), lineterminator="\n").writerows([("Word", "Meaning"), *rows])
    return table.getvalue()


def saved_lists() -> list[str]:
    return sorted(file.name for file in FOLDER.glob("*.txt"))


class Saved:
    """One list's file. It is made on the first save, and never takes the place of another."""

    def __init__(self, name: str) -> None:
        self.path = FOLDER.absolute() / (re.sub(r"[^\w -]", "_", Path(name).stem)[:60] + ".txt")
        self._seen: bytes | None = None  # what the file held when this box last used it
        self._text = ""
        self._finished = False  # was that a list, and not a moment in the typing of one?

    def load(self, name: str) -> str:
        self.path = self.path.with_name(name)
        self._seen, self._finished = self.path.read_bytes(), True
        self._text = decode(self._seen, Notes()).lstrip("\ufeff")
        return self._text

    def save(self, text: str, *, finished: bool) -> None:
        data = text.encode(errors="replace")
        if self._seen is None or not self.path.exists() or self.path.read_bytes() != self._seen:
            self.path = _write_new(self.path, data)  # it may have been changed in another notebook
        elif text == self._text:
            data = self._seen  # only opened, so it stays in whatever encoding it has
        else:
            if _lost(self._text, text) > (0 if self._finished else 1):
                _write_new(self.path.parent / "earlier" / self.path.name, self._seen)
                self._finished = False
            write_whole(self.path, data)
        self._seen, self._text, self._finished = data, text, self._finished or finished


def _lost(old: str, new: str) -> int:
    """How many of the old words are gone. One that has grown a letter is not."""
    changed = set(re.findall(r"\w+", old)) - set(re.findall(r"\w+", new))
    return len(changed) if len(changed) > 9 else sum(word not in new for word in changed)


def _write_new(path: Path, data: bytes) -> Path:
    """Write to the first free name like `path`, unless one on the way holds the same already."""
    path.parent.mkdir(parents=True, exist_ok=True)
    names = (path.with_stem(f"{path.stem} {n}") if n > 1 else path for n in count(1))
    while True:
        with suppress(FileExistsError), (place := next(names)).open("xb") as file:
            file.write(data)
            return place
        if place.is_file() and place.read_bytes() == data:
            return place


def remember(box: str, name: str) -> None:
    """Note which list a box has open, so that it opens the same one next time."""
    if box and FOLDER.is_dir():
        with suppress(OSError):
            (FOLDER / ".boxes").mkdir(exist_ok=True)
            (FOLDER / ".boxes" / box).write_text(name, encoding="utf-8")


def recall(box: str) -> str:
    with suppress(OSError, ValueError):
        return (FOLDER / ".boxes" / box).read_text(encoding="utf-8")
    return ""
