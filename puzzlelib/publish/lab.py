"""`puzzlelib lab`: JupyterLab, set up for a classroom."""

import os
import sysconfig
from collections.abc import Sequence
from pathlib import Path
from typing import Any

LIVE = "application/vnd.jupyter.widget-view+json"


def drop_live_widgets(notebook: dict[str, Any]) -> None:
    """Keep only each widget's still. Saved live, it would reopen as "model not found"."""
    notebook["metadata"].pop("widgets", None)
    for cell in notebook["cells"]:
        for output in cell.get("outputs", []):
            if "text/html" in output.get("data", {}):
                output["data"].pop(LIVE, None)


def before_saving(model: dict[str, Any], **_: object) -> None:
    """Jupyter's pre-save hook."""
    if model["type"] == "notebook":
        drop_live_widgets(model["content"])


def lab_arguments(folder: Path, extra: Sequence[str] = ()) -> list[str]:
    """JupyterLab's command line. An option in `extra` replaces ours of the same name."""
    ours = {
        "--ip": "127.0.0.1",
        "--notebook-dir": folder.resolve(),
        "--LabApp.default_url": "/lab/tree/00_playground.ipynb",
        "--ContentsManager.pre_save_hook": f"{__name__}.{before_saving.__name__}",
        "--ServerApp.allow_root": True,  # as one is in a container
        # These three would go online, and a classroom may not be.
        "--LabApp.app_settings_dir": Path(__file__).parent / "lab_settings",  # no Jupyter news
        "--LabApp.extension_manager": "readonly",
        "--LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
    }
    given = {argument.partition("=")[0] for argument in extra}
    return [*(f"{name}={value}" for name, value in ours.items() if name not in given), *extra]


def start_lab(folder: Path, extra: Sequence[str] = ()) -> None:
    # This environment's kernel and commands come first, even if it has not been activated.
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    from jupyterlab.labapp import LabApp

    LabApp.launch_instance(lab_arguments(folder, extra))  # type: ignore[no-untyped-call]
