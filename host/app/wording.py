"""The wiring's own words, from lines.toml."""

from pathlib import Path

from host.core.wording import Labels

label = Labels(Path(__file__).parent)
