"""`puzzlelib handouts`: a folder of pages that need no Python, no network and no fonts."""

import os
import re
import shutil
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event
from urllib.parse import quote

from puzzlelib.publish import course, edition, leaks, runnable, running, saving
from puzzlelib.publish.chapter import chapter
from puzzlelib.publish.edition import Cell
from puzzlelib.publish.pages import INDEX, NOT_A_CHAPTER, TEACHER, Chapter, Folder
from puzzlelib.publish.pdf import find_browser, pdf_of
from puzzlelib.publish.students import notebook_of, was_handed_out
from puzzlelib.widgets import my_words

# More than the cores, since a kernel idles as it starts and stops. Each takes a few hundred MB.
AT_ONCE = min(2 * (os.cpu_count() or 1), 4)
FOR_STUDENTS, FOR_TEACHERS = Path("handouts"), Path("teacher-handouts")
NOT_ON_A_PAGE = {"check", "notebook-only", "yours"}
BACKUP = re.compile(r"\.old\d*$")  # left by `lab`; it may show an answer that is hidden since


def handouts(
    paths: Sequence[Path] = (),
    out: Path | None = None,
    *,
    teacher: bool = False,
    paper: str | None = None,
    notebooks: bool = False,
    runs: bool = False,
    runtime: Path | None = None,
) -> list[Path]:
    """Write an index and a page for each notebook; PDFs too if `paper` is "A4" or "Letter".

    If it `runs`, a page checks its own exercises, with the Pyodide at `runtime` if there is one.
    A notebook that fails keeps its last files. The rest are written before the error is raised.
    """
    out = out or (FOR_TEACHERS if teacher else FOR_STUDENTS)
    # Running takes a while, so first find every fault that can be found at once.
    editions = {path: edition.select(path, teacher) for path in _notebooks_in(paths)}
    if paper:
        find_browser()
    if notebooks and any(path.parent.resolve() == out.resolve() for path in editions):
        raise ValueError("The students' notebooks would replace yours. Choose another --out.")
    _name_unused_lists(editions)
    pyodide = runnable.runtime_script(runtime) if runtime else ""
    out.mkdir(parents=True, exist_ok=True)
    if not teacher:
        _move_teachers_pages(out)
    folder = Folder(out, teacher, runnable.write_scripts(out, pyodide) if runs or runtime else None)
    chapters, failures = _run_all(editions, folder)
    pages = folder.pages(chapters) if chapters else {}
    written = _save_pages(pages, folder, paper)
    if paper:
        print("Printing", file=sys.stderr, flush=True)
        with ThreadPoolExecutor(AT_ONCE) as pool:
            pdfs = pool.map(lambda stem: pdf_of(pages[stem], paper), chapters)
            written += map(saving.save, (folder.file(stem, ".pdf") for stem in chapters), pdfs)
    runnable.remove_unused(out)
    for path, cells in editions.items():
        # One from an earlier run may show what is now hidden.
        if notebooks or (not teacher and was_handed_out(out / path.name, path)):
            written.append(saving.save(out / path.name, notebook_of(cells, path)))
    if failures:
        raise ValueError("\n".join(failures))
    return written


def _notebooks_in(paths: Sequence[Path]) -> list[Path]:
    found: dict[str, Path] = {}
    for given in paths or course.lessons():
        current = (path for path in given.glob("[!.]*.ipynb") if not BACKUP.search(path.stem))
        if not (inside := sorted(current) if given.is_dir() else [given]):
            raise ValueError(f"There is no notebook in {given}.")
        for path in inside:
            namesake = found.setdefault(path.stem.lower(), path)
            if NOT_A_CHAPTER.search(path.stem) or namesake.resolve() != path.resolve():
                raise ValueError(f"Rename {path}: its handout would have another page's name.")
    return list(found.values())


def _name_unused_lists(editions: dict[Path, list[Cell]]) -> None:
    """A word box opens on its last list in JupyterLab, so a teacher may expect that here too."""
    code = "".join(cell.source for cells in editions.values() for cell in cells)
    kept = {file for path in editions for file in (path.parent / my_words.FOLDER).glob("[!.]*.txt")}
    if unused := sorted(f"my-words/{file.name}" for file in kept if file.name not in code):
        how = 'For another list, write words = read_words("my-words/NAME.txt") there.'
        print(f"Handouts use the `words` cell, not {', '.join(unused)}. {how}", file=sys.stderr)


