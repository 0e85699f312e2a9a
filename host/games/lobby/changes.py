"""What a table may ask for unprompted: another game, way, length, partner or kind of card.

These stand beside other questions, so their phrases are never a bare word such as "blue".
"""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from host.core.cards import RATINGS, Rating, rating_name, within
from host.core.lines import Lines
from host.core.moves import Answer
from host.core.phrases import NUMBERS_TO_TWENTY
from host.core.prompts import Ask, Choice, Plan, player_choice
from host.core.table import Table, teams_at
from host.core.wordbook import quiet_ask, replying
from host.games.lobby import book, line, roster
from host.games.lobby.advice import advised, companies
from host.games.lobby.menu import CHILDREN, COUPLE, NO_CHILDREN, Menu, count_choices
from host.games.lobby.roster import TWO_TEAMS
from host.games.lobby.state import State

TEAM_KINDS = ("pair", "shuffle", "partner")


def on_offer(menu: Menu, plan: Plan, advice: Lines = ()) -> tuple[Ask, ...]:
    """What may be changed in the lobby or in a game. `advice` answers a second "we have kids"."""
    table, spec = plan.table, menu.spec(plan.game)
    games = (
        replace(game, phrases=book.phrases("to_game", game=game.phrases[0]), like="to-game")
        for game in menu.game_choices()
        if game.id != plan.game
    )
    ways = (
        replace(way, phrases=book.phrases("to_way", way=menu.way_keyword(way.id)), like="to-way")
        for way in menu.ways(plan.game, table)
        if way.id != plan.way
    )
    asks = [
        _change("game", table, games),
        _change("way", table, ways),
        _children(plan, advice),
        _change("company", table, companies(menu, plan.game)),
    ]
    if spec is None or spec.asks_rating:
        ratings = (_to_rating(menu, rating, plan) for rating in RATINGS)
        asks.append(_change("rating", table, ratings, plan.rating))
    if (spec is None or spec.in_pairs) and len(table.players) >= TWO_TEAMS:
        asks += _team_asks(table)
    return tuple(ask for ask in asks if ask.choices)


def in_the_lobby(menu: Menu, state: State, step: str) -> Iterator[Ask]:
    """Before a game starts, the number of players and the total to win may be changed too."""
    table, spec = state.table, menu.spec(state.game)
    yield from on_offer(menu, state.plan, () if spec else advised(menu, state).lines)
    counts = count_choices(len(table.players), spec.min_players if spec else COUPLE)
    to_counts = (replace(count, phrases=count.phrases[1:], like="to-count") for count in counts)
    yield _change("count", table, to_counts, state.count)
    if step == "game":
        # "We're seven, which game?" gives the count too, but "which one?" is not a count of one.
        sizes = (replace(each.unlisted(), phrases=(), like="size") for each in counts if each.label)
        yield _change("size", table, sizes)
    totals = {total for each in ([spec] if spec else menu.specs.values()) for total in each.lengths}
    sayable = sorted(total for total in totals if total < len(NUMBERS_TO_TWENTY))
    lengths = (book.numbered(str(total), str(total), "length", total) for total in sayable)
    yield _change("length", table, lengths, state.length)


def applied(menu: Menu, plan: Plan, answer: Answer, seed: str) -> Plan:
    """The plan, after an answer to one of these asks."""
    choice, table = answer.choice, plan.table
    match answer.ask.kind:
        case "game":
            spec = menu.specs[choice]
            length = plan.length if plan.length in spec.lengths else None
            return replace(plan, game=choice, way=None, length=length, holders=())
        case "way":
            return replace(plan, way=choice, game=plan.game or menu.game_with(choice, table))
        case "rating":
            return _rated(plan, next(rating for rating in RATINGS if rating == choice))
        case "children":
            return with_children(plan) if choice == "children" else replace(plan, children=False)
        case "company":
            return plan
        case "length":
            return replace(plan, length=int(choice))
        case "shuffle":
            return replace(plan, table=roster.reshuffled(table, seed))
    return replace(plan, table=roster.paired(table, *named_pair(table, answer)))


def with_children(plan: Plan) -> Plan:
    return replace(plan, children=True, rating="green", wanted_rating=None)


def named_pair(table: Table, answer: Answer) -> tuple[str, ...]:
    if answer.ask.kind == "pair":
        return roster.possible_pairs(table)[answer.choice]
    return answer.ask.who[0], answer.choice


def _change(kind: str, table: Table, offered: Iterable[Choice], now: object = None) -> Ask:
    chosen = None if now is None else str(now)
    return quiet_ask(f"change:{kind}", kind, table.names, line(f"change_{kind}"), offered, chosen)


def _rated(plan: Plan, rating: Rating) -> Plan:
    """Anyone may ask for milder cards, but bolder ones need everyone's yes."""
    if within(rating, plan.rating or "green"):
        return replace(plan, rating=rating, wanted_rating=None)
    return replace(plan, wanted_rating=rating)


def _to_rating(menu: Menu, rating: Rating, plan: Plan) -> Choice:
    choice = replace(book.choice(rating), phrases=book.phrases(f"to_{rating}"), like=f"to-{rating}")
    name = rating_name(rating)
    if rating not in menu.ratings:
        return replying(choice.unlisted(), line("too_bold", rating=name))
    if plan.children and rating != "green":
        return replying(choice.unlisted(), line("not_with_children"))
    return replying(choice, line("same_rating", rating=name)) if rating == plan.rating else choice


def _children(plan: Plan, advice: Lines) -> Ask:
    now = CHILDREN if plan.children else NO_CHILDREN
    reply = advice if advice and plan.children else (line(f"still_{now.id}"),)
    offered = (replying(each, *reply) if each is now else each for each in (NO_CHILDREN, CHILDREN))
    return _change("children", plan.table, offered, now.id)


def _team_asks(table: Table) -> Iterator[Ask]:
    pairs = roster.possible_pairs(table).items()
    named = (book.naming(table, id, "pair", one=one, other=other) for id, (one, other) in pairs)
    yield _change("pair", table, named)
    shuffle = replace(book.choice("shuffle"), phrases=book.phrases("to_shuffle"))
    yield _change("shuffle", table, [shuffle])
    for team in teams_at(table):
        for name in filter(table.reach.has_phone, team):
            others = tuple(player_choice(table, (other,)) for other in table.names if other != name)
            partner = next(other for other in team if other != name)
            text = line("change_partner")
            yield Ask(f"partner:{name}", "partner", (name,), text, others, True, chosen=partner)
