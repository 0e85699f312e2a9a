"""Decides that a guest has finished: how much quiet must follow each thing that they may say.

The less sure the host is that it has heard the whole, the longer it waits.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from host.core.sound import Heard, Missed
from host.speech.hearing.recognisers.grammar import ClipReading, Grammar
from host.speech.hearing.sound.candidates import Setting
from host.speech.hearing.sound.frames import frames_in


@dataclass(frozen=True)
class Endings:
    blip_frames: int = frames_in(0.22)  # A very brief sound may be the "ex" of "excuse me".
    sentence_frames: int = frames_in(0.32)  # A comma's pause is shorter than this.
    longer_keyword_frames: int = frames_in(0.42)  # "Blue" may become "blue and yellow".
    amid_talk_frames: int = frames_in(0.42)  # A word near a voice may be part of a slow sentence.
    read_frames: int = frames_in(0.3)  # A turn is transcribed early, to hide that in the wait.
    sure_turn_frames: int = frames_in(0.45)
    doubtful_turn_frames: int = frames_in(0.9)
    second_thought_frames: int = frames_in(1.3)  # Any later, what follows is another turn.
    listed_name_frames: int = frames_in(0.55)  # A name on the list is not half of anything.
    name_frames: int = frames_in(0.7)
    miss_frames: int = frames_in(0.7)  # Someone who speaks to the host then waits for it.

    longest_blip_frames: int = frames_in(0.2)
    clear_of_talk_db: float = 7.0  # A word any less over the talk before it is amid that talk.
    new_sound_db: float = 6.0  # If it is this much louder after a word than before, someone began.
    faintest_sound_db: float = 22.0

    def after_reading(self, reading: ClipReading, grammar: Grammar, names: Sequence[str]) -> int:
        """A keyword that no more words could change needs no quiet at all."""
        # A name often only says whom the rest is for, as in "Ben, pass the wine".
        if reading.sentence or reading.phrase in names:
            return self.sentence_frames
        return self.longer_keyword_frames if grammar.may_go_on(reading) else 0

    def after_sound(self, setting: Setting) -> int:
        before = min(setting.before, self.faintest_sound_db)
        if setting.talk < self.clear_of_talk_db or setting.after < before - self.new_sound_db:
            return self.amid_talk_frames
        return self.blip_frames if setting.length <= self.longest_blip_frames else 0

    def after_turn(self, result: Heard | Missed | None, *, trails_off: bool) -> int:
        is_whole = isinstance(result, Heard) and result.sure and not trails_off
        return self.sure_turn_frames if is_whole or not result else self.doubtful_turn_frames

    def after_name(self, *, listed: bool) -> int:
        return self.listed_name_frames if listed else self.name_frames
