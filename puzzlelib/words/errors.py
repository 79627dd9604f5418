"""What the user is told of a list: errors, questions and notes. And the limits on its size."""

from collections.abc import Mapping, Sequence
from typing import Any

from puzzlelib.sentences import ticked

Choices = Mapping[Any, str]  # the values that an option could have, each with a label

MAX_ENTRIES = 2_000_000
MAX_LETTERS = 200
MAX_BYTES = 100_000_000


class WordListError(ValueError):
    """A word list cannot be used. The message names the entry, the cause and the way out."""

    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a screenful of the reader's own code."""
        return [f"WordListError: {self}"]


class UnclearError(WordListError):
    """Only the user can settle this, by setting `option` to one of `choices`.

    The way to do so differs in the library, the command and the word box.
    """

    def __init__(self, question: str, option: str, choices: Choices) -> None:
        super().__init__(question, option, choices)
        self.question, self.option, self.choices = question, option, choices

    def __str__(self) -> str:
        setting = f"{self.option}={next(iter(self.choices))!r}"
        return self._worded(f"Rules({setting})" if self.option == "kanji" else setting)

    def for_command(self) -> str:
        from shlex import quote

        return self._worded(f"--{self.option} {quote(str(next(iter(self.choices))))}")

    def for_widget(self) -> str:
        if self.option == "kanji":
            return "Some kanji have no reading. Give them in the word box, or tick “As written”."
        return f"{self.question} Choose under “{self.option.title()}”."

    def _worded(self, setting: str) -> str:
        way = "Or link by the kanji themselves, with" if self.option == "kanji" else "Say so, as in"
        return f"{self.question} {way} {ticked(setting)}."


class LinesError(WordListError):
    """Only an edit of `lines` can settle this, so the word box offers them for editing."""

    def __init__(self, message: str, lines: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.lines = lines


class SpacesError(LinesError):
    """Lines with spaces in them could be phrases, or runs of words."""


class Notes:
    """What was skipped or decided while a list was read, and what else could be chosen."""

    def __init__(self) -> None:
        self.said: list[str] = []
        self.choices: dict[str, Choices] = {}
        self.made: dict[str, object] = {}

    def skipped(self, text: str, why: str) -> None:
        self.said.append(f"Skipped {quoted(text)}: {why}.")

    def chose(self, option: str, value: object, choices: Choices) -> None:
        self.made[option], self.choices[option] = value, choices


def quoted(entry: str) -> str:
    """`entry` as a message shows it: set off, on one line, and cut short if it is long."""
    return ticked(repr(entry[:40])[1:-1] + ("…" if len(entry) > 40 else ""))


def unclear(text: str, lines: Sequence[str] = ()) -> LinesError:
    return LinesError(
        f"Which are the words in {quoted(text)}? "
        "Put each on a line of its own, with any meaning after it, as in `cat = a pet`.",
        lines,
    )


def briefly(notes: list[str]) -> list[str]:
    return notes if len(notes) <= 8 else [*notes[:7], f"And {len(notes) - 7:,} more like these."]


def check_count(entries: int) -> None:
    if entries > MAX_ENTRIES:
        raise WordListError(f"The list has more than {MAX_ENTRIES:,} entries. Use a part of it.")


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise WordListError(f"The list is over {MAX_BYTES // 10**6} MB. Use a part of it.")