def _move_teachers_pages(out: Path) -> None:
    """The first release put them among the students'. Any that we put there were asked for."""
    home = FOR_TEACHERS / f"from {out.resolve().name}"
    for page in sorted([*out.glob(f"*{TEACHER}.html"), *out.glob(f"*{TEACHER}.pdf")]):
        if saving.is_ours(page) or out.resolve() in home.resolve().parents:
            print(f"{page} has answers. Move it before you pass this folder on.", file=sys.stderr)
        else:
            home.mkdir(parents=True, exist_ok=True)
            place = shutil.move(page, saving.free_name(home / page.name, "old"))
            print(f"{page} has answers, so it is now {place}.", file=sys.stderr)


def _run_all(
    editions: dict[Path, list[Cell]], folder: Folder
) -> tuple[dict[str, Chapter], list[str]]:
    """The chapters by their stems, and what went wrong with the rest."""
    chapters, failures, over = {}, [], Event()
    pool = ThreadPoolExecutor(AT_ONCE)
    try:
        # The threads only wait for kernels: in Python 3.11, two that parse code at once may crash.
        runs = {
            path: pool.submit(running.run, running.code_of(_on_a_page(cells)), path, over)
            for path, cells in editions.items()
        }
        for number, (path, run) in enumerate(runs.items(), 1):
            print(f"[{number}/{len(runs)}] Running {path.name}", file=sys.stderr, flush=True)
            try:
                run.result()
                chapters[path.stem] = _chapter(editions[path], path, folder)
            except ValueError as error:
                failures.append(f"{error}\nThat notebook's last handout, if any, is unchanged.")
    finally:
        over.set()
        pool.shutdown(cancel_futures=True)
    return chapters, failures


def _on_a_page(cells: list[Cell]) -> list[Cell]:
    return [cell for cell in cells if not cell.tags & NOT_ON_A_PAGE]


def _chapter(every: list[Cell], path: Path, folder: Folder) -> Chapter:
    cells = _on_a_page(every)
    if not folder.teacher:
        leaks.withhold(cells)
    for cell in (cell for cell in cells if cell.notice):
        print(f"{path.name}, cell {cell.number}: {cell.notice}", file=sys.stderr)
    runs = bool(folder.python) and any(cell.is_code and "exercise" in cell.tags for cell in cells)
    if runs:
        cells = [cell for cell in every if not cell.tags & NOT_ON_A_PAGE - {"yours"}]
    body = chapter(cells, path, folder.teacher, runs)
    return Chapter(body, _dictionaries(cells), notebook_of(every, path) if runs else "")


def _dictionaries(cells: list[Cell]) -> set[str]:
    """Which of "english" (in any grade) and "japanese" the code loads."""
    code = "\n".join(cell.answer or cell.source for cell in cells if cell.is_code)
    names = re.findall(r"""["'](english(?=[-"'])|japanese(?=["']))""", code)
    return set(names) if "load_words" in code else set()


def _save_pages(pages: dict[str, str], folder: Folder, paper: str | None) -> list[Path]:
    places = {}
    for stem, page in pages.items():
        file, pdf = folder.file(stem), folder.file(stem, ".pdf")
        unchanged = saving.is_ours(file) and file.read_bytes() == page.encode()
        if stem != INDEX and not unchanged and (saving.is_ours(pdf) or not paper):
            saving.remove(pdf)  # it may show what is now hidden
        places[file] = saving.save(file, page)
    # Pages that had to go beside kept ones lead to each other, and not back to those.
    beside = {quote(kept.name): quote(new.name) for kept, new in places.items() if kept != new}
    for file, page in zip(places, pages.values(), strict=True):
        linked = re.sub(r'(?<=href=")[^"#]*', lambda link: beside.get(link[0], link[0]), page)
        if places[file] != file and linked != page:
            saving.save(file, linked)
    return list(places.values())
