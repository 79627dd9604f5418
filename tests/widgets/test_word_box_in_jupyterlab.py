from browser import browser  # noqa: F401
from playwright.sync_api import expect
from real_lab import jupyterlab, open_notebook, run_all, write_notebook

expect.set_options(timeout=30_000)


def test_typed_words_outlive_a_reload_and_a_restart(tmp_path, browser):  # noqa: F811
    with jupyterlab(tmp_path) as address:
        cell = "import os, puzzlelib.widgets as w; print('kernel', os.getpid()); w.WordBox('owl')"
        write_notebook(tmp_path / "lessons" / "mine.ipynb", cell)
        page = open_notebook(browser, address("mine.ipynb"), height=720)
        run_all(page)
        box = page.get_by_label("Words", exact=True)
        box.fill("")
        box.press_sequentially("cat tiger rat")  # and never leaves the box
        saved = tmp_path / "lessons" / "my-words" / "my-words.txt"
        expect(page.get_by_text("Saved in my-words/my-words.txt")).to_be_visible()
        first_kernel = page.locator(".jp-OutputArea-output").first.inner_text()
        page.close()

        page = open_notebook(browser, address("mine.ipynb"), height=720)
        page.click('.lm-MenuBar-itemLabel:text-is("Kernel")')
        page.click('.lm-Menu-itemLabel:text-is("Restart Kernel and Run All Cells…")')
        page.get_by_role("button", name="Confirm Kernel Restart").click()
        expect(page.get_by_text("3 words: cat tiger rat")).to_be_in_viewport()
        assert page.locator(".jp-OutputArea-output").first.inner_text() != first_kernel
        assert saved.read_text(encoding="utf-8") == "cat tiger rat"

        def upload(content):
            file = {"name": "class.csv", "mimeType": "text/csv", "buffer": content}
            page.locator(".puzzlelib-word-box input[type=file]").set_input_files(file)

        upload(b"cat\n" * 3_250_000)
        expect(page.get_by_text("class.csv is 13 MB")).to_be_in_viewport()
        for _ in range(2):  # the same file again
            upload("机,駅\n猫,犬\n".encode())
            expect(page.get_by_text("Which column holds the words?")).to_be_in_viewport()
            page.get_by_label("Column").select_option(label="Every cell is a word")
            page.get_by_role("button", name="Use these readings").click()
            expect(page.get_by_role("cell", name="つくえ tsukue")).to_be_in_viewport()
            expect(page.get_by_role("alert")).to_have_count(0)
