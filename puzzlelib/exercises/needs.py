"""Which statements of a notebook another one needs, by the names that they share."""

import ast
import builtins
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import chain, count
from typing import NamedTuple

from puzzlelib.exercises.statements import DEFINITION, IMPORT, Code

Leads = dict[str, set[str]]
REPLACES = ast.Assign | ast.AnnAssign | DEFINITION | IMPORT  # what a name held no longer matters

# By their names: calls that change nothing, and methods that change only their owner.
LOOKS = {*dir(builtins), *dir(str), *dir(frozenset), *dir(Mapping)} - {"setattr"}
SHOWS = re.compile(r"(display|check|hint|solution|watch|(draw|plot|show)(_.+)?|[A-Z].*)$")
CHANGES = {*dir(list), *dir(set), *dir(dict), *dir(deque)} - LOOKS


class Names(NamedTuple):
    """What a statement does with the notebook's names. A function does it when it is called."""

    made: set[str]
    read: set[str]
    called: set[str]
    changed: set[str]  # in place: `a[0] = 1`, `a += b`, `a.pop()`
    passed: set[str]  # to a call whose result is thrown away, so perhaps changed: `fill(a)`
    leads: Leads  # what `b` leads to, after `b = a[0]`, `for b in a` or `def b(): return a`

    @property
    def used(self) -> set[str]:
        return self.read | self.called | self.changed


@lru_cache(maxsize=2**16)
def names_in(code: ast.AST) -> Names:
    made, read, called, changed, passed, leads = Names(set(), set(), set(), set(), set(), {})
    local, outer, callees = set[str](), set[str](), set[ast.expr]()
    for node in ast.walk(code):
        (passed if isinstance(node, ast.Expr) else changed).update(_roots(_changed_by(node)))
        match node:
            case ast.Name(name, ast.Load()):
                (called if node in callees else read).add(name)
            case ast.Name(name) | ast.FunctionDef(name) | ast.ClassDef(name) if name not in local:
                made.add(name)
            case ast.alias(name, alias):
                made.add((alias or name).split(".")[0])
            case ast.Call(ast.Name("ready"), arguments):  # it takes functions by their names
                called.update(ast.unparse(name).strip("'") for name in arguments)
            case ast.Call(callee):
                callees.add(callee)
            case ast.arg(name):
                local.add(name)
            case ast.comprehension(target):
                local |= names_in(target).made
            case ast.arguments(defaults=defaults):  # as in `words=words`
                outer.update(_roots(defaults))
            case ast.Global(declared):
                outer.update(declared)
                changed.update(declared)
            case ast.Assign([target, *_], value) | ast.For(target, value):
                held = names_in(value).used if isinstance(value, ast.Lambda) else {*_roots([value])}
                leads |= dict.fromkeys(names_in(target).made, held)
    if isinstance(code, DEFINITION):
        made, local = {code.name}, local | made
        leads[code.name] = (read | called) - local | outer
    elif isinstance(code, ast.For):
        local |= names_in(code.target).made
    local -= outer
    changed, passed = (_reach(names, leads) - local for names in (changed, passed))
    return Names(made, read - local, called - read - local, changed, passed, leads)


def made_by(code: Iterable[ast.stmt]) -> set[str]:
    return {name for statement in code for name in names_in(statement).made}


def used_by(code: Iterable[ast.stmt]) -> set[str]:
    return {name for statement in code for name in names_in(statement).used}


def _changed_by(node: ast.AST) -> list[ast.expr]:
    match node:
        case ast.Call(ast.Attribute(owner, name)) if name in CHANGES:
            return [owner]
        case ast.Call(ast.Name("next" | "heappop") | ast.Attribute(_, "heappop"), arguments):
            return arguments
        case ast.Expr(ast.Call(ast.Name(name) | ast.Attribute(_, name) as callee, arguments)):
            if not (name in LOOKS or name in CHANGES or SHOWS.match(name)):
                return [callee, *arguments] if isinstance(callee, ast.Attribute) else arguments
        case ast.AugAssign(part) | ast.Attribute(part, _, ast.Store() | ast.Del()):
            return [part]
        case ast.Subscript(part, _, ast.Store() | ast.Del()):
            return [part]
    return []


def _roots(parts: Iterable[ast.expr]) -> Iterator[str]:
    """The `a` of `a`, `a[0]`, `a.b` or `a.values()`."""
    for part in parts:
        match part:
            case ast.Call(ast.Attribute(whole, "get" | "items" | "values")) | ast.Attribute(whole):
                yield from _roots([whole])
            case ast.Subscript(whole, index) if not isinstance(index, ast.Slice):  # which copies
                yield from _roots([whole])
            case ast.Name(name):
                yield name


def _reach(names: set[str], leads: Leads) -> set[str]:
    found = list(names)
    for name in found:
        found += leads.get(name, set()).difference(found)
    return set(found)


def needed(cells: list[Code], is_given: Callable[[ast.stmt], bool] = lambda _: False) -> list[Code]:
    """Of each cell before the last, the statements that the last one needs to have run.

    >>> from puzzlelib.exercises.statements import statements
    >>> earlier = statements("a = []; b = slow(); a.append(1); print(a)")
    >>> [ast.unparse(statement) for statement in needed([earlier, statements("len(a)")])[0]]
    ['a = []', 'a.append(1)']
    """
    behind: dict[str, set[int]] = {}  # the places of the statements that each name comes from
    leads, effects = Leads(), Leads()  # a function has `effects`: the names that a call changes
    chosen, first_own = set[int](), sum(map(len, cells[:-1]))

    def places(names: set[str]) -> set[int]:
        return {place for name in _reach({"*", *names}, leads) for place in behind.get(name, ())}

    for place, statement in enumerate(chain(*cells)):
        names = names_in(statement)
        made, called, changed = names.made, names.called, names.changed | names.passed
        used = names.used if isinstance(statement, REPLACES) else names.used | made
        effects = {name: effects[name] for name in effects.keys() - made}
        if isinstance(statement, ast.FunctionDef):  # only its heading runs now
            heading = statement.args, *statement.decorator_list
            used = {name for part in heading for name in names_in(part).used}
            effects[statement.name], called, changed = changed, set(), set()
        changed = changed.union(*(effects.get(name, ()) for name in _reach(called, leads)))
        changed = (_reach(changed - effects.keys(), leads) - effects.keys()) & behind.keys()
        behind |= dict.fromkeys(made | changed, needs := {place} | places(used | changed))
        carried = set(filter(leads.get, used))  # as `g = cache(f)` leads to all that `f` does
        leads |= {name: names.leads.get(name, set()) | carried for name in made}
        if place >= first_own:
            chosen |= needs | places(made)
        for name in made if is_given(statement) else ():
            del behind[name], leads[name]
    at = count()
    return [[statement for statement in cell if next(at) in chosen] for cell in cells[:-1]]
