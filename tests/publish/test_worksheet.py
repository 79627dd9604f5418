import os
import re
import subprocess
import sys

import pytest
from bs4 import BeautifulSoup

from puzzlelib import Rules, WordList, is_chain, is_word_square, load_words
from puzzlelib.publish.pdf import find_browser, print_pdf
from puzzlelib.publish.worksheet import KINDS, worksheet


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def browser():
    try:
        find_browser()
    except FileNotFoundError:
        pytest.skip("needs Chromium or Chrome")


def read(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def texts(node, selector):
    return [found.text.strip() for found in node.select(selector)]


def page_count(pdf):
    return len(re.findall(rb"/Type /Page\b", pdf.read_bytes()))


def test_the_key_solves_the_squares_on_the_sheet():
    made = worksheet("square", load_words("english"), variants=2)
    posed, solved = read(made.sheet).select(".square"), read(made.key).select(".square")
    assert len(posed) == 6
    for puzzle, answer in zip(posed, solved, strict=True):
        rows = texts(answer, "tr")
        assert is_word_square(rows)
        assert set(rows) < set(texts(puzzle, ".word"))
        cells = list(zip(texts(puzzle, "td"), texts(answer, "td"), strict=True))
        assert all(shown in ("", letter) for shown, letter in cells)
        assert [shown for shown, _ in cells if shown] == texts(answer, ".given")


def test_the_key_solves_the_chain_on_the_sheet():
    made = worksheet("chain", load_words("animals-ja"), level="hard", variants=3)
    sheet, key = read(made.sheet), read(made.key)
    assert texts(sheet, ".variant") == texts(key, ".variant") == [f"Variant {n}" for n in "123"]
    for puzzle, answer in zip(sheet.select(".page"), key.select(".page"), strict=True):
        chain = texts(answer, "ol .word")
        assert is_chain(chain)
        assert set(chain) <= set(texts(puzzle, ".word"))
        assert f"chain of {len(chain)} words" in puzzle.text
        assert texts(puzzle, "ol li") == [""] * len(chain)


@pytest.mark.parametrize(
    ("level", "face"),
    [
        ("easy", "つくえ tsukue 机 desk つ え"),
        ("medium", "つくえ tsukue 机 desk"),
        ("hard", "つくえ tsukue 机"),
    ],
)
def test_what_a_card_shows(level, face):
    sheet = read(worksheet("cards", "机(つくえ) = desk", level=level).sheet)
    assert sheet.select_one(".card").get_text(" ", strip=True) == face
    assert "data:font/woff" in sheet.style.text


def test_the_sheet_states_the_rules_in_use():
    sheet = worksheet("cards", "カレー はなぢ", rules=Rules(long_mark="vowel")).sheet
    assert "カレー ends in エ" in read(sheet).text
    assert "ぢ counts as じ" in read(sheet).text


@pytest.mark.parametrize("kind", KINDS)
def test_words_stay_text(kind):
    words = ["bit", "ice", "ten", "net", "t<img src=x>b", "b</style>{{7*7}}i"]
    made = worksheet(kind, WordList(words, dict.fromkeys(words, "<script>")), level="easy")
    for page in read(made.sheet), read(made.key):
        assert not page.select("script, img, link, [src], [href]")
        assert "<script>" in texts(page, "small")
        assert kind == "square" or set(texts(page, ".word")) == set(words)


def test_edict_is_credited_only_for_its_words():
    def credited(words):
        made = worksheet("cards", words)
        return ["EDICT" in read(path).footer.text for path in (made.sheet, made.key)]

    japanese = load_words("japanese")
    for words in japanese, list(japanese[:30]), japanese[:5] + load_words("foods-ja"):
        assert credited(words) == [True, True]
    for name in "japanese-easy", "foods-ja", "animals":
        assert credited(load_words(name)) == [False, False]


def test_a_seed_gives_the_same_files_in_every_process(tmp_path):
    script = (
        "import sys, puzzlelib; from puzzlelib.publish.worksheet import *\n"
        "for kind in KINDS:"
        " worksheet(kind, puzzlelib.load_words('japanese-easy'), level='hard', out=sys.argv[1])"
    )
    for run in "12":
        environment = os.environ | {"PYTHONHASHSEED": run}
        subprocess.run([sys.executable, "-c", script, run], env=environment, check=True)
    one, two = ({p.name: p.read_bytes() for p in (tmp_path / run).iterdir()} for run in "12")
    assert len(one) == 6
    assert one == two


def test_nothing_is_overwritten():
    words = load_words("animals")
    first = worksheet("chain", words)
    assert worksheet("chain", words) == first
    other = worksheet("chain", words, seed=1)
    assert texts(read(other.sheet), ".word") != texts(read(first.sheet), ".word")
    first.key.write_text("my notes")
    stray = first.sheet.with_name(f"{first.sheet.stem}-2.pdf")
    stray.write_text("my scan")
    assert worksheet("chain", words).sheet.stem == f"{first.sheet.stem}-3"
    assert (first.key.read_text(), stray.read_text()) == ("my notes", "my scan")


def test_the_result_names_the_files_and_previews_the_sheet():
    made = worksheet("square", "bit ice ten", variants=2, out="五 年/a&b")
    assert f"Sheet: {made.sheet}\nAnswer key: {made.key}\nAnswers repeat: 1 different" in str(made)
    shown = BeautifulSoup(made._repr_html_(), "html.parser")
    assert shown.iframe["srcdoc"] == made.sheet.read_text(encoding="utf-8")
    assert str(made.key) in shown.text


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"kind": "maze"}, "kind is one of square, chain, cards"),
        ({"level": "expert"}, "level is one of easy, medium, hard"),
        ({"variants": 0}, "from 1 to 100"),
        ({"words": []}, "no words"),
        ({"words": "cat dog"}, "Add words"),
        ({"words": "学校 校長"}, "no reading"),
    ],
)
def test_bad_input_writes_nothing(change, message, tmp_path):
    with pytest.raises(ValueError, match=message):
        worksheet(**{"kind": "chain", "words": load_words("animals")} | change)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("kind", "sheets"), [("square", 2), ("chain", 2), ("cards", 4)])
def test_wordy_variants_fit_their_pages_on_letter_and_a4(kind, sheets, browser, tmp_path):
    japanese = load_words("japanese")
    words = WordList(list(japanese), dict.fromkeys(japanese, "a rather long meaning " * 5))
    made = worksheet(kind, words, level="hard", variants=2, pdf=True)
    assert list(map(page_count, made.pdfs)) == [sheets, 2]
    a4 = tmp_path / "a4.html"
    a4.write_bytes(made.sheet.read_bytes().replace(b"@page {", b"@page { size: A4;"))
    assert page_count(print_pdf(a4)) == sheets
    made.pdfs[0].write_text("marked")
    assert worksheet(kind, words, level="hard", variants=2, pdf=True) == made
    assert made.pdfs[0].read_text() == "marked"
