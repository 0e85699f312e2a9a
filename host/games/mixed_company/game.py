"""Mixed Company as a Game: walks through the phases of the chosen way, three times."""

from pathlib import Path

from host.core.base_game import BaseGame
from host.core.cards import Card, Cards, CardType, of_type
from host.core.controls import Control
from host.core.moves import Answer, Left
from host.core.prompts import Choice, Plan, Prompt
from host.core.spec import CardKind, Spec
from host.core.table import Player, Table
from host.core.views import Reveal, Score
from host.games.mixed_company import commentary, dealing, ways
from host.games.mixed_company.phases import actions
from host.games.mixed_company.phases.talk import start_topic
from host.games.mixed_company.settings import MixedCompanySettings
from host.games.mixed_company.state import POINTS, ROUNDS, State, line

PILE_SIZE = 60  # Ample for one game. Every saved state holds the piles.


class MixedCompany(BaseGame[State]):
    spec = Spec(
        name="mixed-company",
        title="Mixed Company",
        folder=Path(__file__).parent,
        state_type=State,
        cards=(
            CardKind("question", "Question", ("truth", "truths"), pile_size=PILE_SIZE),
            CardKind("challenge", "Challenge", pile_size=PILE_SIZE),
            CardKind("action", "Action", ("dare", "dares"), pile_size=PILE_SIZE),
            CardKind("trophy", "Trophy", ("trophies",), pile_size=PILE_SIZE),
        ),
        phrases=("mixed company", "mixed"),
        settings=MixedCompanySettings,
        min_players=3,
        ways=(ways.VOICE, ways.QUICK, ways.CLASSIC),
        layouts={"submit": "list", "ballot": "list", "over": "winner"},
    )

    def __init__(self, settings: MixedCompanySettings | None = None) -> None:
        super().__init__(settings)
        settings = settings or MixedCompanySettings()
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

    def begin(self, state: State) -> State:
        table, state = state.table, state.saying(line("intro"))
        for players in dealing.seatings(table.names):
            state = dealing.add_seat(state, players)
            state = state.saying(line("sharing", players)) if len(players) > 1 else state
        typed = [player for player in table.players if player.name != player.alias]
        if typed and table.reach.microphone and state.way != "classic":
            aliases = tuple(line("alias", [player.name], alias=player.alias) for player in typed)
            state = state.saying(line("aliases", aliases=aliases))
        first = (*ways.BEFORE_ROUND_ONE[state.way], *ways.EACH_ROUND[state.way])[0]
        return self._enter(state, first)

    def step(self, state: State) -> Prompt:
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
            hands={name: s.hand for s in state.seats for name in s.players if in_hand},
            reveals=tuple(
                Reveal(state.seat(entry.seat).players, entry.card.text, POINTS[entry.reason])
                for entry in state.ledger[-len(state.seats) :]
                if state.is_here(entry.seat) and entry.reason != "unplayed"
            ),
            scores=tuple(Score(seat.players, state.total(seat)) for seat in state.seats),
            rounds_scored=state.rounds_scored,
        )

    def answer(self, state: State, answer: Answer) -> State:
        return self._phases[state.phase].answer(state, answer)

    def signal(self, state: State, control: Control) -> State | None:
        phase = self._phases.get(state.phase)
        return phase.signal(state, control) if phase else None

    def time_up(self, state: State, timer: str) -> State:
        return self._phases[state.phase].time_up(state, timer)

    def arrive(self, state: State, player: Player) -> State:
        if state.phase == "over":
            return state
        welcome = line("next_game" if state.round == ROUNDS else "next_round", [player.name])
        return state.but(arrivals=(*state.arrivals, player.name)).saying(welcome)

    def leave(self, state: State, left: Left) -> State:
        return state if state.phase == "over" else dealing.leave(state, left.name, left.successor)

    def held(self, state: State) -> Cards:
        topics = (*state.board, *state.agenda, state.topic)
        played = (*topics, *state.challenges, *state.queue, state.action)
        hands = (card for seat in state.seats for card in seat.hand)
        return (*hands, *(each.card for each in played if each and each.card))

    def fewest(self, state: State, card_type: CardType) -> int:
        if card_type != "question":
            return 0
        if state.phase in ("submit", "ballot"):
            return len(state.seats) + 1  # One must outlast every veto.
        return 2 if state.way == "voice" else 1

    def replace_card(self, state: State, card: Card) -> State:
        return _withdraw(state, card) if state.piles[card.type] else state

    def settle(self, state: State) -> State:
        if state.phase == "over":
            return state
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
