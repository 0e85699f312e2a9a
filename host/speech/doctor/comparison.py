"""Finds which recogniser hears the owner best, on their own microphone and in their own room."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from host.core.errors import UserError
from host.core.sound import Heard
from host.core.text import fold
from host.speech.audio import Samples
from host.speech.devices.device import Device, DeviceLost
from host.speech.devices.microphone import Microphone
from host.speech.doctor.checks import Check, failure
from host.speech.findings import finding
from host.speech.hearing import Listener, Utterance
from host.speech.hearing.choice import (
    RECOGNISERS,
    has_vosk,
    open_recogniser,
    store_winner,
    stored_winner,
)
from host.speech.hearing.recognisers.recogniser import Recogniser
from host.speech.hearing.recordings import conversation, play_to, question
from host.speech.hearing.wake import Spotters
from host.speech.kept import Kept
from host.speech.settings import SpeechSettings
from host.speech.wording import keywords

NAME = "comparison"
KINDS = ("keyword", "sentence", "name", "woken", "side_talk")
TRIAL_SECONDS, SECONDS_PER_WORD = 2.5, 0.3
FEWEST_HEARD = 4  # With fewer trials right, the owner or the microphone was absent.
WRONG_COST = 2  # A wrong answer is worse than none.
SAME_SENTENCE_SHARE = 0.8  # The share of its words that a transcript must have.


class Trial(NamedTuple):
    kind: str
    words: str  # What the owner says.
    meaning: str  # The words without any wake phrase.

    @property
    def seconds(self) -> float:
        return TRIAL_SECONDS + SECONDS_PER_WORD * len(self.words.split())


def trials(settings: SpeechSettings) -> list[Trial]:
    return [
        Trial(kind, f"{settings.wake_phrases[-1]}, {words}" if kind == "woken" else words, words)
        for kind in KINDS
        for words in keywords[f"trials.{kind}"]
    ]


def check_choice(settings: SpeechSettings, models: Path) -> Iterator[Check]:
    """Says which recogniser `auto` means, if there is a choice. It needs nobody present."""
    if settings.recogniser != "auto" or not has_vosk(models):
        return
    if winner := stored_winner(models):
        yield Check(NAME, "ok", finding("uses_winner", winner=winner))
    else:
        yield Check(NAME, "warn", finding("not_compared"), finding("cure_not_compared"))


def compare(
    settings: SpeechSettings, models: Path, data: Path, prompt: Callable[[str], None]
) -> Check:
    """Has the owner say each phrase, and stores the winner. No audio is kept."""
    try:
        contest, kept = Contest(settings, models), Kept(settings, models, data)
        return contest.judge(_record(kept.device("microphone", None), settings, prompt))
    except UserError as error:
        return failure(NAME, error)


class Contest:
    def __init__(self, settings: SpeechSettings, models: Path) -> None:
        self._settings, self._models = settings, models
        self._rivals = [
            open_recogniser(replace(settings, recogniser=n), models) for n in RECOGNISERS
        ]

    def judge(self, takes: Sequence[Samples]) -> Check:
        """Marks a recording of each trial, and stores the winner. A tie goes to the first rival."""
        figures: dict[str, float] = {}
        details, scores = [], {}
        for rival in self._rivals:
            right, wrong = dict.fromkeys(KINDS[:-1], 0), 0
            for trial, take in zip(trials(self._settings), takes, strict=True):
                heard = self._hear(rival, trial, take)
                if heard == {trial.meaning}:
                    right[trial.kind] += 1
                wrong += bool(heard - {trial.meaning})
            marks = {**right, "right": sum(right.values()), "wrong": wrong}
            figures |= {f"{rival.name}_{what}": float(n) for what, n in marks.items()}
            scores[rival.name] = marks["right"] - WRONG_COST * wrong
            heard_of = (
                f"{kind} {n}/{len(keywords[f'trials.{kind}'])}" for kind, n in right.items()
            )
            details.append(
                finding("marks", name=rival.name, right=", ".join(heard_of), wrong=wrong)
            )
        detail = " ".join(details)
        if max(figures[f"{name}_right"] for name in scores) < FEWEST_HEARD:
            return Check(NAME, "fail", detail, finding("cure_too_few"), figures)
        winner = max(scores, key=scores.__getitem__)
        store_winner(winner, self._models)
        if self._settings.recogniser not in ("auto", winner):
            detail = finding("overruled", marks=detail, winner=winner)
            return Check(NAME, "warn", detail, finding("cure_overruled"), figures)
        return Check(NAME, "ok", finding("will_use", marks=detail, winner=winner), figures=figures)

    def _hear(self, rival: Recogniser, trial: Trial, take: Samples) -> set[str]:
        """The meanings that a game would have acted on."""
        if trial.kind == "sentence":  # The learned layer reads these from a free transcript.
            said, written = fold(trial.words).split(), fold(rival.transcribe(take)).split()
            whole = SequenceMatcher(None, said, written).ratio() >= SAME_SENTENCE_SHARE
            return {trial.meaning} if whole else set()
        wake = self._settings.wake_phrases
        expect = {
            "woken": conversation(wake, {words: words for words in keywords["trials.woken"]}),
            "name": replace(conversation(wake), record=True),
        }.get(trial.kind, question(keywords["trials.keyword"], wake))
        events = play_to(Listener(rival, Spotters(self._models)), expect, [take])
        names = {e.spellings[0] for e in events if isinstance(e, Utterance) and e.spellings}
        # A misspelt name is checked with its owner, so it is only a miss.
        right = {trial.meaning for name in names if fold(name) == fold(trial.meaning)}
        return right | {e.meaning for e in events if isinstance(e, Heard) and e.sure}


def _record(
    device: Device, settings: SpeechSettings, prompt: Callable[[str], None]
) -> list[Samples]:
    with closing(device):
        form, microphone, takes = device.open(), Microphone(device), []
        if form is None:
            raise UserError(device.problem)
        for trial in trials(settings):
            prompt(trial.words)
            try:
                chunks = [chunk.samples for chunk in microphone.record(form, trial.seconds)]
            except DeviceLost:
                raise UserError(device.problem) from None
            takes.append(np.concatenate(chunks))
    return takes
