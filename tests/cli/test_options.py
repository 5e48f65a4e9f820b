from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import click
import pytest

from letterhall.runtime.settings import address_of, setting
from letterhall_cli.options import options_of


@dataclass(frozen=True)
class Settings:
    seats: int = setting(2, "Seats.", minimum=2, maximum=6)
    pause: float = setting(0.0, "Pause.", minimum=0)
    quiet: bool = setting(False, "Quiet.")
    folder: Path | None = setting(None, "Folder.")
    mode: Literal["a", "b"] = setting("a", "Mode.")
    words: tuple[str, ...] = setting((), "Lists.")
    token: str | None = setting(None, "Token.", secret=True)
    peer: str = address_of("game")


@pytest.fixture
def parse(monkeypatch):
    def parse(*arguments, **variables):
        for name, value in variables.items():
            monkeypatch.setenv(f"LETTERHALL_{name}", value)
        command = click.Command("test", params=options_of(Settings))
        return Settings(**command.make_context("test", list(arguments)).params)

    return parse


def test_nothing_gives_the_defaults_and_so_does_an_empty_variable(parse):
    assert parse() == parse(SEATS="", TOKEN="", FOLDER="", WORDS="", QUIET="") == Settings()


def test_flags_and_variables_say_the_same(parse):
    expected = Settings(3, 0.5, True, Path.home() / "x", "b", ("a=my list", "b=c"), "secret")
    flags = ["--seats=3", "--pause=.5", "--quiet", "--folder=~/x", "--mode=B", "--token=secret"]
    assert parse(*flags, "--words=a=my list", "--words=b=c") == expected
    variables = {"SEATS": "3", "PAUSE": ".5", "QUIET": "1", "FOLDER": "~/x", "MODE": "b"}
    assert parse(**variables, WORDS="a=my list, b=c", TOKEN="secret") == expected
    assert "secret" not in repr(expected)


@pytest.mark.parametrize("address", ["game.hall.svc.:1", "[::1]:50052", "127.0.0.1:1, 127.0.0.2:2"])
def test_a_service_is_at_a_name_or_at_addresses(parse, address):
    assert parse(PEER=address).peer == address.replace(" ", "")


def test_a_flag_wins_over_its_variable(parse):
    assert parse("--seats=4", SEATS="5", QUIET="False") == Settings(seats=4)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SEATS", "7"),
        ("SEATS", "two"),
        ("MODE", "c"),
        ("QUIET", "maybe"),
        ("PAUSE", "nan"),
        ("PAUSE", "inf"),
        ("PEER", "game"),
        ("PEER", "game:0"),
        ("PEER", "game:65536"),
        ("PEER", "http://game:50052"),
        ("PEER", "one:50052,other:50052"),
        ("PEER", "127.0.0.1:50052,"),
    ],
)
def test_a_bad_value_is_refused_by_name(parse, name, value):
    with pytest.raises(click.BadParameter) as caught:
        parse(**{name: value})
    assert f"LETTERHALL_{name}" in caught.value.format_message()
