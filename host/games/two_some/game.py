"""Two Some as a game: turns moves into rules, and the state into a prompt."""

from collections.abc import Iterator
from typing import Any, cast

from msgspec.structs import replace

from host.core.base_game import BaseGame
from host.core.cards import Card, Cards, CardType
from host.core.controls import Control
from host.core.lines import Line, Lines
from host.core.moves import Answer, Left, Move, Paced, Signal
from host.core.prompts import NEVER_MIND, Ask, Plan, Prompt, Timer
from host.core.spec import CardKind, Spec
from host.core.table import Player, teams_at
from host.core.views import Score
from host.games.two_some import (
    asks,
    banter,
    book,
    commentary,
    ending,
    label,
    length,
    line,
    rules,
    saves,
    screens,
    seating,
)
from host.games.two_some.settings import LENGTHS, TwoSomeSettings
from host.games.two_some.state import (
    COLOURS,
    COOPERATIVE_ROUNDS,
    PAIR,
    QUIRK,
    TRIO,
    Outcome,
    State,
    Team,
)

MORE_THINKING_SECONDS = 15
ROUNDS_PROMPTED = 2  # After these, the table knows what to do with two Quirks.
FIRST_THINKING_SECONDS = 15  # In those rounds, unless someone has chosen a time.
# A guest who has the floor gets a moment to start. Then the next real lull ends it, within a limit.
# If that moment passes without a sound, SILENCE ends first, and so no story is praised untold.
SILENCE = Timer("silence", "", seconds=30, lull_after=3.5, lull_for=3.5)
FLOOR = Timer("floor", "", seconds=25, lull_after=4, lull_for=1.5)
(QUIRK_SHAPE,) = book.phrases("quirk-shape")
QUIRKS = CardKind(
    QUIRK, label("card_quirk"), needed=len(COLOURS), shape=QUIRK_SHAPE, advice=label("advice_quirk")
)


