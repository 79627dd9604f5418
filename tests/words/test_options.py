from workbooks import xlsx

from puzzlelib.cli import main


def test_the_command_names_its_own_flags_and_tells_what_it_skipped(tmp_path, capsys):
    rows = [["Week 3"], ["学校", "校長"], ["長男", "男子"]]
    (path := tmp_path / "class.xlsx").write_bytes(xlsx({"About": [["Notes"]], "Words": rows}))
    command = ["chain", str(path)]
    for flag, value in {"--sheet": "Words", "--column": "all", "--kanji": "as_written"}.items():
        assert main(command) == 1
        assert f"`{flag} " in capsys.readouterr().err
        command += [flag, value]
    assert main(command) == 0
    out, err = capsys.readouterr()
    assert out.split() == ["学校", "校長", "長男", "男子"]
    assert "Skipped `Week 3`" in err
