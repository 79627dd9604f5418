"""The one overwrite policy: a file is replaced or removed only if it is just as we wrote it.

Each folder has a hidden ledger of the digests of our files. Without it, no file counts as ours.
"""

import json
import os
import sys
from collections.abc import Iterator
from hashlib import sha256
from itertools import count, islice
from pathlib import Path
from typing import Any

from puzzlelib.disk import write_whole

LEDGER = ".puzzlelib-written.json"


def save(path: Path, content: str | bytes) -> Path:
    """Write `path`, or NAME.new.EXT beside it if that would lose something. Returns which."""
    data = content.encode() if isinstance(content, str) else content
    path.parent.mkdir(parents=True, exist_ok=True)
    for place in _names(path, "new"):
        if not os.path.lexists(place) or is_ours(place) or _digest(place) == hashed(data):
            break
    write_whole(place, data)
    ledger = read_ledger(path.parent / LEDGER) | {place.name: hashed(data)}
    write_whole(path.parent / LEDGER, json.dumps(ledger, indent=1).encode())
    remove(path, but=place)
    if place != path:
        print(f"The new one is {place}.", file=sys.stderr)
    return place


def remove(path: Path, but: Path | None = None) -> None:
    """Remove a file that is out of date, and any NAME.new.EXT. Name those that are not ours."""
    for earlier in islice(_names(path, "new"), 10):
        if earlier == but or not os.path.lexists(earlier):
            continue
        if is_ours(earlier):
            earlier.unlink()
        else:
            print(
                f"Kept {earlier}: it was edited, or there is no record that puzzlelib wrote it. It "
                "is not up to date, and shows any answers that it showed before. Move or delete it "
                "if you no longer need it.",
                file=sys.stderr,
            )


def is_ours(path: Path) -> bool:
    written = read_ledger(path.parent / LEDGER).get(path.name)
    return bool(written) and written == _digest(path)


def free_name(path: Path, word: str) -> Path:
    return next(name for name in _names(path, word) if not os.path.lexists(name))


def _names(path: Path, word: str) -> Iterator[Path]:
    """NAME.EXT, NAME.word.EXT, NAME.word2.EXT, and so on."""
    yield path
    yield from (path.with_stem(f"{path.stem}.{word}{n if n > 1 else ''}") for n in count(1))


def hashed(data: bytes) -> str:
    return sha256(data).hexdigest()


def _digest(path: Path) -> str | None:
    """None for anything that we never write, such as a link or a folder."""
    return hashed(path.read_bytes()) if path.is_file() and not path.is_symlink() else None


def read_ledger(path: Path) -> dict[str, Any]:
    """Empty if it is lost or damaged, which errs on the side of keeping files."""
    try:
        return dict(json.loads(path.read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}
