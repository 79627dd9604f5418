"""Turns what a tracer hears into steps: one for each call, each statement and each return."""

import ast
import dis
import inspect
import io
from collections.abc import Callable, Sized
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cache
from types import CodeType, FrameType
from typing import Any

from puzzlelib.exercises.recording import values
from puzzlelib.exercises.recording.listing import is_a_loop_on_one_line, statements
from puzzlelib.exercises.recording.sketch import Now, Sketch, sketched
from puzzlelib.exercises.recording.values import Items, Marks, Path, TrieWatch, shown
from puzzlelib.exercises.stopping import Stopped, error_name
from puzzlelib.sentences import ticked
from puzzlelib.steps import Step

MOST_STEPS = 1000
COMPREHENSIONS = ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>")


@dataclass(eq=False)
class Call:
    code: CodeType
    caller: "Call | None"
    given: dict[str, int]  # the id of each argument
    start: int  # the number of its first step
    end: int | None = None
    outcome: str = ""  # the result in a few characters
    expected: Any = None  # the solution's result, if it was asked
    better: str = ""  # and that in a few characters, if this call's own fell short
    running: int | None = None  # the line of the statement under way
    raised: BaseException | None = None
    seen: dict[str, str] = field(default_factory=dict)  # its variables at its last step

    @property
    def is_recursive(self) -> bool:
        return self.caller is not None and self.caller.code is self.code


@dataclass
class Run:
    """What all the steps of a recording have in common."""

    title: str = ""
    calls: list[Call] = field(default_factory=list)
    trie: TrieWatch = field(default_factory=TrieWatch)
    puzzle: str = ""  # grid, graph or neither
    words: tuple[str, ...] = ()  # that the function was given
    answer: str = ""  # the variable that holds the answer so far
    ordered: bool = True  # or is it a set?
    cut_short: bool = False


@dataclass(slots=True, kw_only=True, eq=False, repr=False)
class Moment(Step):
    """A step of a watched function. `kind` is call, line, while, return, raise or end."""

    run: Run
    call: Call
    variables: dict[str, str]
    changed: list[str]
    shared: dict[str, str]  # a variable -> the one whose very list it is or holds
    strings: dict[str, str]
    collections: dict[str, Items]
    nodes: dict[str, Path | None]  # where in the trie each variable points
    trie: Marks | None
    sketch: Sketch | None  # from the lesson's picture function
    sentence: str = ""
    wrong: bool = False  # is this where the run first goes visibly wrong?
    culprit: str | None = None  # and the word or the node that shows it

    def __str__(self) -> str:
        return self.sentence or "Run this line."

    def __repr__(self) -> str:
        return f"<{self}>"


