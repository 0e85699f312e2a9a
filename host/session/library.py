"""Which cards a game is dealt: within the rating, none banned, and the unheard first."""

from collections import Counter
from typing import Any

from host.core.cards import Card, Cards, within
from host.core.errors import UserError
from host.core.game import PartyGame
from host.core.piles import freshest_first
from host.core.prompts import Plan
from host.core.storage import CardMemory, GuestCard
from host.session.guests import Guests
from host.session.party import Party


class Library:
    def __init__(self, cards: Cards, memory: CardMemory, guests: Guests) -> None:
        self._guests = guests
        self._cards, self._memory = cards, memory
        self._tonight: dict[str, GuestCard] = {}
        self._on_show: Cards = ()

    def restore(self, party: Party) -> None:
        self._tonight = dict(party.tonight)

    def restock(self, cards: Cards) -> None:
        """The decks for the next game."""
        self._cards = cards

    @property
    def tonight(self) -> dict[str, GuestCard]:
        return dict(self._tonight)

    @property
    def guest_cards(self) -> dict[str, GuestCard]:
        cards = {**self._memory.guests, **self._tonight}
        return {card_id: self._guests.credited(guest) for card_id, guest in cards.items()}

    def holds(self, card: Card) -> bool:
        return card.id in self.guest_cards or any(c.id == card.id for c in self._cards)

    def is_banned(self, card: Card) -> bool:
        return card.id in self._memory.banned

    def ban(self, card: Card) -> None:
        self._memory.ban(card)

    def lift_bans(self, cards: Cards) -> None:
        if cards:
            self._memory.forget("banned", [card.id for card in cards])

    def add(self, guest: GuestCard) -> None:
        guest = self._guests.signed(guest)
        if guest.keep:
            self._memory.keep(guest)
        else:
            self._tonight[guest.card.id] = guest

    def remove(self, card: Card) -> None:
        self._tonight.pop(card.id, None)
        self._memory.forget("guests", [card.id])
        self._memory.forget("heard", [card.id])

    def forget_heard(self, cards: dict[str, GuestCard]) -> None:
        if cards:
            self._memory.forget("heard", cards)

    def note_shown(self, cards: Cards) -> None:
        if fresh := [card for card in cards if card not in self._on_show]:
            self._memory.hear(fresh)
        self._on_show = cards

    def deal(self, game: PartyGame[Any], plan: Plan, seed: str) -> Cards:
        rating, memory, guests = plan.rating or "green", self._memory, self.guest_cards
        cards: list[Card] = [*self._cards, *(guest.card for guest in guests.values())]
        # A card that is rated twice takes the stricter rating.
        barred = {card.id for card in cards if not within(card.rating, rating)} | set(memory.banned)
        usable = (card for card in cards if card.type in game.card_types and card.id not in barred)
        ordered = freshest_first(usable, list(memory.heard), seed)
        held = Counter(card.type for card in ordered)
        for card_type, needed in game.cards_needed(plan).items():
            if held[card_type] < needed:
                raise UserError(
                    f"Too few cards: {game.title} for {len(plan.table.players)} needs {needed} "
                    f"{card_type} cards, and the deck has {held[card_type]} within the {rating} "
                    "rating. Add more, or widen the rating."
                )
        in_jokes = guests.keys() - memory.heard.keys()
        return tuple(sorted(ordered, key=lambda card: card.id not in in_jokes))
