"""What the game asks, and what guests may bring up unprompted."""

from collections.abc import Iterator
from itertools import filterfalse, product

from host.core.kit import YES_OR_NO, Ask, Choice, queries, quiet_ask, replying
from host.core.phrases import DIFFERENT, SAME
from host.core.prompts import NEVER_MIND, NO_NAME
from host.core.subjects import telling_words
from host.games.two_some import book, label, line
from host.games.two_some.commentary import both_quirks, team_lines
from host.games.two_some.length import goal_line, refusal_of
from host.games.two_some.settings import LENGTHS
from host.games.two_some.state import COLOURS, State, Team

READY, WAIT, FILL, PLAY_ON = map(book.choice, ("ready", "wait", "fill", "play-on"))
SKIP_TEAM, END = book.choice("skip-team", taught=False), book.choice("end", confirm=True)

# Besides "same" and "different", a choice's id lists the colours that it reports.
OUTCOMES = (
    Choice("same", label("choice_same"), SAME),
    Choice("different", label("choice_different"), DIFFERENT),
)
BOTH_COLOURS = tuple(
    book.choice(id, taught=False)
    for id in ("blue-blue", "yellow-yellow", "blue-yellow", "yellow-blue")
)


def open_asks(state: State, *, can_hurry: bool) -> Iterator[Ask]:
    if state.held:
        yield _substitute(state) if state.hold == "filling" and state.vacancies else _held(state)
    elif state.possible_couple:
        yield _together(state)
    elif state.phase == "floor":
        yield quiet_ask(f"{state.deal}:floor", "ready", state.table.names, line("floor"), [READY])
    elif state.voting:
        yield from _votes(state)
        on_fingers = tuple(filterfalse(state.table.reach.has_device, state.in_round))
        if state.phase == "think" and can_hurry and on_fingers:
            yield quiet_ask(f"{state.deal}:ready", "ready", on_fingers, line("ready"), [READY])


def standing_asks(state: State) -> Iterator[Ask]:
    yield queries(*_queries(state))
    totals = (_length(state, total) for total in LENGTHS)
    yield quiet_ask("length", "length", state.table.names, line("length"), totals, str(state.goal))
    if state.called and (told := tuple(_told(state))):
        yield quiet_ask("told", "told", (), line("reveal"), told)
    if not state.is_over:
        seated = (n for team in state.playing for n in team.players if state.table.find(n))
        yield from _about_players(state, "sit-out", [n for n in seated if n not in state.away])
        yield from _about_players(state, "back", [n for n in state.away if n not in state.arrivals])


def _votes(state: State) -> Iterator[Ask]:
    called = state.called
    for team in state.unrevealed:
        pair = state.pair(team)
        together = team == called and state.yet_to_vote(team) == pair
        for name in pair:
            if name not in state.votes or _may_change(state, team):
                yield _colour(state, team, name, aloud=team == called and not together)
        if together:
            yield _reveal(state, team)


def _reveal(state: State, team: Team) -> Ask:
    """Asks a team what its fingers show."""
    pair = state.pair(team)
    one_colour = _by_subject(state, [book.choice(colour, taught=False) for colour in COLOURS])
    choices = (*_outcomes(state, team), *BOTH_COLOURS, *one_colour, SKIP_TEAM, *_mix_ups(state))
    key, hint = f"{state.deal}:reveal:{pair}", line("reveal_hint", pair)
    call = line("call_alone" if len(state.active) == 1 else "call", pair)
    return Ask(key, "reveal", pair, line("reveal"), choices, call=(call,), hint=hint)


def _outcomes(state: State, team: Team) -> Iterator[Choice]:
    """The choices "same" and "different". A sentence that names other players is neither."""
    return (each.filling(team=state.pair(team)) for each in OUTCOMES)


def _by_subject(state: State, colours: list[Choice]) -> Iterator[Choice]:
    """Guests also name a Quirk by what it is about: "we both went for the chips"."""
    for colour, quirk, rival in zip(colours, state.quirks, state.quirks[::-1], strict=True):
        yield colour.filling(thing=colour.phrases[:1], word=telling_words(quirk, rival))


