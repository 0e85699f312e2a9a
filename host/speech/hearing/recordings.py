"""Plays audio files to a listener, as a microphone would."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
import soundfile
import soxr

from host.core.controls import CONTROL_MEANINGS
from host.core.errors import UserError
from host.core.phrases import KEYWORDS, NUMBERS
from host.core.sound import Expect, Heard
from host.core.text import fold
from host.speech.hearing.listener import Event, Listener
from host.speech.hearing.recognisers.recogniser import RATE, Samples


def question(answers: Sequence[str], wake: tuple[str, ...]) -> Expect:
    """Returns what a game listens for when it asks for one of these answers, or their synonyms."""
    synonyms = (KEYWORDS[key] for key in KEYWORDS["synonym_lists"])
    groups = {group[0]: group for group in synonyms}
    groups |= {str(number): (word,) for number, word in enumerate(NUMBERS)}
    others = {phrase: answer for answer in answers for phrase in groups.get(fold(answer), ())}
    own = {answer: answer for answer in answers if fold(answer) not in groups}
    own |= {fold(answer): answer for answer in answers if fold(answer) in others}
    taken = {fold(phrase) for phrase in own}
    controls = {p: meaning for p, meaning in CONTROL_MEANINGS.items() if fold(p) not in taken}
    phrases = controls | others | own
    return Expect(0, phrases, phrases, wake)


def conversation(wake: tuple[str, ...], phrases: Mapping[str, str] | None = None) -> Expect:
    """Returns what counts while the table talks: the controls and `phrases`, after a wake."""
    return Expect(0, {}, {**CONTROL_MEANINGS, **(phrases or {})}, wake)


def read_audio(path: Path) -> Iterator[Samples]:
    """Reads a file of any rate and channel count, in blocks of mono at 16 kHz."""
    try:
        with path.open("rb") as stream, soundfile.SoundFile(stream) as file:
            resampler = soxr.ResampleStream(file.samplerate, RATE, 1)
            while len(block := file.read(file.samplerate, dtype="float32", always_2d=True)):
                yield resampler.resample_chunk(np.nan_to_num(block).mean(axis=1))
            yield resampler.resample_chunk(np.zeros(0, np.float32), last=True)
    except OSError as error:
        raise UserError(f"Can't read {path}: {error.strerror}. Check the path.") from None
    except soundfile.SoundFileError:
        raise UserError(f"{path} is not audio that I can read. Use WAV, FLAC or Ogg.") from None


def play_to(listener: Listener, expect: Expect, blocks: Iterable[Samples]) -> list[Event]:
    """Returns all that is heard in a recording and the silence after it, less what was replaced."""
    listener.expect(expect)
    events = [event for block in blocks for event in listener.feed(block)]
    kept: list[Event] = []
    for event in events + listener.feed(np.zeros(RATE, np.float32)):
        if getattr(event, "replaces", False) or getattr(event, "withdraws", False):
            del kept[max(at for at, each in enumerate(kept) if isinstance(each, Heard))]
        kept.append(event)
    return kept
