"""The hand-set numbers for learning and knowing names. docs/benchmarks.md has what each earns."""

from dataclasses import dataclass

from host.speech.hearing.sound.frames import frames_in


@dataclass(frozen=True)
class NameRules:
    # A name that is said on its own.
    shortest_name_frames: int = frames_in(0.15)
    longest_name_frames: int = frames_in(1.3)
    edge_frames: int = frames_in(0.15)  # The recogniser is given this much on each side.

    # Taking a new name.
    most_doubt_nats: float = 1.5
    least_voice: float = 0.75  # As a probability of speech.
    softer_db: float = 8.0  # A voice this far under a turn is someone else's.
    longest_turn_frames: int = frames_in(5.0)  # Spelling a name takes a while.
    pause_frames: int = frames_in(0.7)  # Any shorter pause is between the words of one turn.
    listed_pause_frames: int = frames_in(
        0.55
    )  # A listed name is not half of anything, so it waits less.
    calm_before_frames: int = frames_in(
        1.8
    )  # An unlisted name that follows talk is more of that talk.
    understood_nats: float = -2.5  # A guess this likely is what was said, and no mumbled name.

    # Cutting it from its introduction, so that it can be played back.
    drawn_out: float = 1.2  # A name takes this much longer than its share of the sounds.
    cut_tries: int = 4
    cut_reach_frames: int = frames_in(0.064)  # Each try cuts at the quietest point within this.
    cut_resemblance: float = 0.75  # The cut's own transcript must be this like the name.

    # Writing it. The first three are added to a guess's log-probability.
    listed_nats: float = 2.5  # For a real first name.
    respelt_nats: float = 1.5  # For one that only sounds like the guess: Priya for "Pria".
    further_word_nats: float = -1.0  # Two unknown words are more often talk than a name.
    weakest_nats: float = -5.0  # With nothing better, the guest is asked again.
    kept_behind_nats: float = 5.0
    most_spellings: int = 5
    spelling_resemblance: float = 0.5  # Any other spelling must be this like the first.

    # Knowing it by its sound. A likeness runs from 0 to 1.
    lone_least_db: float = 6.0
    lone_least_voice: float = 0.45
    flattening: float = 0.6  # The recogniser is too sure of its first guess at an unknown word.
    sure_likeness: float = 0.56
    near_likeness: float = 0.48  # From here up, the host asks "was that Priya?".
    likeness_margin: float = 0.2  # Over any other player.
    talk_likeness: float = 0.12  # Everyday words, or another real name, count this much less.
    fewest_sounds: int = 4  # "Ben" is too like "then" for everyday words to count at all.
