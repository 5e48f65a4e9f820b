"""The tiles with which a word list is played."""

from collections.abc import Mapping
from dataclasses import dataclass

from letterhall.rules.actions import Json
from letterhall.rules.alphabets import Alphabet


@dataclass(frozen=True, slots=True)
class TileSet:
    """Each mapping has every letter of the alphabet."""

    alphabet: Alphabet
    # Letterio's bag, with its blanks, and Literati's weights.
    bag: Mapping[str, int]
    letterio_values: Mapping[str, int]
    literati_values: Mapping[str, int]
    # Letterpress's set.
    wooden: Mapping[str, int]
    # Such as "de", for the tiles of a bundled language other than English.
    language: str = ""

    def to_json(self) -> Json:
        return {
            "letters": self.alphabet.letters,
            "folds": self.alphabet.folds,
            "bag": dict(self.bag),
            "letterio_values": dict(self.letterio_values),
            "literati_values": dict(self.literati_values),
            "wooden": dict(self.wooden),
            **({"language": self.language} if self.language else {}),
        }

    @classmethod
    def from_json(cls, data: Json) -> "TileSet":
        return cls(
            Alphabet(data["letters"], data["folds"]),
            data["bag"],
            data["letterio_values"],
            data["literati_values"],
            data["wooden"],
            data.get("language", ""),
        )


def kept_in_deal(tiles: TileSet | None) -> Json:
    return {"tile_set": tiles.to_json()} if tiles else {}
