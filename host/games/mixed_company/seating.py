"""Who sits where, and the people who arrive, sit out, come back and leave."""

from msgspec.structs import replace

from host.core.kit import Left, of_type, swap_name
from host.core.people import relabelling
from host.games.mixed_company import line
from host.games.mixed_company.dealing import deal_hands
from host.games.mixed_company.pieces import FEWEST_SEATS, MAX_SEATS, Seat, names_at
from host.games.mixed_company.state import State


def seatings(names: tuple[str, ...], seats: int = MAX_SEATS) -> list[tuple[str, ...]]:
    """With too few seats, neighbours share: as few of them as need to."""
    sharing = 2 * max(0, len(names) - seats)
    return [names[at : at + 2] for at in range(0, sharing, 2)] + [(n,) for n in names[sharing:]]


def seat_the_table(state: State) -> State:
    for seat_id, players in enumerate(seatings(state.table.names)):
        state = state.with_seat(Seat(seat_id, players))
    return deal_hands(state, state.seats)


def seat_arrivals(state: State, *, sharing: bool = True) -> State:
    """Gives arrivals the free seats. Then, if `sharing`, the rest go where there is most room."""
    while state.arrivals and len(state.all_seats) < MAX_SEATS:
        seat = Seat(len(state.first_names), state.arrivals[:1])
        state = deal_hands(state.with_seat(seat), (seat,)).but(arrivals=state.arrivals[1:])
        state = state.saying(line("dealt_in", seat.players))
    while state.arrivals and sharing:
        roomiest = min(state.all_seats, key=lambda each: (len(each.players), each in state.resting))
        state = share(state, roomiest)
    return state


def share(state: State, seat: Seat) -> State:
    """The first arrival joins that seat."""
    seat = replace(seat, players=(*seat.players, state.arrivals[0]))
    state = _unrested(state.with_seat(seat), seat).but(arrivals=state.arrivals[1:])
    return state.saying(line("sharing", seat.players))


def own_seat(state: State, name: str) -> State:
    """Moves a player out of a shared seat. Both keep the points that they earned together."""
    old, seat = state.seat_of(name), Seat(len(state.first_names), (name,))
    earned = tuple(replace(entry, seat=seat.id) for entry in state.ledger if entry.seat == old.id)
    state = state.with_seat(replace(old, players=swap_name(old.players, name, None)))
    state = deal_hands(state.with_seat(seat), (seat,)).but(ledger=earned + state.ledger)
    return state.saying(line("own_seat", [name]))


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
    return _vacated(_unrested(state, seat), seat).discard(*seat.hand).but(vacancy=True)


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
