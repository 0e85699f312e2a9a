"""Each team in turn guesses as many cards as it can. Only the actor's phone shows the card."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from host.core import kit


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    rounds: Annotated[int, Meta(ge=1, le=10)] = 2
    seconds: Annotated[int, Meta(ge=10, le=600)] = 60


class State(kit.DealtState, frozen=True, kw_only=True):
    teams: tuple[tuple[str, ...], ...] = ()
    guessed: tuple[int, ...] = ()  # The turn in which each card was guessed.
    rounds: int = 0
    turn: int = 0
    acting: bool = False

    @property
    def played(self) -> int:
        return self.turn // len(self.teams)

    @property
    def team(self) -> tuple[str, ...]:
        return self.teams[self.turn % len(self.teams)]

    @property
    def actor(self) -> str:
        return self.team[self.played % len(self.team)]

    @property
    def scores(self) -> tuple[kit.Score, ...]:
        sides = [turn % len(self.teams) for turn in self.guessed]
        return tuple(kit.Score(team, sides.count(n)) for n, team in enumerate(self.teams) if team)


SPEC = kit.Spec(
    name="charades",
    title="Charades",
    folder=Path(__file__).parent,
    state_type=State,
    settings=Settings,
    min_players=4,
    in_pairs=True,
    cards=(kit.CardKind("charade", "Charade", needed=2),),
)
book = kit.Wordbook(SPEC.folder)
line = book.line
READY, GOT, PASS = map(book.choice, ("ready", "got", "pass"))


class Charades(kit.BaseGame[State]):
    spec = SPEC

    def begin(self, state: State) -> State:
        intro = line("intro", seconds=self.settings.seconds)
        return state.but(teams=state.table.teams, rounds=self.settings.rounds).saying(intro)

    def step(self, state: State) -> kit.Prompt:
        if state.played >= state.rounds:
            prompt = _ending(state)
        else:
            prompt = self._acting(state) if state.acting else _getting_ready(state)
        return prompt.but(
            round=min(state.played + 1, state.rounds),
            rounds=state.rounds,
            rounds_scored=state.played,
            scores=state.scores,
        )

    def answer(self, state: State, answer: kit.Answer) -> State:
        if answer.choice == GOT.id:
            count = state.guessed.count(state.turn) + 1
            state = state.but(guessed=(*state.guessed, state.turn))
            state = state.saying(line("guessed", count=count))
        elif answer.choice == PASS.id:
            state = state.saying(line("passed"))
        return state.but(acting=True).show("charade")

    def time_up(self, state: State, timer: str) -> State:
        result = line("time", state.team, count=state.guessed.count(state.turn))
        return _next_turn(state.saying(result))

    def signal(self, state: State, control: kit.Control) -> State | None:
        if control == kit.Control.SKIP and state.nudged and not state.acting:
            return _next_turn(state)
        return super().signal(state, control)

    def last_round(self, state: State) -> State:
        return state.but(rounds=state.played + 1).saying(line("last_round"))

    def arrive(self, state: State, player: kit.Player) -> State:
        teams = list(state.teams)
        smallest = teams.index(min(teams, key=len))
        teams[smallest] += (player.name,)
        return state.but(teams=tuple(teams)).saying(line("joins", [player.name]))

    def leave(self, state: State, left: kit.Left) -> State:
        teams = (kit.swap_name(team, left.name, left.successor) for team in state.teams)
        return state.but(teams=tuple(teams))

    def settle(self, state: State) -> State:
        """A team with nobody left to guess misses its turn."""
        while state.played < state.rounds and len(state.team) < 2:
            state = _next_turn(state)
        return state

    def _acting(self, state: State) -> kit.Prompt:
        actor, (card,) = state.actor, state.showing
        ask = kit.Ask(str(state.deal), "guess", (actor,), line("guess"), (GOT, PASS), call=())
        prompt = kit.Prompt(
            key=f"act:{state.turn}",
            step="act",
            lines=(line("go"),),
            asks=(ask,),
            timers=(kit.Timer("turn", str(state.turn), self.settings.seconds),),
        )
        if state.table.reach.has_phone(actor):
            return prompt.but(secrets=(kit.Secret((actor,), card.text, book.label("act")),))
        return prompt.but(board=(), cards=(), bannable=())  # The actor makes one up.


def _getting_ready(state: State) -> kit.Prompt:
    actor, key = state.actor, f"ready:{state.turn}"
    call = line("call" if state.table.reach.has_phone(actor) else "call_no_phone", [actor])
    ask = kit.Ask(f"{key}:{actor}", "ready", (actor,), line("your_turn"), (READY,), call=(call,))
    return kit.Prompt(key=key, step="ready", asks=(ask,))


def _next_turn(state: State) -> State:
    state = state.discard(*state.showing)
    return state.but(showing=(), acting=False, nudged=False, turn=state.turn + 1)


def _ending(state: State) -> kit.Prompt:
    top = max((score.points for score in state.scores), default=0)
    winners = tuple(name for score in state.scores if score.points == top for name in score.who)
    lines = (line("winners", winners, cards=top),) if winners else ()
    return kit.Prompt(key="over", step="over", lines=lines, winners=winners)
