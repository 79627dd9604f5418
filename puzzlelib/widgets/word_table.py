"""What the word box understood, for the user to check at a glance."""

from puzzlelib.markup import escaped, say
from puzzlelib.sentences import plural
from puzzlelib.widgets.explain import explained
from puzzlelib.words import kana
from puzzlelib.words.entries import reading, spelling
from puzzlelib.words.errors import briefly
from puzzlelib.words.wordlist import WordList

SHOWN = 100


def echo(words: WordList) -> str:
    """A list that someone may have typed in full; of a longer one, just the start."""
    shown = words if len(words) <= SHOWN else words[:8]
    more = " …" if len(shown) < len(words) else ""
    return " ".join(explained(word, words) for word in shown) + more


def credit(words: WordList) -> str:
    return f"<small>{escaped(words.credit)}</small>" if words.credit else ""


def understood(words: WordList) -> str:
    """Bare words go in a row. Once one has a reading, a meaning or a space, they go in a table."""
    head, notes = words[:SHOWN], say(*briefly(words.notes))
    if not words:
        return say("No words yet.") + notes
    if not any(" " in word or reading(word) != word or word in words.glosses for word in head):
        shown = say(f"{plural(len(words), 'word')}: {echo(words)}")
    else:
        rows = "".join(_row(word, words.glosses.get(word, "")) for word in head)
        rest = f"<tr><td>and {len(words) - SHOWN:,} more" if len(words) > SHOWN else ""
        shown = (
            f"<table><tr><th>{plural(len(words), 'word')}<th>Reading<th>Meaning{rows}{rest}</table>"
        )
    return f'<div class="understood"><div>{shown}</div><div>{notes}</div></div>{credit(words)}'


def _row(word: str, meaning: str) -> str:
    said, parts = reading(word), len(spelling(word).split())
    unknown = "?" if kana.has_kanji(said) else ""
    sound = f"{said} {kana.romaji(said)}" if kana.is_kana(said) else unknown
    whole = f" <small>one entry of {parts} words</small>" if parts > 1 else ""
    cells = f"<code>{escaped(spelling(word))}</code>{whole}", escaped(sound), escaped(meaning[:200])
    return "<tr><td>" + "<td>".join(cells)
