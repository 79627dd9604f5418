"""The step player. Frames are made once, here; `player.js` turns them with no kernel."""

from collections.abc import Callable, Iterable
from typing import Any

import anywidget
import traitlets

from puzzlelib.draw.film import Film
from puzzlelib.draw.shapes import Label, Picture, page
from puzzlelib.draw.svg import svg, zoom
from puzzlelib.exercises.recording.record import record
from puzzlelib.exercises.recording.recorder import MOST_STEPS
from puzzlelib.exercises.recording.sketch import Now
from puzzlelib.exercises.recording.state import STRIP, is_a_stop, packed
from puzzlelib.markup import highlighted, say
from puzzlelib.sentences import pieces
from puzzlelib.steps import Step
from puzzlelib.widgets.shown import Shown, show
from puzzlelib.widgets.static import FRONTS, Form, module

SMALLEST_PRINT = 9.4  # pixels, or just over 7 points
LARGE = 450  # a picture this tall takes half a page, so its filmstrip is short


class Player(Shown, anywidget.AnyWidget):
    """Replays the steps of any solver: `Player(square_steps("area lead wall lady ball"))`.

    It takes at most `limit` steps, and says so if there are more. `step` is the one on show.
    The solver's current line is always shown; `code` unfolds the rest of its source.
    The filmstrip includes the steps in `show`, numbered as on screen.
    """

    _esm, _css = module("player"), FRONTS / "player.css"
    film = traitlets.Dict().tag(sync=True)
    code = traitlets.Unicode().tag(sync=True)
    source = traitlets.List(traitlets.Unicode()).tag(sync=True)  # the code's lines, in colour
    step = traitlets.Int(0).tag(sync=True, echo_update=False)

    def __init__(
        self,
        steps: Iterable[Step],
        limit: int = MOST_STEPS,
        *,
        code: bool = False,
        show: Iterable[int] = (),
    ) -> None:
        self._film = Film(steps, limit)
        self.steps = [frame.step for frame in self._film.frames]
        whole = Picture(self._film.shapes, "")
        state = packed(self.steps, show, STRIP // 2 if page(whole)[3] > LARGE else STRIP)
        state["film"] |= {"open": code, "cut_short": self._film.cut_short} | _drawn(whole)
        before = frozenset[int]()
        for sent, frame in zip(state["film"]["frames"], self._film.frames, strict=True):
            sent |= {"flip": sorted(before ^ frame.shown), "counts": frame.counts}
            before = frame.shown
        super().__init__(**state, source=highlighted(state["code"]).splitlines())
        self.replace_last_run()

    def picture(self, step: int) -> Picture:
        shapes = [self._film.shapes[n] for n in sorted(self._film.frames[step].shown)]
        return Picture(shapes, "".join(pieces(str(self.steps[step]))))

    def still(self) -> str:
        worth = [(is_a_stop(frame.step), len(frame.shown)) for frame in self._film.frames]
        best = worth.index(max(worth))
        picture = self.picture(best)
        return say(str(self.steps[best])) + (show(picture) if picture.shapes else "")

    def for_handout(self) -> Form:
        state = self.get_state(["film", "code", "source"])
        return {"still": self.still(), "front": "player", "state": state}


def _drawn(whole: Picture) -> dict[str, Any]:
    """One SVG with every shape of the film, and how far it may be enlarged or shrunk."""
    labels = (shape for shape in whole.shapes if isinstance(shape, Label))
    smallest = min((size for label in labels for _, size, _ in label.lines()), default=14)
    drawn = {"svg": svg(whole), "zoom": zoom(whole), "shrink": SMALLEST_PRINT / smallest}
    return drawn if whole.shapes else {}


def watch(
    function: Callable[..., Any],
    /,
    *arguments: Any,
    picture: Callable[[Now], Any] | None = None,
    show: Iterable[int] = (),
    **named: Any,
) -> Player:
    """Run your own function, and replay its lines, its variables, its calls and its puzzle.

    With no arguments, an exercise runs on the smallest input that `check` fails on, or on a
    telling one if it is right. `picture(now)` may return rows of text or a networkx graph to draw
    at each step, and with it a dict of things to mark: `return board, {"path": cells}`.
    """
    steps = record(function, *arguments, picture=picture, **named)
    return Player(steps, len(steps), code=True, show=show)
