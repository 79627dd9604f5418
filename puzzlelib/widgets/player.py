"""The step player. Frames are made once, here; `player.js` turns them with no kernel."""

import json
from collections.abc import Iterable
from importlib.resources import files
from itertools import pairwise
from typing import Any

import anywidget
import traitlets

from puzzlelib.draw.figure import render
from puzzlelib.draw.film import MOST_STEPS, Film
from puzzlelib.draw.shapes import Picture
from puzzlelib.markup import highlighted, say, to_html
from puzzlelib.steps import Step
from puzzlelib.widgets.shown import Shown, show

SCRIPT = files(__package__).joinpath("player.js").read_text(encoding="utf-8")
IN_JUPYTER = """
export default {
  render({ model, el }) {
    el.dataset.lmSuppressShortcuts = true;  // the arrow keys are the player's, not the notebook's
    let at = null;
    const host = el.appendChild(document.createElement("div"));
    const go = mount(host, model.get("data"), (index) => {
      model.set("step", (at = index));
      model.save_changes();
    });
    model.on("change:step", () => model.get("step") === at || go(model.get("step")));
    go(model.get("step"));
  },
};"""


class Player(Shown, anywidget.AnyWidget):
    """Replays the steps of any solver: `Player(square_steps("area lead wall lady ball"))`.

    It takes at most `limit` steps, and says so if there are more. `step` is the one on show.
    The solver's current line is always shown; `code` unfolds the rest of its source.
    """

    _esm = SCRIPT + IN_JUPYTER
    data = traitlets.Dict().tag(sync=True)
    step = traitlets.Int(0).tag(sync=True, echo_update=False)

    def __init__(
        self, steps: Iterable[Step], limit: int = MOST_STEPS, *, code: bool = False
    ) -> None:
        self.film = Film(steps, limit)
        super().__init__(data=_packed(self.film) | {"open": code})
        self.replace_last_run()

    def still(self) -> str:
        fullest = max(self.film.frames, key=lambda frame: (frame.solution, len(frame.shown)))
        return say(fullest.sentence) + show(self.film.picture(fullest))

    def for_handout(self) -> str:
        # Until the script runs, and in a viewer that runs none, the still stands in.
        data = json.dumps(self.data | {"open": False}, ensure_ascii=False, separators=(",", ":"))
        data = data.replace("<", r"\u003c")
        start = f"mount(document.currentScript.previousElementSibling, {data})(0);"
        return (
            f'<div class="player">{self.still()}</div><script>(() => '
            f"{{{SCRIPT}{start}}})()</script>"
        )


def _packed(film: Film) -> dict[str, Any]:
    """The film for the browser. Each frame lists only the shapes that come or go."""
    sentences: dict[str, int] = {}
    shown = pairwise([frozenset[int](), *(frame.shown for frame in film.frames)])
    frames = [
        {
            "flip": sorted(before ^ now),
            "say": sentences.setdefault(frame.sentence, len(sentences)),
            "counts": frame.counts,
            "line": frame.line,
            "solution": int(frame.solution),
        }
        for frame, (before, now) in zip(film.frames, shown, strict=True)
    ]
    figure = render(Picture(film.shapes, ""))
    return {
        "svg": figure.svg(),
        "zoom": figure.zoom,
        "frames": frames,
        "sentences": [to_html(sentence) for sentence in sentences],
        "source": highlighted(film.source).splitlines(),
        "strip": film.strip(),
        "cut_short": film.cut_short,
    }