class TwoSome(BaseGame[State]):
    spec = Spec(
        name="two-some",
        title=label("title"),
        folder=book.folder,
        state_type=State,
        cards=(QUIRKS,),
        phrases=book.phrases("game"),
        settings=TwoSomeSettings,
        in_pairs=True,
        lengths=LENGTHS,
        layouts={**dict.fromkeys(("think", "vote", "reveal", "floor"), "pair"), "over": "winner"},
        version=3,
    )
    settings: TwoSomeSettings

    def cards_needed(self, plan: Plan) -> dict[CardType, int]:
        """Teams reshuffle, so two rounds' worth will do. One team alone never reshuffles."""
        rounds = COOPERATIVE_ROUNDS if len(plan.table.players) <= TRIO else 2
        return {QUIRK: len(COLOURS) * rounds}

    def migrate(self, saved: dict[str, Any], version: int) -> dict[str, Any]:
        return saves.from_version_2(saves.from_version_1(saved) if version == 1 else saved)

    def begin(self, state: State) -> State:
        teams = teams_at(state.table)
        goal = state.length or self.settings.points_to_win
        state = state.but(cooperative=len(teams) == 1, goal=goal)
        for players in teams:
            state = seating.form_team(state, players)
        return rules.draw(rules.bold_first(state).saying(*_introduction(state)))

    def step(self, state: State) -> Prompt:
        over, step = state.is_over, "held" if state.held else state.phase
        told = state.results or (state.past[-1] if state.past else ())
        quirks = zip(COLOURS, state.quirks, strict=True)
        return Prompt(
            key=str(state.deal) if state.voting else step,
            step=step,
            round=state.round,
            rounds=state.rounds,
            lines=tuple(ending.told(state) if over else _reading(state, self._thinking(state))),
            recap=(commentary.both_quirks(state),) if step == "floor" else None,
            asks=tuple(asks.open_asks(state, can_hurry=self._thinking(state) > 0)),
            timers=tuple(self._timers(state, step)),
            skippable=state.voting,
            board=screens.board(state),
            bannable=()
            if over
            else tuple((book.choice(colour), quirk) for colour, quirk in quirks),
            reveals=tuple(map(screens.reveal, told)),
            scores=tuple(Score(team.players, state.points(team)) for team in state.teams),
            reserves=state.reserves,
            rounds_scored=len(state.past),
            winners=state.winners if over else None,
            tallies={"penalty_cards": len(COLOURS) * state.misses} if state.cooperative else {},
            notes=screens.notes(state),
            headline=ending.headline(state),
        )

    def standing(self, state: State) -> tuple[Ask, ...]:
        return tuple(asks.standing_asks(state))

    def rules(self, state: State) -> Lines:
        return line("rules_together" if state.cooperative else "rules"), length.goal_line(state)

    def answer(self, state: State, answer: Answer) -> State:
        match answer.ask.kind:
            case "ready":
                return _move_on(state)
            case "length":
                return length.play_to(state, int(answer.choice))
            case "sit-out":
                return seating.sit_out(state, answer.choice)
            case "back":
                return seating.come_back(state, answer.choice)
            case "told":
                return _told(state, *answer.choice.split(":", 1))
            case "held":
                return _decide(state, answer.choice)
            case "together":
                together = answer.choice == "yes"
                return seating.keep_together(state) if together else state.but(stand_in=())
            case "name":
                return _substitute(state, answer)
        if state.called is None or answer.ask.call is None:
            return rules.vote(state, answer.ask.who[0], answer.choice)
        return _report(state, state.called, answer)

    def apply(self, state: State, move: Move) -> State | None:
        if isinstance(move, Signal) and move.card_only and state.voting:
            return self.settle(_other_cards(state.before(move)))
        return super().apply(state, move)

    def signal(self, state: State, control: Control) -> State | None:
        if state.held:
            asks_again = control == Control.NEXT and state.hold == "waiting"
            return state.but(hold="asking") if asks_again else None
        if state.possible_couple and control in (Control.NEXT, Control.SKIP):
            state = state.but(stand_in=())
            return self.signal(state, control) or state
        match control, state.phase:
            case (Control.NEXT, "think" | "floor") | (Control.SKIP, "floor"):
                return _move_on(state)
            case Control.NEXT, "vote" if _nobody_is_late(state):
                return state.saying(line("no_votes_yet"))
            case Control.SKIP, _ if state.voting:
                return self._skip(state)
        return None

    def last_round(self, state: State) -> State | None:
        settled = state.is_over or state.round == state.rounds
        return None if settled else length.stop_after(state, state.round)

    def finish(self, state: State) -> State:
        return state if state.is_over else rules.end(state)

    def tie_break(self, state: State) -> State | None:
        return rules.reopen(state)

    def pace(self, state: State, wish: Paced) -> State | None:
        return length.pace(state, wish, self._thinking(state))

    def remaining(self, state: State) -> Lines:
        return length.remaining(state, self._thinking(state))

    def time_up(self, state: State, timer: str) -> State:
        if state.phase == "floor" and timer in (FLOOR.name, SILENCE.name):
            word = banter.last_word(state) if timer == FLOOR.name else line("after_silence")
            return rules.next_round(state.saying(word))
        return _move_on(state) if timer == state.phase else state

    def arrive(self, state: State, player: Player) -> State:
        return seating.arrive(state, player)

    def leave(self, state: State, left: Left) -> State:
        successor = left.successor
        if successor and left.renamed:
            return seating.rename(state, left.name, successor)
        if successor and successor.name != left.name and state.team_of(successor.name):
            successor = None  # The game was held for them, so they go back to their own seat.
        return seating.leave(state, left.name, successor)

    def settle(self, state: State) -> State:
        return state if state.is_over else seating.note_partners(rules.settle(state))

    def replace_card(self, state: State, card: Card) -> State:
        """Once a team has shown its fingers, a banned Quirk sees the round out."""
        return state if state.results or state.phase in ("floor", "over") else rules.draw(state)

    def after_restock(self, state: State) -> State:
        return rules.bold_first(state)

    def coming(self, state: State) -> Cards:
        return state.pile.stock[: len(COLOURS) * rules.fewest_rounds_left(state)]

    def _timers(self, state: State, step: str) -> Iterator[Timer]:
        if step == "think" and state.table.reach.voice and not state.possible_couple:
            seconds = self._thinking(state)
            is_usual = not state.think_seconds and seconds == TwoSomeSettings().think_seconds
            if is_usual and state.round <= ROUNDS_PROMPTED:
                seconds = FIRST_THINKING_SECONDS
            key = f"{state.deal}:{seconds}" if state.think_seconds else str(state.deal)
            yield Timer("think", key, seconds, more=MORE_THINKING_SECONDS, ticks=True)
        elif step == "floor":
            yield from (replace(timer, key=str(state.deal)) for timer in (SILENCE, FLOOR))

    def _thinking(self, state: State) -> float:
        return state.think_seconds or self.settings.think_seconds

    def _skip(self, state: State) -> State | None:
        """Before "show!", a skip means the cards. After a nudge, it means whoever is missing."""
        if state.nudged:
            missing = filter(state.awaited_on_devices, state.unrevealed)
            for team in [state.called] if state.called else list(missing):
                state = rules.reveal(state, team, "skipped")
            return state
        # With no thinking time, the first call is the only chance to pass on the cards.
        shown = state.phase == "reveal" and (self._thinking(state) or state.votes)
        return None if shown or state.results else _other_cards(state)


