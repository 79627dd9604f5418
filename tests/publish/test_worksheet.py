# ruff: noqa: F811
import os
import re
import shutil
import subprocess
import sys

import pytest
from browser import browser, started  # noqa: F401
from bs4 import BeautifulSoup

from puzzlelib import Rules, WordList, is_chain, is_word_square, load_words, longest_chain
from puzzlelib.publish.chain_maker import ChainPuzzle
from puzzlelib.publish.pdf import pdf_of
from puzzlelib.publish.worksheet import KINDS, worksheet
from puzzlelib.trie import letters
from puzzlelib.words.kana import is_kana

FONT_SIZES = "all => all.map(each => parseFloat(getComputedStyle(each).fontSize))"


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def read(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def texts(node, selector):
    return [found.text.strip() for found in node.select(selector)]


def page_count(pdf):
    return len(re.findall(rb"/Type /Page\b", pdf))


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
        assert not page.select('link, [href], [src]:not([src^="data:"])')
        assert not [script for script in page.select("script") if "7*7" in script.text]
        assert "<script>" in texts(page, "small")
        assert kind in ("square", "trace") or set(texts(page, ".word")) == set(words)


def test_edict_is_credited_only_for_its_words():
    def credited(words):
        made = worksheet("cards", words)
        return ["EDICT" in read(path).footer.text for path in (made.sheet, made.key)]

    japanese = load_words("japanese")
    for words in japanese, japanese[:30], japanese[:5] + load_words("foods-ja"):
        assert credited(words) == [True, True]
    for name in "japanese-easy", "foods-ja", "animals":
        assert credited(load_words(name)) == [False, False]
    assert credited("\n".join(japanese[:30])) == [False, False]  # a teacher's, as far as we know


def test_a_seed_gives_the_same_files_in_every_process(tmp_path):
    script = (
        "import puzzlelib; from puzzlelib.publish.worksheet import *\n"
        "for kind in KINDS:"
        " worksheet(kind, puzzlelib.load_words('japanese-easy'), level='hard', out=out)"
    )
    exec(script, {"out": "1"})
    unlike_ours = os.environ | {"PYTHONHASHSEED": "random"}
    subprocess.run([sys.executable, "-c", f"out = '2'; {script}"], env=unlike_ours, check=True)
    one, two = ({p.name: p.read_bytes() for p in (tmp_path / run).iterdir()} for run in "12")
    assert len(one) == 2 * len(KINDS) + 1
    assert one == two


def test_nothing_is_overwritten():
    words = load_words("animals")
    first = worksheet("chain", words)
    assert worksheet("chain", words) == first
    other = worksheet("chain", words, seed=1)
    assert texts(read(other.sheet), ".word") != texts(read(first.sheet), ".word")
    first.key.write_text("my notes")
    assert worksheet("chain", words).key.stem == f"{first.key.stem}.new"
    assert first.key.read_text() == "my notes"


def test_the_result_names_the_files_and_previews_the_sheet():
    made = worksheet("square", "bit ice ten", variants=2, out="五 `年`/a&b")
    assert f"Sheet: {made.sheet}\nAnswer key: {made.key}\nAnswers repeat: 1 different" in str(made)
    shown = BeautifulSoup(made._repr_html_(), "html.parser")
    assert shown.iframe["srcdoc"] == made.sheet.read_text(encoding="utf-8")
    assert str(made.key) in shown.text


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"kind": "maze"}, "kind is one of square, chain, cards, trace"),
        ({"level": "expert"}, "level is one of easy, medium, hard"),
        ({"variants": 0}, "from 1 to 100"),
        ({"words": []}, "no words"),
        ({"words": "cat dog"}, "Add words"),
        ({"kind": "trace", "words": "cat"}, "Add words"),
        ({"words": "学校 校長"}, "no reading"),
    ],
)
def test_bad_input_writes_nothing(change, message, tmp_path):
    with pytest.raises(ValueError, match=message):
        worksheet(**{"kind": "chain", "words": load_words("animals")} | change)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("kind", "sheets", "keys"),
    [("square", 2, 2), ("chain", 2, 2), ("cards", 4, 2), ("trace", 6, 6)],
)
def test_wordy_variants_fit_their_pages_on_letter_and_a4(kind, sheets, keys, browser):
    japanese = load_words("japanese")
    words = WordList(list(japanese), dict.fromkeys(japanese, "a rather long meaning " * 5))
    made = worksheet(kind, words, level="hard", variants=2)
    page = browser.new_page()
    page.emulate_media(media="print")
    for path, pages in (made.sheet, sheets), (made.key, keys):
        page.goto(path.resolve().as_uri())
        started(page)
        assert min(page.eval_on_selector_all("body *", FONT_SIZES)) >= 7 * 96 / 72
        assert [page_count(page.pdf(format=paper)) for paper in ("Letter", "A4")] == [pages] * 2


