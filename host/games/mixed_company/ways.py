"""The ways to play: the same phases and scoring, in different selections."""

from msgspec import Struct

from host.core.kit import CardType, Choice
from host.games.mixed_company import book, progress

ALL_CARDS = ("challenge", "action", "trophy")


class Way(Struct, frozen=True, kw_only=True):
    choice: Choice
    before_round_one: tuple[progress.AnyProgress, ...] = ()
    each_round: tuple[progress.AnyProgress, ...]
    dealt: tuple[CardType, ...]  # What a hand holds, one of each for every round.
    questions_offered: int = 1  # How many Questions it takes to start a round.
    hands_on_phones: bool = False  # Seats submit Questions and pick cards. Else the host deals.
    deals_challenges: bool = False  # The host hands them out at the start of the talk.

    @property
    def scored(self) -> bool:
        return bool(self.dealt)


VOICE = Way(
    choice=book.choice("voice"),
    each_round=(
        progress.ShowingFingers(),
        progress.Talking(),
        progress.NamingFailures(),
        progress.GivingTrophies(),
    ),
    dealt=ALL_CARDS,
    questions_offered=2,
    deals_challenges=True,
)
QUICK = Way(
    choice=book.choice("quick"),
    each_round=(progress.Talking(), progress.GivingTrophies()),
    dealt=("trophy",),
)
CLASSIC = Way(
    choice=book.choice("classic"),
    before_round_one=(progress.Submitting(), progress.Voting()),
    each_round=(
        progress.GivingChallenges(),
        progress.Talking(),
        progress.Judging(),
        progress.GivingTrophies(),
    ),
    dealt=ALL_CARDS,
    hands_on_phones=True,
)
QUESTIONS = Way(choice=book.choice("questions"), each_round=(progress.Talking(),), dealt=())

WAYS = {way.choice.id: way for way in (VOICE, QUICK, CLASSIC, QUESTIONS)}
SCORED = (VOICE, QUICK, CLASSIC)
COUPLE = 2


def way_for(wanted: str | None, players: int) -> Way:
    """Two have nobody to judge them, so they get the Questions alone. Only two do."""
    way = WAYS.get(wanted or "", VOICE)
    return QUESTIONS if players == COUPLE else way if way.scored else VOICE