def _introduction(state: State) -> Iterator[Line]:
    if state.cooperative:
        yield line("teach_together", rounds=state.rounds, hits=ending.hits_needed(state))
    else:
        yield line("teach", points=state.goal)
    for team in state.teams:
        if commentary.is_holder(state, team):
            yield line("holders", team.players)


def _reading(state: State, thinking: float) -> Iterator[Line]:
    """What the host says as a round starts: who rests, the Quirks, and how to answer."""
    if not state.voting:
        return
    yield from commentary.before_round(state)
    players, reach = state.in_round, state.table.reach
    for team in state.active:
        if resting := [n for n in team.players if n not in players and n not in state.away]:
            yield line("resting", resting)
    yield commentary.both_quirks(state)
    if state.round <= ROUNDS_PROMPTED:
        yield line("which")
    if not all(map(reach.has_device, players)):
        yield line("how_fingers")
        if thinking:
            yield line("how_ready")
    if reach.buttons.intersection(players):
        yield line("how_buttons")
    elif reach.phones.intersection(players):
        yield line("how_phones")


def _move_on(state: State) -> State:
    """Ends the thinking time, or a guest's turn on the floor."""
    return rules.next_round(state) if state.phase == "floor" else state.but(phase="vote")


def _nobody_is_late(state: State) -> bool:
    """One phone that holds up the rest is late. Several, before any vote, are still reading."""
    awaited = [name for team in state.unrevealed for name in state.yet_to_vote(team)]
    on_phones = state.table.reach.phones.intersection(awaited)
    return len(on_phones) > 1 and not state.votes and not state.nudged


def _other_cards(state: State) -> State:
    if state.results:
        return state.saying(line("too_late_to_skip"))
    return rules.draw(state.saying(line("fresh_cards")))


def _report(state: State, team: Team, answer: Answer) -> State:
    """Takes what the team that was called says its fingers showed."""
    said, pair = answer.choice, state.pair(team)
    known = [state.votes[name] for name in pair if name in state.votes]
    if said == asks.SKIP_TEAM.id:
        return rules.reveal(state, team, "skipped")
    if said in ("same", "different"):
        if not known:
            return rules.reveal(state, team, cast(Outcome, said))
        said = next(colour for colour in COLOURS if (colour == known[0]) == (said == "same"))
    # One colour alone is that of the first player who was asked, and the partner is asked next.
    colours = said.split("-")
    for name, colour in zip(
        pair if len(colours) == PAIR else answer.ask.who, colours, strict=False
    ):
        state = rules.vote(state, name, colour)
    if not state.yet_to_vote(team):
        return rules.reveal_votes(state, team)
    return state if answer.by else state.saying(line("one_colour", colour=label(f"colour_{said}")))


def _told(state: State, said: str, name: str) -> State:
    """Takes a colour or a result that names whose it is, and so may come out of turn."""
    team = seating.team_with(state, name)
    announcement = line("announce", state.pair(team))
    if said not in COLOURS:
        return rules.reveal(state.saying(announcement), team, cast(Outcome, said))
    state = rules.vote(state, name, said)
    if state.yet_to_vote(team):
        return state.saying(line("told_colour", [name], colour=label(f"colour_{said}")))
    return rules.reveal_votes(state.saying(announcement), team)


def _decide(state: State, decision: str) -> State:
    """Does what the table has decided about a held game."""
    if decision == asks.END.id:
        return rules.end(state)
    if decision == asks.FILL.id:
        return state.but(hold="filling")
    if decision == asks.PLAY_ON.id:
        return state.but(alone=True).saying(line("playing_alone"))
    key = "waiting_for_leaver" if state.vacancies else "waiting_for_return"
    return state.but(hold="waiting").saying(line(key, (state.vacancies or state.away)[:1]))


def _substitute(state: State, answer: Answer) -> State:
    state = state.but(hold="asking")
    if answer.newcomer is None and answer.choice == NEVER_MIND.id:
        return state
    player = answer.newcomer or state.table.newcomer()
    return seating.arrive(state.but(table=state.table.seating(player)), player)
