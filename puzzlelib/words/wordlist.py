"""The `WordList`: distinct entries as typed, with their keys and glosses."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from operator import itemgetter
from typing import overload

from puzzlelib.collector import collector_paused
from puzzlelib.words import entries, kana
from puzzlelib.words.errors import Notes, WordListError, briefly, check_bytes, quoted

__all__ = ["WordList", "WordListError", "Words", "as_words", "listed", "parse_words"]

Words = Iterable[str]  # a WordList, any iterable of strings, or one string, which is parsed


class WordList(Sequence[str]):
    """Distinct words, as they were typed and in the order they came.

    An entry carries its own reading, so a plain list of entries loses nothing but glosses.

    >>> words = WordList("机(つくえ) = desk\\nリンゴ = apple\\nりんご")
    >>> list(words), words.keys, words.gloss("つくえ")
    (['机(つくえ)', 'リンゴ'], ('つくえ', 'りんご'), 'desk')
    """

    def __init__(
        self,
        words: Words = (),
        glosses: Mapping[str, str] | None = None,
        *,
        credit: str = "",
        notes: Iterable[str] = (),
    ) -> None:
        if isinstance(words, str):
            words, glosses, notes = _parsed(words)
        elif isinstance(words, WordList):
            glosses, credit = glosses or words.glosses, credit or words.credit
        typed = entries.tidy(words)
        self._entries, keys = tuple(typed), entries.keys(typed)
        self.keys = self._entries if keys is typed else tuple(keys)
        self.glosses: Mapping[str, str] = glosses or {}
        self.credit: str = credit  # what a screen that shows these words must say, if anything
        self.notes = list(notes)  # what was skipped, merged or decided in reading them
        self.merged: dict[str, str] = {}  # each repeat, and the entry that stands for it
        if isinstance(words, WordList):
            self.merged = words.merged
        elif len(set(self.keys)) < len(self.keys):
            self._merge_repeats()

    def _merge_repeats(self) -> None:
        """Keep each word as it was first typed, with all its meanings."""
        first: dict[str, str] = {}
        for key, word in zip(self.keys, self._entries, strict=True):
            if key in first:
                self.merged[word] = first[key]
            else:
                first[key] = word
        self._entries, self.keys = tuple(first.values()), tuple(first)
        self.glosses = glosses = dict(self.glosses)
        for word, kept in self.merged.items():
            if word in glosses:
                glosses[kept] = entries.joined(glosses.get(kept, ""), glosses[word])
            if word != kept and entries.fold(entries.spelling(word)) != entries.fold(
                entries.spelling(kept)
            ):
                self.notes.append(
                    f"{quoted(word)} sounds like {quoted(kept)}, so they are one word."
                )

    def __len__(self) -> int:
        return len(self._entries)

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> "WordList": ...
    def __getitem__(self, index: int | slice) -> "str | WordList":
        if isinstance(index, slice):
            return self.taken(itemgetter(index))
        return self._entries[index]

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self._find(word) is not None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, WordList | list | tuple) and self._entries == tuple(other)

    def __hash__(self) -> int:
        return hash(self._entries)

    def __add__(self, more: Words) -> "WordList":
        more = as_words(more)
        glosses = {**more.glosses, **self.glosses}
        return WordList([*self, *more], glosses, credit=self.credit or more.credit)

    def __repr__(self) -> str:
        shown = ", ".join(map(repr, self._entries[:60]))
        more = f", … {len(self):,} in all" if len(self) > 60 else ""
        return "\n# ".join([f"WordList([{shown}{more}])", *briefly(self.notes)])

    @cached_property
    def lines(self) -> str:
        """The keys as one text, each between line breaks, for work on all of them at once."""
        return "\n".join(("", *self.keys, ""))

    @cached_property
    def letters(self) -> str:
        """The distinct characters of the keys."""
        return entries.alphabet(self.lines)

    @cached_property
    def _positions(self) -> dict[str, int]:
        keys = kana.to_hiragana("\n".join(self.keys)).splitlines()
        return {key: position for position, key in enumerate(keys)}

    @cached_property
    def _spellings(self) -> dict[str, int]:
        spelled = ((entries.spelling(word), i) for i, word in enumerate(self) if not word.isalpha())
        return {entries.fold(word): i for word, i in reversed(list(spelled))}

    def _find(self, word: str) -> int | None:
        key = entries.fold(entries.reading(" ".join(entries.visible(word).split())))
        return self._positions[key] if key in self._positions else self._spellings.get(key)

    def index(self, value: str, start: int = 0, stop: int | None = None) -> int:
        """Where a word is in the list, however it is typed: by its reading or its spelling."""
        position = self._find(value)
        if position is None or position not in range(len(self))[start:stop]:
            raise WordListError(f"{quoted(value)} is not in the list. Add it, or choose another.")
        return position

    def gloss(self, word: str) -> str:
        """What a word of the list means, or "" if the list does not say."""
        return self.glosses.get(self[self.index(word)], "") if self.glosses else ""

    def pick(self, positions: Iterable[int]) -> "WordList":
        """The words at these distinct positions."""
        take = itemgetter(*positions, slice(0), slice(0))  # with fewer, it would give no tuple
        return self.taken(lambda words: take(words)[:-2])

    def taken(self, take: Callable[[tuple[str, ...]], Iterable[str]]) -> "WordList":
        """The part that `take` takes of any tuple this long. It needs no cleaning, so is quick."""
        part = WordList(glosses=self.glosses, credit=self.credit)
        part._entries, part.merged = tuple(take(self._entries)), self.merged
        part.keys = part._entries if self.keys is self._entries else tuple(take(self.keys))
        return part

    def without(self, words: Words) -> "WordList":
        """The list with these words left out, whether given by reading or by spelling."""
        if isinstance(words, str) and words in self:  # "New Zealand" is one word here
            words = [words]
        unwanted = set(as_words(words)._positions)
        if not unwanted:
            return self
        return self.pick(
            i
            for key, i in self._positions.items()
            if key not in unwanted and entries.fold(entries.spelling(self[i])) not in unwanted
        )


def parse_words(text: str, *, column: str | int | None = None) -> WordList:
    """The words in typed or pasted text. `column` says which column of a table holds them.

    >>> parse_words("1. Chad\\n2. New Zealand")
    WordList(['Chad', 'New Zealand'])
    """
    words, glosses, notes = _parsed(text, column)
    return WordList(words, glosses, notes=notes)


@collector_paused()
def _parsed(
    text: str, column: str | int | None = None
) -> tuple[list[str], dict[str, str], list[str]]:
    from puzzlelib.words.table import entries_of  # the reader looks words up in bundled WordLists
    from puzzlelib.words.text import split_text

    check_bytes(len(text))
    rows, typed = split_text(text, notes := Notes(), column)
    return *entries_of(rows, typed, notes, column), notes.said


def as_words(words: Words) -> WordList:
    return words if isinstance(words, WordList) else WordList(words)


def listed(words: Words) -> list[str]:
    """The tidy entries with their repeats kept, as a verifier needs them."""
    return entries.tidy(_parsed(words)[0] if isinstance(words, str) else words)
