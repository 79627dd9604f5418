"""The rules of shiritori: which letter a word starts with, and which it ends with."""

import re
from dataclasses import dataclass, fields
from typing import Literal, get_args

from puzzlelib.words import kana
from puzzlelib.words.wordlist import WordList

SMALL = "ァィゥェォャュョヮ"  # these blend with the kana before them: シ + ャ is "sha"
ENLARGED = str.maketrans(SMALL + "ッヵヶ", "アイウエオヤユヨワツカケ")
SAME_SOUND = str.maketrans("ヲヰヱヂヅς", "オイエジズσ")
HELD = re.compile("[ーゝゞヽヾ々]+")  # marks that stand for the letter before them
FINAL_N = "ン"


@dataclass(frozen=True)
class Rules:
    """The points on which players differ. The defaults are the most usual choices."""

    long_mark: Literal["drop", "vowel"] = "drop"  # カレー ends in レ, or in エ
    small_kana: Literal["enlarge", "join"] = "enlarge"  # でんしゃ ends in ヤ, or in シャ
    voicing: Literal["keep", "ignore"] = "keep"  # ガ is not カ, or it is
    final_n: Literal["ends", "forbid"] = "ends"  # a word ending in ン is last, or is not played
    kanji: Literal["need_reading", "as_written"] = "need_reading"

    def __post_init__(self) -> None:
        for rule in fields(self):
            value, choices = getattr(self, rule.name), get_args(rule.type)
            if value not in choices:
                raise ValueError(f"{rule.name} is {choices[0]!r} or {choices[1]!r}, not {value!r}.")

    def spell_out(self, words: WordList) -> str:
        """The words, each between line breaks, with only the letters that can link left in them.

        >>> Rules(long_mark="vowel").spell_out(WordList(["いすゞ!", "かれー"])).split()
        ['いすず', 'かれエ']
        """
        text, letters = words.lines, words.letters
        if skipped := "".join(letter for letter in letters if not letter.isalnum()):
            text = re.sub(f"[{re.escape(skipped)}]", "", text)
        if self.long_mark == "drop":
            text, letters = text.replace("ー", ""), letters.replace("ー", "")
        return HELD.sub(_sound_held, text) if HELD.search(letters) else text

    def link(self, letter: str) -> str:
        """The letter (or joined pair) that `letter` counts as, with kana in katakana.

        >>> Rules().link("ゃ"), Rules(voicing="ignore").link("ぱ")
        ('ヤ', 'ハ')
        """
        letter = kana.to_katakana(letter)
        head = letter[0].translate(ENLARGED)
        if self.voicing == "ignore":
            head = kana.unvoiced(head)
        return head.translate(SAME_SOUND) + letter[1:]


def _sound_held(marks: re.Match[str]) -> str:
    """The letters that a run of marks stands for."""
    before = marks.string[max(marks.start() - 1, 0) : marks.start()]
    letters = ""
    if before.isalnum() and marks.start():
        for mark in marks[0]:
            if mark == "ー" and kana.is_kana(before):
                letters += (before := kana.vowel(before))
            elif mark != "ー":
                letters += (before := kana.voiced(before) if mark in "ゞヾ" else before)
    return letters
