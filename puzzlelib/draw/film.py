"""A film: any steps as frames. The live player, the handout and paper all show this."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from puzzlelib.draw.scenes import scene_for
from puzzlelib.draw.shapes import Shape
from puzzlelib.exercises.recording.recorder import MOST_STEPS
from puzzlelib.steps import Step

MOST_SHAPES = 3000  # about half a megabyte of a page


class Frame(NamedTuple):
    step: Step
    shown: frozenset[int]  # which of the film's shapes
    counts: str


class Film:
    def __init__(self, steps: Iterable[Step], limit: int = MOST_STEPS) -> None:
        taken = list(islice(steps, max(limit, 1) + 1))
        if not taken:
            raise ValueError("There are no steps to play. Give the solver some words.")
        scene = scene_for(taken)
        numbers: dict[Shape, int] = {}
        counts: Counter[str] = Counter()
        self.frames: list[Frame] = []
        for step, shapes in zip(taken[: max(limit, 1)], scene.frames(taken), strict=False):
            shown = frozenset(numbers.setdefault(shape, len(numbers)) for shape in shapes)
            counts[step.kind] += 1
            tally = " · ".join(f"{name}: {counts[kind]:,}" for kind, name in scene.counted.items())
            self.frames.append(Frame(step, shown, tally))
            if len(numbers) > MOST_SHAPES:
                break
        self.shapes = list(numbers)
        self.cut_short = len(self.frames) < len(taken)
