"""Mixed Company: walks through the phases of the chosen way, round after round."""

from typing import Any

import msgspec

from host.core.base_game import BaseGame
from host.core.cards import Card, Cards, CardType, of_type
from host.core.controls import Control
from host.core.lines import Lines
from host.core.moves import Answer, Left, Move, Paced, Restocked, Signal, TimeUp, Withdrawn
from host.core.prompts import Ask, Choice, Plan, Prompt
from host.core.spec import CardKind, Spec
from host.core.table import Player, Table
from host.core.views import Score
from host.games.mixed_company import (
    asks,
    book,
    breaths,
    commentary,
    dealing,
    label,
    line,
    pacing,
    progress,
    saves,
    screens,
    seating,
)
from host.games.mixed_company.phases import ending, giving, jury, offers, questions, sharing
from host.games.mixed_company.phases.phase import Phase
from host.games.mixed_company.phases.talk import Converse
from host.games.mixed_company.pieces import FEWEST_SEATS, ROUNDS, LedgerEntry, Lesson
from host.games.mixed_company.settings import MixedCompanySettings
from host.games.mixed_company.state import State
from host.games.mixed_company.ways import CLASSIC, COUPLE, QUESTIONS, QUICK, SCORED, VOICE, way_for

PILE_SIZE = 60  # Ample for one game.

PHASES: dict[type[progress.Progress], type[Phase[Any]]] = {
    progress.Pairing: sharing.Pair,
    progress.Splitting: sharing.Split,
    progress.Welcoming: sharing.Welcome,
    progress.Submitting: questions.Submit,
    progress.Voting: questions.Ballot,
    progress.ShowingFingers: questions.ShowOfFingers,
    progress.GivingChallenges: giving.GiveChallenges,
    progress.Talking: Converse,
    progress.Judging: jury.JudgeEach,
    progress.NamingFailures: jury.JudgeByException,
    progress.GivingTrophies: giving.AwardTrophies,
    progress.Deciding: ending.BreakTie,
    progress.Over: ending.Ending,
}
BETWEEN_ROUNDS = (progress.Welcoming(), progress.Splitting())


def _kind(name: CardType, deck_words: tuple[str, ...] = (), shape: str = "") -> CardKind:
    title, advice = label(f"card_{name}"), label(f"advice_{name}") if shape else ""
    return CardKind(name, title, deck_words, pile_size=PILE_SIZE, shape=shape, advice=advice)


