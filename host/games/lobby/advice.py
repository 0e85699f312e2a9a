"""What the lobby tells a table that is choosing: what each option is, and which game suits it."""

from collections.abc import Iterator
from typing import NamedTuple

from host.core.kit import Ask, Choice, Line, Lines, Spec, queries, replying
from host.core.table import MAX_PLAYERS, teams_at
from host.games.lobby import book, line
from host.games.lobby.menu import COUPLE, Menu, sentence
from host.games.lobby.roster import BIG_TABLE, TWO_TEAMS, line_up
from host.games.lobby.state import State

UNACQUAINTED = ("colleagues", "strangers")
COMPANIES = (*UNACQUAINTED, "hurried")  # The ways in which a table may describe itself.
RATING_STEPS = ("rating", "confirm_rating")


class Advice(NamedTuple):
    game: Spec | None
    lines: Lines


def advised(menu: Menu, state: State) -> Advice:
    """The game for this table, from all that the host has been told about it."""
    return _advice(menu, state.headcount, state.company, children=state.children)


def options(menu: Menu, state: State, step: str) -> Lines:
    """A sentence on each of the things that the table is choosing between."""
    if step in RATING_STEPS:
        return tuple(line(f"pitch_{rating}") for rating in menu.ratings)
    if step == "way" and state.game:
        return tuple(sentence(card.text) for card in menu.way_cards(state.game, state.table))
    return tuple(sentence(card.text) for card in menu.game_cards(state.headcount))


def companies(menu: Menu, game: str | None) -> Iterator[Choice]:
    """Ways for a table to describe itself. Once the game is chosen, they only get a reply."""
    for company in COMPANIES:
        yield book.spoken(company, _remark(menu, game, company)) if game else book.spoken(company)


def lobby_queries(menu: Menu, state: State, step: str) -> Ask:
    """The questions that guests put to the lobby, such as "what's the difference?"."""
    return queries(
        book.spoken("difference", *options(menu, state, step)),
        book.spoken("recommend", *_recommendation(menu, state, step)),
        book.spoken("who", _who(menu, state)),
        *(_best_for(menu, state, count) for count in range(COUPLE, MAX_PLAYERS + 1)),
        *_abouts(menu, state, step),
    )


def _advice(menu: Menu, count: int | None, company: str, *, children: bool = False) -> Advice:
    fitting = menu.seating(count or TWO_TEAMS)
    if not fitting:
        return Advice(None, (line("nothing_suits", count=count or TWO_TEAMS),))
    in_pairs = next((spec for spec in fitting if spec.in_pairs), None)
    other = next((spec for spec in fitting if not spec.in_pairs), None)
    reason, wants_pairs = _reason(count, company, children)
    game = in_pairs if wants_pairs else other
    if game is None:
        game = fitting[0]
        return Advice(game, (line("suits", title=game.title), sentence(menu.pitch(game.name))))
    lines: Lines = (line(f"suits_{reason}", title=game.title, count=count or 0),)
    if other and reason in ("couple", "anyone"):
        lines += (line(f"also_suits_{reason}", title=other.title),)
    return Advice(game, lines)


def _reason(count: int | None, company: str, children: bool) -> tuple[str, bool]:
    """What matters most about the table, and whether that calls for a game in pairs."""
    if company:
        return company, company not in UNACQUAINTED
    if count and count % 2:
        return "big_odd" if count >= BIG_TABLE else "odd", False
    if children:
        return "children", True
    if count is None:
        return "anyone", True
    return "couple" if count < TWO_TEAMS else "big" if count >= BIG_TABLE else "even", True


def _remark(menu: Menu, game: str, company: str) -> Line:
    if company not in UNACQUAINTED:
        return line("any_length")
    better = _advice(menu, None, company).game
    if menu.in_pairs(game) and better and not better.in_pairs:
        return line("guesswork", title=better.title)
    return line("well_chosen")


def _recommendation(menu: Menu, state: State, step: str) -> Lines:
    if step in RATING_STEPS:
        return (line("recommend_rating"),)
    if step == "way" and state.game:
        return options(menu, state, step)[:1]
    return advised(menu, state).lines


def _best_for(menu: Menu, state: State, count: int) -> Choice:
    reply = _advice(menu, count, state.company, children=state.children).lines
    query = book.numbered(f"best-{count}", "", "best_for", count, like="best-for")
    return replying(query.unlisted(), *reply)


def _who(menu: Menu, state: State) -> Line:
    table = state.table
    if menu.in_pairs(state.game) and len(table.players) >= TWO_TEAMS:
        return line("teams_are", roster=(line_up(teams_at(table)),))
    return line("here_so_far", table.names) if table.players else line("nobody_yet")


def _abouts(menu: Menu, state: State, step: str) -> Iterator[Choice]:
    """A guest may ask about any game, way or rating by its name, or as "the second one"."""
    things = {
        game.id: (game.phrases, sentence(menu.pitch(game.id, state.headcount)))
        for game in menu.game_choices()
    }
    for game in menu.games:
        for way in menu.ways(game, state.table):
            things[way.id] = way.phrases or (way.id,), sentence(menu.way_pitch(game, way))
    things |= {rating: (book.phrases(rating), line(f"pitch_{rating}")) for rating in menu.ratings}
    things["ways"] = book.phrases("ways"), line("term_way")
    places = dict(zip(_as_read_out(menu, state, step), book.phrases("places"), strict=False))
    for id, (names, reply) in things.items():
        phrases = book.phrases("about", thing=names[0])
        query = Choice(f"about-{id}", "", phrases, taught=False, reply=(reply,))
        yield query.filling("about", thing=(*names, places[id]) if id in places else names)


def _as_read_out(menu: Menu, state: State, step: str) -> list[str]:
    """The ids of this step's options, in the order in which the host gave them."""
    if step == "way":
        return [way.id for way in menu.ways(state.game, state.table) if way.taught]
    return {"game": [*menu.games], "rating": [*map(str, menu.ratings)]}.get(step, [])
