"""How far the present phase has got. Each phase has its own fields, which go when it ends.

The names of these classes are stored in saved games.
"""

from typing import Any, ClassVar, Literal, Self, TypeVar, cast

from msgspec import Struct
from msgspec.structs import asdict, replace

from host.core.kit import Card, Cards, CardType
from host.games.mixed_company.pieces import BREATH_WORDS, Action, Play, TalkingPoint, Verdicts, Vote

T = TypeVar("T")


class Progress(Struct, frozen=True, tag=True, kw_only=True):
    finished: frozenset[int] = frozenset()  # Seats with nothing more to do.

    @property
    def cards(self) -> Cards:
        """The cards that this phase has taken from the hands and piles."""
        return ()

    def swapping(self, card: Card, fresh: Card) -> Self:
        """The same progress, with `fresh` wherever `card` was."""
        return swapped(self, card, fresh)


class Sharing(Progress, frozen=True):
    settled: bool = False  # The table leaves it to the host.


class Pairing(Sharing, frozen=True):
    """A table of more than six is choosing who shares a seat."""


class Splitting(Sharing, frozen=True):
    """A seat that has fallen free is being offered."""


class Welcoming(Sharing, frozen=True):
    """Newcomers are being seated."""


class Submitting(Progress, frozen=True):
    """Each seat is submitting a Question."""


class Choosing(Progress, frozen=True):
    board: tuple[TalkingPoint, ...] = ()

    @property
    def cards(self) -> Cards:
        return tuple(topic.card for topic in self.board)


class ShowingFingers(Choosing, frozen=True):
    """The table is picking one of two Questions."""


class Voting(Choosing, frozen=True):
    votes: tuple[Vote, ...] = ()

    def swapping(self, card: Card, fresh: Card) -> Self:
        """Votes on the old Question go back to their seats."""
        places = {n for n, topic in enumerate(self.board, 1) if topic.card.id == card.id}
        refunded = {vote.seat for vote in self.votes if vote.position in places}
        votes = tuple(vote for vote in self.votes if vote.position not in places)
        return replace(swapped(self, card, fresh), votes=votes, finished=self.finished - refunded)


class Giving(Progress, frozen=True):
    card_type: ClassVar[CardType]
    picked: dict[int, Card] = {}  # By seat. A card stays in its hand until it is given.
    untold: tuple[Play, ...] = ()  # Given on a phone, and secret until the host announces it.
    redealt: frozenset[int] = frozenset()  # Seats that have asked for another card.

    @property
    def cards(self) -> Cards:
        return tuple(play.card for play in self.untold)

    def swapping(self, card: Card, fresh: Card) -> Self:
        """A seat that had picked the old card must pick again."""
        picked = {seat: held for seat, held in self.picked.items() if held.id != card.id}
        return replace(swapped(self, card, fresh), picked=picked)


class GivingChallenges(Giving, frozen=True):
    card_type: ClassVar[CardType] = "challenge"


class GivingTrophies(Giving, frozen=True):
    card_type: ClassVar[CardType] = "trophy"


class Talking(Progress, frozen=True):
    topic: TalkingPoint | None = None
    redrawn: bool = False  # The round's first Question was skipped, so the rest has been read.
    followed_up: bool = False
    # `lull`: time is up, and the host waits for a lull. `asking`: it offers more time.
    clock: Literal["running", "lull", "asking", "ended"] = "running"
    extensions: int = 0
    extra_seconds: int = 0  # The length of the last extension, if the table named one.
    turn: int = 0
    queue: tuple[Action, ...] = ()
    requests: int = 0  # Counts spoken requests. It is in asks' keys, so a retry is refused.
    action: Action | None = None
    swapped: frozenset[int] = frozenset()  # Seats that have had another Challenge.
    swap_wanted: bool = False  # Someone wants another, and the host must ask who.
    holders: tuple[int, ...] = ()  # Seats that have yet to say who gets their Challenge.
    redealt: frozenset[int] = frozenset()  # Holders that have asked for another card.
    offers_left: int = 0
    offer: int | None = None  # The seat that is being offered an Action.

    @property
    def question(self) -> Card:
        assert self.topic, "a conversation starts with its Question"
        return self.topic.card

    @property
    def cards(self) -> Cards:
        played = (self.topic, *self.queue, self.action)
        return tuple(each.card for each in played if each and each.card)


class Judging(Progress, frozen=True):
    verdicts: Verdicts = {}


class NamingFailures(Judging, frozen=True):
    culprit_owed: bool = False  # The table has said that someone failed, but not who.
    doubted: frozenset[int] = frozenset()  # Named seats with several Challenges to be judged.


class Deciding(Progress, frozen=True):
    card: Card | None = None
    answered: bool = False

    @property
    def cards(self) -> Cards:
        return (self.card,) if self.card else ()


class Over(Progress, frozen=True):
    room: int = BREATH_WORDS  # The words that are left for the winner and the recap.
    decided: bool = False  # There has been a tie-break.


AnyProgress = (
    Pairing
    | Splitting
    | Welcoming
    | Submitting
    | Voting
    | ShowingFingers
    | GivingChallenges
    | Talking
    | Judging
    | NamingFailures
    | GivingTrophies
    | Deciding
    | Over
)


def swapped(holder: T, card: Card, fresh: Card) -> T:
    """A copy of any nest of records and tuples, with `fresh` wherever `card` was."""
    found: Any = holder
    match found:
        case Card():
            found = fresh if found.id == card.id else found
        case TalkingPoint(card=Card(id=card.id)):
            found = TalkingPoint(fresh)  # Nobody submitted the new Question.
        case tuple():
            found = tuple(swapped(each, card, fresh) for each in found)
        case Struct():
            fields = asdict(found).items()
            found = replace(found, **{name: swapped(each, card, fresh) for name, each in fields})
    return cast(T, found)
