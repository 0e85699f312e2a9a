"""The lobby asks whatever its Plan leaves open, one question at a time, then launches it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from host.core.cards import RATINGS, Rating, within
from host.core.controls import Control
from host.core.game import GameState, PartyGame, Setup
from host.core.lines import Phrasebook
from host.core.moves import Answer, Joined, Left, Move, Signal
from host.core.phrases import NUMBERS, YES, Keywords
from host.core.prompts import NO_NAME, YES_OR_NO, Ask, Choice, Plan, Prompt
from host.core.table import MAX_PLAYERS
from host.core.views import Score
from host.games.labels import Labels

FOLDER = Path(__file__).parent
line, label, keywords = Phrasebook(FOLDER.name), Labels(FOLDER), Keywords(FOLDER)

START = Choice("start", label("choice_start"), keywords["start"])
AUDIENCES = {rating: label(f"audience_{rating}") for rating in RATINGS}


class State(GameState, frozen=True, kw_only=True):
    asleep: bool = False
    game: str | None = None
    count: int | None = None
    way: str | None = None
    wanted_rating: Rating | None = None
    rated: bool = False


class Lobby:
    name = "lobby"
    title = "Party Host"
    folder = Path(__file__).parent
    state_type = State

    def __init__(self, games: Mapping[str, PartyGame[Any]], max_rating: Rating) -> None:
        self._games = games
        self._ratings = [rating for rating in RATINGS if within(rating, max_rating)]

    def start(self, setup: Setup, seed: str) -> State:
        plan = setup.plan
        state = State(
            table=plan.table,
            asleep=plan.asleep,
            game=plan.game,
            count=len(plan.table.players) or None,
            way=plan.way,
            rating=plan.rating or "green",
            rated=plan.rating is not None or len(self._ratings) == 1,
        )
        return self._checked(state)

    def prompt(self, state: State) -> Prompt:
        ask = self._ask(state)
        return Prompt(
            key="lobby",
            step=ask.kind if ask else "ready",
            news=state.news,
            asks=(ask or _go(state),),
            conversation=state.asleep,
            skippable=bool(ask and ask.takes_name),
            scores=tuple(Score((name,), 0) for name in state.table.names),
            launch=None if ask else Plan(state.table, state.game, state.way, state.rating),
        )

    def apply(self, state: State, move: Move) -> State | None:
        ask, state = self._ask(state), state.before(move)
        match move:
            case Answer():
                state = self._answer(state, move)
            case Signal(Control.SKIP) if ask and ask.takes_name:
                state = self._answer(state, Answer(ask, NO_NAME.id))
            case Signal():
                return None
            case Joined(player):
                state = state.but(asleep=False).saying(line("joined", [player.name]))
            case Left() if state.count and ask and not ask.takes_name:
                # Once everyone is seated, someone who leaves is not to be replaced.
                state = state.but(count=len(state.table.players) or None)
        return self._checked(state)

    def standing(self, state: State) -> tuple[Ask, ...]:
        return ()

    def changes(self, plan: Plan) -> tuple[Ask, ...]:
        """What the table may ask to change about the game that it is playing, or has played."""
        games = tuple(Choice(g.name, g.title, g.phrases) for g in self._games.values())
        others = tuple(game.unlisted() for game in games if game.id != plan.game)
        return (Ask("change:game", "game", (), line("game"), others, optional=True, call=()),)

    def changed(self, plan: Plan, answer: Answer) -> Plan:
        """The plan after an answer to one of its `changes`."""
        return Plan(plan.table, answer.choice, rating=plan.rating)

    def _checked(self, state: State) -> State:
        """Too few for this game: says why, and offers one that fits."""
        if state.game is None or state.count is None:
            return state
        game, count = self._games[state.game], max(state.count, len(state.table.players))
        if count >= game.min_players:
            return state
        state = state.saying(line("too_few", title=game.title, least=game.min_players))
        fitting = [other for other in self._games.values() if count >= other.min_players]
        if not fitting:
            return state.but(count=None)
        state = state.but(game=None, count=count if state.table.players else None)
        return state.saying(line("offer", title=fitting[0].title))

    def _ask(self, state: State) -> Ask | None:
        table = state.table

        def ask(kind: str, choices: tuple[Choice, ...], **words: str | int) -> Ask:
            text, call = line(kind, None, **words), (line(f"call_{kind}", None, **words),)
            return Ask(f"{kind}:{words}", kind, table.names, text, choices, call=call)

        if state.asleep:
            return Ask("start", "start", table.names, line("start"), (START,), True, call=())
        if state.game is None:
            games = tuple(Choice(g.name, g.title, g.phrases) for g in self._games.values())
            return ask("game", games, games=" or ".join(game.label for game in games))
        game = self._games[state.game]
        if state.count is None:
            counts = _counts(len(table.players), game.min_players)
            return replace(ask("count", counts), hint=line("count_hint"))
        if len(table.players) < state.count:
            named = ask("name", (NO_NAME,), number=len(table.players) + 1)
            return replace(named, takes_name=True, hint=line("name_hint"))
        if (ways := game.ways(table)) and state.way is None:
            suggested = replace(ways[0], phrases=(*ways[0].phrases, *YES, *keywords["agree"]))
            return ask("way", (suggested, *ways[1:]), suggested=ways[0].label)
        if game.asks_rating and not state.rated:
            if wanted := state.wanted_rating:
                return ask("confirm_rating", YES_OR_NO, rating=wanted, audience=AUDIENCES[wanted])
            ratings = tuple(
                Choice(r, f"{r.title()}: {AUDIENCES[r]}", keywords[r]) for r in self._ratings
            )
            options = ". ".join(f"{r.title()} is for {AUDIENCES[r]}" for r in self._ratings)
            return ask("rating", ratings, options=options)
        return None

    def _answer(self, state: State, answer: Answer) -> State:
        choice = answer.choice
        match answer.ask.kind:
            case "start" | "go":
                return state.but(asleep=False)
            case "game":
                return state.but(game=choice).saying(line("chose", what=self._games[choice].title))
            case "count" if int(choice) > MAX_PLAYERS:
                return state.saying(line("too_many", most=MAX_PLAYERS))
            case "count":
                return state.but(count=int(choice)).saying(line("counted", count=int(choice)))
            case "name":
                player = answer.newcomer or state.table.newcomer()
                key = "seated" if answer.newcomer else "seated_as_alias"
                state = state.but(table=state.table.seating(player))
                return state.saying(line(key, [player.name], alias=player.alias))
            case "way":
                return state.but(way=choice).saying(line("chose", what=choice.title()))
            case "rating" if choice != "green":
                return state.but(wanted_rating=choice)
        rating = state.wanted_rating if choice == "yes" else "green"
        return state.but(rating=rating, rated=True).saying(line("chose", what=str(rating).title()))


def _go(state: State) -> Ask:
    """Put only if an undo lands on a lobby that has nothing left to settle."""
    return Ask("go", "go", state.table.names, line("start"), (START,), call=(line("call_go"),))


def _counts(seated: int, least: int) -> tuple[Choice, ...]:
    """Those that work come first. The rest are understood, so that they can be refused."""
    fitting = range(max(seated, least), MAX_PLAYERS + 1)
    others = [count for count in range(max(seated, 1), len(NUMBERS)) if count not in fitting]

    def choice(count: int, label: str) -> Choice:
        phrases = tuple(phrase.format(number=NUMBERS[count]) for phrase in keywords["count"])
        return Choice(str(count), label, phrases)

    return (*(choice(n, str(n)) for n in fitting), *(choice(n, "") for n in others))
