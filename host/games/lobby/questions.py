"""The one question that the lobby puts next: the first thing that is still open."""

from msgspec.structs import replace

from host.core.cards import rating_name
from host.core.kit import YES_OR_NO, Ask, Choice, Spec, player_choice
from host.core.lines import Word
from host.core.phrases import NO, YES
from host.core.prompts import NEVER_MIND, NO_NAME
from host.core.table import teams_at
from host.games.lobby import book, label, line, roster
from host.games.lobby.advice import advised
from host.games.lobby.menu import CHILDREN, Menu, count_choices
from host.games.lobby.roster import TWO_TEAMS, line_up
from host.games.lobby.state import State

START, HERE, SHUFFLE = map(book.choice, ("start", "here", "shuffle"))
NO_PHONE = replace(NO_NAME, label=label("choice_no_phone"), confirm=True)
SAME_OR_NEW = (
    Choice("yes", label("choice_same_people"), (*YES, *book.phrases("same_people"))),
    Choice("no", label("choice_new_people"), (*NO, *book.phrases("new_people"))),
)


def next_question(menu: Menu, state: State) -> Ask | None:
    if state.asleep:
        return Ask("start", "start", state.table.names, line("start"), (START,), True, call=())
    if state.regulars and roster.offers_regulars(state):
        names = [name for team in teams_at(state.regulars) for name in team] or state.regulars.names
        ask = _ask(state, "regulars", SAME_OR_NEW, regulars=(line("team", names),))
        return replace(ask, default="no")  # Whoever goes on to the count will give names too.
    spec = menu.spec(state.game)
    if spec is None:
        return _game(menu, state)
    return _seats(spec, state) or _roster(spec, state) or _way(menu, state) or _rating(menu, state)


def go(state: State) -> Ask:
    """Asks whether to start. It is put only if an undo lands on a lobby with nothing to settle."""
    return _ask(state, "go", (START,))


def _ask(
    state: State, kind: str, offered: tuple[Choice, ...], call: str = "", **words: Word
) -> Ask:
    """The key changes with the words, so that a tap never answers a question that has changed."""
    text, spoken = line(kind, None, **words), line(call or f"call_{kind}", None, **words)
    return Ask(f"{kind}:{words}", kind, state.table.names, text, offered, call=(spoken,))


def _game(menu: Menu, state: State) -> Ask:
    games = menu.game_choices()
    titles = tuple(line("words", text=game.label) for game in games)
    call = "call_game" if state.pitched or state.welcomed_back else "call_pitched_game"
    ask = _ask(state, "game", games, call, games=titles)
    if state.described and (pick := advised(menu, state).game):
        declined = (*NO, *book.phrases("decline")) if len(games) == 2 else ()
        games = tuple(
            _suggested(game) if game.id == pick.name else _also_called(game, *declined)
            for game in games
        )
        ask = _ask(state, "game", games, "call_advised_game", games=titles, title=pick.title)
    return replace(ask, hint=line("game_hint", games=titles))


def _suggested(choice: Choice) -> Choice:
    """The host has suggested this choice, so "yes" picks it too."""
    return _also_called(choice, *YES, *book.phrases("agree"))


def _also_called(choice: Choice, *phrases: str) -> Choice:
    return replace(choice, phrases=(*choice.phrases, *phrases))


def _seats(spec: Spec, state: State) -> Ask | None:
    seated = len(state.table.players)
    if state.count is None:
        ask = _ask(state, "count", count_choices(seated, spec.min_players))
        return replace(ask, hint=line("count_hint"))
    if seated >= state.count:
        return None
    here = (HERE,) if seated >= spec.min_players else ()
    offered = (NO_NAME, *here)
    if state.table.reach.phones:  # A stray tap must never make a seat that nobody is in.
        offered = (HERE, NO_NAME.unlisted()) if here else (NO_PHONE,)
    ask = _ask(state, "name", offered, _name_call(spec, seated, state.count), number=seated + 1)
    return replace(ask, takes_name=True, hint=line("name_hint"))


def _name_call(spec: Spec, seated: int, count: int) -> str:
    in_teams = spec.in_pairs and count >= TWO_TEAMS
    if not seated:
        return "call_first_pair" if in_teams else "call_first_name"
    if spec.in_pairs and seated % 2:
        return "call_partner"
    if seated + 1 == count:
        return "call_last_name"
    return "call_next_pair" if in_teams else "call_name"


def _roster(spec: Spec, state: State) -> Ask | None:
    table = state.table
    in_teams = spec.in_pairs and len(table.players) >= TWO_TEAMS
    heard = tuple(name for name in table.names if name not in table.reach.phones)
    if state.renaming:
        old = (line("team", [state.renaming]),)
        ask = _ask(state, "rename", (NEVER_MIND, NO_NAME.unlisted()), old=old)
        return replace(ask, kind="name", takes_name=True, hint=line("name_hint"))
    if in_teams and state.unpaired and len(state.unpaired) >= TWO_TEAMS:
        return _partners(state, *state.unpaired)
    if state.roster == "misnamed" and heard:
        players = tuple(player_choice(table, (name,)) for name in heard)
        return _ask(state, "misnamed", (NEVER_MIND, *players))
    if state.roster == "doubted":
        faults = {"fix-name": bool(heard), "fix-teams": in_teams, "fix-count": True}
        offered = tuple(book.choice(id) for id, possible in faults.items() if possible)
        listed = tuple(line("words", text=choice.phrases[0]) for choice in offered)
        return _ask(state, "fix", (NEVER_MIND, *offered), faults=listed)
    # Names that were typed on phones need no check, but the teams that they make do.
    if state.roster in ("new", "misnamed") and (in_teams or heard):
        everyone = line_up(teams_at(table)) if in_teams else line("team", table.names)
        return replace(_ask(state, "roster", YES_OR_NO, roster=(everyone,)), default="yes")
    return None


def _partners(state: State, name: str, *others: str) -> Ask:
    """Asks who is with `name`. The first choice is the partner that they have now."""
    team = next(team for team in teams_at(state.table) if name in team)
    ranked = sorted(others, key=lambda other: other not in team)
    offered = (*(player_choice(state.table, (other,)) for other in ranked), SHUFFLE)
    return _ask(state, "partners", offered, player=(line("team", [name]),))


def _way(menu: Menu, state: State) -> Ask | None:
    ways = menu.ways(state.game, state.table)
    if not state.game or len(ways) < 2 or state.way is not None:
        return None
    suggested = _suggested(ways[0])
    call = "call_known_way" if state.welcomed_back else ""
    names = tuple(line("words", text=menu.way_name(state.game, w.id)) for w in ways if w.taught)
    first = menu.way_name(state.game, suggested.id)
    ask = _ask(state, "way", (suggested, *ways[1:]), call, suggested=first, ways=names)
    return replace(ask, default=suggested.id)


def _rating(menu: Menu, state: State) -> Ask | None:
    if wanted := state.wanted_rating:
        name, audience = rating_name(wanted), label(f"audience_{wanted}")
        return _ask(state, "confirm_rating", YES_OR_NO, rating=name, audience=audience)
    if state.rated or not menu.specs[state.game or ""].asks_rating:
        return None
    offered = (*map(book.choice, menu.ratings), CHILDREN.unlisted())
    audiences = tuple(line(f"audience_{rating}") for rating in menu.ratings)
    return replace(_ask(state, "rating", offered, audiences=audiences), default="green")
