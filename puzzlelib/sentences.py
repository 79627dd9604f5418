"""Pieces of the plain sentences that steps, verdicts and errors are told in."""

import re

TICKED = re.compile(r"(?<![`\\])(`+)(?!`)(.+?)(?<!`)\1(?!`)", re.DOTALL)  # as Markdown reads code


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def ticked(word: object) -> str:
    """A word or a piece of code, set off in backticks. Any backticks of its own stay in it.

    >>> ticked("cat"), ticked("a`b")
    ('`cat`', '`` a`b ``')
    """
    text = str(word)
    if "`" not in text:
        return f"`{text or ' '}`"
    fence = "`" * (1 + max(map(len, re.findall("`+", text))))
    return f"{fence} {text} {fence}"


def prose(text: str) -> str:
    """A user's text that is no word, such as a meaning. Its backticks set nothing off.

    >>> pieces(prose("the `x` key"))
    ['the `x` key']
    """
    return text.replace("`", r"\`")


def pieces(sentence: str) -> list[str]:
    """Prose and ticked words, turn about.

    >>> pieces(f"Try {ticked('a`b')}.")
    ['Try ', 'a`b', '.']
    """
    parts = TICKED.split(sentence)
    parts[2::3] = [word.strip() if "`" in word else word for word in parts[2::3]]
    parts[::3] = [text.replace(r"\`", "`") for text in parts[::3]]
    del parts[1::3]
    return parts
