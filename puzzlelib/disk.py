"""Writing to a file that may hold someone's work."""

import os
from pathlib import Path


def write_whole(path: Path, data: bytes) -> None:
    """Write all of `data` or none: a full disk must not leave half a file."""
    draft = path.with_name(f".puzzlelib-draft-{os.getpid()}")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
