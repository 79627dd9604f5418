"""The project's own shape: its two lists of dependencies and its links."""

import re
import tomllib
from pathlib import Path

import yaml

ROOT = Path(__file__).parents[1]


def test_the_conda_environment_agrees_with_pyproject():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    *conda, pip = yaml.safe_load((ROOT / "environment.yml").read_text())["dependencies"]
    listed = {line.replace("-base", "").replace("_", "-") for line in conda + pip["pip"]}
    wanted = {*project["project"]["dependencies"], *project["dependency-groups"]["dev"]}
    python = f"python{project['project']['requires-python']},<3.15"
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
