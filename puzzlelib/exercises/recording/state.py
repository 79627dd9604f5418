"""Any steps as the state that `widgets/player.js` plays, all but the pictures.

Only "code" holds source, so a student's page can go without it.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from types import CodeType
from typing import Any

from puzzlelib.exercises.recording.listing import listing
from puzzlelib.exercises.recording.recorder import Call, Moment
from puzzlelib.markup import to_html
from puzzlelib.steps import Step

SOLUTIONS = ("found", "mark", "word", "prefix", "stuck")  # the kinds of step worth jumping to
STRIP = 6  # frames for paper
LABEL = 26  # characters for an argument in the tree of calls


def packed(steps: Sequence[Step], show: Iterable[int] = (), length: int = STRIP) -> dict[str, Any]:
    """Sentences and values come up again and again, so a frame has their numbers in "texts"."""
    source = listing(step.code for step in steps if step.code)
    lines = {place: number for number, place in enumerate(source)}
    texts: dict[str, int] = defaultdict(lambda: len(texts))
    frames: list[dict[str, Any]] = [
        {
            "say": texts[to_html(str(step))],
            "line": lines.get((step.code.co_filename, step.line or 0)) if step.code else None,
            "stop": int(is_a_stop(step)),
        }
        for step in steps
    ]
    film: dict[str, Any] = {"frames": frames, "strip": strip(steps, show, length)}
    film["stop"] = "Next solution" if any(step.kind == "found" for step in steps) else "Next word"
    if moments := [step for step in steps if isinstance(step, Moment)]:
        starts = {step.call: step for step in moments if step.kind == "call"}
        numbers: dict[Call | None, int] = {call: number for number, call in enumerate(starts)}
        for frame, step in zip(frames, moments, strict=True):
            frame["call"] = numbers[step.call]
            frame["values"] = [
                [texts[name], texts[text], int(name in step.changed), step.shared.get(name, "")]
                for name, text in step.variables.items()
            ]
        telling = {code: _telling(code, starts.values()) for code in {c.code for c in starts}}
        film["title"] = to_html(moments[0].run.title)
        film["calls"] = [
            [_label(step, telling[c.code]), numbers.get(c.caller), c.start, c.end, c.outcome]
            for c, step in starts.items()
        ]
    return {"film": film | {"texts": list(texts)}, "code": "\n".join(source.values()).rstrip()}


def is_a_stop(step: Step) -> bool:
    return step.wrong if isinstance(step, Moment) else step.kind in SOLUTIONS


def strip(steps: Sequence[Step], show: Iterable[int], length: int) -> list[int]:
    """The frames for paper: the start, the way to a first solution, and those asked for.

    `show` counts from 1, as the player does. A short strip ends at the last solution.
    """
    moves = [i for i, step in enumerate(steps) if step.kind not in ("undo", "end")] or [0]
    stops = [n for n, i in enumerate(moves) if is_a_stop(steps[i])]
    end = next((n for n in stops if n >= STRIP - 1), len(moves) - 1)
    if length < STRIP:
        chosen = [0, end, max([end, *stops])]
    else:
        chosen = [0, 1, *(2 + round((end - 2) * n / (length - 3)) for n in range(length - 2))]
    asked = {number - 1 for number in show if 1 <= number <= len(steps)}
    asked |= {i for i, step in enumerate(steps) if isinstance(step, Moment) and step.wrong}
    ours = sorted({moves[n] for n in chosen if 0 <= n < len(moves)} - asked)
    return sorted([*asked, *ours[: max(length - len(asked), 1)]])


def _telling(code: CodeType, starts: Iterable[Moment]) -> list[str]:
    """The arguments that tell a function's calls apart. Of lists that all share, one will do."""
    alike = [step for step in starts if step.code is code]
    names = list(alike[0].call.given)
    varied = [name for name in names if len({step.variables.get(name) for step in alike}) > 1]
    shared = [name for name in varied if len({step.call.given.get(name) for step in alike}) == 1]
    return [name for name in varied if name not in shared[1:]] or names


def _label(start: Moment, telling: list[str]) -> str:
    parts = (_tail(start.variables.get(n, "…")) if n in telling else "…" for n in start.call.given)
    return re.sub("…(, …)+", "…", f"{start.call.code.co_name}({', '.join(parts)})")


def _tail(text: str) -> str:
    """A long list by its last items, which are the ones that a search has just added."""
    _, comma, last = text[-LABEL:].partition(", ")
    opening = re.match(r"\w*[(\[{]+", text)
    return f"{opening[0]}…, {last}" if len(text) > LABEL and comma and opening else text
