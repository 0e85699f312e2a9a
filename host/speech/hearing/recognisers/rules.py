"""The hand-set numbers of Moonshine's searches. Nearly all of them only bound the work done."""

from dataclasses import dataclass


@dataclass(frozen=True)
class BeamRules:
    width: int = 8  # This many transcripts are followed at once.

    # The search within a grammar
    tried_tokens: int = 150  # These are tried after each transcript, to find some that fit.
    loose_tokens: int = 18  # The free transcript is followed this far, in case it is a sentence.
    hopeless_nats: float = -8.5  # A transcript is dropped at this score.
    hope_per_letter_nats: float = 0.5  # A long one may fall further.
    sure_letters: int = 12  # From this length, the free transcript's whole loss is forgiven too.
    outclassed_nats: float = 4.5  # A transcript this far behind a finished one can't matter.
    left_behind_nats: float = 5.0  # Nor can one this far behind another that is still going.
    stray_mark_nats: float = -3.5  # Punctuation fits any grammar, and would fill the beam.
    fork_nats: float = -5.0  # Amid talk, any less likely start of a wake phrase is passed over.
    talking_on_nats: float = 1.0  # Other talk straight after a woken request costs this much.

    # The searches with no grammar
    free_tokens: int = 16  # These are tried after each transcript.
    behind_nats: float = 6.0  # A transcript this far behind a finished one is dropped.
    leaning_nats: float = 2.5  # A word that is likely now, such as a player's name, gains this.
