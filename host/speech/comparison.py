"""Finds which recogniser hears the owner best, on their own microphone and in their own room."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from host.core.errors import UserError
from host.core.sound import Heard
from host.speech.audio import Samples, span
from host.speech.checks import Check, failure
from host.speech.devices.device import Device, DeviceLost
from host.speech.devices.microphone import Microphone
from host.speech.hearing import Listener
from host.speech.hearing.choice import (
    RECOGNISERS,
    has_vosk,
    open_recogniser,
    store_winner,
    stored_winner,
)
from host.speech.hearing.recogniser import Recogniser
from host.speech.hearing.recordings import play_to, question
from host.speech.settings import SpeechSettings

NAME = "comparison"
ANSWERS = ("yes", "no", "four", "six", "different", "both blue", "mixed company", "nobody")
SIDE_TALK = ("pass me the salt", "I know what you mean")  # Nothing should be heard in these.
PHRASES = ANSWERS + SIDE_TALK
SECONDS_EACH = 3.0
FEWEST_HEARD = 4  # With fewer, the owner or the microphone was absent.
WRONG_COST = 2  # A wrong answer is worse than none.


def check_choice(settings: SpeechSettings, models: Path) -> Iterator[Check]:
    """Says which recogniser `auto` means, if there is a choice. It needs nobody present."""
    if settings.recogniser != "auto" or not has_vosk(models):
        return
    if winner := stored_winner(models):
        yield Check(NAME, "ok", f"The host uses {winner}, which heard you best.")
    else:
        cure = "To find which hears you better, run: party-host doctor --compare"
        yield Check(NAME, "warn", "Vosk is installed, but the host still uses Moonshine.", cure)


def compare(settings: SpeechSettings, models: Path, prompt: Callable[[str], None]) -> Check:
    """Has the owner say each phrase, and stores the winner. No audio is kept."""
    try:
        rivals = [open_recogniser(replace(settings, recogniser=n), models) for n in RECOGNISERS]
        takes = _record(settings, prompt)
        return choose(rivals, takes, settings, models)
    except UserError as error:
        return failure(NAME, error)


def choose(
    rivals: Sequence[Recogniser], takes: Sequence[Samples], settings: SpeechSettings, models: Path
) -> Check:
    """`takes` are of `PHRASES`. A tie goes to the first rival."""
    marks = {rival.name: _mark(rival, takes, settings) for rival in rivals}
    detail = " ".join(
        f"{name} heard {right} of {len(ANSWERS)}, and got {wrong} wrong."
        for name, (right, wrong) in marks.items()
    )
    figures = {f"{name}_right": float(right) for name, (right, _) in marks.items()}
    figures |= {f"{name}_wrong": float(wrong) for name, (_, wrong) in marks.items()}
    if max(right for right, _ in marks.values()) < FEWEST_HEARD:
        cure = "Nothing has changed. Check the microphone with doctor, and try again."
        return Check(NAME, "fail", detail, cure, figures)
    winner = max(marks, key=lambda name: marks[name][0] - WRONG_COST * marks[name][1])
    store_winner(winner, models)
    if settings.recogniser not in ("auto", winner):
        cure = 'To use it, set recogniser = "auto" under [speech] in config.toml.'
        return Check(NAME, "warn", f"{detail} The better one is {winner}.", cure, figures)
    return Check(NAME, "ok", f"{detail} The host will use {winner}.", figures=figures)


def _mark(rival: Recogniser, takes: Sequence[Samples], settings: SpeechSettings) -> tuple[int, int]:
    """How many phrases it got right, and how many wrong."""
    expect, right, wrong = question(ANSWERS, settings.wake_phrases), 0, 0
    for phrase, take in zip(PHRASES, takes, strict=True):
        events = play_to(Listener(rival), expect, [take])
        meanings = {event.meaning for event in events if isinstance(event, Heard) and event.sure}
        right += meanings == {phrase}
        wrong += bool(meanings - {phrase})
    return right, wrong


def _record(settings: SpeechSettings, prompt: Callable[[str], None]) -> list[Samples]:
    with closing(Device("microphone", settings.microphone)) as device:
        form, microphone, takes = device.open(), Microphone(device), []
        if form is None:
            raise UserError(device.problem)
        for phrase in PHRASES:
            prompt(phrase)
            take = np.zeros(0, np.float32)
            while len(take) < span(SECONDS_EACH):
                try:
                    take = np.concatenate([take, microphone.read(form, span(0.1)).samples])
                except DeviceLost:
                    raise UserError(device.problem) from None
            takes.append(take)
    return takes
