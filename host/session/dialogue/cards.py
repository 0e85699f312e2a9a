"""Changes the cards in play: bans, guests' cards, only the table's own, decks and the rating."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from msgspec.structs import replace

from host.core.base_game import BaseGame
from host.core.cards import (
    MAX_CARD_LENGTH,
    Card,
    Cards,
    CardType,
    Rating,
    of_type,
    rating_name,
    within,
)
from host.core.controls import Control
from host.core.errors import Refused, UserError
from host.core.game import PartyGame
from host.core.lines import Lines
from host.core.moves import Added, Answer, Restocked, Signal, Withdrawn
from host.core.prompts import NEVER_MIND, Ask, Choice, Plan
from host.core.storage import GuestCard
from host.session.dialogue.questions import Questions
from host.session.moves.runner import Runner
from host.session.output.announcer import Announcer
from host.session.output.retelling import as_list
from host.session.state import History, Library
from host.session.wording import keywords, label, line

MAX_GUEST_CARDS = 500
BOTH = Choice("both", label("choice_both"), keywords["both"])
WHOSE_CARDS = "whose-cards"
ALL = Choice("all", label("choice_all_cards"), keywords["all_cards"])
OURS = Choice("ours", label("choice_our_cards"), keywords["our_cards"])
# In the lobby, "all the cards" is more likely to be about the way or the rating.
ALL_BY_TAP = replace(ALL, phrases=(), like="unspoken")


@dataclass
class CardChanges:
    _history: History
    _library: Library
    _announcer: Announcer
    _runner: Runner
    _questions: Questions
    _max_rating: Rating

    def ban(self) -> None:
        bannable = self._history.prompt.bannable

        def chosen(answer: Answer) -> None:
            self._banish(*(card for each, card in bannable if answer.choice in (each.id, BOTH.id)))

        choices = tuple(choice for choice, _ in bannable)
        if len(bannable) > 1:
            both = (BOTH,) if len(bannable) == 2 else ()
            options = as_list(choice.phrases[0] for choice in choices)
            self._questions.put("ban", (*choices, *both, NEVER_MIND), chosen, options=options)
        elif bannable:
            self._banish(bannable[0][1])
        else:
            self._announcer.say(line("no_card"))

    def add(self, guest: GuestCard) -> None:
        """Raises `Refused` for a card that can't be played. A retry is no fault."""
        library, card = self._library, guest.card
        if library.guest_cards.get(card.id) == guest:
            return
        if guest.keep and library.keep_for_good(card):
            return
        if objection := self._objection_to(card):
            raise Refused("bad_card", objection)
        if within(card.rating, self._history.rating):
            self._runner.play_for_good(Added(card))
        library.add(guest)

    def added(self, card_id: str) -> GuestCard:
        if guest := self._library.guest_cards.get(card_id):
            return guest
        raise Refused("unknown_card", label("refused_unknown_card"))

    def remove(self, card: Card) -> None:
        self._runner.play_for_good(Withdrawn(card))
        self._library.remove(card)

    @property
    def whose_cards(self) -> Ask:
        """Screens show this standing ask only once there is something to choose."""
        library, history = self._library, self._history
        who: tuple[str, ...] = ()
        none_yet = (self._announcer.offering_phones("no_cards_of_ours"),)
        choices: tuple[Choice, ...] = (replace(OURS, like="none-yet", reply=none_yet),)
        if library.has_ours or library.only_ours:
            everything = ALL_BY_TAP if history.in_lobby and not library.only_ours else ALL
            who, choices = history.table.names, (everything, OURS)
        chosen = OURS.id if library.only_ours else ALL.id
        text = line("ask_whose_cards")
        return Ask(WHOSE_CARDS, WHOSE_CARDS, who, text, choices, True, (), chosen=chosen)

    def choose_whose(self, answer: Answer) -> None:
        self._library.only_ours = answer.choice == OURS.id
        self._deal_again()
        lines = self._outlook() if self._library.only_ours else [line("all_cards")]
        self._announcer.reply(*lines)

    def restock(self, cards: Cards) -> None:
        self._library.restock(cards)
        self._deal_again()

    def change_audience(self, plan: Plan) -> None:
        """Anyone may ask for milder cards, but bolder ones need everyone's yes."""
        if bolder := plan.wanted_rating:
            change = partial(self._deal_for, replace(plan, rating=bolder))
            name, audience = rating_name(bolder), (line(f"audience_{bolder}"),)
            self._questions.confirm("confirm_rating", change, rating=name, audience=audience)
        else:
            self._deal_for(plan)

    def _banish(self, *cards: Card) -> None:
        self._announcer.say(line("banned"))
        self._runner.mark("ban", banned=cards)
        for card in cards:
            self._library.ban(card)
            self._runner.play(Withdrawn(card))
        if set(cards) & set(self._history.prompt.cards):
            self._announcer.say(line("ban_waits"))

    def _objection_to(self, card: Card) -> str | None:
        types = [name for game in self._history.games.offered.values() for name in game.card_types]
        if card.type not in types:
            return label("refused_card_type", types=", ".join(types))
        if not any(map(str.isalnum, card.text)) or len(card.text) > MAX_CARD_LENGTH:
            return label("refused_card_text", most=MAX_CARD_LENGTH)
        if not within(card.rating, self._max_rating):
            return label("refused_card_rating", rating=rating_name(self._max_rating))
        if self._library.is_banned(card):
            return label("refused_card_banned")
        if len(self._library.guest_cards) >= MAX_GUEST_CARDS:
            return label("refused_card_count", most=MAX_GUEST_CARDS)
        return label("refused_card_known") if self._library.holds(card) else None

    def _deal_for(self, plan: Plan) -> None:
        """Takes the plan's rating, and whether children are playing, and keeps the score."""
        history, rating = self._history, plan.rating or "green"
        game, was = history.games.offered[history.step.game], self._plan
        plan = replace(was, rating=rating, children=plan.children)
        try:
            cards = self._library.deal(game, plan, history.next_seed)
        except UserError as error:
            self._announcer.reply(line("refusal", reason=str(error)))
            return
        changed = "with_children" if plan.children else "without_children"
        key = changed if plan.children != was.children else "rerated"
        scored = any(score.points for score in history.prompt.scores)
        news = line(key, rating=rating_name(rating))
        self._announcer.reply(news, *[line("score_stands")] * scored)
        untouched, was_rated = history.untouched, history.rating
        self._runner.replan(plan, Restocked(_piles(game, cards), rating))
        if {card.id for card in history.prompt.cards} - {card.id for card in cards}:
            self._announcer.reply(line("ban_waits"))
        elif untouched and not within(rating, was_rated):
            self._turn_up_bolder_than(was_rated)

    def _turn_up_bolder_than(self, rating: Rating) -> None:
        """Skips to a bolder card, if a skip would bring one and change nothing else."""
        history, skip = self._history, Signal(Control.SKIP, card_only=True)
        if (state := history.game.apply(history.state, skip)) is None:
            return
        now, then = history.prompt, history.game.prompt(state)
        in_place = (now.round, now.scores) == (then.round, then.scores)
        if in_place and not all(within(card.rating, rating) for card in then.cards):
            self._runner.play(skip)

    @property
    def _plan(self) -> Plan:
        history = self._history
        return replace(history.step.plan, table=history.table, rating=history.rating)

    @property
    def _can_deal_again(self) -> bool:
        """A game written by hand looks after its own cards, and undo may go back to one."""
        offered, steps = self._history.games.offered, self._history.steps.values()
        games = (offered[step.game] for step in steps if step.game in offered)
        return not self._history.in_lobby and all(isinstance(game, BaseGame) for game in games)

    def _deal_again(self) -> None:
        if self._can_deal_again:
            game = self._history.games.offered[self._history.step.game]
            cards = self._library.in_order(game, self._plan, self._history.next_seed)
            self._runner.play_for_good(Restocked(_piles(game, cards)))

    def _outlook(self) -> Lines:
        """Names the types that will still be built in, once it is known what the game needs."""
        history, spec = self._history, self._history.spec
        if spec is None or history.over or not self._can_deal_again:
            return (line("our_cards_next_game"),)
        game = history.games.offered[spec.name]
        used = game.cards_needed(self._plan)
        short = used.keys() & self._library.too_few_of_ours(game, self._plan)
        kinds = as_list(kind.label for kind in spec.cards if kind.name in short)
        if len(short) == len(used):
            return (line("too_few_of_ours"),)
        return line("our_cards"), *([line("some_of_mine", kinds=kinds)] if kinds else [])


def _piles(game: PartyGame[Any], cards: Cards) -> dict[CardType, dict[str, Card]]:
    return {name: {card.id: card for card in of_type(cards, name)} for name in game.card_types}
