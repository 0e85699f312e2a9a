"""What one viewer may see. A view lists what is shown, so a new secret is hidden by default."""

from typing import Literal

from msgspec import Struct

from host.core.cards import CardType, Rating

# A screen's focus: the seats, the board's first two items, its first, all of it, or the end.
Layout = Literal["lobby", "pair", "card", "list", "winner"]
# When a guest's card will be dealt, or why it won't be. docs/api.md explains each.
Dealt = Literal["this-game", "next-game", "later", "other-game", "bolder-table", "heard", "banned"]


class ChoiceView(Struct, frozen=True):
    id: str
    label: str
    phrases: tuple[str, ...]
    taught: bool = True  # False: understood, but not worth listing.
    confirm: bool = False  # The choice ends something, so ask before sending it.
    short: str = ""  # Its label on the card that it is about, such as "Yes" for "Yes on 3".


class About(Struct, frozen=True):
    """The card that a verdict is on: its type, who played it, and on whom."""

    type: CardType
    by: str
    target: str


class AskView(Struct, frozen=True, omit_defaults=True):
    id: str
    kind: str
    who: tuple[str, ...]
    text: str
    optional: bool
    choices: tuple[ChoiceView, ...]
    about: About | None = None
    chosen: str | None = None  # The viewer's own vote, while it may still be changed.
    by_host: bool = False  # The host's own question, which can be answered during a pause.


class BoardItem(Struct, frozen=True):
    id: str
    text: str
    label: str = ""  # Such as "Blue", "Question" or "Ann's Challenge".
    tone: str = ""  # A colour that the rules give it: "blue" or "yellow".
    note: str = ""  # A small line under it, such as who played it.


class BoardMark(Struct, frozen=True):
    """Something that one player alone sees on an item of the board, such as their vote."""

    item: str  # The item's id.
    text: str


class CardView(Struct, frozen=True):
    id: str
    type: CardType
    text: str
    rating: Rating


class Score(Struct, frozen=True):
    who: tuple[str, ...]
    points: int


class RevealPart(Struct, frozen=True):
    """One person's share in a result, such as the Quirk that they claimed."""

    name: str
    text: str
    tone: str = ""


class Reveal(Struct, frozen=True):
    """A result that has been announced, such as a team's colours."""

    who: tuple[str, ...]
    text: str
    points: int
    label: str = ""  # What happened, such as "Ben failed Ann's Challenge".
    parts: tuple[RevealPart, ...] = ()


class Telling(Struct, frozen=True):
    """The latest run of results, as far as the host has told it."""

    number: int  # Another run has another number.
    reveals: tuple[Reveal, ...] = ()
    live: bool = False  # The voice is still telling it, so the rest of the view is held back.


class CardKindView(Struct, frozen=True):
    name: CardType
    label: str
    game: str  # The title of a game that uses it.


class SeatView(Struct, frozen=True):
    name: str
    alias: str
    claimed: bool
    face: str = ""  # The emoji of the animal that is its alias.


class GuestCardView(Struct, frozen=True):
    card: CardView
    by: str
    keep: bool
    dealt: Dealt = "next-game"
    ahead: int = 0  # Guests' cards of its type that a later game will deal before it.


class UndoView(Struct, frozen=True):
    """What Undo would do on the viewer's phone."""

    label: str = ""
    id: str | None = None  # None if there is nothing that it could take back.
    confirm: str = ""  # If the undo reopens something for everyone, ask this before sending it.


class View(Struct, frozen=True, kw_only=True):
    game: str  # "lobby" before a game starts.
    title: str
    step: str
    round: int
    paused: bool
    seconds_left: float | None
    clock_running: bool  # False while paused, and until the reading ends.
    board: tuple[BoardItem, ...]
    hand: tuple[CardView, ...]
    asks: tuple[AskView, ...]  # Those that the game waits for come first.
    waiting_for: tuple[str, ...]
    scores: tuple[Score, ...]
    winners: tuple[str, ...] | None
    reveals: tuple[Reveal, ...]
    captions: tuple[str, ...]  # The host's last few lines, newest last.
    you: str | None
    seats: tuple[SeatView, ...]
    first_seat: str | None  # The earliest seat that a device has claimed.
    guest_cards: tuple[GuestCardView, ...]  # The viewer's own; the first seat sees them all.
    layout: Layout = "card"
    standing: tuple[AskView, ...] = ()  # What the viewer may ask for, though nobody waits for it.
    note: str = ""  # For the viewer: their partner, or why they are waiting.
    headline: str = ""  # At the end, in place of "they win!".
    listening: bool = False
    heard: str = ""  # What the host last acted on.
    moment: str = ""  # Changes with the step and the cards. A control that names it can't be late.
    question: str = ""  # What the host is asking aloud.
    about: str = ""  # What this step is for.
    rules: tuple[str, ...] = ()
    conversation: bool = False
    skippable: bool = False  # The game can go on without those that it is waiting for.
    microphone: bool = False
    speaker: bool = False  # Without one, nothing is held back, and a screen sets its own pace.
    telling: Telling | None = None
    rating: Rating = "green"
    max_rating: Rating = "pink"
    card_kinds: tuple[CardKindView, ...] = ()  # What a guest may add, this game's first.
    undo: UndoView | None = None
    marks: tuple[BoardMark, ...] = ()  # The viewer's own.
