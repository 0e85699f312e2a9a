"""Turns the evidence about a hypothesis into the chance that it is what a guest meant.

Each recogniser has a small network of its own, fitted to labelled trials by
`python -m benchmarks.hearing.fit`. One that has never been fitted gets hand-set bars.
"""

import json
import math
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from host.speech.hearing.deciding.opinion import Opinion, WordSound
from host.speech.hearing.deciding.verdict import MARGIN_NATS, Verdict
from host.speech.hearing.recognisers.recogniser import Match
from host.speech.hearing.recognisers.spellings import letters
from host.speech.hearing.sound.candidates import Setting, Source

FOLDER = Path(__file__).with_name("calibrations")
NO_SUPPORT_NATS = -7.0
LONG_PHRASE_LETTERS = 16  # So many are seldom all heard, or heard by accident.

# A recogniser that has never been fitted gets these.
AT_THE_BAR_LOG_ODDS, LOG_ODDS_A_NAT = 1.0, 1.5
MOST_UNFITTED_CHANCE = 0.925  # It is too little for an early decision: Vosk is sure of half a word.
QUIET_AROUND_DB = 9.0  # Each dB less, before or after, costs a nat.
PROMINENT_DB, NATS_A_DB = 12.0, 0.5  # Each dB less over the room costs this much.
CLEAR_DB, CLEAR_NATS = 22.0, 0.7  # What is this far over the room is no babble, and gains this.
# Silero is slow to call a short word a voice, so it has less say over what stands well out.
UNVOICED_DB, UNVOICED_NATS = (PROMINENT_DB, 20.0), (8.0, 3.0)

Numbers = NDArray[np.float64]


class Evidence(NamedTuple):
    verdict: Verdict
    match: Match  # The match whose reading the verdict gives.
    support: float  # The strength of the same meaning in another cut of the same sound.
    setting: Setting
    source: Source
    sound: WordSound | None = None


Weigh = Callable[[Evidence], float]


def features(evidence: Evidence, opinion: Opinion) -> dict[str, float]:
    """Returns the network's inputs. Each is capped where more would tell it nothing.

    More of one whose name starts with + never lowers the chance.
    """
    verdict, match, support, setting, source, sound = evidence
    size = len(letters(verdict.reading.phrase))
    behind, short = min(0.0, match.score - match.free), size < LONG_PHRASE_LETTERS
    strength, support = np.clip([verdict.strength, support], -9.0, 5.0).tolist()
    under_the_bar = min(strength, 0.0)
    return {
        "+strength": strength,
        "+margin": min(verdict.margin, 6.0),
        "+support": support,
        "+against the free transcript": max(behind, -15.0),
        "+against it, for each letter": max(behind / (size + 2), -1.5),
        "+against it, if short": max(behind, -12.0) * short,
        "+the free transcript": max(match.free, -12.0),
        "+likeness": match.likeness,
        "+second opinion": float(np.clip(opinion.log_odds(sound), -6.0, 6.0)),
        "+room": min(setting.room, 16.0),
        "+breath": setting.breath,
        "+before": setting.before,
        "+talk": setting.talk,
        "+after": setting.after,
        "+as quiet after as before": min(0.0, setting.after - setting.room),
        "+voice": setting.voice,
        "+no voice before": -setting.voice_before,
        "+waited": setting.waited,
        # Each of these matters most at its low end.
        "+first dB of quiet around": min(setting.breath, setting.after, 10.0),
        "+first dB over the talk": min(setting.talk, 8.0),
        "+first nats of margin": min(verdict.margin, 2.5),
        "+strength under the bar": under_the_bar,
        "+under it, if short": under_the_bar * short,
        "+no control": verdict.is_answer,
        "+no grunt": not verdict.is_grunt,
        "letters": math.log(size + 1),
        "frames for each letter": math.log(setting.length / (size + 2)),
        "short": short,
        "has a second opinion": sound is not None,
        "sentence": verdict.reading.sentence,
        "loose": verdict.reading.loose,
        "burst": source is Source.BURST,
    }


class ChanceNetwork(NamedTuple):
    """The network has one hidden layer, beside a straight path from the inputs."""

    hidden: Numbers
    hidden_bias: Numbers
    output: Numbers
    straight: Numbers
    bias: Numbers

    def log_odds(self, inputs: Numbers) -> Numbers:
        hidden = np.tanh(inputs @ self.hidden + self.hidden_bias)
        return np.asarray(hidden @ self.output + inputs @ self.straight + self.bias)


class Fitted(NamedTuple):
    network: ChanceNetwork
    opinion: Opinion

    def weigh(self, evidence: Evidence) -> float:
        inputs = np.array([*features(evidence, self.opinion).values()])
        return _chance(self.network.log_odds(inputs).item())


def doubt_from(prominence: float, voice: float) -> float:
    """Babble is full of things like "no", but they hardly stand out and are hardly a voice."""
    unvoiced = float(np.interp(prominence, UNVOICED_DB, UNVOICED_NATS)) * (1 - voice)
    faint = NATS_A_DB * max(0.0, PROMINENT_DB - prominence)
    return faint + unvoiced - CLEAR_NATS * (prominence > CLEAR_DB)


def unfitted(evidence: Evidence) -> float:
    verdict, setting = evidence.verdict, evidence.setting
    crowding = max(0.0, QUIET_AROUND_DB - min(setting.breath, setting.after))
    strength = verdict.strength - doubt_from(setting.room, setting.voice) - crowding
    spare = min(strength, verdict.margin - MARGIN_NATS)
    return min(MOST_UNFITTED_CHANCE, _chance(AT_THE_BAR_LOG_ODDS + LOG_ODDS_A_NAT * spare))


@cache
def calibration_for(recogniser: str) -> Weigh:
    file = FOLDER / f"{recogniser}.json"
    if not file.exists():
        return unfitted
    saved = json.loads(file.read_bytes())
    network = ChanceNetwork(*(np.array(saved[field]) for field in ChanceNetwork._fields))
    opinion = Opinion({word: np.array(weights) for word, weights in saved["opinion"].items()})
    return Fitted(network, opinion).weigh


def _chance(log_odds: float) -> float:
    return (1 + math.tanh(log_odds / 2)) / 2
