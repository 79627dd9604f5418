"""Hand-ins as they arrive: finding the files in a folder or a zip, and whose each one is."""

import io
import re
import unicodedata
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path, PurePosixPath
from zipfile import BadZipFile, ZipFile

File = tuple[PurePosixPath, Callable[[], bytes]]

MOST_MB = 500  # that all the zips may unpack to
DEEPEST = 12  # folders down that a zip is opened: one can hold itself
UNREADABLE = OSError, EOFError, RuntimeError, BadZipFile, zlib.error  # RuntimeError: a password
CLUTTER = re.compile(r"/(\.|__MACOSX|__pycache__|my-words/)|(-checkpoint|\.old\d*)\.ipynb$")
MOODLE = re.compile(r"(?:^|/)([^/]+?)_(\d+)_assignsubmission_")
CANVAS = re.compile(r"(?:^|/)([^/_]+)_(?:LATE_)?(\d+)_\d{3,}_", re.IGNORECASE)
COPY = re.compile(r"(?i)(\s*\(\d+\)|[ _-]+(copy\d*|v\d+|final)|\.(ipynb|json|txt))+$|^Copy of ")
OCCASION = re.compile(
    r"(?i)(?<![a-z])(week|lesson|unit|homework|hw|assignment)[ _-]?\d+"
    r"|第?\d+[課回週]目?|\d{4}-\d\d-\d\d"
)
WORD_START = re.compile(r"(?<![^ _-])\w")


def files_in(source: Path) -> Iterator[File]:
    """Each file, unread, with the way to read it. A student's own zip counts as a folder."""
    if not (root := source.resolve()).exists():
        raise FileNotFoundError(f"There is no folder or zip called {source}.")
    paths = sorted(path for path in [root, *root.rglob("*")] if path.is_file())
    files: list[File] = [(_tidy(p.relative_to(root.parent)), p.read_bytes) for p in paths]
    unpacked = 0
    for path, read in files:  # which grows as zips are opened
        if max(unpacked, root.stat().st_size) > MOST_MB * 10**6:
            raise ValueError(f"{source} unpacks to over {MOST_MB} MB. Report on a part of it.")
        if CLUTTER.search(str(path)):
            continue
        if path.suffix.lower() == ".zip" and len(path.parts) < DEEPEST and (archive := _zip(read)):
            members = [member for member in archive.infolist() if not member.is_dir()]
            unpacked += sum(member.file_size for member in members)
            folder = path.with_suffix("")
            files += [(folder / _tidy(m.filename), partial(archive.read, m)) for m in members]
        else:
            yield path, read


def _tidy(name: str | Path) -> PurePosixPath:
    """The same name, whether from Windows or from macOS, which writes が as two characters."""
    return PurePosixPath(unicodedata.normalize("NFC", str(name)).replace("\\", "/").lstrip("/"))


def _zip(read: Callable[[], bytes]) -> ZipFile | None:
    # Neither macOS nor Japanese Windows says in a zip how its names are encoded.
    for encoding in ("utf-8", "cp932", "cp437"):
        with suppress(UnicodeDecodeError, *UNREADABLE):
            return ZipFile(io.BytesIO(read()), metadata_encoding=encoding)
    return None


def students(lessons: dict[PurePosixPath, str]) -> dict[PurePosixPath, str]:
    """Whose each file is, given the lesson that it holds."""
    nobody = {"", "puzzlelib-lessons", *lessons.values()}
    folders = {path: [_name(part) for part in path.parent.parts] for path in lessons}
    shared = set.intersection(*map(set, folders.values()))
    found = {}
    for lesson in set(lessons.values()):
        labels = _labels([path for path in lessons if lessons[path] == lesson], lesson)
        # A folder is no student's if it has this lesson under three names or more,
        named = Counter(folder for folder, _ in {(p.parent, n) for p, n in labels.items() if n})
        # or if it is around all of the several folders that have it.
        places = {frozenset(folders[path]) - nobody for path in labels}
        around = shared.union(frozenset.intersection(*places) if len(places) > 1 else ())
        for path, label in labels.items():
            own = [name for name in folders[path] if name not in nobody]
            folder = "/".join(name for name in own if name not in around)
            if match := MOODLE.search(str(path)) or CANVAS.search(f"{folder}/{path.name}"):
                found[path] = match[1], match[2]
            elif folder and named[path.parent] < 3:
                found[path] = folder, ""
            elif not label and len(set(lessons.values())) == len(lessons):
                found[path] = (own or path.parts[:1])[-1], ""  # it is all one student's
            else:
                found[path] = label or path.stem, ""
    namesakes = Counter(name for name, _ in set(found.values()))
    return {
        path: f"{name} ({number})" if number and namesakes[name] > 1 else name
        for path, (name, number) in found.items()
    }


def _name(text: str) -> str:
    """Less any week or lesson: `week1/Aiko` and `Aiko hw2` are one student."""
    return OCCASION.sub("", text).strip(" _-")


def _labels(paths: list[PurePosixPath], lesson: str) -> dict[PurePosixPath, str]:
    """What each file's name says besides the lesson's: the `Aiko` of `Aiko_01_tries (2).ipynb`."""
    stems = {path: COPY.sub("", path.name) for path in paths}
    # The lesson's file may have gone out under any name. That is the ending that most files share.
    distinct = set(stems.values())
    endings = Counter(stem[at.start() :] for stem in distinct for at in WORD_START.finditer(stem))
    common = [end for end, count in endings.items() if count > max(1, len(distinct) / 2)]
    titles = [re.escape(lesson).replace("_", "[ _]"), re.escape(max(common, key=len, default="/"))]
    sides = {path: _around(titles, stem) for path, stem in stems.items()}
    in_front = len({before for before, _ in sides.values()}) > 1  # or else it is nobody's name
    return {
        path: (in_front and before) or after or before for path, (before, after) in sides.items()
    }


def _around(titles: list[str], stem: str) -> tuple[str, str]:
    for title in titles:
        if found := re.search(rf"{title}(\.ipynb|\s*\(\d+\)|-\d+)*", stem, re.IGNORECASE):
            return _name(stem[: found.start()]), _name(stem[found.end() :])
    return "", _name(stem)