class MixedCompany(BaseGame[State]):
    spec = Spec(
        name="mixed-company",
        title=label("title"),
        folder=book.folder,
        state_type=State,
        cards=(
            _kind("question", book.phrases("deck-question"), *book.phrases("question-shape")),
            _kind("challenge"),
            _kind("action", book.phrases("deck-action")),
            _kind("trophy", book.phrases("deck-trophy")),
        ),
        phrases=book.phrases("game"),
        settings=MixedCompanySettings,
        min_players=COUPLE,
        ways=tuple(way.choice for way in SCORED),
        layouts={"ballot": "list", "challenge": "list", "jury": "list", "over": "winner"},
        version=2,
    )
    settings: MixedCompanySettings

    # Setting up.

    def ways(self, table: Table) -> tuple[Choice, ...]:
        if len(table.players) == COUPLE:
            return (QUESTIONS.choice,)
        if table.reach.phones_off:
            return VOICE.choice, QUICK.choice, CLASSIC.choice.unlisted()
        most_have_phones = 2 * sum(map(table.reach.has_phone, table.names)) > len(table.players)
        order = (CLASSIC, VOICE, QUICK) if most_have_phones else (VOICE, QUICK, CLASSIC)
        return tuple(way.choice for way in order)

    def cards_needed(self, plan: Plan) -> dict[CardType, int]:
        way = way_for(plan.way, len(plan.table.players))
        hands = ROUNDS * len(seating.seatings(plan.table.names))
        asked = hands if way.hands_on_phones else ROUNDS * way.questions_offered
        return {"question": asked, **dict.fromkeys(way.dealt, hands)}

    def migrate(self, saved: dict[str, Any], version: int) -> dict[str, Any]:
        state = msgspec.convert(saves.from_version_1(saved), State, str_keys=True)
        # Version 1 could leave a newcomer with no Question to submit, which settling puts right.
        migrated: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self.settle(state)))
        return migrated

    def begin(self, state: State) -> State:
        state = state.but(way=way_for(state.way, len(state.table.players)).choice.id)
        state = seating.seat_the_table(state.saying(line(f"intro_{state.way}")))
        return self._enter(state, progress.Pairing())

    # Playing.

    def step(self, state: State) -> Prompt:
        prompt = self._phase(state).prompt()
        in_hand = state.rules.hands_on_phones and not state.is_over
        trophies = (entry.card for entry in state.ledger if entry.reason == "trophy")
        scored = state.all_seats if state.rules.scored else ()
        prompt = prompt.but(
            key=f"{state.beat}:{prompt.key}",
            round=state.round,
            rounds=state.rounds,
            cards=(*prompt.cards, *trophies),  # Some are read only as news.
            hands={name: s.hand for s in state.all_seats for name in s.players if in_hand},
            reveals=screens.latest_reveals(state),
            scores=tuple(Score(seat.players, state.total(seat)) for seat in scored),
            rounds_scored=state.rounds_scored,
            notes=screens.onlookers(state) | prompt.notes,
        )
        return breaths.paused(state, prompt) if state.breaths else prompt

    def standing(self, state: State) -> tuple[Ask, ...]:
        if state.is_played_out:
            return ()
        return *self._phase(state).standing(), *asks.standing_asks(state)

    def rules(self, state: State) -> Lines:
        return (line(f"rules_{state.way}"),)

    def apply(self, state: State, move: Move) -> State | None:
        """Plays the move, and splits whatever there is to say into breaths."""
        if state.breaths and self._ends_the_pause(state, move):
            return breaths.next_breath(state.before(move))
        if isinstance(move, Withdrawn | Restocked):  # What was waiting may name a card that goes.
            state = state.but(breaths=state.breaths and ((),))
        moved = self._played(state, move)
        if moved is None or not (moved.news or moved.beat != state.beat):
            return moved
        untold = (*(each for breath in state.breaths for each in breath), *moved.news)
        moved = moved.but(news=untold, breaths=())
        return breaths.split(moved, self._reading(state, moved)) if moved.may_pause else moved

    def _ends_the_pause(self, state: State, move: Move) -> bool:
        if isinstance(move, Signal) and move.control == Control.NEXT:  # Typed, it may come early.
            return state.table.reach.microphone or self._played(state, move) is None
        is_asked_for = isinstance(move, Answer) and move.ask.kind == breaths.BREATH
        return is_asked_for or move == TimeUp(breaths.BREATH)

    def _played(self, state: State, move: Move) -> State | None:
        if isinstance(move, Signal) and move.card_only:
            move = Signal(Control.SKIP_CARD)  # The phases tell the two skips apart.
        if isinstance(move, Signal) and move.seconds and isinstance(state.phase, progress.Talking):
            return Converse(state.before(move), self.settings).more_time(move.seconds)
        return super().apply(state, move)

    def _reading(self, before: State, after: State) -> Lines:
        """What the host will say after the news."""
        prompt = self.step(after)
        call = (prompt.spoken and prompt.spoken.call) or ()
        return call if prompt.key == self.step(before).key else (*prompt.lines, *call)

    def answer(self, state: State, answer: Answer) -> State:
        match answer.ask.kind:
            case asks.SIT_OUT:
                return seating.sit_out(state, state.seat_of(answer.choice))
            case asks.COME_BACK:
                return seating.come_back(state, state.seat_of(answer.choice))
        return self._phase(state).answer(answer)

    def signal(self, state: State, control: Control) -> State | None:
        return self._phase(state).signal(control)

    def last_round(self, state: State) -> State | None:
        return None if state.is_played_out else pacing.with_rounds(state, state.round)

    def pace(self, state: State, wish: Paced) -> State | None:
        return None if state.is_played_out else pacing.paced(state, wish, self.settings)

    def remaining(self, state: State) -> Lines:
        return () if state.is_played_out else pacing.remaining(state, self.settings)

    def finish(self, state: State) -> State | None:
        """Trophies that have been given count. Challenges that nobody has judged don't."""
        if state.is_over:
            return state.next_beat() if state.breaths else state
        if isinstance(state.phase, progress.GivingTrophies):
            state = self._phase(state).leave()
        else:
            state = state.discard(*state.phase.cards)
        state = state.discard(*(play.card for play in state.challenges)).but(challenges=())
        return self._enter(state.saying(*commentary.build_up(state)), progress.Over())

    def tie_break(self, state: State) -> State | None:
        is_open = isinstance(state.phase, progress.Over) and not state.phase.decided
        is_tied = state.rules.scored and len(state.leaders()) > 1
        can_play = len(state.seats) >= FEWEST_SEATS and state.piles["question"]
        return self._enter(state, progress.Deciding()) if is_open and is_tied and can_play else None

    def time_up(self, state: State, timer: str) -> State:
        return self._phase(state).time_up(timer)

    def arrive(self, state: State, player: Player) -> State:
        if state.is_played_out:
            return state
        welcome = line("next_game" if state.round == state.rounds else "next_round", [player.name])
        return state.but(arrivals=(*state.arrivals, player.name)).saying(welcome)

    def leave(self, state: State, left: Left) -> State:
        return state if state.is_over and not left.renamed else seating.leave(state, left)

    def settle(self, state: State) -> State:
        if state.is_over:
            return state
        state = seating.make_up_numbers(state)
        if len(state.seats) < FEWEST_SEATS:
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
            return questions.BOARD_SIZE + 1  # The whole board might be vetoed.
        return state.rules.questions_offered

    def add_card(self, state: State, card: Card) -> State:
        return dealing.add_guest_card(state, card)

    def after_restock(self, state: State) -> State:
        return dealing.boldest_next(dealing.swap_set_aside(state))

    def coming(self, state: State) -> Cards:
        return dealing.coming(state)

    def replace_card(self, state: State, card: Card) -> State:
        return self._phase(state).replace(card)

    # From phase to phase.

    def _phase(self, state: State) -> Phase[Any]:
        return PHASES[type(state.phase)](state, self.settings)

    def _advance(self, state: State) -> State:
        if isinstance(state.phase, progress.Deciding):
            return self._enter(state, progress.Over(decided=True))
        opening = (progress.Pairing(), *state.rules.before_round_one)
        order = (*opening, *BETWEEN_ROUNDS, *state.rules.each_round)
        following = order[[*map(type, order)].index(type(state.phase)) + 1 :]
        if following:
            return self._enter(state, following[0])
        state = state.but(rounds_scored=state.round if state.rules.scored else 0)
        if state.round == state.rounds:
            state = _charge_unplayed(state) if state.rounds >= ROUNDS else state
            return self._enter(state.saying(*commentary.build_up(state)), progress.Over())
        state = state.saying(*commentary.round_scores(state)).but(round=state.round + 1)
        state = _last_call(state) if state.round == state.rounds else state
        return self._enter(dealing.deal_extra_round(state), BETWEEN_ROUNDS[0])

    def _enter(self, state: State, phase: progress.AnyProgress) -> State:
        return self._phase(state.but(phase=phase).next_beat()).enter()


def _last_call(state: State) -> State:
    """Calls the last round. A table that was never taught Actions is, before they cost it."""
    if state.rounds < ROUNDS or not state.holding("action"):
        return state.saying(line("last_round"))
    lesson = () if state.lessons else (line("what_actions_are"), *offers.how_to_play(state))
    state = state.but(lessons=Lesson.HOW)
    return state.saying(line("last_round"), *lesson or [line("use_actions")])


def _charge_unplayed(state: State) -> State:
    for seat in state.all_seats:
        for card in of_type(seat.hand, "action"):
            state = state.scoring(LedgerEntry(state.round, seat.id, "unplayed", card))
    return state.saying(*commentary.unplayed_charges(state))
