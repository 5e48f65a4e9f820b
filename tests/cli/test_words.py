from tests.support.processes import free_port, letterhall


def test_each_word_gets_a_line():
    done = letterhall("words", "check", "colour", "QI", "two\nlines")
    assert done.stdout == "COLOUR valid\nQI invalid\ntwo\ufffdlines invalid\n"
    assert done.returncode == 0


def test_a_word_file_is_read_as_a_server_would_read_it(tmp_path):
    (tmp_path / "club.txt").write_text("qi\r\nx-ray\r\n", encoding="utf-16")
    done = letterhall("words", "check", "qi", "cat", "--words", tmp_path / "club.txt")
    assert done.stdout == "QI valid\nCAT invalid\n"
    assert "skipped 1 line" in done.stderr


def test_a_server_that_is_down_is_one_line_and_no_verdict():
    done = letterhall("words", "check", "cat", "--server", f"127.0.0.1:{free_port()}")
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.count("\n") == 1
    assert "cannot be reached" in done.stderr
