"""Where the lessons and the teacher's notes are: in the installed package, or in a checkout."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent
ROOT = PACKAGE if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent
NOTES = ROOT / "docs" / "teaching"


def lessons() -> list[Path]:
    return sorted((ROOT / "notebooks").glob("*.ipynb"))
