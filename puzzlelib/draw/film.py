"""A film: any solver's steps as frames. The live player, the handout and paper all show this."""

import ast
import inspect
import textwrap
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any, NamedTuple

from puzzlelib.draw.scenes import SCENES
from puzzlelib.draw.shapes import Picture, Shape
from puzzlelib.steps import Step

MOST_STEPS = 1000
MOST_SHAPES = 1200  # about a second and a half of drawing
SOLUTIONS = ("found", "mark", "word", "prefix", "stuck")  # the kinds of step worth jumping to


class Frame(NamedTuple):
    shown: frozenset[int]  # which of the film's shapes
    sentence: str
    counts: str
    line: int  # of the solver's source, from 0
    kind: str

    @property
    def solution(self) -> bool:
        return self.kind in SOLUTIONS


class Film:
    def __init__(self, steps: Iterable[Step], limit: int = MOST_STEPS) -> None:
        taken = list(islice(steps, max(limit, 1) + 1))
        if not taken:
            raise ValueError("There are no steps to play. Give the solver some words.")
        scene = SCENES[type(taken[0])]
        self.source = source_of(scene.solver, docstring=False)
        lines = {
            kind: self.source[: self.source.index(piece)].count("\n")
            for kind, piece in scene.lines.items()
        }
        numbers: dict[Shape, int] = {}
        counts: Counter[str] = Counter()
        self.frames: list[Frame] = []
        for step, shapes in zip(taken[: max(limit, 1)], scene.frames(taken), strict=False):
            shown = frozenset(numbers.setdefault(shape, len(numbers)) for shape in shapes)
            counts[step.kind] += 1
            tally = " · ".join(f"{name}: {counts[kind]:,}" for kind, name in scene.counted.items())
            self.frames.append(Frame(shown, str(step), tally, lines[step.kind], step.kind))
            if len(numbers) > MOST_SHAPES:
                break
        self.shapes = list(numbers)
        self.cut_short = len(self.frames) < len(taken)

    def picture(self, frame: Frame) -> Picture:
        return Picture(
            [self.shapes[n] for n in sorted(frame.shown)], frame.sentence.replace("`", "")
        )

    def strip(self, length: int = 6) -> list[int]:
        """The frames for paper: how the search starts, and the way to its first solution."""
        moves = [i for i, frame in enumerate(self.frames) if frame.kind != "undo"]
        ends = [n for n, i in enumerate(moves) if self.frames[i].solution and n >= length - 1]
        end = ends[0] if ends else len(moves) - 1
        later = [2 + round((end - 2) * n / (length - 3)) for n in range(length - 2)]
        return sorted({moves[n] for n in [0, 1, *later] if 0 <= n <= end})


def source_of(function: Callable[..., Any], *, docstring: bool = True) -> str:
    """The live source of a function or class. Its docstring keeps only the first paragraph."""
    lines = textwrap.dedent(inspect.getsource(function)).splitlines()
    definition: Any = ast.parse("\n".join(lines)).body[0]
    if text := ast.get_docstring(definition):
        quote, summary = definition.body[0], " ".join(text.split("\n\n")[0].split())
        lines[quote.lineno - 1 : quote.end_lineno] = [f'    """{summary}"""'] * docstring
    return "\n".join(lines)
