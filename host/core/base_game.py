"""A game with defaults for everything but its own rules."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Generic, TypeVar, cast

from host.core.cards import Card, Cards, CardType, Rating, of_type, within
from host.core.controls import Control
from host.core.dealt import DealtState
from host.core.game import Setup
from host.core.lines import Lines, Phrasebook
from host.core.moves import (
    Added,
    Answer,
    Finished,
    Joined,
    Left,
    Move,
    Nudged,
    Paced,
    Restocked,
    Signal,
    TieBreak,
    TimeUp,
    Withdrawn,
)
from host.core.phrases import NUMBERS
from host.core.piles import Pile
from host.core.prompts import Ask, Choice, Plan, Prompt, Unset
from host.core.spec import Spec
from host.core.table import Player, Table
from host.core.views import BoardItem

State = TypeVar("State", bound=DealtState)

kit_line = Phrasebook("kit")


class BaseGame(ABC, Generic[State]):
    """A game subclasses this, sets `spec`, and writes `begin`, `step` and `answer`.

    `start`, `prompt` and `apply` are the framework's: they look after the piles, the rating limit,
    bans, guests' cards and nudges, and call the hooks. The other hooks are optional. Each is a pure
    function of the state.
    """

    spec: ClassVar[Spec]

    def __init__(self, settings: Any = None) -> None:
        spec = self.spec
        self.settings: Any = spec.settings() if settings is None else settings
        self.name, self.title, self.folder = spec.name, spec.title, spec.folder
        self.state_type = cast(type[State], spec.state_type)
        self.phrases = spec.phrases or (spec.title.lower(),)
        self.min_players, self.asks_rating = spec.min_players, spec.asks_rating
        self.card_types = tuple(kind.name for kind in spec.cards)

    # The rules.

    @abstractmethod
    def begin(self, state: State) -> State:
        """Makes the first move, on a state that has its table, way and piles."""

    @abstractmethod
    def step(self, state: State) -> Prompt:
        """Returns what to say, show and ask now. A prompt with `winners` ends the game."""

    @abstractmethod
    def answer(self, state: State, answer: Answer) -> State:
        """Plays an answer. Its choice is one that an open or standing ask offered."""

    def signal(self, state: State, control: Control) -> State | None:
        """Plays skip, next or more time. Returns None if that means nothing now.

        By default, next ends the first timer, and skip turns up other cards.
        """
        prompt = self.step(state)
        if control == Control.NEXT and prompt.timers:
            return self.time_up(state, prompt.timers[0].name)
        if control != Control.SKIP or not state.showing or prompt.winners is not None:
            return None
        return self._redealt(state).saying(self.spec.line("fresh_cards"))

    def last_round(self, state: State) -> State | None:
        """Makes the game end after this round, or returns None if it can't.

        By default, a game that numbers its rounds is cut off then, and its leaders win.
        """
        return self._cut_short(state, self.step(state).rounds_played + 1)

    def finish(self, state: State) -> State | None:
        """Ends the game now, with its winners and a recap. None leaves that to the host."""
        return None

    def tie_break(self, state: State) -> State | None:
        """Reopens a game that ended in a tie, for one quick decider, if it has one."""
        return None

    def pace(self, state: State, wish: Paced) -> State | None:
        """Makes the game longer or shorter, keeps the score, and says so. None if it can't.

        By default, a game can have fewer rounds, and any of its spec's `lengths` not yet reached.
        """
        prompt = self.step(state)
        best = max((score.points for score in prompt.scores), default=0)
        if wish.total > best and wish.total in self.spec.lengths and prompt.winners is None:
            return state.but(length=wish.total).saying(kit_line("playing_to", total=wish.total))
        planned = state.cut_off_after or prompt.rounds
        more = planned + wish.more_rounds if planned and wish.more_rounds else 0
        return self._cut_short(state, wish.rounds or more) if wish.rounds or more else None

    def remaining(self, state: State) -> Lines:
        """The reply to "how much is left?"."""
        return ()

    def time_up(self, state: State, timer: str) -> State:
        """A timer has ended. The next step must lack that timer, or give it a new key."""
        return state

    def arrive(self, state: State, player: Player) -> State:
        """Takes in a new player, whom `state.table` has seated already."""
        return state

    def leave(self, state: State, left: Left) -> State:
        """Sees a player off. `state.table` has lost them already, and seated any successor."""
        return state

    def settle(self, state: State) -> State:
        """Goes on as far as the game can without another answer. It follows every move."""
        return state

    def standing(self, state: State) -> tuple[Ask, ...]:
        """Asks that are never put but may be answered now, such as `queries` about the game."""
        return ()

    def rules(self, state: State) -> Lines:
        """The reply to "how do you play?"."""
        return (self.spec.line("rules"),)

    # Setting up.

    def ways(self, table: Table) -> tuple[Choice, ...]:
        """The spec's ways, starting with the one that fits this table."""
        return self.spec.ways

    def cards_needed(self, plan: Plan) -> dict[CardType, int]:
        """How many cards of each type the decks must have for this game to start."""
        return {kind.name: kind.needed for kind in self.spec.cards}

    def migrate(self, saved: dict[str, Any], version: int) -> dict[str, Any]:
        """Turns the JSON of a state saved under an earlier `Spec.version` into today's."""
        return saved

    # Cards, for a game that holds them anywhere but in `showing`.

    def held(self, state: State) -> Cards:
        """Every card that is out of the piles and will go back to one, or has yet to be retired."""
        return state.showing

    def fewest(self, state: State, card_type: CardType) -> int:
        """How many cards of this type, held or in the pile, the game needs from here on."""
        return next(kind.needed for kind in self.spec.cards if kind.name == card_type)

    def add_card(self, state: State, card: Card) -> State:
        """Takes in a guest's card, or returns the state unchanged if it can't be played."""
        return state.with_pile(card.type, state.piles[card.type].topped_with(card))

    def replace_card(self, state: State, card: Card) -> State:
        """Swaps a held card that has been retired, or lets it see the round out."""
        return self._redealt(state) if self.step(state).winners is None else state

    def after_restock(self, state: State) -> State:
        """Follows a change of decks. Held cards in `set_aside` won't go back to the piles."""
        return state

    def coming(self, state: State) -> Cards:
        """The cards that are sure to come up in this game, so that their authors can be told."""
        prompt = self.step(state)
        stocks = (state.piles[card.type].stock for card in state.showing[:1])
        draws = len(state.showing) * max(0, prompt.rounds - prompt.round)
        return (*self.held(state), *(card for stock in stocks for card in stock[:draws]))

    # What the session calls.

    def start(self, setup: Setup, seed: str) -> State:
        plan = setup.plan
        rating = plan.rating or "green"
        cards = [card for card in setup.cards if within(card.rating, rating)]
        state = self.state_type(
            table=plan.table,
            rating=rating,
            seed=seed,
            way=plan.way or next((way.id for way in self.ways(plan.table)), ""),
            length=plan.length if plan.length in self.spec.lengths else None,
            holders=plan.holders,
            piles={
                kind.name: Pile(of_type(cards, kind.name)[: kind.pile_size], seed)
                for kind in self.spec.cards
            },
        )
        return self.settle(self.begin(state))

    def prompt(self, state: State) -> Prompt:
        prompt = self.step(state).but(news=state.news)
        if _is_cut_off(state, prompt):
            return _ended(prompt)
        if state.cut_off_after and prompt.rounds:
            prompt = prompt.but(rounds=state.cut_off_after)
        if prompt.winners is not None or not state.showing:
            return prompt
        hidden = prompt.secret_texts
        usual = {
            "cards": state.showing,
            "board": tuple(BoardItem(c.id, c.text) for c in state.showing if c.text not in hidden),
            "bannable": _bannable(state.showing, hidden),
        }
        return prompt.but(**{k: v for k, v in usual.items() if type(getattr(prompt, k)) is Unset})

    def apply(self, state: State, move: Move) -> State | None:
        state = state.before(move)
        plays_on = isinstance(move, Answer | Signal | TimeUp | Paced)
        if plays_on and state.cut_off_after is not None and _is_cut_off(state, self.step(state)):
            return None
        moved = self._moved(state, move)
        return None if moved is None else self.settle(moved)

    def _moved(self, state: State, move: Move) -> State | None:
        match move:
            case Answer():
                return self.answer(state, move)
            case Signal(Control.LAST_ROUND):
                return self.last_round(state)
            case Signal(control):
                return self.signal(state, control)
            case Finished():
                return self.finish(state) or state.but(cut_off_after=0)
            case TieBreak():
                return self.tie_break(state)
            case Paced():
                return self.pace(state, move)
            case TimeUp(timer):
                return self.time_up(state, timer)
            case Nudged():
                return state.but(nudged=True)
            case Joined(player):
                return self.arrive(state, player)
            case Left():
                return self.leave(state, move)
            case Added(card) if card.type in state.piles and within(card.rating, state.rating):
                return self._added(state, card)
            case Withdrawn(card) if card.type in state.piles:
                return self._withdrawn(state, card)
            case Restocked(cards, None):
                return self.after_restock(self._restocked(state, cards))
            case Restocked(cards, rating) if rating:
                return self.after_restock(self._rerated(state, cards, rating))
        return state

    def in_play(self, state: State, card_type: CardType) -> Cards:
        """The cards of that type which may yet be dealt or played."""
        pile = state.piles[card_type]
        cards = (*pile.stock, *pile.discards, *of_type(self.held(state), card_type))
        return tuple(card for card in cards if card.id not in state.retired)

    def _added(self, state: State, card: Card) -> State:
        state = state.but(retired=state.retired - {card.id})
        if any(other.id == card.id for other in self.in_play(state, card.type)):
            return state
        return self.add_card(state, card)

    def _withdrawn(self, state: State, card: Card) -> State:
        ids = [other.id for other in self.in_play(state, card.type)]
        if card.id not in ids or len(ids) <= self.fewest(state, card.type):
            return state  # The last few stay in play, liked or not.
        state = state.retire(card)
        is_held = any(other.id == card.id for other in self.held(state))
        return self.replace_card(state, card) if is_held else state

    def _restocked(self, state: State, cards: dict[CardType, dict[str, Card]]) -> State:
        for kind in (kind for kind in self.spec.cards if kind.name in cards):
            held, least = of_type(self.held(state), kind.name), self.fewest(state, kind.name)
            state = state.restocked(
                kind.name, cards[kind.name], held, least=least, most=kind.pile_size
            )
        return state

    def _rerated(
        self, state: State, cards: dict[CardType, dict[str, Card]], rating: Rating
    ) -> State:
        state = self._restocked(state.but(rating=rating), cards)
        for card in self.held(state):
            if card.id not in cards.get(card.type, ()) and card in self.held(state):
                state = self.replace_card(state.retire(card), card)
        return state

    def _cut_short(self, state: State, rounds: int) -> State | None:
        """Ends the game after so many rounds. The one being played is always seen out."""
        prompt = self.step(state)
        current = prompt.rounds_played + 1
        rounds = max(rounds, current)
        counts_rounds = prompt.round or prompt.rounds_scored
        if prompt.winners is not None or not counts_rounds or 0 < prompt.rounds < rounds:
            return None
        said = kit_line("last_round" if rounds == current else "rounds_in_all", rounds=rounds)
        return state.but(cut_off_after=rounds).saying(said)

    def _redealt(self, state: State) -> State:
        return state.show(state.showing[0].type, len(state.showing))


