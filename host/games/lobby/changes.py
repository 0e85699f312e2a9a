"""What a table may ask for unprompted: another game, way, length, partner or kind of card.

These stand beside other questions, so their phrases are never a bare word such as "blue".
"""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from host.core.cards import RATINGS, Rating, within
from host.core.lines import Lines
from host.core.moves import Answer
from host.core.prompts import Ask, Choice, Plan, player_choice
from host.core.table import Table
from host.games.lobby import advice, choices, roster
from host.games.lobby.menu import Menu
from host.games.lobby.state import keywords, line
from host.games.pairs import teams_at

TEAM_KINDS = ("pair", "shuffle", "partner")


def standing(
    kind: str, table: Table, offered: Iterable[Choice], now: str | int | None = None
) -> Ask:
    text, chosen = line(f"change_{kind}"), None if now is None else str(now)
    return Ask(f"change:{kind}", kind, table.names, text, tuple(offered), True, (), chosen=chosen)


def on_offer(menu: Menu, plan: Plan, advised: Lines = ()) -> tuple[Ask, ...]:
    """While no game is chosen, a table that brings up its children again is `advised`."""
    table = plan.table
    games = (
        replace(game, phrases=choices.phrased("to_game", game=game.phrases[0]), like="to-game")
        for game in menu.game_choices()
        if game.id != plan.game
    )
    ways = (
        replace(way, phrases=choices.phrased("to_way", way=way.id), like="to-way")
        for way in menu.ways(plan.game, table)
        if way.id != plan.way
    )
    asks = [standing("game", table, games), standing("way", table, ways)]
    asks.append(_children(plan, advised))
    asks.append(standing("company", table, advice.companies(menu, plan.game)))
    spec = menu.spec(plan.game)
    if spec is None or spec.asks_rating:
        ratings = (_to_rating(menu, rating, plan) for rating in RATINGS)
        asks.append(standing("rating", table, ratings, plan.rating))
    if (spec is None or spec.in_pairs) and len(table.players) >= roster.TWO_TEAMS:
        asks += _team_asks(table)
    return tuple(ask for ask in asks if ask.choices)


def applied(menu: Menu, plan: Plan, answer: Answer, seed: str) -> Plan:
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


def _rated(plan: Plan, rating: Rating) -> Plan:
    """Anyone may ask for milder cards, but bolder ones need everyone's yes."""
    if within(rating, plan.rating or "green"):
        return replace(plan, rating=rating, wanted_rating=None)
    return replace(plan, wanted_rating=rating)


def _to_rating(menu: Menu, rating: Rating, plan: Plan) -> Choice:
    choice = replace(choices.rating(rating), phrases=keywords[f"to_{rating}"], like=f"to-{rating}")
    if rating not in menu.ratings:
        return replace(choice.unlisted(), reply=(line("too_bold", rating=rating),))
    if plan.children and rating != "green":
        return replace(choice.unlisted(), reply=(line("not_with_children"),))
    if rating == plan.rating:
        return replace(choice, reply=(line("same_rating", rating=rating),))
    return choice


def _children(plan: Plan, advised: Lines) -> Ask:
    now = choices.CHILDREN if plan.children else choices.NO_CHILDREN
    reply = advised if advised and plan.children else (line(f"still_{now.id}"),)
    offered = (
        replace(choice, reply=reply) if choice is now else choice
        for choice in (choices.NO_CHILDREN, choices.CHILDREN)
    )
    return standing("children", plan.table, offered, now.id)


def _team_asks(table: Table) -> Iterator[Ask]:
    pairs = (
        Choice(id, "", choices.phrased("pair", one=one, other=other), taught=False).filling(
            "pair", one=table.ways_to_name([one]), other=table.ways_to_name([other])
        )
        for id, (one, other) in roster.possible_pairs(table).items()
    )
    yield standing("pair", table, pairs)
    yield standing(
        "shuffle", table, [replace(choices.fixed("shuffle"), phrases=keywords["to_shuffle"])]
    )
    for team in teams_at(table):
        for name in filter(table.reach.has_phone, team):
            others = tuple(player_choice(table, (other,)) for other in table.names if other != name)
            partner = next(other for other in team if other != name)
            text = line("change_partner")
            yield Ask(f"partner:{name}", "partner", (name,), text, others, True, chosen=partner)
