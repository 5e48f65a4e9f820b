from ai_svc.words.word_list import EngineWords


def test_membership():
    words = EngineWords.of(["DOG", "AB", "CAT", "CATS", "ZZ"])
    assert all(word in words for word in ["AB", "CAT", "CATS", "DOG", "ZZ"])
    assert not any(word in words for word in ["", "A", "CA", "cat", "ZZZ", "CAT\nCATS", "É"])
    assert "AB" not in EngineWords.of([])


def test_what_is_built_is_kept_until_it_is_damaged(tmp_path):
    words = EngineWords.of(["CAT"], cache_dir=tmp_path)
    assert words.cached("graph", lambda: b"first") == b"first"
    assert words.cached("graph", lambda: b"second") == b"first"
    (file,) = tmp_path.iterdir()
    for damaged in [b"", b"x" + file.read_bytes()[1:]]:
        file.write_bytes(damaged)
        assert words.cached("graph", lambda: b"again") == b"again"


def test_other_offensive_words_get_another_build(tmp_path):
    EngineWords.of(["CAT"], cache_dir=tmp_path).cached("graph", lambda: b"all")
    stricter = EngineWords.of(["CAT"], offensive=["CAT"], cache_dir=tmp_path)
    assert stricter.cached("graph", lambda: b"none") == b"none"


def test_a_cache_that_cannot_be_written_is_done_without(tmp_path):
    (tmp_path / "file").touch()
    words = EngineWords.of(["CAT"], cache_dir=tmp_path / "file" / "cache")
    assert words.cached("graph", lambda: b"built") == b"built"


def test_the_shortest_words_are_whole_lengths(everyday_words):
    every = everyday_words.split()
    short = [word for word in every if len(word) <= 3]
    assert everyday_words.shortest(len(short)) == everyday_words.shortest(len(short) - 1) == short
    assert everyday_words.shortest(10**9) == every
