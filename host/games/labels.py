"""The words on a button or a heading, which a `Choice` or `BoardItem` holds as plain text."""

from pathlib import Path

from host.core.wording import read_lines


class Labels:
    """Fills in one lines.toml's [text]: `label = Labels(folder)`, then `label("choice_ready")`."""

    def __init__(self, folder: Path) -> None:
        self._wordings = read_lines(folder / "lines.toml")

    def __call__(self, key: str, /, **words: str | int) -> str:
        return self._wordings[key].say[0].format(**words)
