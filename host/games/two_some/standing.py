"""What guests may bring up unprompted: a question, another total, sitting out, coming back."""

from collections.abc import Iterable, Iterator
from itertools import product

from msgspec.structs import replace

from host.core.lines import Line
from host.core.phrases import NUMBERS_TO_TWENTY
from host.core.prompts import Ask, Choice, queries
from host.games.two_some.length import goal_line, refusal_of
from host.games.two_some.settings import LENGTHS
from host.games.two_some.state import COLOURS, State, keywords, label, line


def standing_asks(state: State) -> Iterator[Ask]:
    yield queries(*_queries(state))
    totals = tuple(_length(state, total) for total in LENGTHS)
    who, text = state.table.names, line("length")
    yield Ask("length", "length", who, text, totals, True, call=(), chosen=str(state.goal))
    if state.called and (told := tuple(_told(state))):
        yield Ask("told", "told", (), line("reveal"), told, optional=True, call=())
    if state.phase != "over":
        seated = (n for team in state.playing for n in team.players if state.table.find(n))
        yield from _about_players(state, "sit-out", [n for n in seated if n not in state.away])
        yield from _about_players(state, "back", [n for n in state.away if n not in state.arrivals])


def _told(state: State) -> Iterator[Choice]:
    """Fingers that are on show may be reported by name, in any order."""
    table = state.table
    for team in state.unrevealed:
        pair, waiting = state.pair(team), state.yet_to_vote(team)
        if any(map(table.reach.has_device, pair)):
            continue
        for outcome in ("same", "different") if waiting == pair and team != state.called else ():
            slots = {"who": pair[0], "partner": pair[1], "what": outcome}
            phrases = _phrases("told-pair", **slots) + _phrases("told", **slots)
            choice = Choice(f"{outcome}:{pair[0]}", "", phrases)
            yield choice.unlisted().filling(outcome, name=table.ways_to_name(pair))
        for name, colour in product(waiting, COLOURS):
            choice = Choice(f"{colour}:{name}", "", _phrases("told", who=name, what=colour))
            names = table.ways_to_name([name])
            yield choice.unlisted().filling("colour", name=names, thing=[colour])


def _phrases(key: str, **slots: str) -> tuple[str, ...]:
    return tuple(phrase.format(**slots) for phrase in keywords[key])


def _query(id: str, reply: Line) -> Choice:
    return Choice(id, "", keywords[id], taught=False, reply=(reply,))


def _queries(state: State) -> Iterator[Choice]:
    for colour, quirk in zip(COLOURS, state.quirks, strict=True):
        query = _query(f"what-{colour}", line(f"was_{colour}", quirk=quirk.text))
        yield query.filling(thing=[colour])
    yield _query("to-win", goal_line(state))
    yield _query("teams", line("teams", teams=tuple(line("team", t.players) for t in state.teams)))
    playing = {name for team in state.active for name in state.pair(team)}
    resting = [name for name in state.table.names if name not in playing]
    yield _query("resting", line("who_rests", resting) if resting else line("nobody_rests"))
    yield _query("fingers", line("fingers"))
    yield _query("bonus", line("no_bonus" if state.cooperative else "bonus_rule"))
    for name in state.table.names:
        team = state.team_of(name)
        reply = line("are_a_team", team.players) if team else line("has_no_partner", [name])
        query = Choice(
            f"partner-{name}", "", _phrases("partner-of", name=name), False, reply=(reply,)
        )
        yield query.filling("partner-of", name=state.table.ways_to_name([name]))


def _length(state: State, total: int) -> Choice:
    word = NUMBERS_TO_TWENTY[total]
    choice = Choice(str(total), str(total), _phrases("length", number=word))
    choice = choice.filling("length", number=[word])
    refusal = refusal_of(state, total)
    return replace(choice.unlisted(), reply=(refusal,)) if refusal else choice


def _about_players(state: State, kind: str, names: Iterable[str]) -> Iterator[Ask]:
    """One ask by which anyone may name them, and a button on each one's own phone."""
    table, text = state.table, line(kind)
    spoken = tuple(
        Choice(name, "", _phrases(kind, name=name), taught=False).filling(
            kind, name=table.ways_to_name([name])
        )
        for name in names
    )
    if spoken:
        yield Ask(kind, kind, (), text, spoken, optional=True, call=())
    for name in (choice.id for choice in spoken if table.reach.has_phone(choice.id)):
        button = Choice(name, label(f"choice_{kind}"))
        yield Ask(f"{kind}:{name}", kind, (name,), text, (button,), optional=True)
