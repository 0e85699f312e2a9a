"""The hand-set numbers for deciding what was said. `endings.py` has those for when it is over."""

from dataclasses import dataclass

from host.speech.hearing.sound.frames import frames_in


@dataclass(frozen=True)
class AnswerRules:
    # A segment is recognised after this much quiet.
    word_look_frames: int = 3
    clear_look_frames: int = 2  # A word that stands well out is plainly over sooner.
    clear_word_db: float = 22.0
    sentence_look_frames: int = 5
    second_look_frames: int = 7  # A doubtful word is recognised again, with more of its tail.
    blip_frames: int = frames_in(0.2)  # So short a sound is often half of "different".
    word_frames: int = frames_in(1.1)  # Anything longer is more than one word.

    # A candidate is recognised only if it stands out. Levels are under its peak.
    longest_keyword_frames: int = frames_in(2.4)
    longest_sentence_frames: int = frames_in(7.0)
    least_voice: float = 0.2
    after_db: float = 3.0  # Nothing as loud may have followed it.
    talk_db: float = 1.0  # It must be louder than any talk before it,
    pause_db: float = 12.0  # or else be a segment with this deep a pause before it.
    segment_room_db: float = 8.0  # Bursts have better edges than any fainter segment.
    unbroken_talk_db: float = 4.0  # A burst needs this if the talk ran straight into it,
    unbroken_voice: float = 0.7  # which this mean probability of speech shows.
    quiet_db: float = 22.0  # After such quiet, a burst is only a syllable of some segment.
    same_cut_frames: int = 3  # Two candidates whose edges differ by no more than this are one.

    # The recogniser is given a little more than the candidate.
    before_frames: int = frames_in(0.13)
    after_frames: int = frames_in(0.16)
    wider_frames: int = frames_in(0.1)  # A second look adds this at each end.
    hesitation_frames: int = frames_in(1.3)  # One answer may hold a silence this long.
    opening_nats: float = -7.0  # This near to the free transcript, it may begin an answer.
    certain_nats: float = 2.5  # This far over its bar, another look would add nothing.

    # A hypothesis is weighed after each of these frames of quiet, and taken at this chance. An
    # early decision needs more, because waiting would bring more evidence.
    enough: tuple[tuple[int, float], ...] = (
        *((3, 0.94), (5, 0.93), (7, 0.92)),
        *((10, 0.9), (13, 0.86), (16, 0.82)),
    )
    promising_chance: float = 0.45  # It may yet be taken.
    rival_chance: float = 0.45  # A longer one that means something else holds it back.
    check_chance: float = 0.55  # It is worth asking "was that four?".
    clear_db: float = 9.0  # Any less over the sound before it, it may be the babble itself.
    faint_chance: float = 0.9  # It then needs this, and is never checked.
    unbroken_after_db: float = 8.0  # A reading that more words could change needs this quiet after.
    awake_odds: float = 4.0  # What follows a wake phrase is this much likelier to be for the host.
    repeat_frames: int = frames_in(0.4)  # The end of "same, same" must not answer the next ask.


@dataclass(frozen=True)
class TurnRules:
    # A turn is a guest's voice, with its pauses.
    room_frames: int = frames_in(3.0)
    room_percentile: int = 35
    over_room_db: float = 5.0  # A guest who speaks to the host is at least this far over the room.
    peak_db: float = 10.0  # A turn that never gets this far over it is babble.
    range_db: float = 22.0  # Talk any further under its peak doesn't keep it open.
    same_voice_db: float = 6.0  # After a whole answer, a softer voice is someone else's.
    nearer_db: float = 8.0  # This far over its peak, someone nearer has begun.
    mid_word_frames: int = 2  # A woken keyword waits for a guest who made a sound this lately.
    shortest_frames: int = frames_in(0.3)
    longest_frames: int = frames_in(9.0)  # Nobody says more than this to the host.
    longest_hold_frames: int = frames_in(3.0)  # Talk that goes on doesn't cancel a request.
    between_words_frames: int = frames_in(0.25)  # A comma's pause is longer than this.
    resume_frames: int = frames_in(0.45)  # What follows so long a pause may be someone else.
    start_frames: int = frames_in(0.3)  # If a guest says this much more, a template is in doubt.
    edge_frames: int = frames_in(0.2)  # The recogniser is given this much more at each end.

    # Its transcript's clarity is the log-probability of each word.
    fewest_words: int = 2  # A lone word is for the keyword search, which weighs its sound.
    act_nats: float = -1.0  # Nothing less clear is acted on.
    least_doubt: float = 0.1  # The learned layer is told how far the words may be misheard.
    most_doubt: float = 0.6

    # Some of its words may resemble a wake phrase, from 0 to 1.
    plain_wake: float = 0.95  # This needs no spotter.
    lone_wake: float = 0.6  # Nor does this, as a whole reply that ends right: "a host".
    opening_wake: float = 0.7  # This bears out a doubtful call, if a clear request follows.

    # A request with a name in it is mended, if it is only a few sounds from a template.
    mend_words: int = 4  # In fewer, too little is left to bear a guess out.
    word_sounds: float = 1.0
    name_sounds: float = 1.5
    mean_sounds: float = 0.5  # The whole request may differ by this much for each word.
    naming_sounds: float = 2.0  # Each name that is found makes up for this much.
    margin_sounds: float = 0.25  # Any other meaning must be this much further.

    # A wake phrase alone gets a chime, and then a request needs none.
    grace_frames: int = frames_in(0.5)  # A chime any sooner would land on the request.
    longest_grace_frames: int = frames_in(2.4)  # It is held this long for someone who is speaking.
    awake_frames: int = frames_in(5.5)
    same_call_frames: int = frames_in(0.8)  # A transcript and a spotter may find the same call.

    # A reply that meant nothing is a miss, if it was plainly for the host.
    miss_db: float = 11.0
    miss_voice: float = 0.85
    prompt_frames: int = frames_in(3.0)  # An answer starts this soon after its question ends.
    reply_frames: range = range(frames_in(0.2), frames_in(1.2))  # More may well be side talk,
    mumble_frames: range = range(frames_in(0.2), frames_in(3.0))  # unless it can't be made out.
