"""The hand-set numbers for finding a voice in the room."""

from dataclasses import dataclass

from host.speech.hearing.sound.frames import frames_in


@dataclass(frozen=True)
class SoundRules:
    declip: bool = True  # Peaks that the microphone flattened are rounded off again.

    # A segment begins where the level rises over the background.
    onset_db: float = 5.0
    background_frames: int = frames_in(0.7)  # An onset is compared with this much of the room.
    background_percentile: int = 60
    rise_frames: int = frames_in(0.1)  # The frames just before an onset may be part of it.
    calm_frames: int = frames_in(0.25)  # After this much calm, earlier sound is no background.
    takeover_db: float = 7.0  # This far over all that came just before, someone nearer has begun.
    takeover_frames: int = frames_in(0.35)  # A younger segment is not replaced by a louder one.
    room_percentile: int = 35  # After an answer, this level is the background of the next.

    # It lasts until it sinks back.
    sustain_db: float = 4.0
    range_db: float = 22.0  # Anything further under its peak is an echo or a breath.
    steady_frames: int = frames_in(1.5)  # Sound with no dip for this long is the background.
    dip_db: float = 3.0  # Babble's usual level is this far over its dips.
    pause_frames: int = frames_in(0.16)  # After this much quiet, it may be over.
    end_frames: int = frames_in(0.42)
    run_gap_frames: int = frames_in(0.8)  # Segments any closer together are one run of talk.
    run_db: float = 9.0  # Anything less prominent is no part of a run.
    shortest_word_frames: int = frames_in(0.22)  # In silence, this much audio may be batched.

    # A burst is a word that is louder than all around it.
    burst_rise_db: float = 6.0  # It peaks at least this far over the room.
    burst_voice_db: float = 6.0  # What is no voice counts as this much softer.
    burst_tail_frames: int = frames_in(0.7)  # Its peak is no further than this from its end.
    burst_frames: range = range(2, frames_in(1.4))
    burst_edge_db: float = 14.0  # Its edges are no further than this under its peak.
    # A burst ends at this share of the way down to the room, once it has stayed under it for this
    # many frames. The first shape fits one syllable, and the second several.
    burst_shapes: tuple[tuple[float, int], ...] = ((0.35, frames_in(0.13)), (0.6, frames_in(0.19)))


@dataclass(frozen=True)
class RoomRules:
    memory_frames: int = frames_in(10)
    floor_percentile: int = 20  # The room's quiet moments are at this level.
    over_floor_db: float = 10.0  # Steady babble stays within this of its own quiet moments.
    syllable_frames: int = frames_in(0.1)  # This much voice is talk,
    syllable_window_frames: int = frames_in(0.3)  # if it comes within this long.
    lull_frames: int = frames_in(1.0)

    # Laughter is loud for much of a short window.
    talk_percentile: int = 75
    assumed_talk_db: float = -25.0  # This stands in for the level of talk until someone speaks.
    over_talk_db: float = 6.0
    loud_frames: int = frames_in(0.22)
    loud_window_frames: int = frames_in(0.5)

    # A din drowns the answers to open questions.
    remembered_answers: int = 5
    assumed_answer_db: float = -18.0  # This stands in for an answer's peak until one is heard.
    drowned_db: float = 9.0  # An answer that peaks less than this over the floor is mostly lost.
    din_over_db: float = 13.0
    din_frames: int = frames_in(15)
