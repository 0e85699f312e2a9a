"""Two Some as a game: turns moves into rules, and the state into a prompt."""

from collections.abc import Iterator
from typing import Any

from host.core.base_game import BaseGame
from host.core.cards import Card, CardType
from host.core.controls import Control
from host.core.lines import Line
from host.core.moves import Answer, Left
from host.core.prompts import Plan, Prompt, Timer
from host.core.spec import CardKind, Spec
from host.core.table import Player
from host.core.views import BoardItem, Reveal, Score
from host.games.two_some import commentary, rules, saves, seating
from host.games.two_some.asks import SKIP_TEAM, choice, open_asks
from host.games.two_some.settings import LENGTHS, TwoSomeSettings
from host.games.two_some.state import (
    COLOURS,
    COOPERATIVE_ROUNDS,
    FOLDER,
    QUIRK,
    Result,
    State,
    keywords,
    label,
    line,
)

MORE_THINKING = 15


class TwoSome(BaseGame[State]):
    spec = Spec(
        name="two-some",
        title="Two Some",
        folder=FOLDER,
        state_type=State,
        cards=(CardKind(QUIRK, "Quirk", needed=2),),
        phrases=keywords["game"],
        settings=TwoSomeSettings,
        asks_rating=False,
        in_pairs=True,
        lengths=LENGTHS,
        layouts={"think": "pair", "vote": "pair", "reveal": "pair", "over": "winner"},
        version=2,
    )
    settings: TwoSomeSettings

    def cards_needed(self, plan: Plan) -> dict[CardType, int]:
        """Teams reshuffle, so two rounds' worth will do. One team alone never reshuffles."""
        return {QUIRK: 2 * COOPERATIVE_ROUNDS if len(plan.table.players) < 4 else 4}

    def migrate(self, saved: dict[str, Any], version: int) -> dict[str, Any]:
        return saves.from_version_1(saved)

    def begin(self, state: State) -> State:
        pairs = seating.pair_up(state.table.names)
        state = state.but(
            cooperative=len(pairs) == 1, goal=state.length or self.settings.points_to_win
        )
        for players in pairs:
            state = seating.form_team(state, players)
        if state.cooperative:
            state = state.saying(line("intro_together", pairs[0]))
        else:
            state = state.saying(line("intro", teams=tuple(line("team", p) for p in pairs)))
        return rules.draw(state.saying(*(line("trio", p) for p in pairs if len(p) == 3)))

    def step(self, state: State) -> Prompt:
        over, seconds = state.phase == "over", self.settings.think_seconds
        quirks = () if over else tuple(zip(COLOURS, state.quirks, strict=True))
        think = Timer("think", str(state.deal), seconds, more=MORE_THINKING)
        return Prompt(
            key="over" if over else str(state.deal),
            step=state.phase,
            round=state.round,
            lines=commentary.ending(state) if over else tuple(_reading(state)),
            asks=() if over else tuple(open_asks(state, can_hurry=seconds > 0)),
            timers=(think,) if state.phase == "think" and state.table.reach.voice else (),
            board=tuple(BoardItem(c, quirk.text, choice(c).label, tone=c) for c, quirk in quirks),
            bannable=tuple((choice(colour), quirk) for colour, quirk in quirks),
            reveals=tuple(map(_shown, state.results or (state.past[-1] if state.past else ()))),
            scores=tuple(Score(team.players, state.points(team)) for team in state.teams),
            reserves=state.reserves,
            rounds_scored=len(state.past),
            winners=state.winners if over else None,
            tallies={"penalty_cards": state.penalty_cards} if state.cooperative else {},
        )

    def answer(self, state: State, answer: Answer) -> State:
        return _answer(state, answer)

    def signal(self, state: State, control: Control) -> State | None:
        if control == Control.NEXT and state.phase == "think":
            return state.but(phase="vote")
        if control != Control.SKIP or state.phase == "over":
            return None
        if state.nudged:
            return _skip_missing(state)
        return None if state.results else rules.draw(state.saying(line("fresh_cards")))

    def time_up(self, state: State, timer: str) -> State:
        return state.but(phase="vote") if state.phase == "think" else state

    def arrive(self, state: State, player: Player) -> State:
        return seating.arrive(state, player.name)

    def leave(self, state: State, left: Left) -> State:
        return seating.leave(state, left.name, left.successor)

    def settle(self, state: State) -> State:
        return rules.settle(state)

    def replace_card(self, state: State, card: Card) -> State:
        """Once a team has shown its fingers, a banned Quirk sees the round out."""
        return state if state.results or state.phase == "over" else rules.draw(state)


def _answer(state: State, answer: Answer) -> State:
    team, choice = state.called, answer.choice
    if answer.ask.kind == "ready":
        return state.but(phase="vote")
    if team is None or answer.ask.call is None:
        return rules.vote(state, answer.ask.who[0], choice)
    if choice == SKIP_TEAM.id:
        return rules.skip_team(state, team)
    if choice in ("same", "different"):
        result = Result(team.id, answer.ask.who, "same" if choice == "same" else "different")
        return rules.reveal(state, result)
    # One colour alone is the first-named player's, and the partner is asked next.
    for name, colour in zip(answer.ask.who, choice.split("-"), strict=False):
        state = rules.vote(state, name, colour)
    if not state.yet_to_vote(team):
        return rules.reveal_votes(state, team, by_name=False)
    return state if answer.by else state.saying(line("one_colour", colour=choice))


def _skip_missing(state: State) -> State:
    missing = [state.called] if state.called else filter(state.awaited_on_devices, state.unrevealed)
    for team in list(missing):
        state = rules.skip_team(state, team)
    return state


def _reading(state: State) -> Iterator[Line]:
    for team in state.playing:
        if len(team.players) == 3:
            yield line("resting", [n for n in team.players if n not in team.pair(state.round)])
    blue, yellow = (quirk.text.rstrip(".") for quirk in state.quirks)
    yield line("quirks", blue=blue, yellow=yellow)
    yield line("which")
    on_devices = [state.table.reach.has_device(name) for name in state.table.names]
    if any(on_devices):
        yield line("how_buttons")
    if not all(on_devices):
        yield line("how_fingers")


def _shown(result: Result) -> Reveal:
    text = label(f"shown_{'-'.join(result.colours) or result.outcome}")
    return Reveal(result.pair, text, result.points)
