"""A game made from one function, for tests of the kit."""

from pathlib import Path

from host.core import kit


class State(kit.DealtState, frozen=True, kw_only=True):
    moves: int = 0


SPEC = kit.Spec(
    name="sketch",
    title="Sketch",
    folder=Path(__file__).parent,
    state_type=State,
    cards=(kit.CardKind("action", "Action", needed=3),),
)
line = SPEC.line


def sketch(step, **hooks):
    """Unless `hooks` say otherwise, an answer or a timer's end is a move, and turns up a card."""

    def moved(state, _):
        return state.but(moves=state.moves + 1).show("action")

    usual = {"begin": lambda state: state.show("action"), "answer": moved, "time_up": moved}
    methods = {name: staticmethod(hook) for name, hook in (usual | hooks | {"step": step}).items()}
    return type("Sketch", (kit.BaseGame,), {"spec": SPEC, **methods})()