class Recorder:
    """A listener for the guard. `picture` is asked for a sketch at each step."""

    def __init__(self, picture: Callable[[Now], Any] | None) -> None:
        self.run, self.printed = Run(), io.StringIO()
        self.steps: list[Moment] = []
        self.solution: Callable[..., Any] | None = None  # to ask what each call should return
        self._picture, self._now = picture, Now()
        self._under_way: dict[FrameType, Call] = {}  # outermost first
        self._statements, self._globals = cache(statements), cache(_globals_used)

    def __call__(self, frame: FrameType, event: str, value: Any) -> None:
        self.run.cut_short = len(self.steps) >= MOST_STEPS
        if self.run.cut_short:
            return
        if event == "call" and not self._is_passed_over(frame.f_code):
            self._called(frame)
        elif call := self._under_way.get(frame):
            # From Python 3.13, an exception on its way through `yield from` is told as a line.
            if event == "line" and _operation(frame) != "CLEANUP_THROW":
                self._reached(frame, call)
            elif event == "exception":
                call.raised = value[1]
            elif event == "return":
                self._left(frame, call, value)

    def _is_passed_over(self, code: CodeType) -> bool:
        """Part of a line, or a method that Python wrote for a dataclass or a named tuple."""
        if code.co_filename == "<string>" and code.co_name.startswith(("__", "<")):
            return True
        is_inner_lambda = code.co_name == "<lambda>" and bool(self._under_way)
        return is_inner_lambda or code.co_name in COMPREHENSIONS

    def _called(self, frame: FrameType) -> None:
        code = frame.f_code
        names, *rest = inspect.getargs(code)
        given = {n: frame.f_locals[n] for n in (*names, *rest) if n in frame.f_locals}
        caller = next(reversed(self._under_way.values()), None)
        call = Call(code, caller, {n: id(value) for n, value in given.items()}, len(self.steps))
        self._under_way[frame] = call
        self.run.calls.append(call)
        lazy = code.co_flags & inspect.CO_GENERATOR
        if self.solution and code.co_name == self.solution.__name__ and not lazy:
            with suppress(Exception):  # then the call is not one that the exercise describes
                call.expected = self.solution(*deepcopy([*given.values()]))
        resumed = lazy and frame.f_lineno > code.co_firstlineno
        heading = min(self._statements(code), default=frame.f_lineno)  # below any decorators
        step = self._step(frame, "call", frame.f_lineno if resumed else heading)
        signs = {n: f"{n}=" for n in names[code.co_argcount :]} | {rest[0]: "*", rest[1]: "**"}
        parts = (
            signs.get(n, "") + shown(value, 30, self.run.trie.name) for n, value in given.items()
        )
        written = ticked(f"{code.co_name}({', '.join(parts)})")
        step.sentence = f"{'Resume' if resumed else 'Call'} {written}."

    def _reached(self, frame: FrameType, call: Call) -> None:
        """A line is about to run, so the statement before it is done."""
        owners = self._statements(frame.f_code)
        statement, done = owners.get(frame.f_lineno), owners.get(call.running or 0)
        if statement and statement is done and not is_a_loop_on_one_line(statement):
            return
        if call.running:
            self._finished(frame, call, frame.f_lineno)
        call.running, call.raised = statement.lineno if statement else frame.f_lineno, None

    def _finished(self, frame: FrameType, call: Call, following: int) -> None:
        before = self.steps[-1]
        statement = self._statements(frame.f_code).get(call.running or 0)
        kind = "while" if isinstance(statement, ast.While) else "line"
        step = self._step(frame, kind, call.running)
        news = [f"{ticked(name)} is now {ticked(step.variables[name])}." for name in step.changed]
        news = [*_trie_news(before.trie, step.trie), *news[:3]]
        if call.raised and not isinstance(call.raised, StopIteration):
            news.insert(0, f"This line raises {error_name(call.raised)}.")
        else:
            news = _way_taken(statement, following, news)
        step.sentence = " ".join([*news, *self._printing()])

    def _printing(self) -> list[str]:
        printed = " ".join(self.printed.getvalue().split())
        self.printed.seek(0)
        self.printed.truncate()
        return [f"It prints {ticked(printed[:60])}."] if printed else []

    def _left(self, frame: FrameType, call: Call, value: Any) -> None:
        if isinstance(call.raised, Stopped):
            return
        code, name = frame.f_code, ticked(frame.f_code.co_name)
        leaving_by = _operation(frame)
        statement = self._statements(code).get(call.running or 0)
        ran_out = value is None and statement and not isinstance(statement, ast.Return)
        if isinstance(call.raised, GeneratorExit):
            kind, sentence = "return", f"Nobody wants another item, so {name} ends here."
        elif call.raised and not leaving_by.startswith(("RETURN", "YIELD")):
            kind, call.outcome = "raise", type(call.raised).__name__
            sentence = f"{name} stops at this line with {error_name(call.raised)}."
        elif ran_out and leaving_by.startswith("RETURN"):
            self._finished(frame, call, 0)
            kind, sentence = "return", f"{name} ends, and returns `None`."
        else:
            kind, verb = "return", "returns" if leaving_by.startswith("RETURN") else "yields"
            call.outcome = "" if value is None else shown(value, 60, self.run.trie.name)
            sentence = f"{name} {verb} {ticked(shown(value, node=self.run.trie.name))}."
        if call.expected is not None and _size(call.expected) != _size(value):
            call.better = shown(call.expected)
        call.end, step = len(self.steps), self._step(frame, kind, call.running or frame.f_lineno)
        step.sentence = " ".join([*self._printing(), sentence])
        del self._under_way[frame]

    def _variables(self, frame: FrameType) -> dict[str, Any]:
        code, own = frame.f_code, frame.f_locals
        names = (*code.co_varnames, *code.co_cellvars, *code.co_freevars)
        found = {name: own[name] for name in names if name in own}
        found |= {n: frame.f_globals[n] for n in self._globals(code) if n in frame.f_globals}
        return {name: value for name, value in found.items() if values.is_data(value)}

    def _step(self, frame: FrameType, kind: str, line: int | None) -> Moment:
        call, held, trie = self._under_way[frame], self._variables(frame), self.run.trie
        trie.look(held.values())
        texts = {name: shown(value, node=trie.name) for name, value in held.items()}
        collections = {name: values.items_of(value) for name, value in held.items()}
        step = Moment(
            kind,
            (),
            run=self.run,
            call=call,
            variables=texts,
            changed=[name for name, text in texts.items() if call.seen.get(name) != text],
            shared=values.sharing(held),
            strings={name: value[:40] for name, value in held.items() if isinstance(value, str)},
            collections={name: some for name, some in collections.items() if some is not None},
            nodes={name: trie.path(value) for name, value in held.items() if values.is_node(value)},
            trie=trie.marks,
            sketch=sketched(self._picture, self._look_around()) if self._picture else None,
        )
        call.seen = texts
        self.steps.append(step.at(frame.f_code, line))
        return step

    def _look_around(self) -> Now:
        frames, now = list(self._under_way), self._now
        now.variables = {}
        for frame in [*frames[:-4:-1], frames[0]]:  # those in between only repeat the innermost
            for name, value in self._variables(frame).items():
                now.variables.setdefault(name, value)
        own = next(frame for frame in reversed(frames) if frame.f_code is frames[0].f_code)
        now.arguments = [own.f_locals.get(name) for name in inspect.getargs(own.f_code).args]
        return now


