"""What a game wants now. A prompt is derived from the state and never stored."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from host.core.cards import Card, Cards, Rating
from host.core.grammar import GRAMMAR
from host.core.lines import Line, Lines
from host.core.phrases import KEYWORDS, NO, YES
from host.core.table import Table
from host.core.views import About, BoardItem, BoardMark, Reveal, Score
from host.core.wording import kit_label


class Choice(Struct, frozen=True):
    """One answer to an ask. What is listened for, the phone's button and the help come from it."""

    id: str
    label: str  # Empty: for speech only, so screens leave it out.
    phrases: tuple[str, ...] = ()
    taught: bool = True  # False: understood, but left out when the host lists the options.
    like: str = ""  # Its key in sentences.toml, if that isn't its id.
    slots: tuple[tuple[str, tuple[str, ...]], ...] = ()  # What fills the slots in those sentences.
    reply: Lines = ()  # If set, the choice is a question: the host says this, and nothing changes.
    confirm: bool = False  # The choice ends something, so a screen asks before sending it.
    short: str = ""  # Its label on the card that it is about, such as "Yes" for "Yes on 3".

    def unlisted(self) -> "Choice":
        return replace(self, label="", taught=False)

    def filling(self, like: str = "", **slots: Iterable[str]) -> "Choice":
        """Adds words for its sentences' slots: `filling("pair", by=["Ann"], target=["Ben"])`."""
        filled = tuple((slot, tuple(words)) for slot, words in slots.items())
        return replace(self, like=like or self.like, slots=self.slots + filled)


YES_OR_NO = (Choice("yes", kit_label("choice_yes"), YES), Choice("no", kit_label("choice_no"), NO))
NO_NAME = Choice("no-name", kit_label("choice_no_name"), KEYWORDS["no_name"])
NEVER_MIND = Choice("never-mind", kit_label("choice_never_mind"), KEYWORDS["never_mind"])


def card_choices(cards: Iterable[Card]) -> tuple[Choice, ...]:
    return tuple(Choice(card.id, card.text) for card in cards)


def player_choice(table: Table, names: tuple[str, ...]) -> Choice:
    together = (GRAMMAR.lists[""][-1].join(names),) if len(names) > 1 else ()
    ways = table.ways_to_name(names) + together
    return Choice(names[0], " & ".join(names), ways).filling("player", name=ways)


class Ask(Struct, frozen=True):
    """A question with choices. Unless it is optional, its first choice must move the game on."""

    key: str  # The same for as long as it is the same question.
    kind: str
    who: tuple[str, ...]
    text: Line
    choices: tuple[Choice, ...]
    optional: bool = False
    call: Lines | None = None  # How the host puts it aloud. None: it is for devices only.
    hint: Line | None = None  # Names the options, where listing the choices would not do.
    secret: bool = False  # The answer stays out of the transcript.
    takes_name: bool = False  # Anything else that is said is a name.
    about: About | None = None
    chosen: str | None = None
    default: str = ""  # The choice that is taken when a typed line answers a later ask.


def queries(*choices: Choice) -> Ask:
    """A standing ask of questions that guests may put to the host. Each choice has its `reply`."""
    return Ask("query", "query", (), Line("kit.query"), choices, optional=True, call=())


class Timer(Struct, frozen=True):
    name: str
    key: str  # A timer keeps its remainder for as long as it keeps its key.
    seconds: float
    more: float = 0  # What "more time" adds. Left at 0, it is half of `seconds`.
    lull_after: float | None = None  # Ends at the first lull after this long, and is not shown.
    chimes: bool = False  # A chime marks its last minute.
    lull_for: float = 0  # How long that lull must have lasted.
    ticks: bool = False  # A soft tick is heard while it runs.


class Secret(Struct, frozen=True):
    """Words for some eyes only. They lead those players' phones, and reach nothing else."""

    who: tuple[str, ...]
    text: str
    label: str = ""  # Such as "Act this out".


class Unset(tuple[Any, ...]):
    """An empty tuple that, unlike `()`, asks `BaseGame` to fill the field from `showing`."""


class Plan(Struct, frozen=True):
    """What the table wants to play. None is a question still to be settled."""

    table: Table = Table()
    game: str | None = None
    way: str | None = None
    rating: Rating | None = None
    asleep: bool = False  # The table wants nothing until someone wakes the host.
    length: int | None = None  # One of the spec's `lengths`. None: the game's usual one.
    wanted_rating: Rating | None = None  # Asked for, and not yet agreed by everyone.
    pairing: bool = False  # The table wants to choose its partners.
    holders: tuple[str, ...] = ()  # Who won when this group last played this game.
    children: bool = False  # Children are playing, so only cards that suit them are dealt.


class Prompt(Struct, frozen=True, kw_only=True):
    key: str  # `lines` are read when this changes, and on "repeat".
    step: str
    round: int = 0
    rounds: int = 0  # How many there will be, if that is fixed.
    news: Lines = ()  # What the last move brought about. It is said once.
    lines: Lines = ()
    recap: Lines | None = None  # What "repeat" says instead, if `lines` would be too much.
    asks: tuple[Ask, ...] = ()
    timers: tuple[Timer, ...] = ()
    conversation: bool = False  # The guests have the floor: only the wake phrase counts.
    skippable: bool = True  # "skip" gets past a seat that doesn't answer.
    board: tuple[BoardItem, ...] = Unset()
    cards: Cards = Unset()  # The cards read out now, which count as heard.
    bannable: tuple[tuple[Choice, Card], ...] = Unset()  # What "never again" could mean.
    hands: dict[str, Cards] = {}
    reveals: tuple[Reveal, ...] = ()
    scores: tuple[Score, ...] = ()
    reserves: tuple[str, ...] = ()  # Guests who would take a seat that falls vacant.
    rounds_scored: int = 0
    winners: tuple[str, ...] | None = None
    tallies: dict[str, int] = {}  # Further results, for the transcript's `over` event.
    launch: Plan | None = None  # The lobby's result.
    notes: dict[str, Line] = {}  # For a player's screen: their partner, or why they are waiting.
    headline: Line | None = None  # For screens at the end, where "they win!" would be wrong.
    secrets: tuple[Secret, ...] = ()
    timers_on_hold: tuple[Timer, ...] = ()  # These run later, but "more time" adds to them now.
    marks: dict[str, tuple[BoardMark, ...]] = {}  # Each player's own, by their name.

    def but(self, **changes: object) -> "Prompt":
        return replace(self, **changes)

    @property
    def spoken(self) -> Ask | None:
        """The one ask that speech answers, since the host never guesses who spoke."""
        return next((ask for ask in self.asks if ask.call is not None), None)

    @property
    def secret_texts(self) -> set[str]:
        return {secret.text for secret in self.secrets}

    @property
    def rounds_played(self) -> int:
        """Counts by score or by number, since a game may keep only one of the two."""
        return max(self.rounds_scored, self.round - 1)

    @property
    def waiting_for(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(n for ask in self.asks if not ask.optional for n in ask.who))
