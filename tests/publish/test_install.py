"""The commands as a user gets them: from a wheel and from a git URL, outside the checkout."""

import json
import os
import shutil
import subprocess
import sys
from urllib.request import ProxyHandler, Request, build_opener

import nbformat
import pytest
from real_lab import announced

from puzzlelib.publish import course
from puzzlelib.publish.lab import LIVE

PUZZLELIB = [sys.executable, "-c", "from puzzlelib.cli import main; raise SystemExit(main())"]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def files_in(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*") if path.is_file()}


def package_in(folder):
    paths = (path for path in files_in(folder / "puzzlelib") if path.suffix != ".pyc")
    return {path.relative_to(folder): path.read_bytes() for path in paths}


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    if not (shutil.which("uv") and shutil.which("git")):
        pytest.skip("building and installing needs uv and git")
    copy = tmp_path_factory.mktemp("install") / "source"
    return shutil.copytree(course.ROOT, copy, ignore=shutil.ignore_patterns(".*", "__pycache__"))


def install(package, site):
    run("uv", "pip", "install", "--python", sys.executable, "--no-deps", "--target", site, package)
    return site


@pytest.fixture(scope="module")
def site(source):
    """A folder with puzzlelib's wheel installed in it. Its dependencies are this environment's."""
    run("uv", "build", "--python", sys.executable, "--out-dir", source.parent, source)
    site = install(*source.parent.glob("*.whl"), source.parent / "サイト packages")
    installed = files_in(site)
    yield site
    assert files_in(site) == installed


@pytest.fixture
def user(site, tmp_path):
    """How to run a command from the install, in an empty folder."""
    jupyter = {
        f"JUPYTER_{name}_DIR": str(tmp_path / name) for name in ("RUNTIME", "CONFIG", "DATA")
    }
    python = {"PYTHONPATH": str(site), "PYTHONDONTWRITEBYTECODE": "1"}
    return {"cwd": tmp_path, "env": os.environ | jupyter | python}


def test_the_install_is_whole(source, site, user):
    assert package_in(source).items() < package_in(site).items()
    script = (
        "from puzzlelib.publish.course import *; print(*lessons(), *NOTES.glob('*'), sep='\\n')"
    )
    found = run(sys.executable, "-X", "utf8", "-c", script, **user).splitlines()
    wanted = [
        path.relative_to(course.ROOT) for path in [*course.lessons(), *course.NOTES.glob("*")]
    ]
    assert sorted(found) == sorted(str(site / "puzzlelib" / path) for path in wanted)


def test_a_git_url_installs_the_same_files(source, site, tmp_path):
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "test"]):
        run(*git, *step, cwd=source)
    assert package_in(install(f"git+{source.as_uri()}", tmp_path)) == package_in(site)


def test_handouts_and_worksheet(site, user, tmp_path):
    lesson = site / "puzzlelib" / "notebooks" / "00_playground.ipynb"
    run(*PUZZLELIB, "handouts", "--teacher", lesson, **user)
    page = (tmp_path / "teacher-handouts" / "00_playground.teacher.html").read_text(
        encoding="utf-8"
    )
    assert "Teacher's notes" in page
    run(*PUZZLELIB, "worksheet", "cards", "--list", "animals-ja", "--seed", "3", **user)
    pages = [path.read_text(encoding="utf-8") for path in tmp_path.glob("worksheets/cards-*")]
    assert ["data:font/woff" in page for page in pages] == [True, True]


def test_lab_opens_the_playground_and_saves_stills(user, tmp_path):
    command = [*PUZZLELIB, "lab", "私の lessons", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, **user) as server:
        try:
            about = announced(server, tmp_path / "RUNTIME")
            assert about["url"].startswith("http://127.0.0.1:")

            def ask(path, **request):
                headers = {"Authorization": f"token {about['token']}"}
                request = Request(about["url"] + path, headers=headers, **request)
                return build_opener(ProxyHandler({})).open(request, timeout=60)

            with ask("") as start:
                assert "/lab/tree/00_playground.ipynb" in start.url
            with ask("api/contents/00_playground.ipynb") as lesson:
                model = json.load(lesson)
            widget = next(cell for cell in model["content"]["cells"] if cell.get("outputs"))
            widget["outputs"][0]["data"] = {"text/html": "still", LIVE: {"model_id": "gone"}}
            ask("api/contents/saved.ipynb", method="PUT", data=json.dumps(model).encode()).close()
        finally:
            server.terminate()
    cells = nbformat.read(tmp_path / "私の lessons" / "saved.ipynb", as_version=4).cells
    assert next(c for c in cells if c.get("outputs")).outputs[0].data == {"text/html": "still"}