def test_a_marked_pdf_is_kept(monkeypatch):
    monkeypatch.setattr("puzzlelib.publish.worksheet.pdf_of", lambda page, paper: b"printed")
    marked, _ = worksheet("cards", "cat tiger", pdf=True).pdfs
    marked.write_text("marked")
    assert worksheet("cards", "cat tiger", pdf=True).pdfs[0].read_text() == "printed"
    assert marked.read_text() == "marked"


def test_a_deck_says_when_entries_became_one_card():
    made = worksheet("cards", "橋(はし) = bridge\n箸(はし) = chopsticks\nしか\nしか\nかに")
    for said in made.note, read(made.key).text:
        assert "橋(はし) and 箸(はし) are played alike" in said
        assert "しか is listed twice" in said
        assert "かに is" not in said


def by_hand(cards, fits, moves):
    """The sheet's rule, followed as a student would."""
    so_far, tried = (), set()
    for _ in range(moves):
        fresh = [card for card in cards if fits(so_far, card) and (*so_far, card) not in tried]
        word, so_far = (fresh[0], (*so_far, fresh[0])) if fresh else (so_far[-1], so_far[:-1])
        tried.add(so_far)
        yield ["place" if fresh else "take back", word, ", ".join(so_far) or "(empty)"]


def fits_square(rows, word):
    return len(rows) < len(word) and word.startswith("".join(row[len(rows)] for row in rows))


def fits_chain(chain, word):
    return word not in chain and is_chain([*chain, word])


@pytest.mark.parametrize("name", ["english", "animals", "japanese-easy"])
def test_following_a_trace_sheet_gives_its_key(name):
    made = worksheet("trace", load_words(name), variants=3)
    posed, solved = read(made.sheet).select(".task"), read(made.key).select(".task")
    assert len(posed) >= 6
    for task, answer in zip(posed, solved, strict=True):
        cards, lines = texts(task, ".word"), [texts(row, "td") for row in answer.select("tr")]
        if "trie" in task.h2.text:
            prefixes = {letters(card)[: i + 1] for card in cards for i in range(len(card))}
            assert int(lines[1][-1]) == sum(map(int, lines[1][:-1])) == len(prefixes)
            assert (bool(answer.img), task.img) == (True, None)
            assert not any(texts(task, "tr:last-child td"))
            continue
        fits = fits_square if "square" in task.h2.text else fits_chain
        moves = list(by_hand(cards, fits, len(lines) - 1))
        assert [line[1:4] for line in lines[1:]] == moves
        shown = [texts(row, "td")[1:] for row in task.select("tr")[1:]]
        assert shown == moves[:3] + [["", "", ""]] * (len(moves) - 3)


@pytest.mark.parametrize(
    ("kind", "name", "answers", "praise"),
    [
        ("square", "japanese-easy", ".square:nth-of-type(1) .word", "A word square!"),
        ("chain", "animals", "ol .word", "{0} words: you have reached the target"),
        ("cards", "foods-ja", "ol .word", "{0} words"),
    ],
)
def test_a_sheet_is_solved_on_a_phone(kind, name, answers, praise, browser):
    made = worksheet(kind, load_words(name)[: 25 if kind == "cards" else None])
    page = browser.new_page(viewport={"width": 360, "height": 720}, offline=True)
    page.goto(made.sheet.resolve().as_uri())
    started(page)
    board, answer = page.locator(".board").first, texts(read(made.key), answers)
    for word in answer:
        board.locator("input").fill(word)
        board.locator("input").press("Enter")
    assert praise.format(len(answer)) in board.locator(".status").inner_text()
    assert page.locator("footer:visible").count() == 1
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_sheet_gives_the_builders_nothing_of_the_answer(monkeypatch):
    """Another answer with the same clues must make the very same sheet."""

    def sheet(answer):
        cards = WordList("cat tiger rat")
        puzzle = ChainPuzzle(cards, longest_chain(answer))
        monkeypatch.setattr("puzzlelib.publish.worksheet.chain_puzzles", lambda *_: [puzzle])
        return re.sub(r"sheet \w{6}", "", worksheet("chain", cards).sheet.read_text("utf-8"))

    assert sheet("cat tiger") == sheet("tiger rat")


def test_every_kana_is_printed(browser):
    if not shutil.which("pdftotext"):
        pytest.skip("needs pdftotext")
    key = worksheet("square", load_words("japanese-easy")).key
    pdf = pdf_of(key.read_text(encoding="utf-8"), "A4")
    printed = subprocess.run(["pdftotext", "-", "-"], input=pdf, capture_output=True, check=True)
    on_paper, on_page = printed.stdout.decode(), read(key).body.text
    assert sorted(filter(is_kana, on_paper)) == sorted(filter(is_kana, on_page))


def test_a_trace_says_which_search_the_words_do_not_allow():
    made = worksheet("trace", "cat tiger rabbit")
    assert texts(read(made.sheet), "h2") == [
        "Draw the trie",
        "Follow the search for the longest chain",
    ]
    assert "search for a square is left out" in made.note
