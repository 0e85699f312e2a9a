"""Mixed Company as a Game: walks through the phases of the chosen way, three times."""

from pathlib import Path

from host.core.cards import Card, CardType, of_type, within
from host.core.game import Setup
from host.core.moves import Added, Answer, Joined, Left, Move, Nudged, Signal, TimeUp, Withdrawn
from host.core.piles import Pile
from host.core.prompts import Choice, Plan, Prompt
from host.core.table import Table
from host.core.views import Reveal, Score
from host.games.mixed_company import commentary, dealing, ways
from host.games.mixed_company.phases import actions
from host.games.mixed_company.phases.talk import start_topic
from host.games.mixed_company.settings import MixedCompanySettings
from host.games.mixed_company.state import POINTS, ROUNDS, State, line

PILE_SIZE = 60  # Ample for one game. Every saved state holds the piles.


class MixedCompany:
    name = "mixed-company"
    title = "Mixed Company"
    folder = Path(__file__).parent
    state_type = State
    phrases: tuple[str, ...] = ("mixed company", "mixed")
    min_players = 3
    asks_rating = True
    card_types: tuple[CardType, ...] = ("question", "challenge", "action", "trophy")

    def __init__(self, settings: MixedCompanySettings) -> None:
        self._phases = {name: phase(settings) for name, phase in ways.PHASES.items()}

    def ways(self, table: Table) -> tuple[Choice, ...]:
        phones = sum(map(table.reach.has_phone, table.names))
        if 2 * phones > len(table.players):
            return ways.CLASSIC, ways.VOICE, ways.QUICK
        return ways.VOICE, ways.QUICK, ways.CLASSIC

    def cards_needed(self, plan: Plan) -> dict[CardType, int]:
        hands = ROUNDS * len(dealing.seatings(plan.table.names))
        questions = {"classic": hands, "quick": ROUNDS}.get(plan.way or "", 2 * ROUNDS)
        return {"question": questions, **dict.fromkeys(dealing.dealt_types(plan.way), hands)}

    def start(self, setup: Setup, seed: str) -> State:
        plan = setup.plan
        way = plan.way or self.ways(plan.table)[0].id
        piles = {t: Pile(of_type(setup.cards, t)[:PILE_SIZE], seed) for t in self.card_types}
        state = State(
            table=plan.table, rating=plan.rating or "green", way=way, seed=seed, piles=piles
        ).saying(line("intro"))
        for players in dealing.seatings(plan.table.names):
            state = dealing.add_seat(state, players)
            state = state.saying(line("sharing", players)) if len(players) > 1 else state
        typed = [player for player in plan.table.players if player.name != player.alias]
        if typed and plan.table.reach.microphone and way != "classic":
            aliases = tuple(line("alias", [player.name], alias=player.alias) for player in typed)
            state = state.saying(line("aliases", aliases=aliases))
        first = (*ways.BEFORE_ROUND_ONE[way], *ways.EACH_ROUND[way])[0]
        return self._settled(self._enter(state, first))

    def prompt(self, state: State) -> Prompt:
        if state.phase == "over":
            winners = tuple(name for seat in state.leaders() for name in seat.players)
            lines = tuple(commentary.ending(state))
            prompt = Prompt(key="", step="over", lines=lines, winners=winners)
        else:
            prompt = self._phases[state.phase].prompt(state)
        in_hand = state.way == "classic" and state.phase != "over"
        return prompt.but(
            cards=(
                *prompt.cards,
                *(entry.card for entry in state.ledger if entry.reason == "trophy"),
            ),
            key=f"{state.beat}:{prompt.key}",
            round=state.round,
            news=state.news,
            hands={name: s.hand for s in state.seats for name in s.players if in_hand},
            reveals=tuple(
                Reveal(state.seat(entry.seat).players, entry.card.text, POINTS[entry.reason])
                for entry in state.ledger[-len(state.seats) :]
                if state.is_here(entry.seat) and entry.reason != "unplayed"
            ),
            scores=tuple(Score(seat.players, state.total(seat)) for seat in state.seats),
            rounds_scored=state.rounds_scored,
        )

    def apply(self, state: State, move: Move) -> State | None:
        state, phase = state.before(move), self._phases.get(state.phase)
        if phase is None:
            return None if isinstance(move, Signal) else state
        match move:
            case Answer():
                state = phase.answer(state, move)
            case Signal(control):
                signalled = phase.signal(state, control)
                return signalled and self._settled(signalled)
            case TimeUp(timer):
                state = phase.time_up(state, timer)
            case Nudged():
                state = state.but(nudged=True)
            case Joined(player):
                last = state.round == ROUNDS
                state = state.but(arrivals=(*state.arrivals, player.name))
                state = state.saying(line("next_game" if last else "next_round", [player.name]))
            case Left(name, successor):
                state = dealing.leave(state, name, successor)
            case Added(card) if card.type in state.piles and within(card.rating, state.rating):
                state = state.with_pile(card.type, state.piles[card.type].topped_with(card))
            case Withdrawn(card) if card.type in state.piles:
                state = _withdraw(state, card)
        return self._settled(state)

    def _settled(self, state: State) -> State:
        """Moves on as far as the game can go without another answer."""
        if len(state.seats) < 2:
            state = dealing.seat_arrivals(state)
        if len(state.seats) < 2:
            return state.but(phase="over").next_beat().saying(line("too_few"))
        while phase := self._phases.get(state.phase):
            state = phase.settle(state)
            if not phase.done(state):
                break
            state = self._advance(phase.leave(state))
        return state

    def _advance(self, state: State) -> State:
        each_round = ways.EACH_ROUND[state.way]
        order = (*ways.BEFORE_ROUND_ONE[state.way], *each_round)
        if state.phase != order[-1]:
            return self._enter(state, order[order.index(state.phase) + 1])
        if state.round == ROUNDS:
            return _scored(_charge_unplayed(state)).but(phase="over").next_beat()
        state = _scored(state).but(round=state.round + 1)
        if state.round == ROUNDS and state.holding("action"):
            state = state.saying(line("use_actions"))
        return self._enter(state, each_round[0])

    def _enter(self, state: State, name: str) -> State:
        if name == ways.EACH_ROUND[state.way][0]:
            state = dealing.seat_arrivals(state)
        state = state.but(phase=name, finished=frozenset(), picked={}, verdicts={})
        state = state.but(held_news=(), culprit_owed=False)
        return self._phases[name].enter(state.next_beat())


def _scored(state: State) -> State:
    return state.but(rounds_scored=state.round).saying(*commentary.round_scores(state))


def _charge_unplayed(state: State) -> State:
    for seat in state.seats:
        for card in of_type(seat.hand, "action"):
            state = state.scoring(seat.id, "unplayed", card)
    return state


def _withdraw(state: State, card: Card) -> State:
    pile = state.piles[card.type]
    # A round needs a Question, liked or not, and a show of fingers needs two.
    least = 0 if card.type != "question" else 2 if state.way == "voice" else 1
    if len(pile) <= least:
        return state
    if len(pile.without(card)) < len(pile):
        return state.with_pile(card.type, pile.without(card))
    swapped = dealing.swap_out(state, card)
    if swapped.topic and swapped.topic != state.topic:
        return start_topic(swapped, swapped.topic)
    if swapped.board != state.board and state.phase != "submit":
        return swapped.next_beat()
    if swapped.action != state.action:
        return actions.reread(swapped)
    if swapped.challenges != state.challenges and state.phase == "talk":
        fresh = tuple(play for play in swapped.challenges if play not in state.challenges)
        return swapped.saying(*commentary.challenge_lines(swapped.but(challenges=fresh)))
    return swapped
