"""The one overwrite policy: a file is replaced or removed only if it is just as we wrote it.

Each folder has a hidden ledger of the digests of our files. Without it, no file counts as ours.
"""

import json
import os
import sys
from collections.abc import Iterator
from glob import escape
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Any

LEDGER = ".puzzlelib-written.json"


def save(path: Path, content: str | bytes) -> Path:
    """Write `path`, or NAME.new.EXT beside it if that would lose something. Returns which."""
    data = content.encode() if isinstance(content, str) else content
    path.parent.mkdir(parents=True, exist_ok=True)
    for place in _places(path):
        if not os.path.lexists(place) or is_ours(place) or _digest(place) == _hashed(data):
            break
    write_whole(place, data)
    ledger = read_ledger(path.parent / LEDGER) | {place.name: _hashed(data)}
    write_whole(path.parent / LEDGER, json.dumps(ledger, indent=1).encode())
    _clear(path, but=place)
    if place != path:
        print(f"The new one is {place}.", file=sys.stderr)
    return place


def remove(path: Path) -> None:
    """Remove a file that is out of date, and any NAME.new.EXT of it, where they are ours."""
    _clear(path, but=None)


def is_ours(path: Path) -> bool:
    written = read_ledger(path.parent / LEDGER).get(path.name)
    return bool(written) and written == _digest(path)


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


def _places(path: Path) -> Iterator[Path]:
    yield path
    for number in count(1):
        yield path.with_stem(f"{path.stem}.new{number if number > 1 else ''}")


def _clear(path: Path, but: Path | None) -> None:
    """Remove our earlier versions of `path`, and name each one that has to stay."""
    stem, suffix = escape(path.stem), escape(path.suffix)
    beside = [*path.parent.glob(f"{stem}.new{suffix}"), *path.parent.glob(f"{stem}.new?{suffix}")]
    for earlier in [path, *beside]:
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


def _hashed(data: bytes) -> str:
    return sha256(data).hexdigest()


def _digest(path: Path) -> str | None:
    """None for anything that we never write, such as a link or a folder."""
    return _hashed(path.read_bytes()) if path.is_file() and not path.is_symlink() else None


def read_ledger(path: Path) -> dict[str, Any]:
    """Empty if it is lost or damaged, which errs on the side of keeping files."""
    try:
        return dict(json.loads(path.read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}
