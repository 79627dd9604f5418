"""The error for a list that cannot be used, and the limits that raise it."""

MAX_ENTRIES = 2_000_000
MAX_LETTERS = 200
MAX_BYTES = 100_000_000


class WordListError(ValueError):
    """A word list cannot be used. The message names the entry, the cause and the way out."""


def quoted(entry: str) -> str:
    """`entry` as a message shows it: in quotes, on one line, and cut short if it is long."""
    return repr(entry if len(entry) <= 40 else entry[:40] + "…")


def check_count(entries: int) -> None:
    if entries > MAX_ENTRIES:
        raise WordListError(f"The list has more than {MAX_ENTRIES:,} entries. Use a part of it.")


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise WordListError(f"The list is over {MAX_BYTES // 10**6} MB. Use a part of it.")