def _mix_ups(state: State) -> Iterator[Choice]:
    """Answers that give no result, so the host replies and asks again."""
    if not state.results:  # A table that speaks of being ready now has missed the countdown.
        yield replying(READY.unlisted(), line("show"))
        yield Choice("not-ready", "", taught=False, reply=(both_quirks(state), line("show")))
    elif state.results[-1].outcome == "different":  # "Same here" could then mean either.
        yield book.spoken("likewise", line("which_same"))


def _may_change(state: State, team: Team) -> bool:
    """A vote may be changed until a partner's fingers are on show."""
    return state.phase != "reveal" or all(map(state.table.reach.has_device, state.pair(team)))


def _colour(state: State, team: Team, name: str, *, aloud: bool) -> Ask:
    chosen = state.votes.get(name)
    aloud = aloud and not chosen
    votes = [
        Choice(colour, label(f"vote_{colour}", quirk=quirk.text), book.phrases(colour))
        for colour, quirk in zip(COLOURS, state.quirks, strict=True)
    ]
    choices = tuple(_by_subject(state, votes) if aloud else votes)
    if aloud:
        # The partner's colour is known. One that was cast on a device can't be talked over.
        on_fingers = not any(map(state.table.reach.has_device, state.pair(team)))
        results = (*_outcomes(state, team), *(BOTH_COLOURS if on_fingers else ()))
        choices += tuple(map(Choice.unlisted, results))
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
    """Asks what to do about a held game. The first choice lets an unattended game finish."""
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


def _told(state: State) -> Iterator[Choice]:
    """Fingers that are on show may be reported by name, in any order."""
    table = state.table
    for team in state.unrevealed:
        pair, waiting = state.pair(team), state.yet_to_vote(team)
        if any(map(table.reach.has_device, pair)):
            continue
        for outcome in OUTCOMES if waiting == pair and team != state.called else ():
            slots = {"who": pair[0], "partner": pair[1], "what": outcome.phrases[0]}
            phrases = book.phrases("told-pair", **slots) + book.phrases("told", **slots)
            choice = Choice(f"{outcome.id}:{pair[0]}", "", phrases, taught=False)
            yield choice.filling(outcome.id, name=table.ways_to_name(pair))
        for name, colour in product(waiting, COLOURS):
            word = book.phrases(colour)[0]
            choice = Choice(f"{colour}:{name}", "", book.phrases("told", who=name, what=word))
            yield choice.unlisted().filling("colour", name=table.ways_to_name([name]), thing=[word])


def _queries(state: State) -> Iterator[Choice]:
    for colour, quirk in zip(COLOURS, state.quirks, strict=True):
        query = book.spoken(f"what-{colour}", line(f"was_{colour}", quirk=quirk.text))
        yield query.filling(thing=book.phrases(colour)[:1])
    yield book.spoken("to-win", goal_line(state))
    yield book.spoken("teams", line("teams", teams=team_lines(state.teams)))
    resting = [name for name in state.table.names if name not in state.in_round]
    yield book.spoken("resting", line("who_rests", resting) if resting else line("nobody_rests"))
    yield book.spoken("fingers", line("fingers"))
    yield book.spoken("bonus", line("no_bonus" if state.cooperative else "bonus_rule"))
    for name in state.table.names:
        team = state.team_of(name)
        reply = line("are_a_team", team.players) if team else line("has_no_partner", [name])
        yield replying(book.naming(state.table, f"partner-{name}", "partner-of", name=name), reply)


def _length(state: State, total: int) -> Choice:
    choice = book.numbered(str(total), str(total), "length", total)
    refusal = refusal_of(state, total)
    return replying(choice.unlisted(), refusal) if refusal else choice


def _about_players(state: State, kind: str, names: list[str]) -> Iterator[Ask]:
    """One ask by which anyone may name these players, and a button on each one's own phone."""
    if names:
        spoken = (book.naming(state.table, name, kind, name=name) for name in names)
        yield quiet_ask(kind, kind, (), line(kind), spoken)
    for name in filter(state.table.reach.has_phone, names):
        button = Choice(name, label(f"choice_{kind}"))
        yield Ask(f"{kind}:{name}", kind, (name,), line(kind), (button,), optional=True)
