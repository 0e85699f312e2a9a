"""Which cards a game is dealt: those that suit the table, none banned, and its own first."""

from collections import Counter
from itertools import filterfalse
from typing import Any

from msgspec.structs import replace

from host.core.cards import Card, Cards, CardType, Rating, of_type, rating_name, within, without
from host.core.errors import UserError
from host.core.game import PartyGame
from host.core.piles import freshest_first
from host.core.prompts import Plan, Prompt
from host.core.spec import spec_of
from host.core.storage import CardMemory, GuestCard, forget_authors
from host.session.state.guests import Guests
from host.session.state.party import Party
from host.session.wording import label


def _rating(plan: Plan) -> Rating:
    return "green" if plan.children else plan.rating or "green"


class Library:
    def __init__(self, cards: Cards, memory: CardMemory, guests: Guests) -> None:
        self._memory, self._guests = memory, guests
        self._on_show: Cards = ()
        self.restore(Party(""))
        self.restock(cards)

    def restore(self, party: Party) -> None:
        self.tonight, self.only_ours = dict(party.tonight), party.only_ours
        self._secret: Cards = ()

    def save(self, party: Party) -> Party:
        return replace(party, tonight=dict(self.tonight), only_ours=self.only_ours)

    def restock(self, cards: Cards) -> None:
        """A card that is rated twice takes the stricter rating."""
        self._decks: dict[str, Card] = {}
        for card in cards:
            if (twin := self._decks.setdefault(card.id, card)) is not card:
                stricter = card if within(twin.rating, card.rating) else twin
                children = stricter.rating == "green" and (card.children or twin.children)
                self._decks[card.id] = replace(
                    stricter, own=card.own or twin.own, children=children
                )
        self._has_owners = any(card.own for card in cards)

    @property
    def guest_cards(self) -> dict[str, GuestCard]:
        return {card_id: self._guests.credited(guest) for card_id, guest in self._added.items()}

    @property
    def has_ours(self) -> bool:
        return bool(self._has_owners or self.tonight or self._memory.guests)

    def holds(self, card: Card) -> bool:
        return card.id in self._added or card.id in self._decks

    def rating_of(self, card: Card) -> Rating:
        """A deck may give a guest's card a stricter rating than its author did."""
        other = self._decks.get(card.id, card).rating
        return other if within(card.rating, other) else card.rating

    def is_heard(self, card: Card) -> bool:
        return card.id in self._memory.heard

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
            self.tonight[guest.card.id] = guest

    def keep_for_good(self, card: Card) -> bool:
        """Keeps a card that a guest added for tonight, as theirs. Returns false for any other."""
        guest = self.tonight.get(card.id)
        if guest is None or guest.card.rating != card.rating:
            return False
        self._memory.keep(replace(self.tonight.pop(card.id), keep=True))
        return True

    def remove(self, card: Card) -> None:
        self.tonight.pop(card.id, None)
        self._secret = without(self._secret, card.id)
        self._memory.forget("guests", [card.id])
        self._memory.forget("heard", [card.id])

    def forget_heard(self, cards: dict[str, GuestCard]) -> None:
        if cards:
            self._memory.forget("heard", cards)

    def forget_authors(self) -> None:
        forget_authors(self._memory)

    def note_shown(self, prompt: Prompt) -> None:
        """A secret card counts as heard only afterwards, or its author's page would betray it."""
        hidden = prompt.secret_texts
        cards = tuple(card for card in (*self._secret, *prompt.cards) if card.text not in hidden)
        self._secret = tuple(card for card in prompt.cards if card.text in hidden)
        if fresh := [card for card in cards if card not in self._on_show]:
            self._memory.hear(fresh)
        self._on_show = cards

    def in_line(self, rating: Rating) -> Cards:
        """The guests' unheard cards. They are dealt before any other, the oldest first."""
        return tuple(card for card in self._from_guests(rating) if not self.is_heard(card))

    def too_few_of_ours(self, game: PartyGame[Any], plan: Plan) -> set[CardType]:
        """The types of which the table has too few cards of its own for this game."""
        ours = Counter(card.type for card in self._usable(game, plan) if self._is_ours(card))
        needs = game.cards_needed(plan)
        return {name for name in game.card_types if ours[name] < needs.get(name, 1)}

    def in_order(self, game: PartyGame[Any], plan: Plan, seed: str) -> Cards:
        """The guests' unheard cards come first, then the owner's, and then the longest unheard."""
        cards = freshest_first(self._usable(game, plan), list(self._memory.heard), seed)
        ours = tuple(filter(self._is_ours, cards))
        if self.only_ours:
            short = self.too_few_of_ours(game, plan)
            cards = tuple(card for card in cards if card.type in short)
        else:
            ours = tuple(filterfalse(self.is_heard, ours))
        guests = (c for c in self.in_line(_rating(plan)) if c.type in game.card_types)
        return tuple(dict.fromkeys((*guests, *ours, *cards)))

    def deal(self, game: PartyGame[Any], plan: Plan, seed: str) -> Cards:
        """Raises UserError if there are too few to start the game."""
        cards = self.in_order(game, plan, seed)
        called = {kind.name: kind.label.lower() for kind in spec_of(game).cards}
        for card_type, needed in game.cards_needed(plan).items():
            if (held := len(of_type(cards, card_type))) < needed:
                key = "too_few_for_children" if plan.children else "too_few_cards"
                raise UserError(
                    label(
                        key,
                        title=game.title,
                        players=len(plan.table.players),
                        needed=needed,
                        type=called.get(card_type, card_type),
                        held=held,
                        rating=rating_name(_rating(plan)),
                    )
                )
        return cards

    def _usable(self, game: PartyGame[Any], plan: Plan) -> list[Card]:
        """Guests can't mark a card for children, so green is taken as their word for it."""
        rating, barred = _rating(plan), self._memory.banned.keys() | self._added
        decks = (card for card_id, card in self._decks.items() if card_id not in barred)
        suitable = (card for card in decks if card.children or not plan.children)
        cards = (*suitable, *self._from_guests(rating))
        return [c for c in cards if c.type in game.card_types and within(c.rating, rating)]

    @property
    def _added(self) -> dict[str, GuestCard]:
        return self._memory.guests | self.tonight

    def _from_guests(self, rating: Rating) -> Cards:
        cards = (guest.card for guest in self._added.values())
        return tuple(
            c for c in cards if within(self.rating_of(c), rating) and not self.is_banned(c)
        )

    def _is_ours(self, card: Card) -> bool:
        return card.own or card.id in self.tonight or card.id in self._memory.guests
