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
    watched = {}
    if moments := [step for step in steps if isinstance(step, Moment)]:
        run = moments[0].run
        calls = {call: number for number, call in enumerate(run.calls)}
        for frame, step in zip(frames, moments, strict=True):
            frame["call"] = calls[step.call]
            frame["values"] = [
                [texts[name], texts[text], int(name in step.changed), step.shared.get(name, "")]
                for name, text in step.variables.items()
            ]
        watched = {"title": to_html(run.title), "calls": _tree(run.calls, moments)}
    film = {"frames": frames, "texts": list(texts), "strip": strip(steps, show, length), **watched}
    return {"film": film, "code": "\n".join(source.values()).rstrip()}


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


def _tree(calls: list[Call], steps: list[Moment]) -> list[list[Any]]:
    """For each call: its label, its caller's number, its first and last steps, and its result."""
    numbers: dict[Call | None, int] = {call: number for number, call in enumerate(calls)}
    alike: dict[CodeType, list[Call]] = defaultdict(list)
    for call in calls:
        alike[call.code].append(call)
    telling = {code: _telling(group, steps) for code, group in alike.items()}
    return [
        [_label(c, steps, telling[c.code]), numbers.get(c.caller), c.start, c.end, c.outcome]
        for c in calls
        if c.start < len(steps)
    ]


def _telling(calls: list[Call], steps: list[Moment]) -> list[str]:
    """The arguments that tell these calls apart. Of lists that all share, the first will do."""
    given = [steps[call.start].variables for call in calls if call.start < len(steps)]
    varied = [name for name in calls[0].given if len({texts.get(name) for texts in given}) > 1]
    shared = [name for name in varied if len({id(call.given.get(name)) for call in calls[:2]}) == 1]
    return [name for name in varied if name not in shared[1:]] or list(calls[0].given)


def _label(call: Call, steps: list[Moment], telling: list[str]) -> str:
    texts, parts = steps[call.start].variables, [""]
    for name in call.given:
        text = texts.get(name, "…") if name in telling else "…"
        if (text, parts[-1]) != ("…", "…"):
            parts.append(_tail(text))
    return f"{call.code.co_name}({', '.join(parts[1:])})"


def _tail(text: str) -> str:
    """A long list by its last items, which are the ones that a search has just added."""
    _, comma, last = text[-LABEL:].partition(", ")
    opening = re.match(r"\w*[(\[{]+", text)
    return f"{opening[0]}…, {last}" if len(text) > LABEL and comma and opening else text
