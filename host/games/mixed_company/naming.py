"""Choices and hints that name the seats."""

from itertools import product

from msgspec.structs import replace

from host.core.lines import Line
from host.core.prompts import Choice
from host.games.mixed_company.pieces import Seat
from host.games.mixed_company.state import State
from host.games.mixed_company.words import line, phrases_with, speech_only

ANOTHER = speech_only("another")


def about(state: State, choice_id: str, like: str, keywords: str = "", **seats: Seat) -> Choice:
    """For speech only. Each seat fills the slot of that name, in its keywords and its sentences."""
    slots = {slot: state.ways_to_name(seat) for slot, seat in seats.items()}
    fillings = (dict(zip(slots, names, strict=True)) for names in product(*slots.values()))
    phrases = [p for each in fillings for p in phrases_with(keywords, **each)] if keywords else []
    return Choice(choice_id, "", tuple(phrases), taught=False).filling(like, **slots)


def replying(choice: Choice, *lines: Line) -> Choice:
    return replace(choice, reply=lines)


def anyone_else(state: State, seat: Seat) -> tuple[Choice, ...]:
    """The other seats. Naming one's own is understood, so that it can be turned down."""
    own, myself = state.ways_to_name(seat), speech_only("myself")
    myself = replace(myself, phrases=myself.phrases + own).filling(name=own)
    return *state.choices(state.others(seat.id)), replying(myself, line("not_yourself"))


def naming_hint(seats: tuple[Seat, ...]) -> Line:
    return line("naming_hint", [seat.players[0] for seat in seats])
