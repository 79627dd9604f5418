"""The course's exercises: those of every module here whose name starts with `lesson`."""

import pkgutil
from collections import UserDict
from functools import cached_property
from importlib import import_module
from pathlib import Path

from puzzlelib.exercises.exercise import Exercise


class Course(UserDict[str, Exercise]):
    """Exercises by name, in the lessons' order."""

    def __init__(self) -> None:
        """They load when they are first asked for."""

    @cached_property
    def data(self) -> dict[str, Exercise]:  # type: ignore[override]
        modules = [module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)])]
        names = [name for name in modules if name.startswith("lesson")]
        names.sort(key=lambda name: len(name.partition("_")[0]))  # lesson10 comes after lesson9
        lessons = [import_module(f".{name}", __package__) for name in names]
        return {exercise.name: exercise for lesson in lessons for exercise in lesson.EXERCISES}


EXERCISES = Course()
