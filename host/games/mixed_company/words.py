"""The way in to lines.toml and phrases.toml, which hold every word that is said, shown or heard."""

from pathlib import Path
from string import Formatter

from host.core.lines import Line, Phrasebook, Who, Word
from host.core.phrases import Keywords
from host.core.prompts import Choice
from host.core.wording import Labels, read_lines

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


def length(*lines: Line, new: bool = False) -> int:
    """The most words that these lines may take. A `new` one may get its longer first wording."""
    wordings = read_lines(FOLDER / "lines.toml")
    return sum(
        max(_filled_length(each, said) for each in (not new and wording.say) or wording.templates)
        for said in lines
        if (wording := wordings.get(said.key.partition(".")[2]))
    )


def _filled_length(template: str, filled: Line) -> int:
    return sum(
        sum(any(map(str.isalnum, word)) for word in literal.split())
        + (_word_length(filled.words.get(field, "")) if field else 0)
        + (field == "wake") * 2
        for literal, field, _, _ in Formatter().parse(template)
    )


def _word_length(word: Word) -> int:
    if isinstance(word, Who):
        return len(" ".join(word.names).split()) + (len(word.names) > 1)
    return length(*word) if isinstance(word, tuple) else len(str(word).split())