def _size(answer: Any) -> Any:
    """There may be many right lists, so they are compared only by their lengths."""
    return len(answer) if isinstance(answer, Sized) else answer


def _globals_used(code: CodeType) -> list[str]:
    return [op.argval for op in dis.get_instructions(code) if op.opname.endswith("_GLOBAL")]


def _way_taken(statement: ast.AST | None, following: int, news: list[str]) -> list[str]:
    """Adds to the news what a test or a loop decided, which shows in the line that runs next."""
    if not isinstance(statement, ast.If | ast.While | ast.For):
        return news
    inside = statement.body[0].lineno <= following <= (statement.body[-1].end_lineno or 0)
    if isinstance(statement, ast.For):
        return (news or ["Go round again."]) if inside else ["The loop has no more items."]
    return [f"The test is {'true' if inside else 'false'}.", *news]


def _trie_news(before: Marks | None, after: Marks | None) -> list[str]:
    if not before or not after or before == after:
        return []
    named = {path: f"the node {ticked(''.join(path))}" for path in before | after}
    named[()] = "the root"
    gains = [f"The trie gains {named[path]}." for path in after if path not in before]
    marked = [path for path in after if before.get(path) != after[path]]
    marks = [f"The word of {named[path]} is now {ticked(after[path])}." for path in marked]
    losses = [f"The trie loses {named[path]}." for path in before if path not in after]
    return [*gains, *marks][:2] + losses[:1]


def _operation(frame: FrameType) -> str:
    return dis.opname[frame.f_code.co_code[frame.f_lasti]]
