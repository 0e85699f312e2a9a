"""Cuts a line into the sentences that are rendered, cached and played one by one.

A sentence is a list of phrases, split at recorded names and at beats. A phrase sounds best rendered
whole. It also lists its pieces (fixed wording, names, numbers, cards), which can be rendered long
before anyone knows which will go together.
"""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from host.core.sound import Clip
from host.speech.spoken import spoken

SENTENCE_PAUSE_SECONDS = 0.25
COMMA_PAUSE_SECONDS = 0.14
WORD_PAUSE_SECONDS = 0.05
BEAT_PAUSE_SECONDS = 0.35

SENTENCE = re.compile(r".+?(?:[.!?]+[\"')]*(?= |$)|$)")
LEADING_MARKS = re.compile(r"(?:[\s,:;!?]|\.(?!\d))*")
TRAILING_MARKS = re.compile(r"[\s,:;.!?\"')]*$")


class Phrase(NamedTuple):
    """Words or a name clip, and the seconds of silence that follow."""

    sound: str | Clip
    pause: float
    pieces: tuple["Phrase", ...] = ()
    beat: bool = False  # A beat comes before it.
    asks: bool = False  # It ends a question.


@dataclass
class _Stretch:
    """A clip, or the words of one part that are in one sentence."""

    sound: str | Clip
    beat: bool
    marks: str = ""  # The punctuation that the next parts put after it.

    @property
    def text(self) -> str:
        return f"{self.sound}{self.marks}" if isinstance(self.sound, str) else self.marks

    @property
    def ending(self) -> set[str]:
        found = TRAILING_MARKS.search(self.text)
        return set(found[0] if found else "")

    @property
    def pause(self) -> float:
        return COMMA_PAUSE_SECONDS if self.ending & set(",:;") else WORD_PAUSE_SECONDS

    def add(self, marks: str) -> None:
        if not self.ending & set(".!?"):  # A card brings its own question mark.
            self.marks += marks


def sentences(parts: Iterable[str | Clip], beats: Collection[int] = ()) -> list[list[Phrase]]:
    found: list[list[_Stretch]] = [[]]
    for stretch in _stretches(parts, beats):
        found[-1].append(stretch)
        if stretch.ending & set(".!?"):
            found.append([])
    return [[_phrase(run) for run in _runs(sentence)] for sentence in found if sentence]


def _stretches(parts: Iterable[str | Clip], beats: Collection[int]) -> list[_Stretch]:
    stretches: list[_Stretch] = []
    beat = False
    for part, after_beat in _said(parts, beats):
        beat |= after_beat
        if isinstance(part, Clip):
            stretches.append(_Stretch(part, beat))
            beat = False
            continue
        last = stretches[-1] if stretches else None
        if last and (possessive := re.match(r"'s\b", part)):
            part = part[possessive.end() :]
            if isinstance(last.sound, str):  # After a clip, an engine would spell it out.
                last.sound += possessive[0]
        marks, words = _split_marks(part)
        if stretches:
            stretches[-1].add(marks.replace(" ", ""))
        for text in SENTENCE.findall(words):
            if any(letter.isalpha() for letter in text):
                stretches.append(_Stretch(text.strip(), beat))
                beat = False
    return stretches


def _said(parts: Iterable[str | Clip], beats: Collection[int]) -> Iterator[tuple[str | Clip, bool]]:
    """Each part as a person says it, and whether a beat comes before it."""
    marked = [(part, at in beats) for at, part in enumerate(parts)]
    for written, group in groupby(marked, lambda entry: isinstance(entry[0], str)):
        run = list(group)
        if not written:
            yield from run
            continue
        texts = [str(part) for part, _ in run]
        apart = [marks + spoken(words) for marks, words in map(_split_marks, texts)]
        if _gist("".join(apart)) != _gist(spoken("".join(texts))):
            # The parts need each other, as "$" and "5" do, so only a beat divides them.
            apart, start = [""] * len(run), 0
            for at, (part, beat) in enumerate(run):
                start = at if beat else start
                apart[start] += str(part)
            apart = [marks + spoken(words) for marks, words in map(_split_marks, apart)]
        yield from zip(apart, (beat for _, beat in run), strict=True)


def _split_marks(text: str) -> tuple[str, str]:
    words = LEADING_MARKS.sub("", text, count=1)
    return text[: len(text) - len(words)], words


def _gist(text: str) -> list[str]:
    """The words, and where sentences end."""
    return re.findall(r"[\w']+|\.", re.sub(r"[.!?][\s.!?]*", ".", _split_marks(text)[1].lower()))


def _runs(sentence: list[_Stretch]) -> list[list[_Stretch]]:
    runs: list[list[_Stretch]] = []
    for stretch in sentence:
        joins = runs and isinstance(runs[-1][-1].sound, str) and isinstance(stretch.sound, str)
        if joins and not stretch.beat:
            runs[-1].append(stretch)
        else:
            runs.append([stretch])
    return runs


def _phrase(run: list[_Stretch]) -> Phrase:
    first, last = run[0], run[-1]
    asks = "?" in last.ending
    if isinstance(first.sound, Clip):
        return Phrase(first.sound, last.pause, (), first.beat, asks)
    pieces = tuple(Phrase(stretch.sound, stretch.pause) for stretch in run)
    return Phrase(" ".join(stretch.text for stretch in run), last.pause, pieces, first.beat, asks)
