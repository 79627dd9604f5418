"""The two Japanese syllabaries: hiragana (りんご) and katakana (リンゴ) spell the same sounds."""

import re
import unicodedata

import jaconv

# Character ranges, for use inside a regular expression's [ ].
HIRAGANA = "ぁ-ゖゝゞ"
KATAKANA = "ァ-ヺヽヾ"
KANA = HIRAGANA + KATAKANA + "ー"
KANJI = "々〆〇\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af"
DASHES = r"\-‐‑‒–—―−─━~〜"

has_hiragana = re.compile(f"[{HIRAGANA}]").search
has_katakana = re.compile(f"[{KATAKANA}]").search
has_kanji = re.compile(f"[{KANJI}]").search
has_japanese = re.compile(f"[{KANA}{KANJI}ｦ-ﾟ]").search
_all_kana = re.compile(f"[{KANA}][{KANA}{DASHES}\u3099\u309a・= ]*").fullmatch


def is_kana(text: str) -> bool:
    return bool(_all_kana(unicodedata.normalize("NFKC", text)))


def to_hiragana(text: str) -> str:
    return text if text.isascii() else str(jaconv.kata2hira(text))


def to_katakana(text: str) -> str:
    return text if text.isascii() else str(jaconv.hira2kata(text))


def in_script_of(model: str, text: str) -> str:
    """`text` in katakana if all the kana of `model` are katakana, else in hiragana."""
    return (
        to_katakana(text) if has_katakana(model) and not has_hiragana(model) else to_hiragana(text)
    )


def from_romaji(text: str) -> str:
    return str(jaconv.alphabet2kana(text.lower()))


def romaji(text: str) -> str:
    """Kana spelled in Latin letters; other letters stay as they are.

    >>> romaji("りんご"), romaji("カレー"), romaji("ジェット")
    ('ringo', 'karee', 'jetto')
    """
    # jaconv reads the small kana of loanwords (ジェ, ティ) as a syllable more, and ー as a dash.
    kana = to_hiragana(text).replace("ゕ", "か").replace("ゖ", "け")
    kana = re.sub("([うくぐしじちつてでとどふ])([ぁぃぅぇぉ])|([てでふ])(ゅ)", _blend, kana)
    latin = str(jaconv.kana2alphabet(kana.replace("ー", "\0")))
    return re.sub("([aiueo]?)\0", r"\1\1", latin)


def _blend(match: re.Match[str]) -> str:
    large, small = (str(jaconv.kana2alphabet(kana)) for kana in match[0])
    return {"u": "w", "ku": "kw", "gu": "gw"}.get(large, large[:-1]) + small


def unvoiced(kana: str) -> str:
    """ガ -> カ, パ -> ハ: the kana without its marks."""
    return unicodedata.normalize("NFD", kana)[0] if is_kana(kana) else kana


def voiced(kana: str) -> str:
    """カ -> ガ, where there is such a kana."""
    return unicodedata.normalize("NFC", unvoiced(kana) + "\u3099")[0]


def vowel(kana: str) -> str:
    """レ -> エ: the sound that ー would hold. ン is held as it is."""
    sound = romaji(kana)[-1:]
    return to_katakana(from_romaji(sound)) if is_kana(kana) and sound in "aiueo" else kana
