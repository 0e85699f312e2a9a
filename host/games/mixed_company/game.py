"""Mixed Company: walks through the phases of the chosen way, three times."""

from typing import Any

import msgspec

from host.core.base_game import BaseGame
from host.core.cards import Card, Cards, CardType, of_type
from host.core.controls import Control
from host.core.lines import Lines
from host.core.moves import Answer, Left, Move, Signal
from host.core.prompts import Ask, Choice, Plan, Prompt
from host.core.spec import CardKind, Spec
from host.core.table import Player, Table
from host.core.views import Score
from host.games.mixed_company import commentary, dealing, progress, screens, seating, standing
from host.games.mixed_company.migration import from_version_1
from host.games.mixed_company.phases.ballot import BOARD_SIZE, Ballot, Submit
from host.games.mixed_company.phases.fingers import ShowOfFingers
from host.games.mixed_company.phases.giving import AwardTrophies, GiveChallenges
from host.games.mixed_company.phases.jury import JudgeByException, JudgeEach
from host.games.mixed_company.phases.phase import Ending, Phase
from host.games.mixed_company.phases.talk import Talk
from host.games.mixed_company.pieces import ROUNDS, Entry
from host.games.mixed_company.settings import MixedCompanySettings
from host.games.mixed_company.state import State
from host.games.mixed_company.ways import CLASSIC, QUICK, VOICE, WAYS
from host.games.mixed_company.words import FOLDER, keywords, line, written

PILE_SIZE = 60  # Ample for one game.
QUESTION_SHAPE = r".*\?.*|[^a-z].*[.!…_]\W*|(Never have|Would you|Have you|Wh[a-z]+|How)\b.*"

PHASES: dict[type[progress.Progress], type[Phase[Any]]] = {
    progress.Submitting: Submit,
    progress.Voting: Ballot,
    progress.ShowingFingers: ShowOfFingers,
    progress.GivingChallenges: GiveChallenges,
    progress.Talking: Talk,
    progress.Judging: JudgeEach,
    progress.NamingFailures: JudgeByException,
    progress.GivingTrophies: AwardTrophies,
    progress.Over: Ending,
}


def _kind(name: CardType, deck_words: tuple[str, ...] = (), shape: str = "") -> CardKind:
    label, advice = written(f"card_{name}"), written(f"advice_{name}") if shape else ""
    return CardKind(name, label, deck_words, pile_size=PILE_SIZE, shape=shape, advice=advice)


