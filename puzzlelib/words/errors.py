"""The error for a list that cannot be used, and the limits that raise it."""

from collections.abc import Sequence

from puzzlelib.sentences import ticked

MAX_ENTRIES = 2_000_000
MAX_LETTERS = 200
MAX_BYTES = 100_000_000


class WordListError(ValueError):
    """A word list cannot be used. The message names the entry, the cause and the way out."""


class UnclearError(WordListError):
    """Only the user can settle this, by setting `option` to one of `choices`.

    The way to do so differs in the library, the command and the word box.
    """

    def __init__(self, question: str, option: str, choices: Sequence[str | int]) -> None:
        super().__init__(question, option, choices)
        self.question, self.option, self.choices = question, option, choices

    def __str__(self) -> str:
        setting = f"{self.option}={self.choices[0]!r}"
        return self._worded(f"Rules({setting})" if self.option == "kanji" else setting)

    def for_command(self) -> str:
        from shlex import quote

        return self._worded(f"--{self.option} {quote(str(self.choices[0]))}")

    def for_widget(self) -> str:
        if self.option == "kanji":
            return "Some kanji have no reading. Give them in the word box, or tick “As written”."
        return f"{self.question} Choose under “{self.option.title()}”."

    def _worded(self, setting: str) -> str:
        way = "Or link by the kanji themselves, with" if self.option == "kanji" else "Say so, as in"
        return f"{self.question} {way} {ticked(setting)}."


def quoted(entry: str) -> str:
    """`entry` as a message shows it: set off, on one line, and cut short if it is long."""
    return ticked(repr(entry[:40])[1:-1] + "…" * (len(entry) > 40))


def check_count(entries: int) -> None:
    if entries > MAX_ENTRIES:
        raise WordListError(f"The list has more than {MAX_ENTRIES:,} entries. Use a part of it.")


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise WordListError(f"The list is over {MAX_BYTES // 10**6} MB. Use a part of it.")
