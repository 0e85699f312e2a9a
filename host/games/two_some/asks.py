"""The questions of a round: each seat's secret vote, and each team's spoken result."""

from collections.abc import Iterator

from host.core.phrases import DIFFERENT, SAME
from host.core.prompts import Ask, Choice
from host.games.two_some.state import COLOURS, State, Team, keywords, label, line


def choice(id: str, *, taught: bool = True) -> Choice:
    return Choice(id, label(f"choice_{id}"), keywords[id], taught)


SKIP_TEAM = choice("skip-team", taught=False)
READY = choice("ready")

# Besides "same" and "different", a choice's id lists the colours that it reports.
COLOUR_REPORTS = ("blue-blue", "yellow-yellow", "blue-yellow", "yellow-blue", *COLOURS)
REVEALS = (
    Choice("same", label("choice_same"), SAME),
    Choice("different", label("choice_different"), DIFFERENT),
    *(choice(report, taught=False) for report in COLOUR_REPORTS),
    SKIP_TEAM,
)


def open_asks(state: State, *, can_hurry: bool) -> Iterator[Ask]:
    called = state.called
    for team in state.unrevealed:
        pair = team.pair(state.round)
        together = team == called and state.yet_to_vote(team) == pair
        for name in pair:
            if name not in state.votes or _may_change(state, team):
                yield _colour(state, name, aloud=team == called and not together)
        if together:
            key = f"{state.deal}:reveal:{pair}"
            call, hint = line("call", pair), line("reveal_hint", pair)
            yield Ask(key, "reveal", pair, line("reveal"), REVEALS, call=(call,), hint=hint)
    reach = state.table.reach
    on_fingers = tuple(name for name in state.table.names if not reach.has_device(name))
    if state.phase == "think" and can_hurry and on_fingers:
        key = f"{state.deal}:ready"
        yield Ask(key, "ready", on_fingers, line("ready"), (READY,), optional=True, call=())


def _may_change(state: State, team: Team) -> bool:
    """Not once a partner's fingers are on show."""
    on_devices = all(map(state.table.reach.has_device, team.pair(state.round)))
    return state.phase != "reveal" or on_devices


def _colour(state: State, name: str, *, aloud: bool) -> Ask:
    chosen = state.votes.get(name)
    aloud = aloud and not chosen
    return Ask(
        key=f"{state.deal}:colour:{name}:{chosen}",
        kind="colour",
        who=(name,),
        text=line("change" if chosen else "colour"),
        choices=tuple(
            Choice(colour, label(f"vote_{colour}", quirk=quirk.text), keywords[colour])
            for colour, quirk in zip(COLOURS, state.quirks, strict=True)
        ),
        optional=bool(chosen) or not (aloud or state.table.reach.has_device(name)),
        call=(line("call_colour", [name]),) if aloud else None,
        hint=line("colour_hint", [name]),
        secret=not aloud,
        chosen=chosen,
    )
