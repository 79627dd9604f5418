"""Where a wrong run goes visibly wrong. Each clue is a fact about one step and those before it.

An exercise lists, under `promises`, the names in `PROMISES` that a right answer keeps.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from puzzlelib.exercises.recording.recorder import Moment
from puzzlelib.exercises.recording.values import MOST_ITEMS
from puzzlelib.sentences import ticked

Clues = Iterator[tuple[str, str | None]]  # a sentence, and the word or the node to mark


def undoes(step: Moment, earlier: list[Moment]) -> Clues:
    """A search leaves the list that its calls share as it found it, and keeps only copies of it."""
    name, before = step.run.answer, earlier[-1]
    for other in step.changed if step.kind == "line" and name in step.changed else ():
        if step.shared.get(other) == name == before.shared.get(other):
            yield f"`{other}` changed too: it has the list `{name}` itself, not a copy.", None
    if step.kind != "return" or not _is_lent(name, step):
        return
    was, now = (Counter(at.collections.get(name)) for at in (earlier[step.call.start], step))
    if name in earlier[step.call.start].collections and max(was.total(), now.total()) < MOST_ITEMS:
        for word in sorted(now - was, key=str):
            yield f"But {ticked(word)} is still in `{name}`, where this call put it.", word
        for word in sorted(was - now, key=str):
            yield f"{ticked(word)} was in `{name}` when this call began, and is gone.", word


def _is_lent(name: str, step: Moment) -> bool:
    """Does this call share the list with a call of itself? A helper may be meant to change one."""
    pairs = ((call, call.caller) for call in step.run.calls if call.is_recursive)
    return any(
        b and step.call in (a, b) and a.given.get(name) == b.given.get(name) for a, b in pairs
    )


def recurses(step: Moment, earlier: list[Moment]) -> Clues:
    """Every call, however deep, answers as the solution would."""
    if step.kind == "return" and step.call.better:
        yield f"For this call, {ticked(step.call.better)} would be right.", None


def chain(step: Moment, earlier: list[Moment]) -> Clues:
    """The search only goes on from a legal chain."""
    if step.kind == "call" and step.call.is_recursive and step.run.ordered:
        for word in (word for word, times in Counter(step.words).items() if times > 1):
            yield f"{ticked(word)} is in the chain twice.", word
        for a, b in pairwise(step.words):
            if a[-1:] != b[:1]:
                yield f"{ticked(b)} does not start with the last letter of {ticked(a)}.", b


def square(step: Moment, earlier: list[Moment]) -> Clues:
    """The search only goes on from a row that fits its column."""
    if step.kind == "call" and step.words:
        *above, row = step.words
        k = len(above)
        down = "".join(word[k : k + 1] for word in above)
        if k >= len(step.words[0]):
            yield f"There are more rows than {ticked(step.words[0])} has letters.", row
        elif not row.startswith(down):
            yield f"Column {k + 1} starts with {ticked(down)}, and row {k + 1} does not.", row


def adds(step: Moment, earlier: list[Moment]) -> Clues:
    """A trie loses nothing, grows only along the word, and in the end has that word marked."""
    was, now = earlier[-1].trie, step.trie
    if not was or not now:
        return
    starts = (at for at in [*earlier, step] if at.kind == "call" and not at.call.caller)
    word = next(iter([*starts][-1].strings.values()), "")
    if was.keys() - now.keys():
        yield "", None  # the step's own sentence says so
    for path, mark in now.items():
        spelled = "".join(path)
        if mark is None and was.get(path):
            yield f"The trie has lost the word {ticked(was[path])}.", spelled
        if mark not in (None, spelled):
            yield f"But {ticked(mark or repr(mark))} is not what the path to it spells.", spelled
        if path not in was and not word.startswith(spelled):
            yield f"But {ticked(word)} does not start with {ticked(spelled)}.", spelled
    if step.kind == "return" and not step.call.caller and now.get(tuple(word)) is None:
        yield f"But no node is marked as the end of {ticked(word)}.", word


def going_round(step: Moment, earlier: list[Moment]) -> Clues:
    """In a run that never ended: it is somewhere that it has been, and nothing shows a change."""
    if any(mark in text for text in step.variables.values() for mark in "…<"):  # not all is shown
        return
    if step.kind == "call" and step.call.caller and step.call.is_recursive:
        if earlier[step.call.caller.start].variables == step.variables:
            yield "Its caller was given just the same.", None
    elif step.kind == "while":
        turns = (at for at in earlier if at.call is step.call and at.line == step.line)
        if any(turn.variables == step.variables for turn in turns):
            yield "Every variable is as it was at an earlier turn of this loop.", None


PROMISES = {promise.__name__: promise for promise in (adds, square, chain, undoes, recurses)}
