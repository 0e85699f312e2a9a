"""What the sound check and the devices say and listen for."""

from host.core.data_files import LANGUAGE
from host.core.phrases import Keywords
from host.core.wording import Labels, read_lines

FOLDER = LANGUAGE / "sound"

label = Labels(FOLDER)
keywords = Keywords(FOLDER)


def fixed_lines(wake: str) -> list[str]:
    """The lines with no blank but the wake phrase, which can be rendered before the first boot."""
    texts = (wording.say[0] for wording in read_lines(FOLDER / "lines.toml").values())
    return [text for text in (text.replace("{wake}", wake) for text in texts) if "{" not in text]
