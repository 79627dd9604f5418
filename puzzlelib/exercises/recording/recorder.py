"""Turns what a tracer hears into steps: one for each call, each statement and each return."""

import ast
import dis
import inspect
import io
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from types import CodeType, FrameType
from typing import Any

from puzzlelib.exercises.guard import Stopped
from puzzlelib.exercises.recording.listing import is_a_loop_on_one_line, statements
from puzzlelib.exercises.recording.sketch import Sketch, sketched
from puzzlelib.exercises.recording.values import (
    Now,
    Path,
    TrieWatch,
    Words,
    as_words,
    is_data,
    is_large,
    is_node,
    sharing,
    shown,
)
from puzzlelib.sentences import ticked
from puzzlelib.steps import Step

MOST_STEPS = 1000
COMPREHENSIONS = ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>")


@dataclass(eq=False)
class Call:
    code: CodeType
    caller: "Call | None"
    given: dict[str, Any]  # its arguments themselves, but for those too large to keep
    start: int  # the number of its first step
    end: int | None = None
    result: Any = None
    outcome: str = ""  # the result in a few characters
    running: int | None = None  # the line of the statement under way
    raised: BaseException | None = None
    seen: dict[str, str] = field(default_factory=dict)  # its variables at its last step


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

    sentence: str
    run: Run
    call: Call
    variables: dict[str, str]
    changed: list[str]
    shared: dict[str, str]  # a variable -> the one whose very list it is or holds
    strings: dict[str, str]
    collections: dict[str, Words]
    nodes: dict[str, Path | None]  # where in the trie each variable points
    trie: dict[Path, str | None] | None
    sketch: Sketch | None  # from the lesson's picture function
    wrong: bool = False  # is this where the run first goes visibly wrong?
    culprit: str | None = None  # and the word or the node that shows it

    def __str__(self) -> str:
        return self.sentence or "Run this line."

    def __repr__(self) -> str:
        return f"<{self}>"


