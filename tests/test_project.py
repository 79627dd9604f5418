"""The project's own shape: its layers, its two lists of dependencies and its links."""

import ast
import re
import tomllib
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parents[1]
ALGORITHMS = [
    "sentences",
    "tracing",
    "words",
    "markup",
    "progress",
    "steps",
    "trie",
    "squares",
    "shiritori",
    "__init__",
]
LAYERS = [*ALGORITHMS, "draw", "widgets", "exercises", "publish", "cli"]
DISPLAY = {"matplotlib", "ipywidgets", "anywidget", "IPython", "nbconvert", "jinja2"}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_only_from_those_before_it(layer):
    files = [*ROOT.glob(f"puzzlelib/{layer}.py"), *ROOT.glob(f"puzzlelib/{layer}/*.py")]
    used = [name for path in files for name in imports(path)]
    later = set(LAYERS[LAYERS.index(layer) + 1 :])
    assert used
    assert not {name[1] for name in used if name[0] == "puzzlelib" and name[1:]} & later
    assert layer not in ALGORITHMS or not {name[0] for name in used} & DISPLAY


def test_the_conda_environment_agrees_with_pyproject():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    *conda, pip = yaml.safe_load((ROOT / "environment.yml").read_text())["dependencies"]
    listed = {line.replace("-base", "").replace("_", "-") for line in conda + pip["pip"]}
    wanted = {*project["project"]["dependencies"], *project["dependency-groups"]["dev"]}
    python = f"python{project['project']['requires-python']},<3.14"
    assert listed == wanted | {python, "pip", "--editable ."}


def test_links_in_the_docs_lead_somewhere():
    pages = [ROOT / "README.md", *ROOT.glob("docs/**/*.md")]
    links = [
        page.parent / link
        for page in pages
        for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    ]
    assert links
    assert [link for link in links if not link.exists()] == []
