"""The hand-set numbers for learning and knowing names. docs/benchmarks.md has what each earns."""

from dataclasses import dataclass

from host.speech.hearing.sound.frames import frames_in


@dataclass(frozen=True)
class NameRules:
    name_frames: range = range(frames_in(0.15), frames_in(1.3))  # How long a name alone may be.
    edge_frames: int = frames_in(0.15)  # The recogniser is given this much on each side.

    # Taking a new name.
    least_voice: float = 0.75  # A sound that is less likely to be speech is not read.
    softer_db: float = 8.0  # A voice this far under a turn is someone else's.
    longest_turn_frames: int = frames_in(5.0)  # Spelling a name takes a while.
    calm_before_frames: int = frames_in(1.8)  # An unlisted name so soon after talk is more talk.
    understood_nats: float = -2.5  # A guess this likely is what was said, and no mumbled name.

    # Cutting it from its introduction, so that it can be played back.
    cut_tries: int = 4
    cut_reach_frames: int = frames_in(0.064)  # Each try cuts at the quietest point within this.
    cut_resemblance: float = 0.75  # The cut's own transcript must be this like the name.

    # Writing it.
    listed_nats: float = 2.5  # A guess gains this for being a real first name.
    respelt_nats: float = 1.5  # A real name gains this for sounding like a guess: Priya for "Pria".
    weakest_nats: float = -5.0  # With nothing better, the guest is asked again.
    most_spellings: int = 5
    spelling_resemblance: float = 0.5  # A spelling less like the first may be another guest's name.

    # Knowing it by its sound. A likeness runs from 0 to 1.
    sure_likeness: float = 0.56
    near_likeness: float = 0.48  # From here up, the host asks "was that Priya?".
    margin_likeness: float = 0.2  # The best must lead by this, as Carl and Carla may both play.
    talk_likeness: float = 0.12  # Everyday words, or another real name, count this much less.
    fewest_sounds: int = 4  # "Tom" is too like "time" for everyday words to count at all.
