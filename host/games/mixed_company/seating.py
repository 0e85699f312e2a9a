"""Who sits where, and the people who arrive, sit out, come back and leave."""

from msgspec.structs import replace

from host.core.cards import of_type
from host.core.moves import Left
from host.core.people import relabelling
from host.core.table import swap_name
from host.games.mixed_company.dealing import deal_hands
from host.games.mixed_company.pieces import MAX_SEATS, Seat, names_at
from host.games.mixed_company.state import State
from host.games.mixed_company.words import line

FEWEST_SEATS = 2  # That a game in progress can go on with.


def seatings(names: tuple[str, ...]) -> list[tuple[str, ...]]:
    """Beyond six players, neighbours share a seat: as few of them as need to."""
    sharing = 2 * max(0, len(names) - MAX_SEATS)
    return [names[at : at + 2] for at in range(0, sharing, 2)] + [(n,) for n in names[sharing:]]


def seat_the_table(state: State) -> State:
    for seat_id, players in enumerate(seatings(state.table.names)):
        state = state.with_seat(Seat(seat_id, players))
        state = state.saying(line("sharing", players)) if len(players) > 1 else state
    return deal_hands(state, state.seats)


def seat_arrivals(state: State) -> State:
    for name in state.arrivals:
        if len(state.all_seats) < MAX_SEATS:
            seat = Seat(len(state.first_names), (name,))
            state = deal_hands(state.with_seat(seat), (seat,)).saying(line("dealt_in", [name]))
        else:
            seat = min(state.all_seats, key=lambda each: (len(each.players), each in state.resting))
            seat = replace(seat, players=(*seat.players, name))
            state = _unrested(state.with_seat(seat), seat).saying(line("sharing", seat.players))
    return state.but(arrivals=())


def make_up_numbers(state: State) -> State:
    """Calls in whoever is waiting or sitting out, if the game would otherwise have to end."""
    if len(state.seats) < FEWEST_SEATS:
        state = seat_arrivals(state)
    while len(state.seats) < FEWEST_SEATS and state.resting:
        state = come_back(state, state.resting[0])
    return state


def sit_out(state: State, seat: Seat) -> State:
    state = _vacated(state, seat)
    questions = of_type(seat.hand, "question")
    resting = replace(seat, hand=tuple(card for card in seat.hand if card not in questions))
    state = state.discard(*questions).but(resting=(*state.resting, resting))
    return state.saying(line("sitting_out", seat.players))


def come_back(state: State, seat: Seat) -> State:
    return _unrested(state, seat).saying(line("welcome_back", seat.players))


def leave(state: State, left: Left) -> State:
    name, successor = left.name, left.successor
    if successor and left.renamed:
        return _renamed(state, name, successor.name)
    if name not in names_at(state.all_seats):
        return state.but(arrivals=swap_name(state.arrivals, name, successor))
    seat = state.seat_of(name)
    if players := swap_name(seat.players, name, successor):
        seat = replace(seat, players=players)
        return _unrested(state, seat) if successor else state.with_seat(seat)
    return state if state.is_over else _vacated(_unrested(state, seat), seat).discard(*seat.hand)


def _renamed(state: State, old: str, new: str) -> State:
    remembered = (*names_at(state.all_seats), *state.first_names, *state.holders)
    changes = relabelling(old, new, remembered, state.table.names)

    def names(listed: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(changes.get(name, name) for name in listed)

    return state.but(
        seats=tuple(replace(seat, players=names(seat.players)) for seat in state.seats),
        resting=tuple(replace(seat, players=names(seat.players)) for seat in state.resting),
        first_names=names(state.first_names),
        arrivals=names(state.arrivals),
        holders=names(state.holders),
    )


def _unrested(state: State, seat: Seat) -> State:
    resting = tuple(each for each in state.resting if each.id != seat.id)
    return state.but(resting=resting).with_seat(seat)


def _vacated(state: State, seat: Seat) -> State:
    """Challenges on the seat are void. Each phase lets go of whatever else waits for it."""
    void = tuple(play for play in state.challenges if play.target == seat.id)
    return state.discard(*(play.card for play in void)).but(
        seats=state.others(seat.id),
        challenges=tuple(play for play in state.challenges if play not in void),
    )
