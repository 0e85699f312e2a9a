"""Seats and their hands: the deal, people who come and go, and cards that are swapped."""

from msgspec.structs import replace

from host.core.cards import Card, CardType
from host.core.table import Player, swap_name
from host.games.mixed_company.state import MAX_SEATS, ROUNDS, Action, Seat, State, Topic, line


def seatings(names: tuple[str, ...]) -> list[tuple[str, ...]]:
    """Beyond six players, neighbours share a seat: as few of them as need to."""
    sharing = 2 * max(0, len(names) - MAX_SEATS)
    return [names[at : at + 2] for at in range(0, sharing, 2)] + [(n,) for n in names[sharing:]]


def dealt_types(way: str | None) -> tuple[CardType, ...]:
    return ("trophy",) if way == "quick" else ("challenge", "action", "trophy")


def add_seat(state: State, players: tuple[str, ...]) -> State:
    """With cards for the rounds that remain."""
    seat = Seat(len(state.first_names), players)
    state = state.with_seat(seat)
    for card_type in dealt_types(state.way):
        cards, state = state.draw(card_type, ROUNDS - state.round + 1)
        state = state.give(seat.id, *cards)
    return state


def seat_arrivals(state: State) -> State:
    for name in state.arrivals:
        if len(state.seats) < MAX_SEATS:
            state = add_seat(state, (name,)).saying(line("dealt_in", [name]))
        else:
            seat = min(state.seats, key=lambda each: len(each.players))
            seat = replace(seat, players=(*seat.players, name))
            state = state.with_seat(seat).saying(line("sharing", seat.players))
    return state.but(arrivals=())


def leave(state: State, name: str, successor: Player | None) -> State:
    if name not in state.names:
        return state.but(arrivals=swap_name(state.arrivals, name, successor))
    seat = state.seat_of(name)
    if players := swap_name(seat.players, name, successor):
        return state.with_seat(replace(seat, players=players))
    void = [play.card for play in state.challenges if play.target == seat.id]
    void += [action.card for action in state.queue if action.by == seat.id and action.card]
    return state.discard(*seat.hand, *void).but(
        seats=state.others(seat.id),
        challenges=tuple(play for play in state.challenges if play.target != seat.id),
        queue=tuple(action for action in state.queue if action.by != seat.id),
    )


def swap_out(state: State, card: Card) -> State:
    """Puts a fresh card wherever this one is: in a hand, on the board or in play."""
    (fresh,), state = state.draw(card.type)

    def swap(held: Card) -> Card:
        return fresh if held.id == card.id else held

    def topics(held: tuple[Topic, ...]) -> tuple[Topic, ...]:
        return tuple(Topic(fresh) if topic.card.id == card.id else topic for topic in held)

    def action(held: Action) -> Action:
        return replace(held, card=held.card and swap(held.card))

    swapped = {at for at, topic in enumerate(state.board, 1) if topic.card.id == card.id}
    refunded = {vote.seat for vote in state.votes if vote.position in swapped}
    return state.but(
        finished=state.finished - refunded,
        seats=tuple(replace(seat, hand=tuple(map(swap, seat.hand))) for seat in state.seats),
        picked={seat: swap(held) for seat, held in state.picked.items()},
        board=topics(state.board),
        votes=tuple(vote for vote in state.votes if vote.position not in swapped),
        agenda=topics(state.agenda),
        topic=state.topic and topics((state.topic,))[0],
        challenges=tuple(replace(play, card=swap(play.card)) for play in state.challenges),
        queue=tuple(map(action, state.queue)),
        action=state.action and action(state.action),
    )
