"""The way in to lines.toml and phrases.toml, which hold every word that is said, shown or heard."""

from pathlib import Path

from host.core.lines import Phrasebook
from host.core.phrases import Keywords
from host.core.prompts import Choice
from host.core.wording import Labels

FOLDER = Path(__file__).parent

line = Phrasebook(FOLDER.name)
keywords = Keywords(FOLDER)
written = Labels(FOLDER)


def choice(choice_id: str, *, taught: bool = True, confirm: bool = False) -> Choice:
    label, phrases = written(f"label_{choice_id}"), keywords[choice_id]
    return Choice(choice_id, label, phrases, taught, confirm=confirm)


def speech_only(choice_id: str) -> Choice:
    return Choice(choice_id, "", keywords[choice_id], taught=False)


def phrases_with(key: str, **slots: str) -> tuple[str, ...]:
    return tuple(phrase.format(**slots) for phrase in keywords[key])
