"""The keywords that answer a question. They are data, in a phrases.toml beside each game."""

import tomllib
from functools import reduce
from operator import getitem
from pathlib import Path
from typing import Any


class Keywords:
    """One folder's phrases.toml: `keywords["ready"]`, or `keywords["controls.skip"]` in a table."""

    def __init__(self, folder: Path) -> None:
        self._lists = tomllib.loads((folder / "phrases.toml").read_text(encoding="utf-8"))

    def __getitem__(self, key: str) -> tuple[str, ...]:
        found: Any = reduce(getitem, key.split("."), self._lists)
        return tuple(found)


KEYWORDS = Keywords(Path(__file__).parent)

YES, NO = KEYWORDS["yes"], KEYWORDS["no"]
SAME, DIFFERENT = KEYWORDS["same"], KEYWORDS["different"]
NUMBERS = KEYWORDS["numbers"]
NUMBERS_TO_TWENTY = NUMBERS + KEYWORDS["more_numbers"]
ALIASES = KEYWORDS["aliases"]
