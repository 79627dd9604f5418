"""The course's exercises: those of every module here whose name starts with `lesson`."""

import pkgutil
from collections.abc import Iterator, Mapping
from functools import cached_property
from importlib import import_module
from pathlib import Path

from puzzlelib.exercises.exercise import Exercise


class Course(Mapping[str, Exercise]):
    """Exercises by name, in the lessons' order. They load when they are first asked for."""

    @cached_property
    def _exercises(self) -> dict[str, Exercise]:
        modules = [module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)])]
        names = [name for name in modules if name.startswith("lesson")]
        names.sort(key=lambda name: len(name.partition("_")[0]))  # lesson10 comes after lesson9
        lessons = [import_module(f".{name}", __package__) for name in names]
        return {exercise.name: exercise for lesson in lessons for exercise in lesson.EXERCISES}

    def __getitem__(self, name: str) -> Exercise:
        return self._exercises[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._exercises)

    def __len__(self) -> int:
        return len(self._exercises)


EXERCISES = Course()