class MixedCompany(BaseGame[State]):
    spec = Spec(
        name="mixed-company",
        title="Mixed Company",
        folder=FOLDER,
        state_type=State,
        cards=(
            _kind("question", keywords["deck-question"], QUESTION_SHAPE),
            _kind("challenge"),
            _kind("action", keywords["deck-action"]),
            _kind("trophy", keywords["deck-trophy"]),
        ),
        phrases=keywords["game"],
        settings=MixedCompanySettings,
        min_players=3,
        ways=tuple(way.choice for way in WAYS.values()),
        layouts={"ballot": "list", "challenge": "list", "jury": "list", "over": "winner"},
        version=2,
    )

    def __init__(self, settings: MixedCompanySettings | None = None) -> None:
        super().__init__(settings)
        self._settings = settings or MixedCompanySettings()

    # Setting up.

    def ways(self, table: Table) -> tuple[Choice, ...]:
        most_have_phones = 2 * sum(map(table.reach.has_phone, table.names)) > len(table.players)
        order = (CLASSIC, VOICE, QUICK) if most_have_phones else (VOICE, QUICK, CLASSIC)
        return tuple(way.choice for way in order)

    def cards_needed(self, plan: Plan) -> dict[CardType, int]:
        way = WAYS.get(plan.way or "", VOICE)
        hands = ROUNDS * len(seating.seatings(plan.table.names))
        questions = hands if way.hands_on_phones else ROUNDS * way.questions_offered
        return {"question": questions, **dict.fromkeys(way.dealt, hands)}

    def migrate(self, saved: dict[str, Any], version: int) -> dict[str, Any]:
        state = msgspec.convert(from_version_1(saved), State, str_keys=True)
        # Version 1 could leave a newcomer with no Question to submit, which settling puts right.
        migrated: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self.settle(state)))
        return migrated

    def begin(self, state: State) -> State:
        state = seating.seat_the_table(state.saying(line(f"intro_{state.way}")))
        return self._enter(state, (*state.rules.before_round_one, *state.rules.each_round)[0])

    # Playing.

    def step(self, state: State) -> Prompt:
        prompt = self._phase(state).prompt()
        in_hand = state.rules.hands_on_phones and not state.is_over
        trophies = (entry.card for entry in state.ledger if entry.reason == "trophy")
        return prompt.but(
            key=f"{state.beat}:{prompt.key}",
            round=state.round,
            rounds=state.rounds,
            cards=(*prompt.cards, *trophies),  # Some are read only as news.
            hands={name: s.hand for s in state.all_seats for name in s.players if in_hand},
            reveals=screens.latest_reveals(state),
            scores=tuple(Score(seat.players, state.total(seat)) for seat in state.all_seats),
            rounds_scored=state.rounds_scored,
            notes=screens.onlookers(state) | prompt.notes,
        )

    def standing(self, state: State) -> tuple[Ask, ...]:
        return () if state.is_over else (*self._phase(state).standing(), *standing.asks(state))

    def rules(self, state: State) -> Lines:
        return (line(f"rules_{state.way}"),)

    def apply(self, state: State, move: Move) -> State | None:
        if isinstance(move, Signal) and move.card_only:
            move = Signal(Control.SKIP_CARD)  # The phases tell the two skips apart.
        if isinstance(move, Signal) and move.seconds and isinstance(state.phase, progress.Talking):
            return Talk(state.before(move), self._settings).more_time(move.seconds)
        return super().apply(state, move)

    def answer(self, state: State, answer: Answer) -> State:
        match answer.ask.kind:
            case standing.SIT_OUT:
                return seating.sit_out(state, state.seat_of(answer.choice))
            case standing.COME_BACK:
                return seating.come_back(state, state.seat_of(answer.choice))
        return self._phase(state).answer(answer)

    def signal(self, state: State, control: Control) -> State | None:
        return self._phase(state).signal(control)

    def last_round(self, state: State) -> State | None:
        return None if state.is_over else state.but(rounds=state.round).saying(line("closing"))

    def time_up(self, state: State, timer: str) -> State:
        return self._phase(state).time_up(timer)

    def arrive(self, state: State, player: Player) -> State:
        if state.is_over:
            return state
        welcome = line("next_game" if state.round == state.rounds else "next_round", [player.name])
        return state.but(arrivals=(*state.arrivals, player.name)).saying(welcome)

    def leave(self, state: State, left: Left) -> State:
        return state if state.is_over and not left.renamed else seating.leave(state, left)

    def settle(self, state: State) -> State:
        if state.is_over:
            return state
        state = seating.make_up_numbers(state)
        if len(state.seats) < seating.FEWEST_SEATS:
            state = state.discard(*state.phase.cards).saying(line("too_few"))
            return self._enter(state, progress.Over())
        while True:
            state = self._phase(state).settle()
            if not self._phase(state).done():
                return state
            state = self._advance(self._phase(state).leave())

    # Cards.

    def held(self, state: State) -> Cards:
        hands = (card for seat in state.all_seats for card in seat.hand)
        waiting = (*(topic.card for topic in state.agenda), *(p.card for p in state.challenges))
        return (*hands, *waiting, *state.phase.cards)

    def fewest(self, state: State, card_type: CardType) -> int:
        if card_type != "question":
            return 0  # A seat with nothing to give is passed over.
        if isinstance(state.phase, progress.Submitting | progress.Voting):
            return BOARD_SIZE + 1  # The whole board might be vetoed.
        return state.rules.questions_offered

    def add_card(self, state: State, card: Card) -> State:
        return dealing.add_guest_card(state, card)

    def after_restock(self, state: State) -> State:
        return dealing.swap_set_aside(state)

    def coming(self, state: State) -> Cards:
        return dealing.coming(state)

    def replace_card(self, state: State, card: Card) -> State:
        return self._phase(state).replace(card)

    # From phase to phase.

    def _phase(self, state: State) -> Phase[Any]:
        return PHASES[type(state.phase)](state, self._settings)

    def _advance(self, state: State) -> State:
        order = (*state.rules.before_round_one, *state.rules.each_round)
        following = order[[*map(type, order)].index(type(state.phase)) + 1 :]
        if following:
            return self._enter(state, following[0])
        state = state.but(rounds_scored=state.round)
        if state.round == state.rounds:
            state = _charge_unplayed(state) if state.rounds == ROUNDS else state
            return self._enter(state.saying(*commentary.build_up(state)), progress.Over())
        state = state.saying(*commentary.round_scores(state)).but(round=state.round + 1)
        if state.round == ROUNDS:
            state = state.saying(line("use_actions" if state.holding("action") else "last_round"))
        return self._enter(state, state.rules.each_round[0])

    def _enter(self, state: State, phase: progress.AnyProgress) -> State:
        if phase == state.rules.each_round[0]:
            state = seating.seat_arrivals(state)
        return self._phase(state.but(phase=phase).next_beat()).enter()


def _charge_unplayed(state: State) -> State:
    for seat in state.all_seats:
        for card in of_type(seat.hand, "action"):
            state = state.scoring(Entry(state.round, seat.id, "unplayed", card))
    return state.saying(*commentary.unplayed_charges(state))
