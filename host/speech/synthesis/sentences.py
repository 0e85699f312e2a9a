"""Cuts a line into the sentences that are rendered, cached and played one by one."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from host.core.sound import Clip
from host.core.text import tidy

SENTENCE_PAUSE = 0.25
COMMA_PAUSE = 0.14
WORD_PAUSE = 0.05

SENTENCE_END = re.compile(r"(?<!\b[A-Z])(?<!\b(?:Mr|Ms|Dr|St|vs))(?<!\bMrs)[.!?…]+[\"'”’)]*(?=\s)")


class Phrase(NamedTuple):
    """Words or a name clip, and the seconds of silence that follow."""

    sound: str | Clip
    pause: float


def sentences(parts: Iterable[str | Clip]) -> list[list[Phrase]]:
    found: list[list[Phrase]] = [[]]
    for part in _joined(parts):
        if isinstance(part, Clip):
            found[-1].append(Phrase(part, WORD_PAUSE))
            continue
        for text in SENTENCE_END.sub("\\g<0>\0", f"{speakable(part)} ").split("\0"):
            _add_words(found[-1], text.strip())
            if SENTENCE_END.search(f"{text} "):
                found.append([])
    return [sentence for sentence in found if sentence]


def speakable(text: str) -> str:
    """Both engines read [[…]] as phonemes, stop at a NUL and fail on a stray surrogate."""
    return tidy(re.sub(r"[\[\]<>_*]", " ", text))


def _joined(parts: Iterable[str | Clip]) -> list[str | Clip]:
    joined: list[str | Clip] = []
    for part in parts:
        if isinstance(part, str) and joined and isinstance(joined[-1], str):
            joined[-1] += part
        else:
            joined.append(part)
    return joined


def _add_words(sentence: list[Phrase], text: str) -> None:
    if sentence:  # These words follow a clip.
        if text.startswith(tuple(",:;")):
            sentence[-1] = sentence[-1]._replace(pause=COMMA_PAUSE)
        # An engine would spell out a possessive that has lost its name.
        text = re.sub(r"^(['’]s\b)?[,:; ]*", "", text)
    if any(letter.isalnum() for letter in text):
        sentence.append(Phrase(text, COMMA_PAUSE if text[-1] in ",:;" else WORD_PAUSE))
