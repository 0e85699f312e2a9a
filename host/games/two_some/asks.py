"""The game's questions: secret votes, spoken results, and what to do when it is held."""

from collections.abc import Iterator

from msgspec.structs import replace

from host.core.phrases import DIFFERENT, SAME
from host.core.prompts import NEVER_MIND, NO_NAME, YES_OR_NO, Ask, Choice
from host.core.subjects import telling_words
from host.games.two_some.commentary import both_quirks
from host.games.two_some.state import COLOURS, State, Team, keywords, label, line


def choice(id: str, *, taught: bool = True) -> Choice:
    return Choice(id, label(f"choice_{id}"), keywords[id], taught)


SKIP_TEAM = choice("skip-team", taught=False)
READY, WAIT, FILL, PLAY_ON = map(choice, ("ready", "wait", "fill", "play-on"))
END = replace(choice("end"), confirm=True)

# Besides "same" and "different", a choice's id lists the colours that it reports.
OUTCOMES = (
    Choice("same", label("choice_same"), SAME),
    Choice("different", label("choice_different"), DIFFERENT),
)
BOTH_COLOURS = tuple(
    choice(id, taught=False) for id in ("blue-blue", "yellow-yellow", "blue-yellow", "yellow-blue")
)


def open_asks(state: State, *, can_hurry: bool) -> Iterator[Ask]:
    if state.held:
        yield _substitute(state) if state.hold == "filling" and state.vacancies else _held(state)
    elif state.possible_couple:
        yield _together(state)
    elif state.phase == "floor":
        yield _ready(state, state.table.names, "floor")
    elif state.voting:
        yield from _votes(state)
        players = (name for team in state.active for name in state.pair(team))
        on_fingers = tuple(name for name in players if not state.table.reach.has_device(name))
        if state.phase == "think" and can_hurry and on_fingers:
            yield _ready(state, on_fingers, "ready")


def _ready(state: State, who: tuple[str, ...], text: str) -> Ask:
    return Ask(f"{state.deal}:{text}", "ready", who, line(text), (READY,), optional=True, call=())


def _votes(state: State) -> Iterator[Ask]:
    called = state.called
    for team in state.unrevealed:
        pair = state.pair(team)
        together = team == called and state.yet_to_vote(team) == pair
        for name in pair:
            if name not in state.votes or _may_change(state, team):
                yield _colour(state, team, name, aloud=team == called and not together)
        if together:
            key = f"{state.deal}:reveal:{pair}"
            call = line("call_alone" if len(state.active) == 1 else "call", pair)
            hint = line("reveal_hint", pair)
            ones = _by_subject(state, [choice(colour, taught=False) for colour in COLOURS])
            results = (*_outcomes(state, team), *BOTH_COLOURS, *ones)
            choices = (*results, SKIP_TEAM, *_likewise(state), *_late_ready(state))
            yield Ask(key, "reveal", pair, line("reveal"), choices, call=(call,), hint=hint)


def _outcomes(state: State, team: Team) -> Iterator[Choice]:
    """A result that names other players is not this team's."""
    return (each.filling(team=state.pair(team)) for each in OUTCOMES)


def _by_subject(state: State, colours: list[Choice]) -> Iterator[Choice]:
    """Guests also name a Quirk by what it is about: "we both went for the chips"."""
    for colour, quirk, rival in zip(colours, state.quirks, state.quirks[::-1], strict=True):
        yield colour.filling(thing=[colour.id], word=telling_words(quirk, rival))


def _likewise(state: State) -> Iterator[Choice]:
    """After a team that differed, "same here" could mean either, so the host asks."""
    if state.results and state.results[-1].outcome == "different":
        reply = (line("which_same"),)
        yield Choice("likewise", "", keywords["likewise"], taught=False, reply=reply)


def _late_ready(state: State) -> Iterator[Choice]:
    """A table that speaks of being ready at the first call has missed the countdown."""
    if not state.results:
        yield replace(READY.unlisted(), reply=(line("show"),))
        yield Choice("not-ready", "", taught=False, reply=(both_quirks(state), line("show")))


def _may_change(state: State, team: Team) -> bool:
    """Not once a partner's fingers are on show."""
    return state.phase != "reveal" or all(map(state.table.reach.has_device, state.pair(team)))


def _colour(state: State, team: Team, name: str, *, aloud: bool) -> Ask:
    chosen = state.votes.get(name)
    aloud = aloud and not chosen
    votes = [
        Choice(colour, label(f"vote_{colour}", quirk=quirk.text), keywords[colour])
        for colour, quirk in zip(COLOURS, state.quirks, strict=True)
    ]
    choices = tuple(_by_subject(state, votes) if aloud else votes)
    if aloud:
        # The partner's colour is known. One that was cast on a device can't be talked over.
        on_fingers = not any(map(state.table.reach.has_device, state.pair(team)))
        choices += tuple(
            c.unlisted() for c in (*_outcomes(state, team), *BOTH_COLOURS * on_fingers)
        )
    return Ask(
        # A changed vote is a new ask, so that a retry of the first can't change it back.
        key=f"{state.deal}:colour:{name}:{chosen}",
        kind="colour",
        who=(name,),
        text=line("change" if chosen else "colour"),
        choices=choices,
        optional=bool(chosen) or not (aloud or state.table.reach.has_device(name)),
        call=(line("call_colour", [name]),) if aloud else None,
        hint=line("colour_hint", [name]),
        secret=not aloud,
        chosen=chosen,
    )


def _held(state: State) -> Ask:
    """The first choice lets a game that nobody is attending to finish."""
    choices: tuple[Choice, ...]
    if state.vacancies:
        why, missing, choices = "left", state.vacancies, (END, WAIT, FILL)
    elif state.active:
        why, missing, choices = "one_team", state.away, (PLAY_ON, WAIT, END)
    else:
        why, missing, choices = "no_team", state.away, (END, WAIT)
    waiting = state.hold == "waiting"
    return Ask(
        key=f"held:{state.hold}:{missing}",
        kind="held",
        who=state.table.names,
        text=line("held_waiting" if waiting else "held", missing),
        choices=tuple(each for each in choices if not (waiting and each == WAIT)),
        optional=waiting,
        call=() if waiting else (line(f"call_{why}", missing),),
    )


def _together(state: State) -> Ask:
    couple, everyone = state.possible_couple, state.table.names
    key, text, call = f"together:{couple}", line("together", couple), line("call_together", couple)
    return Ask(key, "together", everyone, text, YES_OR_NO[::-1], call=(call,), default="no")


def _substitute(state: State) -> Ask:
    seat = state.vacancies[:1]
    return Ask(
        key=f"substitute:{seat}",
        kind="name",
        who=state.table.names,
        text=line("substitute_aloud" if state.table.reach.phones_off else "substitute", seat),
        choices=(NEVER_MIND, NO_NAME.unlisted() if state.table.reach.phones else NO_NAME),
        call=(line("call_substitute", seat),),
        hint=line("substitute_hint"),
        takes_name=True,
    )
