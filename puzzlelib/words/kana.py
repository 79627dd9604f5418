"""The two Japanese syllabaries: hiragana (りんご) and katakana (リンゴ) spell the same sounds."""

import re
import unicodedata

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

# Unicode has the two syllabaries in the same order, a fixed distance apart.
_TO_KATAKANA = {code: code + 0x60 for code in [*range(ord("ぁ"), ord("ゖ") + 1), *map(ord, "ゝゞ")]}
_TO_HIRAGANA = {katakana: hiragana for hiragana, katakana in _TO_KATAKANA.items()}
LONG_VOWELS = dict(zip("āīūēōâîûêô", ["aa", "ii", "uu", "ee", "ou"] * 2, strict=True))


def is_kana(text: str) -> bool:
    return bool(_all_kana(unicodedata.normalize("NFKC", text)))


def to_hiragana(text: str) -> str:
    return text if text.isascii() else text.translate(_TO_HIRAGANA)


def to_katakana(text: str) -> str:
    return text if text.isascii() else text.translate(_TO_KATAKANA)


def in_script_of(model: str, text: str) -> str:
    """`text` in katakana if all the kana of `model` are katakana, else in hiragana."""
    return (
        to_katakana(text) if has_katakana(model) and not has_hiragana(model) else to_hiragana(text)
    )


def from_romaji(text: str) -> str:
    """The hiragana for Hepburn, or for what one types on a Japanese keyboard.

    >>> [from_romaji(word) for word in ("onna", "shimbun", "kin'yōbi")]
    ['おんな', 'しんぶん', 'きんようび']
    """
    import jaconv

    text = text.lower().replace("’", "'").translate(str.maketrans(LONG_VOWELS))
    text = re.sub("n['-]|nn(?![aiueoy])|n(?![aiueoy])|m(?=[bmp])", "ん", text)
    return str(jaconv.alphabet2kana(text))


def romaji(text: str) -> str:
    """Kana in Hepburn, with long vowels written out; other letters stay as they are.

    >>> romaji("りんご カレー ジェット まっちゃ きんようび")
    "ringo karee jetto matcha kin'youbi"
    """
    import jaconv

    # jaconv spells keystrokes: ジェ as two syllables, ー as a dash, っち as cchi, んや as にゃ.
    kana = to_hiragana(unicodedata.normalize("NFKC", text)).replace("ゕ", "か").replace("ゖ", "け")
    kana = re.sub(r"(\w)([ゝゞ])", lambda m: m[1] + (m[1] if m[2] == "ゝ" else voiced(m[1])), kana)
    kana = re.sub("ん(?=[あいうえおやゆよ])", "n'", kana).replace("ー", "\0").replace("っ", "\1")
    kana = re.sub("[うくぐしじちつてでとどふゔ][ぁぃぅぇぉ]|[てでふゔ]ゅ", _blend, kana)
    latin = re.sub("([aiueon]?)\0", r"\1\1", jaconv.kana2alphabet(kana))
    return re.sub("\1+([b-df-hj-np-tv-z]?)", r"\1\1", latin).replace("cch", "tch")


def _blend(match: re.Match[str]) -> str:
    large, small = map(romaji, match[0])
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