class Recorder:
    """A listener for the guard. `picture` is asked for a sketch at each step."""

    def __init__(
        self, picture: Callable[[Now], Any] | None, on_call: Callable[[Call], None]
    ) -> None:
        self.run, self.printed = Run(), io.StringIO()
        self.steps: list[Moment] = []
        self._picture, self._on_call, self._now = picture, on_call, Now()
        self._under_way: dict[FrameType, Call] = {}  # outermost first
        self._statements, self._globals = cache(statements), cache(_globals_used)

    def __call__(self, frame: FrameType, event: str, value: Any) -> None:
        self.run.cut_short = len(self.steps) >= MOST_STEPS
        if self.run.cut_short:
            return
        if event == "call" and not self._is_passed_over(frame.f_code):
            self._called(frame)
        elif call := self._under_way.get(frame):
            if event == "line":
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
        given = {n: value for n, value in frame.f_locals.items() if n in (*names, *rest)}
        call = Call(code, next(reversed(self._under_way.values()), None), given, len(self.steps))
        self._under_way[frame] = call
        self.run.calls.append(call)
        self._on_call(call)
        call.given = {name: None if is_large(value) else value for name, value in given.items()}
        step = self._step(frame, "call", frame.f_lineno)
        arguments = ", ".join(shown(value, 30, self.run.trie.name) for value in given.values())
        resumed = code.co_flags & inspect.CO_GENERATOR and frame.f_lineno > code.co_firstlineno
        step.sentence = (
            f"{'Resume' if resumed else 'Call'} {ticked(f'{code.co_name}({arguments})')}."
        )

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
        step = self._step(
            frame, "while" if isinstance(statement, ast.While) else "line", call.running
        )
        news = [f"{ticked(name)} is now {ticked(step.variables[name])}." for name in step.changed]
        news = [*_trie_news(before.trie, step.trie), *news[:3]]
        if call.raised and not isinstance(call.raised, StopIteration):
            news.insert(0, f"This line raises {error_name(call.raised)}.")
        else:
            news = _way_taken(statement, following, news)
        if printed := self.printed.getvalue().strip():
            news.append(f"It prints {ticked(printed[:60])}.")
        self.printed.seek(0)
        self.printed.truncate()
        step.sentence = " ".join(news)

    def _left(self, frame: FrameType, call: Call, value: Any) -> None:
        if isinstance(call.raised, Stopped):
            return
        code, name = frame.f_code, ticked(frame.f_code.co_name)
        leaving_by = dis.opname[code.co_code[frame.f_lasti]]
        statement = self._statements(code).get(call.running or 0)
        ran_out = value is None and statement and not isinstance(statement, ast.Return)
        if call.raised and not leaving_by.startswith(("RETURN", "YIELD")):
            kind, call.outcome = "raise", type(call.raised).__name__
            sentence = f"{name} stops at this line with {error_name(call.raised)}."
        elif ran_out and leaving_by.startswith("RETURN"):
            self._finished(frame, call, 0)
            kind, sentence = "return", f"{name} ends, and returns `None`."
        else:
            kind, verb = "return", "returns" if leaving_by.startswith("RETURN") else "yields"
            call.outcome = "" if value is None else shown(value, 60, self.run.trie.name)
            sentence = f"{name} {verb} {ticked(shown(value, node=self.run.trie.name))}."
        call.end, call.result = len(self.steps), ... if is_large(value) else value
        self._step(frame, kind, call.running or frame.f_lineno).sentence = sentence
        del self._under_way[frame]

    def _variables(self, frame: FrameType) -> dict[str, Any]:
        code, own = frame.f_code, frame.f_locals
        names = (*code.co_varnames, *code.co_cellvars, *code.co_freevars)
        values = {name: own[name] for name in names if name in own}
        values |= {n: frame.f_globals[n] for n in self._globals(code) if n in frame.f_globals}
        return {name: value for name, value in values.items() if is_data(value)}

    def _step(self, frame: FrameType, kind: str, line: int | None) -> Moment:
        call, values, trie = self._under_way[frame], self._variables(frame), self.run.trie
        trie.look(values.values())
        texts = {name: shown(value, node=trie.name) for name, value in values.items()}
        collections = {name: as_words(value) for name, value in values.items()}
        step = Moment(
            kind,
            (),
            sentence="",
            run=self.run,
            call=call,
            variables=texts,
            changed=[name for name, text in texts.items() if call.seen.get(name) != text],
            shared=sharing(values),
            strings={name: value[:40] for name, value in values.items() if isinstance(value, str)},
            collections={name: words for name, words in collections.items() if words is not None},
            nodes={name: trie.path(value) for name, value in values.items() if is_node(value)},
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


def error_name(error: BaseException) -> str:
    return ticked(f"{type(error).__name__}: {error}"[:200].removesuffix(": "))


def _globals_used(code: CodeType) -> list[str]:
    return [op.argval for op in dis.get_instructions(code) if op.opname.endswith("_GLOBAL")]


def _way_taken(statement: ast.stmt | None, following: int, news: list[str]) -> list[str]:
    """Adds to the news what a test or a loop decided, which shows in the line that runs next."""
    if not isinstance(statement, ast.If | ast.While | ast.For):
        return news
    inside = statement.body[0].lineno <= following <= (statement.body[-1].end_lineno or 0)
    if isinstance(statement, ast.For):
        return (news or ["Go round again."]) if inside else ["The loop has no more items."]
    return [f"The test is {'true' if inside else 'false'}.", *news]


def _trie_news(
    before: dict[Path, str | None] | None, after: dict[Path, str | None] | None
) -> list[str]:
    if not before or not after or before is after:
        return []
    return [
        f"The trie gains the node {ticked(''.join(path))}."
        if path not in before
        else f"The word of {node_name(path)} is now {ticked(word)}."
        for path, word in after.items()
        if path not in before or before[path] != word
    ][:2] + [f"The trie loses {node_name(path)}." for path in before if path not in after][:1]


def node_name(path: Path) -> str:
    return f"the node {ticked(''.join(path))}" if path else "the root"
