"""Cards that change while a game is on: only the table's own, other decks, or another rating."""

from typing import Any

from msgspec.structs import replace

from host.core.base_game import BaseGame
from host.core.cards import Card, Cards, CardType, Rating, of_type, within
from host.core.controls import Control
from host.core.data_files import LANGUAGE
from host.core.errors import UserError
from host.core.game import PartyGame
from host.core.lines import Lines, Phrasebook
from host.core.moves import Answer, Restocked, Signal
from host.core.phrases import Keywords
from host.core.prompts import Ask, Choice, Plan
from host.core.wording import Labels
from host.session.moves.runner import Runner
from host.session.parts import Parts

FOLDER = LANGUAGE / "party"
line, label, keywords = Phrasebook("host"), Labels(FOLDER), Keywords(FOLDER)

WHOSE_CARDS = "whose-cards"
ALL = Choice("all", label("choice_all_cards"), keywords["all_cards"])
OURS = Choice("ours", label("choice_our_cards"), keywords["our_cards"])
# In the lobby, "all the cards" is more likely to be about the way or the rating.
ALL_BY_TAP = replace(ALL, phrases=(), like="unspoken")


class OwnCards:
    def __init__(self, parts: Parts, runner: Runner) -> None:
        self._parts, self._runner = parts, runner
        self._library, self._history = parts.library, parts.history

    @property
    def ask(self) -> Ask:
        """Screens show it only once there is something to choose."""
        library, history = self._library, self._history
        who: tuple[str, ...] = ()
        none_yet = (self._parts.offering_phones("no_cards_of_ours"),)
        choices: tuple[Choice, ...] = (replace(OURS, like="none-yet", reply=none_yet),)
        if library.has_ours or library.only_ours:
            everything = ALL_BY_TAP if history.in_lobby and not library.only_ours else ALL
            who, choices = history.table.names, (everything, OURS)
        chosen = OURS.id if library.only_ours else ALL.id
        text = line("ask_whose_cards")
        return Ask(WHOSE_CARDS, WHOSE_CARDS, who, text, choices, True, (), chosen=chosen)

    def choose(self, answer: Answer) -> None:
        self._library.only_ours = answer.choice == OURS.id
        self._deal_again()
        self._runner.reply(*self._outlook() if self._library.only_ours else [line("all_cards")])

    def restock(self, cards: Cards) -> None:
        self._library.restock(cards)
        self._deal_again()

    def change_audience(self, plan: Plan) -> None:
        """Takes the plan's rating, and whether children are playing, and keeps the score."""
        history, rating = self._history, plan.rating or "green"
        game, was = history.games.offered[history.step.game], self._plan
        plan = replace(was, rating=rating, children=plan.children)
        try:
            cards = self._library.deal(game, plan, history.next_seed)
        except UserError as error:
            self._runner.reply(line("refusal", reason=str(error)))
            return
        changed = "with_children" if plan.children else "without_children"
        key = changed if plan.children != was.children else "rerated"
        scored = any(score.points for score in history.prompt.scores)
        self._runner.reply(line(key, rating=rating), *[line("score_stands")] * scored)
        untouched, was_rated = history.untouched, history.rating
        history.replan(plan)
        self._runner.play(Restocked(_piles(game, cards), rating))
        if {card.id for card in history.prompt.cards} - {card.id for card in cards}:
            self._runner.reply(line("ban_waits"))
        elif untouched and not within(rating, was_rated):
            self._turn_up_bolder_than(was_rated)

    def _turn_up_bolder_than(self, rating: Rating) -> None:
        """Only if a skip would bring one, and would change nothing else."""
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
        kinds = tuple(line("option", words=kind.label) for kind in spec.cards if kind.name in short)
        if len(short) == len(used):
            return (line("too_few_of_ours"),)
        return line("our_cards"), *([line("some_of_mine", kinds=kinds)] if kinds else [])


def _piles(game: PartyGame[Any], cards: Cards) -> dict[CardType, dict[str, Card]]:
    return {name: {card.id: card for card in of_type(cards, name)} for name in game.card_types}
