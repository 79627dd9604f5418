"""The ways to type each kana, as data for the front end: `ringo` and リンゴ both mean りんご."""

from collections.abc import Iterator
from itertools import product

from puzzlelib.words import kana

Way = tuple[str, str]  # a pattern of keys, and the letters that it can stand for
HIRAGANA = [chr(code) for code in range(ord("ぁ"), ord("ゖ") + 1)]
PAIRS = ["sh", "ch", "ts", "th", "dh", *(f"{c}y" for c in "kgsztdnhbpmrj")]
ONSETS = ["", *"kgsztdnhbpmyrwfjv", *PAIRS]
MARKED = str.maketrans({"a": "[aāâ]", "i": "[iīî]", "u": "[uūû]", "e": "[eēê]", "o": "[oōô]"})
SPECIAL = [
    ("n['’-]?", "ん"),
    ("nn|m(?=[bmp])", "ん"),
    (r"([b-df-hj-np-tv-z])(?=\1)|t(?=ch)", "っ"),
    (rf"(?<=([aiueo]))\1|(?<=o)u|[{kana.DASHES}]", "ー"),
    ("’", "'"),
]
UNTYPED = [  # a long vowel may be typed short or with a mark: tofu and tōfu are とうふ
    ("(?<=[oōôuūû])", "う"),
    *((f"(?<={kana.romaji(vowel).translate(MARKED)})", vowel) for vowel in "あいえお"),
    ("(?<=[aiueoāīūēōâîûêô])", "ー"),
]
HALF_A_SYLLABLE = ("[b-df-hj-np-tv-z]{1,3}$", "")


def ways_to_type(letters: str, *, unfinished: bool = False) -> list[Way]:
    """For a list with these letters, likeliest first. While typing goes on, `ring` means りん."""
    if not kana.has_japanese(letters):
        return [("’", "'")]
    script = kana.to_katakana if kana.in_script_of(letters, "あ") == "ア" else str
    half = [HALF_A_SYLLABLE] if unfinished else []
    ways = [*dict.fromkeys(_syllables()), *SPECIAL, *half, *UNTYPED]
    return [(keys, script(meant)) for keys, meant in ways]


def _syllables() -> Iterator[Way]:
    typed = ["".join(pair) for pair in product(ONSETS, "aiueo")]
    blends = map("".join, product("うくぐしじちつてでとどふゔ", "ぁぃぅぇぉゅ"))
    # A small kana is spelled like its large one, which is the likelier.
    sounds = sorted([*HIRAGANA, *blends], key=lambda sound: sound in "ぁぃぅぇぉゃゅょゎゕゖ")
    ways = [(kana.romaji(sound), sound) for sound in sounds if sound not in "っん"]
    ways += [(keys, kana.from_romaji(keys)) for keys in typed]  # after the romaji that is on show
    yield from ((keys.translate(MARKED), sound) for keys, sound in ways if kana.is_kana(sound))
    yield from ((f"[{sound}{kana.to_katakana(sound)}]", sound) for sound in HIRAGANA)
