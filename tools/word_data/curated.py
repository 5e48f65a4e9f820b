"""The model-written files beside this module."""

from pathlib import Path


def curated_lines(name: str) -> list[str]:
    lines = (Path(__file__).parent / name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def curated_words(name: str) -> set[str]:
    return {word for line in curated_lines(name) for word in line.split()}
