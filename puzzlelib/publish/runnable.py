"""The scripts beside runnable pages. A page on disk may load a script, but may not read a file."""

import base64
import io
import json
import re
import tarfile
from contextlib import suppress
from functools import cache
from importlib.metadata import files
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from puzzlelib.publish import course, saving

VERSION = "314.0.8"
CDN = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"
PYODIDE = "pyodide.mjs pyodide.asm.mjs pyodide.asm.wasm python_stdlib.zip pyodide-lock.json".split()  # noqa: SIM905
LIBRARY, RUNTIME = "puzzlelib-library.js", "puzzlelib-python.js"
PLAIN_PACKAGES = "networkx", "jaconv", "lazy_loader"
LEFT_OUT = re.compile(
    r"^puzzlelib/(cli|draw|widgets|docs|notebooks|publish(?!/in_page\.py))/"
    r"|^\.\.|/tests/|__pycache__|\.dist-info/(?!.*LICEN)"
)
CREDIT = "Pyodide (MPL 2.0) and Python (PSF licence). Source: https://github.com/pyodide/pyodide"


def runtime_script(path: Path) -> str:
    """Pyodide's own files, from its archive or its folder."""
    found = {}
    if path.is_dir():
        inside = (file for depth in ("*/*/", "*/", "") for file in path.glob(f"{depth}py*"))
        found = {file.name: file.read_bytes() for file in inside if file.name in PYODIDE}
    else:
        with suppress(tarfile.TarError, EOFError), tarfile.open(path, "r|*") as archive:
            for member in archive:
                if (name := Path(member.name).name) in PYODIDE and member.isfile():
                    found[name] = (archive.extractfile(member) or io.BytesIO()).read()
    if missing := [name for name in PYODIDE if name not in found]:
        raise ValueError(
            f"{path} is not a whole Pyodide {VERSION}: it has no {missing[0]}. Give --runtime the "
            f"file pyodide-core-{VERSION}.tar.bz2, from https://github.com/pyodide/pyodide/releases"
        )
    return f"// {CREDIT}\n{_script(found)}"


def write_scripts(out: Path, runtime: str) -> dict[str, object]:
    """Returns where a page finds Python. A runtime from an earlier export serves again."""
    scripts = [saving.save(out / LIBRARY, _script({"library.zip": _library()})).name]
    if runtime or (out / RUNTIME).is_file():
        scripts.append(saving.save(out / RUNTIME, runtime).name if runtime else RUNTIME)
    return {"scripts": scripts, "files": PYODIDE, "cdn": "" if scripts[1:] else CDN}


def remove_unused(out: Path) -> None:
    """The library has the course's solutions, so it goes with the last page that runs."""
    pages = [page for page in out.glob("*.html") if page.is_file()]
    if not any(Path(LIBRARY).stem.encode() in page.read_bytes() for page in pages):
        saving.remove(out / LIBRARY)


@cache
def _library() -> bytes:
    paths = {
        f"puzzlelib/{p.relative_to(course.PACKAGE).as_posix()}": p
        for p in course.PACKAGE.rglob("*")
    }
    paths |= {str(f): Path(f.locate()) for name in PLAIN_PACKAGES for f in files(name) or ()}
    with ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, path in sorted(paths.items()):
            if not LEFT_OUT.search(name) and path.is_file():  # with no dates, so that it repeats
                archive.writestr(ZipInfo(name), path.read_bytes(), ZIP_DEFLATED)
    return packed.getvalue()


def _script(contents: dict[str, bytes]) -> str:
    texts = {name: base64.b64encode(data).decode() for name, data in sorted(contents.items())}
    return f"document.currentScript.carried = {json.dumps(texts)};\n"
