"""The questions that guests put to the lobby, such as "what's the difference?"."""

from collections.abc import Iterator

from host.core.lines import Line, Lines
from host.core.phrases import NUMBERS
from host.core.prompts import Ask, Choice, queries
from host.core.table import MAX_PLAYERS
from host.games.lobby import choices, roster
from host.games.lobby.advice import Advice, advice
from host.games.lobby.menu import Menu, read_out, sentence
from host.games.lobby.state import State, keywords, line
from host.games.pairs import teams_at


def lobby_queries(menu: Menu, state: State, step: str) -> Ask:
    return queries(
        _query("difference", keywords["difference"], *options(menu, state, step)),
        _query("recommend", keywords["recommend"], *_recommendation(menu, state, step)),
        _query("who", keywords["who"], _who(menu, state)),
        *(_best_for(menu, state, count) for count in range(2, MAX_PLAYERS + 1)),
        *_abouts(menu, state, step),
    )


def options(menu: Menu, state: State, step: str) -> Lines:
    """A sentence on each of the things that the table is choosing between."""
    if step in ("rating", "confirm_rating"):
        return menu.rating_pitches()
    if step == "way" and state.game:
        return read_out(menu.way_cards(state.game, state.table))
    return read_out(menu.game_cards(state.headcount))


def advised(menu: Menu, state: State) -> Advice:
    return advice(menu, state.headcount, state.company, children=state.children)


def _query(id: str, phrases: tuple[str, ...], *reply: Line) -> Choice:
    return Choice(id, "", phrases, taught=False, reply=reply)


def _recommendation(menu: Menu, state: State, step: str) -> Lines:
    if step in ("rating", "confirm_rating"):
        return (line("recommend_rating"),)
    if step == "way" and state.game:
        return read_out(menu.way_cards(state.game, state.table)[:1])
    return advised(menu, state).lines


def _best_for(menu: Menu, state: State, count: int) -> Choice:
    lines = advice(menu, count, state.company, children=state.children).lines
    phrases = choices.phrased("best_for", number=NUMBERS[count])
    query = _query(f"best-{count}", phrases, *lines)
    return query.filling("best-for", number=[NUMBERS[count]])


def _who(menu: Menu, state: State) -> Line:
    table = state.table
    if menu.in_pairs(state.game) and len(table.players) >= roster.TWO_TEAMS:
        return line("teams_are", roster=(roster.line_up(teams_at(table)),))
    return line("here_so_far", table.names) if table.players else line("nobody_yet")


def _abouts(menu: Menu, state: State, step: str) -> Iterator[Choice]:
    things = {
        game.id: (game.phrases, sentence(menu.pitch(game.id, state.headcount)))
        for game in menu.game_choices()
    }
    for game in menu.games:
        for way in menu.ways(game, state.table):
            things[way.id] = way.phrases or (way.id,), sentence(menu.way_pitch(game, way))
    things |= {rating: (keywords[rating], line(f"pitch_{rating}")) for rating in menu.ratings}
    things["ways"] = keywords["ways"], line("term_way")
    places = dict(zip(_on_offer(menu, state, step), keywords["places"], strict=False))
    for id, (names, reply) in things.items():
        query = _query(f"about-{id}", choices.phrased("about", thing=names[0]), reply)
        yield query.filling("about", thing=(*names, *([places[id]] if id in places else [])))


def _on_offer(menu: Menu, state: State, step: str) -> list[str]:
    """In the order that they were read out, for "what's the second one?"."""
    if step == "way":
        return [way.id for way in menu.ways(state.game, state.table) if way.taught]
    return {"game": [*menu.games], "rating": [*map(str, menu.ratings)]}.get(step, [])
