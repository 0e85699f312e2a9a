"""The choices and asks that several phases share."""

from collections.abc import Iterable
from itertools import product

from msgspec.structs import replace

from host.core.cards import Card, CardType, of_type
from host.core.lines import Line, Who
from host.core.prompts import Ask, Choice, Prompt, card_choices
from host.core.wordbook import quiet_ask
from host.games.mixed_company import book, label, line
from host.games.mixed_company.pieces import Seat
from host.games.mixed_company.state import State

ANOTHER, ME = book.spoken("another"), book.spoken("me", line("who_is_me"))
NEVER_MIND, DONE = book.choice("never-mind", taught=False), book.choice("done")


def about(state: State, choice_id: str, like: str, keywords: str = "", **seats: Seat) -> Choice:
    """A spoken choice that names seats. Each fills its slot in the keywords and the sentences."""
    slots = {slot: state.ways_to_name(seat) for slot, seat in seats.items()}
    fillings = (dict(zip(slots, names, strict=True)) for names in product(*slots.values()))
    phrases = [p for each in fillings for p in book.phrases(keywords, **each)] if keywords else []
    return Choice(choice_id, "", tuple(phrases), taught=False).filling(like, **slots)


def anyone_else(state: State, seat: Seat) -> tuple[Choice, ...]:
    """The other seats. Naming one's own is understood, so that it can be turned down."""
    own, myself = state.ways_to_name(seat), book.spoken("myself", line("not_yourself"))
    myself = replace(myself, phrases=myself.phrases + own).filling(name=own)
    return *state.choices(state.others(seat.id)), myself


def naming_hint(seats: tuple[Seat, ...]) -> Line:
    return line("naming_hint", [seat.players[0] for seat in seats])


def with_example(state: State, key: str) -> Line:
    """A line that shows how to word something, with two names from this table."""
    one, other = (seat.players[:1] for seat in state.seats[:2])
    return line(key, one, other=Who(other))


def by_speech(key: str, kind: str, choices: Iterable[Choice]) -> Ask:
    """A standing ask that anyone may answer aloud, and that no screen shows."""
    return quiet_ask(key, kind, (), line("talk"), choices)


def on_phone(key: str, kind: str, seat: Seat, choice_id: str) -> Ask:
    """A standing ask with one button, whose label is named after the ask's kind."""
    text, button = line(f"choice_{kind}"), Choice(choice_id, label(f"choice_{kind}"))
    return Ask(f"{key}:{seat.id}", kind, seat.players, text, (button,), optional=True)


def from_the_hand(state: State, seat: Seat, card_type: CardType, *, optional: bool = False) -> Ask:
    """Asks a seat to pick one of its cards, secretly and on its phone."""
    cards, text = card_choices(of_type(seat.hand, card_type)), line(f"pick_{card_type}")
    key = f"{state.beat}:{[choice.id for choice in cards]}"
    return Ask(key, f"{card_type}-card", seat.players, text, cards, optional, secret=True)


def reading_out(prompt: Prompt, *cards: Card) -> Prompt:
    """The prompt, with these cards counted as heard and open to a ban."""
    return prompt.but(cards=cards, bannable=tuple(zip(card_choices(cards), cards, strict=True)))
