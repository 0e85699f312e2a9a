"""Two Some as a Game: turns moves into rules, and the state into a prompt."""

from collections.abc import Iterator
from pathlib import Path

from host.core.cards import CardType, of_type, within
from host.core.controls import Control
from host.core.game import Setup
from host.core.lines import Line
from host.core.moves import Added, Answer, Joined, Left, Move, Nudged, Signal, TimeUp, Withdrawn
from host.core.piles import Pile
from host.core.prompts import Choice, Plan, Prompt, Timer
from host.core.table import Table
from host.core.views import BoardItem, Reveal, Score
from host.games.two_some import commentary, rules, seating
from host.games.two_some.asks import SKIP_TEAM, open_asks
from host.games.two_some.settings import TwoSomeSettings
from host.games.two_some.state import (
    COLOURS,
    COOPERATIVE_ROUNDS,
    DECK_SIZE,
    Result,
    State,
    line,
)

MORE_THINKING = 15


class TwoSome:
    name = "two-some"
    title = "Two Some"
    folder = Path(__file__).parent
    state_type = State
    phrases: tuple[str, ...] = ("two some", "twosome")
    min_players = 2
    asks_rating = False
    card_types: tuple[CardType, ...] = ("quirk",)

    def __init__(self, settings: TwoSomeSettings) -> None:
        self._think_seconds = settings.think_seconds

    def ways(self, table: Table) -> tuple[Choice, ...]:
        return ()

    def cards_needed(self, plan: Plan) -> dict[CardType, int]:
        """Teams reshuffle, so two rounds' worth will do. One team alone never reshuffles."""
        return {"quirk": 2 * COOPERATIVE_ROUNDS if len(plan.table.players) < 4 else 4}

    def start(self, setup: Setup, seed: str) -> State:
        pairs = seating.pair_up(setup.plan.table.names)
        state = State(
            table=setup.plan.table,
            rating=setup.plan.rating or "green",
            teams=(),
            pile=Pile(of_type(setup.cards, "quirk")[:DECK_SIZE], seed),
            cooperative=len(pairs) == 1,
        )
        for players in pairs:
            state = seating.form_team(state, players)
        if state.cooperative:
            state = state.saying(line("intro_together", pairs[0]))
        else:
            state = state.saying(line("intro", teams=tuple(line("team", p) for p in pairs)))
        return rules.draw(state.saying(*(line("trio", p) for p in pairs if len(p) == 3)))

    def prompt(self, state: State) -> Prompt:
        over = state.phase == "over"
        quirks = () if over else tuple(zip(COLOURS, state.quirks, strict=True))
        think = Timer("think", str(state.deal), self._think_seconds, more=MORE_THINKING)
        return Prompt(
            key="over" if over else str(state.deal),
            step=state.phase,
            round=state.round,
            news=state.news,
            lines=commentary.ending(state) if over else tuple(_reading(state)),
            asks=() if over else tuple(open_asks(state, can_hurry=self._think_seconds > 0)),
            timers=(think,) if state.phase == "think" and state.table.reach.voice else (),
            board=tuple(BoardItem(colour, quirk.text, colour.title()) for colour, quirk in quirks),
            cards=tuple(quirk for _, quirk in quirks),
            bannable=tuple((Choice(c, c.title(), (c,)), quirk) for c, quirk in quirks),
            reveals=tuple(map(_shown, state.results or (state.past[-1] if state.past else ()))),
            scores=tuple(Score(team.players, state.points(team)) for team in state.teams),
            reserves=state.reserves,
            rounds_scored=len(state.past),
            winners=state.winners if over else None,
            tallies={"penalty_cards": state.penalty_cards} if state.cooperative else {},
        )

    def apply(self, state: State, move: Move) -> State | None:
        state = state.before(move)
        match move:
            case Answer():
                state = _answer(state, move)
            case TimeUp() | Signal(Control.NEXT) if state.phase == "think":
                state = state.but(phase="vote")
            case Signal(Control.SKIP) if state.phase != "over" and state.nudged:
                state = _skip_missing(state)
            case Signal(Control.SKIP) if state.phase != "over" and not state.results:
                state = rules.draw(state.saying(line("fresh_cards")))
            case Signal():
                return None
            case Nudged():
                state = state.but(nudged=True)
            case Joined(player):
                state = seating.arrive(state, player.name)
            case Left(name, successor):
                state = seating.leave(state, name, successor)
            case Added(card) if card.type == "quirk" and within(card.rating, state.rating):
                state = state.but(pile=state.pile.topped_with(card))
            case Withdrawn(card):
                state = rules.withdraw(state, card)
        return rules.settle(state)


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
    both = result.colours and result.outcome == "same"
    text = f"both {result.colours[0]}" if both else " and ".join(result.colours) or result.outcome
    return Reveal(result.pair, text, result.points)
