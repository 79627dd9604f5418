"""Every small slip that can be made in a function's source."""

import ast
import re

# A pattern, and what might be typed for it.
SWAPS = {
    " == ": [" != ", " <= ", " >= "],
    " != ": [" == ", " < ", " > "],
    " <=? ": [" == ", " < ", " <= "],
    " >=? ": [" < ", " > ", " >= "],
    r"\band\b": ["or"],
    r"\bor\b": ["and"],
    r"\bnot ": [""],
    " [-+]= ": [" = ", " += ", " -= "],
    " [-+] ": [" + ", " - "],
    " [&|] ": [" & ", " | "],
    r"\b(True|False)\b": ["True", "False"],
    r"\b(min|max)\b": ["min", "max"],
    r"\b(while|if)\b": ["if"],
    r"\.copy\(\)": [""],
    r"\.popleft\(\)": [".pop()"],
    r"(?<=\[)-?\d(?=\])": ["0", "1", "-1", "-2"],
    r"(?<![\w\[-])\d\b": ["0", "1", "2"],
}


def slips(source):
    """Each slip that compiles, by a short description of it."""
    lines = source.splitlines()
    start = ast.parse(source).body[0].body[1].lineno - 1  # after the docstring
    made = {}
    for i in range(start, len(lines)):
        for wrong, how in _miswritten(lines[i]):
            text = "\n".join([*lines[:i], wrong, *lines[i + 1 :]])
            if _compiles(text) and ast.dump(ast.parse(text)) != ast.dump(ast.parse(source)):
                made.setdefault(text, f"{i + 1}: {how or wrong.strip()}")
    return {description: text for text, description in made.items()}


def _miswritten(line):
    line = line.split("  #")[0]
    margin = line[: -len(line.lstrip())]
    if not line:
        return
    for pattern, others in SWAPS.items():
        for found in re.finditer(pattern, line):
            for other in others:
                yield line[: found.start()] + other + line[found.end() :], None
    if loop := re.fullmatch(r"(\s*for .+? in )(.+):", line):
        for part in ("1:", ":-1", ":3"):
            yield f"{loop[1]}list({loop[2]})[{part}]:", f"loops over [{part}]"
    yield f"{margin}pass", "left out"
    yield f"    {line}", "indented"
    yield line[4:], "dedented"
    if not line.lstrip().startswith("return"):
        yield f"{line}\n{margin}break", "then break"


def _compiles(source):
    try:
        compile(source, "", "exec")
    except SyntaxError:
        return False
    return len(ast.parse(source).body) == 1
