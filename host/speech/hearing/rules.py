"""Every hand-set number that a `Listener` can be tuned by. A field's name ends in its unit.

`python -m benchmarks.subtraction` shows what each rule earns.
"""

from dataclasses import dataclass

from host.speech.hearing.deciding.endings import Endings
from host.speech.hearing.deciding.rules import AnswerRules, TurnRules
from host.speech.hearing.names import NameRules
from host.speech.hearing.sound.rules import RoomRules, SoundRules
from host.speech.hearing.wake import WakeRules


@dataclass(frozen=True)
class Rules:
    sound: SoundRules = SoundRules()
    room: RoomRules = RoomRules()
    answers: AnswerRules = AnswerRules()
    turns: TurnRules = TurnRules()
    endings: Endings = Endings()
    waking: WakeRules = WakeRules()
    names: NameRules = NameRules()
