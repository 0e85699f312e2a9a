"""The hand-set numbers of the search for wake phrases. docs/benchmarks.md has what each earns."""

from dataclasses import dataclass

from host.speech.hearing.sound.frames import frames_in


@dataclass(frozen=True)
class WakeRules:
    # Running the spotters.
    scan_frames: int = frames_in(0.32)  # A batch of embeddings costs little more than one does.
    rising_scan_frames: int = frames_in(0.1)  # The host may be talking over a rising score.
    least_voice: float = 0.25  # The spotters rest if the probability of speech stays under this...
    after_voice_frames: int = frames_in(0.75)  # ...for this long.
    least_spotter_nats: float = -4.0  # Other talk reaches this two or three times a minute.
    settled_hops: int = 2  # A score that stays unbeaten for this long is a peak.
    shadow_hops: int = 8  # So soon after one proposal, another is worth recognising only...
    shadow_nats: float = 2.0  # ...if it is this much higher.

    # Searching for a phrase that has no spotter, which takes the recogniser and so costs CPU.
    shortest_phrase_frames: int = frames_in(0.35)
    least_prominence_db: float = 7.0  # Talk that stands out less from the room is not read.
    window_frames: int = frames_in(2.8)  # This much of the latest talk is read...
    rest_frames: int = frames_in(1.7)  # ...at each pause, or this often once the talk is longer.

    # The recogniser is given a little on each side of what was said.
    before_frames: int = frames_in(0.2)
    after_frames: int = frames_in(0.15)
    wide_before_frames: int = frames_in(0.4)  # Amid talk much depends on the cut, so a doubtful...
    wide_after_frames: int = frames_in(0.25)  # ...phrase gets a second, wider look.

    # A call's strength is its log-odds, from the spotter's score and the recogniser's.
    spotter_weight: float = 0.3
    recogniser_weight: float = 0.45
    bias_nats: float = 2.2
    unrecognised_nats: float = -15.0  # This stands in when the recogniser gives no score.
    unfitted_nats: float = -9.0  # The weights suit Moonshine, so no other scores more than this.
    faintest_call_nats: float = -2.0  # From here up to 0, a clear request can make up for a call.
    certain_nats: float = 2.5  # From here up, a call counts even in mid-sentence.
    same_call_frames: int = frames_in(0.7)  # Two calls that end this close together are one.

    # An owner's long phrase may be clear to its spotter, yet be written "you glass".
    misheard_spotter_nats: float = 2.5
    misheard_letters: int = 9  # Too much talk resembles any shorter phrase.
    misheard_resemblance: float = 0.55
    misheard_nats: float = -6.5  # This then stands in for the recogniser's score.

    # Finding the request. Times run from the end of the wake phrase.
    own_tail_frames: int = frames_in(0.2)  # A voice this soon is still the wake phrase.
    longest_gap_frames: int = frames_in(2.6)
    softer_db: float = 7.0  # A voice this far under the wake phrase is someone else's.

    # Reading the request. Times run from its start.
    first_look_frames: int = frames_in(0.9)  # Talk that has no pause is read after this long...
    next_look_frames: int = frames_in(0.45)  # ...and then this often.
    hear_twice: bool = True  # Cut off in mid-word, "how long" is a very good "help".
    longest_request_frames: int = frames_in(4.0)
    most_excused_nats: float = 3.0  # A sure call's poor score is not held against its request.

    # Reporting a wake phrase alone, for its chime. Times run from its end.
    longest_hold_frames: int = frames_in(1.7)  # A request may follow in the same breath.
    next_word_frames: int = frames_in(0.6)  # If a voice is back by now, as in "a host was late"...
    as_loud_db: float = 4.0  # ...and within this of the phrase, its sentence has gone on.
