"""Hands: the deal, cards that are swapped or added, and which are still to come."""

from msgspec.structs import replace

from host.core.cards import without
from host.core.kit import Card, Cards, CardType, of_type
from host.games.mixed_company import progress
from host.games.mixed_company.pieces import MAX_SEATS, ROUNDS, Play, Seat
from host.games.mixed_company.state import State

BEFORE_THE_TALK = (progress.Sharing, progress.Submitting, progress.GivingChallenges)


def deal(state: State, seats: tuple[Seat, ...], card_type: CardType, each: int) -> State:
    """Deals one at a time round the table, since guests' cards lie together on the pile."""
    cards, state = state.draw(card_type, each * len(seats))
    for at, seat in enumerate(seats):
        state = state.give(seat.id, *cards[at :: len(seats)])
    return state


def deal_hands(state: State, seats: tuple[Seat, ...]) -> State:
    """Deals these seats their cards for the rounds that remain."""
    for card_type in state.rules.dealt:
        state = deal(state, seats, card_type, max(1, ROUNDS - state.round + 1))
    return state


def deal_extra_round(state: State) -> State:
    """A hand lasts three rounds. Each round after that needs another Challenge and Trophy."""
    for card_type in state.rules.dealt:
        if card_type != "action" and state.round > ROUNDS:
            empty_handed = tuple(s for s in state.all_seats if not of_type(s.hand, card_type))
            state = deal(state, empty_handed, card_type, 1)
    return state


def deal_challenges(state: State) -> State:
    """Aims one Challenge at each seat, from a challenger who rotates each round."""
    seats = state.seats
    offset = 1 + (state.round - 1) % (len(seats) - 1)
    for at, target in enumerate(seats):
        challenger = seats[(at + offset) % len(seats)]
        for card in of_type(challenger.hand, "challenge")[:1]:
            play = Play(card, challenger.id, target.id)
            state = state.take(challenger.id, card).but(challenges=(*state.challenges, play))
    return state


def swap_out(state: State, card: Card) -> State:
    """Discards a held card, and puts the pile's next in its place. The pile must have one."""
    (fresh,), state = state.draw(card.type)
    places = ("seats", "resting", "agenda", "challenges")
    swapped = {place: progress.swapped(getattr(state, place), card, fresh) for place in places}
    return state.discard(card).but(phase=state.phase.swapping(card, fresh), **swapped)


def let_go(state: State, card: Card) -> State:
    """Drops a retired card that nothing can replace. One in play sees the round out."""
    for seat in state.all_seats:
        state = state.take(seat.id, card)
    if isinstance(state.phase, progress.Giving):
        picked = state.phase.picked.items()
        state = state.noting(picked={seat: held for seat, held in picked if held.id != card.id})
    return state.but(agenda=tuple(topic for topic in state.agenda if topic.card.id != card.id))


def add_guest_card(state: State, card: Card) -> State:
    """Puts a guest's card where it comes up next, unless this game would never get to it."""
    if state.is_over:
        return state
    if card.type != "question":
        return _into_a_hand(state, card)
    pile = state.piles[card.type]
    return state.with_pile(card.type, pile.topped_with(card)) if _yet_to_draw(state) else state


def swap_set_aside(state: State) -> State:
    """Takes what the table no longer wants out of the hands, unless it is being given."""
    for seat in state.all_seats:
        for card in seat.hand:
            is_spare = card not in _on_offer(state, seat, card.type)
            if card.id in state.set_aside and is_spare and state.piles[card.type]:
                state = swap_out(state, card)
    return state


def boldest_next(state: State) -> State:
    """A table that asks for bolder cards expects one. Its own Questions still come first."""
    pile = state.piles["question"]
    bold = next((card for card in pile.stock if card.rating == state.rating), None)
    if bold is None or pile.stock[0].own or pile.stock[0].id in state.added:
        return state
    return state.with_pile("question", pile.topped_with(bold))


def coming(state: State) -> Cards:
    """The cards that a seat may yet play, and the Questions that are sure to be read out."""
    pile, phase = state.piles["question"], state.phase
    cards = [*pile.stock[: _yet_to_draw(state)], *(play.card for play in state.challenges)]
    cards += phase.cards
    if isinstance(phase, progress.Submitting):
        cards += pile.discards  # Or their authors could tell what a seat has turned down.
    rounds_left = state.rounds - state.round + isinstance(phase, BEFORE_THE_TALK)
    agenda = state.agenda if isinstance(phase, progress.Submitting) else state.agenda[:rounds_left]
    cards += (topic.card for topic in agenda)
    for seat in state.all_seats:
        for card_type in ("question", *state.rules.dealt):
            held = of_type(seat.hand, card_type)
            in_turn = card_type in ("challenge", "trophy") and not state.picks_cards(seat)
            cards += held[: max(0, len(held) - ROUNDS + state.rounds)] if in_turn else held
    return tuple(cards)


def _yet_to_draw(state: State) -> int:
    """How many more Questions will surely come from the pile."""
    if not state.rules.hands_on_phones:
        return state.rules.questions_offered * (state.rounds - state.round)
    return MAX_SEATS - len(state.seats) if isinstance(state.phase, progress.Submitting) else 0


def _into_a_hand(state: State, card: Card) -> State:
    """Swaps a guest's card into the hand that holds the fewest of them, so no hand grows."""
    takers = [seat for seat in state.seats if _spare(state, seat, card.type)]
    if not takers:
        return state
    seat = min(takers, key=lambda each: sum(held.id in state.added for held in each.hand))
    displaced, offered = _spare(state, seat, card.type)[-1], _on_offer(state, seat, card.type)
    rest = (held for held in without(seat.hand, displaced.id) if held not in offered)
    state = state.with_seat(replace(seat, hand=(*offered, card, *rest)))
    pile = state.piles[card.type].topped_with(displaced)
    return state.with_pile(card.type, pile).but(added=state.added | {card.id})


def _spare(state: State, seat: Seat, card_type: CardType) -> list[Card]:
    """The cards in the seat's hand that a guest's card may displace."""
    offered = _on_offer(state, seat, card_type)
    held = of_type(seat.hand, card_type)
    return [card for card in held if card not in offered and card.id not in state.added]


def _on_offer(state: State, seat: Seat, card_type: CardType) -> tuple[Card, ...]:
    """The card that the seat may be giving at this moment."""
    if not isinstance(state.phase, progress.Giving) or seat not in state.unfinished:
        return ()
    picked = state.phase.picked.get(seat.id)
    return of_type([picked] if picked else of_type(seat.hand, state.phase.card_type)[:1], card_type)
