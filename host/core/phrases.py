"""The keywords that answer a question. They are data, in a phrases.toml in each game's folder."""

from pathlib import Path

from host.core.data_files import LANGUAGE, entry, leaves, read_toml


class Keywords:
    """One folder's phrases.toml: `keywords["ready"]`, or `keywords["controls.skip"]` in a table."""

    def __init__(self, folder: Path) -> None:
        self._path = path = folder / "phrases.toml"
        self._lists = {
            key: entry(path, key, [listed] if isinstance(listed, str) else listed, tuple[str, ...])
            for key, listed in leaves(read_toml(path))
        }

    def __getitem__(self, key: str) -> tuple[str, ...]:
        if key not in self._lists:
            raise KeyError(f"{self._path} has no '{key}'")
        return tuple(filter(str.strip, self._lists[key]))  # A blank would match any "um".


KEYWORDS = Keywords(LANGUAGE / "kit")

YES, NO = KEYWORDS["yes"], KEYWORDS["no"]
SAME, DIFFERENT = KEYWORDS["same"], KEYWORDS["different"]
NUMBERS = KEYWORDS["numbers"]
NUMBERS_TO_TWENTY = NUMBERS + KEYWORDS["more_numbers"]
ALIASES = KEYWORDS["aliases"]
FACES = dict(zip(ALIASES, KEYWORDS["faces"], strict=True))
