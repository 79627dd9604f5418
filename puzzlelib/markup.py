"""Sentences for a web page. Whatever a word looks like, it stays text."""

import html
import re


def to_html(sentence: str) -> str:
    """`sentence` with its `backticks` as code, and nothing else that a browser would act on.

    >>> to_html("Try `<b>`.")
    'Try <code>&lt;b&gt;</code>.'
    """
    # Jupyter would read $a_b$ as a formula, but not across tags.
    text = re.sub(r"[$\\]", r"<span>\g<0></span>", html.escape(sentence, quote=False))
    return re.sub("`([^`]+)`", r"<code>\1</code>", text)