def _is_cut_off(state: DealtState, prompt: Prompt) -> bool:
    limit = state.cut_off_after
    return limit is not None and prompt.winners is None and prompt.rounds_played >= limit


def _ended(prompt: Prompt) -> Prompt:
    """The end of a game that has none of its own for this point: whoever leads has won."""
    ranked = sorted(prompt.scores, key=lambda score: -score.points)
    leaders = [score for score in ranked if score.points == ranked[0].points]
    winners = tuple(name for score in leaders for name in score.who)
    scores = tuple(kit_line("score", score.who, points=score.points) for score in ranked)
    result = kit_line("shared_win" if leaders[1:] else "win", winners)
    return Prompt(
        key="over",
        step="over",
        round=prompt.rounds_played,
        news=prompt.news,
        lines=(kit_line("final_scores", scores=scores), result) if winners else (),
        scores=prompt.scores,
        rounds_scored=prompt.rounds_scored,
        winners=winners,
    )


def _bannable(cards: Cards, hidden: set[str]) -> tuple[tuple[Choice, Card], ...]:
    """Every phone sees these labels, so a secret card goes by its number."""
    return tuple(
        (Choice(str(n), str(n) if card.text in hidden else card.text, (NUMBERS[n],)), card)
        for n, card in enumerate(cards, 1)
    )
