"""What `check`, `hint` and `solution` give back. Each output says what it is, by its type."""

from dataclasses import dataclass, field
from typing import Any

from puzzlelib import markup
from puzzlelib.exercises.exercise import Picture

VERDICT_TYPE = "application/vnd.puzzlelib.verdict+json"
ANSWER_TYPE = "application/vnd.puzzlelib.answer+json"
HEADINGS = {
    "right": ("✓ Right!", "#00694c"),
    "wrong": ("✗ Not yet.", "#b84a00"),
    "untried": ("Not tried yet.", "#59636e"),
}


@dataclass(frozen=True, repr=False)
class Verdict:
    """True only if the answer is right."""

    exercise: str
    status: str  # right, wrong or untried
    sentences: list[str]
    digest: str | None = None  # of the code that was judged
    mistake: str | None = None  # the cause, where it is verified
    own: bool = False  # a teacher's exercise, not the course's
    picture: Picture | None = None
    helpers: list[str] = field(default_factory=list)  # a digest of its code in each other cell

    def __bool__(self) -> bool:
        return self.status == "right"

    @property
    def record(self) -> dict[str, Any]:
        names = "exercise", "status", "digest", "helpers", "mistake", "own"
        return {name: getattr(self, name) for name in names}

    def __repr__(self) -> str:
        return " ".join([HEADINGS[self.status][0], *self.sentences])

    def _repr_html_(self) -> str:
        heading, colour = HEADINGS[self.status]
        bar = f"border-left: 4px solid {colour}; padding: 2px 12px"
        # Side by side, or Shift+Enter would scroll the words away and leave only the picture.
        bar += "; display: flex; flex-wrap: wrap; gap: 0 2em"
        part = '<div style="flex: 1 1 20em; min-width: 0">{}</div>'
        page = part.format(f"<b>{heading}</b>{markup.say(*self.sentences)}")
        if self.picture:
            try:
                from puzzlelib import draw

                caption, drawing, arguments, options = self.picture
                figure = getattr(draw, drawing)(*arguments, **options)
                page += part.format(markup.say(caption) + figure._repr_html_())
            except (ImportError, ValueError):  # no matplotlib, or a result too odd to draw
                pass
        return f'<div style="{bar}">{page}</div>'

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        shown = {"text/plain": repr(self), "text/html": self._repr_html_()}
        return {**shown, VERDICT_TYPE: self.record}


@dataclass(frozen=True, repr=False)
class Help:
    """Hints or a solution: what a student's handout must not show."""

    exercise: str
    plain: str
    is_code: bool = False

    def __repr__(self) -> str:
        return self.plain

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        lines = self.plain.splitlines()
        page = markup.code_block(self.plain) if self.is_code else markup.say(*lines)
        shown = {"text/plain": self.plain, "text/html": page}
        return {**shown, ANSWER_TYPE: {"exercise": self.exercise}}
