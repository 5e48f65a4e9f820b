"""The sources' own notices and licences, which ship with the data."""

import gzip
from pathlib import Path

from tools.word_data import packages

# Debian's packages point here for these licences' texts.
_COMMON_LICENCES = Path("/usr/share/common-licenses")


def notices(downloads: Path) -> dict[str, bytes]:
    """Each by its path under the data folder."""

    def debian(package: packages.Package, file: str = "copyright") -> bytes:
        name = package.file_name.partition("_")[0]
        return package.unpack(downloads)[f"./usr/share/doc/{name}/{file}"]

    def npm(package: packages.Package, file: str) -> bytes:
        return package.unpack(downloads)[f"package/{file}"]

    # Debian's copyright file for SCOWL lacks Benjamin Titze's notice.
    scowl = gzip.decompress(debian(packages.SCOWL, "README.gz"))
    # One file covers all of LibreOffice's dictionaries.
    spanish = debian(packages.RLA_ES)
    spanish = spanish[spanish.index(b"Files: dictionaries/es/*") :].partition(b"\n\n")[0] + b"\n"
    texts = {
        "scowl-varcon-enable": scowl[
            scowl.index(b"COPYRIGHT, SOURCES") : scowl.index(b"FUTURE PLANS")
        ],
        "wordnet": debian(packages.WORDNET),
        "opensubtitles": npm(packages.SUBTITLES, "NOTICE.md"),
        "zxcvbn-ts": npm(packages.SUBTITLES, "LICENSE.txt"),
        "zxcvbn-ts-nl": npm(packages.DUTCH_USAGE, "LICENSE.txt"),
        "cuss": npm(packages.CUSS, "license"),
        "naughty-words": npm(packages.NAUGHTY_WORDS, "LICENSE"),
        "opentaal": debian(packages.OPENTAAL),
        "grammalecte": debian(packages.GRAMMALECTE),
        "rla-es": spanish,
    }
    for licence in ("CC0-1.0", "MPL-1.1", "MPL-2.0"):
        texts[licence] = (_COMMON_LICENCES / licence).read_bytes()
    return {f"licenses/{name}.txt": text for name, text in texts.items()}
