"""Each card goes to whoever gets the most fingers. The most cards wins."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from host.core import kit


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    rounds: Annotated[int, Meta(ge=1, le=50)] = 8


class State(kit.DealtState, frozen=True, kw_only=True):
    picked: tuple[str, ...] = ()  # Who got each card so far.


SPEC = kit.Spec(
    name="most-likely",
    title="Most Likely",
    folder=Path(__file__).parent,
    state_type=State,
    settings=Settings,
    min_players=3,
    cards=(kit.CardKind("likely", "Most likely to", words=("most likely",), needed=2),),
)
book = kit.Wordbook(SPEC.folder)
line = book.line


class MostLikely(kit.BaseGame[State]):
    spec = SPEC

    def begin(self, state: State) -> State:
        return state.show("likely")

    def step(self, state: State) -> kit.Prompt:
        names, played = state.table.names, len(state.picked)
        scores = tuple(kit.Score((name,), state.picked.count(name)) for name in names)
        common = kit.Prompt(key="over", step="over", scores=scores, rounds_scored=played)
        if played >= self.settings.rounds or len(names) < 2:
            top = max((score.points for score in scores), default=0)
            winners = tuple(score.who[0] for score in scores if score.points == top)
            ending = (line("winners", winners, cards=top),) if winners else ()
            return common.but(round=played, lines=ending, winners=winners)
        (card,) = state.showing
        players = tuple(kit.player_choice(state.table, (name,)) for name in names)
        ask = kit.Ask(str(state.deal), "pointed", names, line("who"), players, call=(line("call"),))
        return common.but(
            key=str(state.deal),
            step="point",
            round=played + 1,
            rounds=self.settings.rounds,
            lines=(line("intro", rounds=self.settings.rounds), line("card", card=card.text)),
            asks=(ask,),
            board=(kit.BoardItem(card.id, card.text, book.label("heading")),),
        )

    def answer(self, state: State, answer: kit.Answer) -> State:
        result = kit.Reveal((answer.choice,), state.showing[0].text, points=1)
        state = state.saying(line("picked", [answer.choice]).showing(result))
        return state.but(picked=(*state.picked, answer.choice)).show("likely")

    def leave(self, state: State, left: kit.Left) -> State:
        """Whoever takes a seat takes its cards too."""
        heir = left.successor.name if left.successor else ""
        return state.but(picked=tuple(heir if name == left.name else name for name in state.picked))
