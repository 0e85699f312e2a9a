"""The lobby asks whatever its Plan leaves open, one question at a time, then launches it."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from host.core.cards import Rating
from host.core.game import PartyGame, Setup
from host.core.kit import Answer, Ask, BoardItem, Control, Left, Line, Lines, Plan, Prompt, Score
from host.core.moves import Joined, Move, Signal
from host.core.prompts import NEVER_MIND
from host.core.table import MAX_PLAYERS, Teams, teams_at
from host.games.lobby import book, changes, label, line, roster
from host.games.lobby.advice import advised, lobby_queries, options
from host.games.lobby.menu import CHILDREN, Menu, sentence
from host.games.lobby.questions import HERE, go, next_question
from host.games.lobby.roster import TWO_TEAMS, line_up
from host.games.lobby.state import State


class Lobby:
    """A `Game` with no cards or score. Its result is the `launch` of its last prompt."""

    name = "lobby"
    title = label("title")
    folder = book.folder
    state_type = State

    def __init__(self, games: Mapping[str, PartyGame[Any]], max_rating: Rating) -> None:
        self._menu = Menu(games, max_rating)

    def start(self, setup: Setup, seed: str) -> State:
        plan, ratings = setup.plan, self._menu.ratings
        state = State(
            table=plan.table,
            seed=seed,
            asleep=plan.asleep,
            regulars=None if plan.table.players else setup.regulars,
            pitched=plan.game is not None,
            count=len(plan.table.players) or None,
            unpaired=plan.table.names if plan.pairing else None,
            rated=len(ratings) == 1,
        )
        if plan.wanted_rating not in ratings:
            plan = replace(plan, wanted_rating=None)
        if plan.children:
            plan = changes.with_children(plan)
        return self._settled(_following(state, plan))

    def prompt(self, state: State) -> Prompt:
        ask = next_question(self._menu, state)
        step = ask.kind if ask else "ready"
        lines = self._introduction(state, step)
        reason = f":{lines[0].key}" if step == "game" and state.described else ""
        return Prompt(
            key=f"lobby:{step}{reason}",
            step=step,
            news=state.news,
            lines=lines,
            asks=(ask or go(state),),
            conversation=state.asleep,
            skippable=bool(ask and _skips_to(ask)),
            board=self._board(state, step),
            scores=tuple(Score((name,), 0) for name in state.table.names),
            notes=self._notes(state),
            launch=None if ask else self._launch(state),
        )

    def apply(self, state: State, move: Move) -> State | None:
        ask, state = next_question(self._menu, state), state.before(move)
        match move:
            case Answer():
                state = self._answer(state, move)
            case Signal(Control.SKIP, card_only=False) if ask and (choice := _skips_to(ask)):
                state = self._answer(state, Answer(ask, choice))
            case Signal(Control.TEAMS):
                state = self._choose_teams(state)
            case Signal():
                return None
            case Joined(player):
                state = roster.joined(state, player.name).saying(line("joined", [player.name]))
            case Left():
                state = roster.left(state, move)
                if state.count and not (ask and ask.takes_name and not state.renaming):
                    # Once everyone is seated, someone who leaves is not to be replaced.
                    state = state.but(count=len(state.table.players) or None)
        return self._settled(state)

    def standing(self, state: State) -> tuple[Ask, ...]:
        """Whatever may be settled out of turn, and the questions that guests may put."""
        step = self._asking(state)
        if step is None or state.asleep:
            return ()
        menu = self._menu
        asks = (*changes.in_the_lobby(menu, state, step), lobby_queries(menu, state, step))
        return tuple(each for each in asks if each.choices and each.kind != step)

    def rules(self, state: State) -> Lines:
        """Each game teaches itself as it starts, so a sentence on it is enough here."""
        games = [state.game] if state.game else self._menu.games
        pitches = (sentence(self._menu.pitch(game, state.headcount)) for game in games)
        return *pitches, line("rules")

    def changes(self, plan: Plan) -> tuple[Ask, ...]:
        """What the table may ask to change about the game that it is playing, or has played."""
        return changes.on_offer(self._menu, plan)

    def changed(self, plan: Plan, answer: Answer) -> Plan:
        """The plan to open the lobby with, after an answer to one of its `changes`."""
        if answer.ask.kind in changes.TEAM_KINDS:
            plan = replace(plan, rating=plan.rating or "green")  # The cards aren't in question.
        return changes.applied(self._menu, plan, answer, seed=str(plan.table.teams))

    def _asking(self, state: State) -> str | None:
        """The kind of the next question, or None when everything is settled."""
        ask = next_question(self._menu, state)
        return ask.kind if ask else None

    def _introduction(self, state: State, step: str) -> Lines:
        """What is said before the question of that step."""
        if step == "game" and state.described:
            return advised(self._menu, state).lines
        explains = step == "way" or (step == "game" and not state.pitched)
        return options(self._menu, state, step) if explains and not state.welcomed_back else ()

    def _answer(self, state: State, answer: Answer) -> State:
        yes, choice = answer.choice == "yes", answer.choice
        match answer.ask.kind:
            case "start" | "go":
                return state.but(asleep=False)
            case "regulars" if yes and state.regulars:
                return roster.seat_regulars(state, state.regulars).but(pitched=True)
            case "regulars":
                return state.but(regulars=None)
            case "count" if int(choice) > MAX_PLAYERS:
                return state.saying(line("too_many", most=MAX_PLAYERS))
            case "count" | "size":
                state = state.but(count=int(choice), described=not state.game)
                return state.saying(line("counted", count=int(choice)))
            case "company":
                return state.but(company=choice, described=True)
            case "children" | "rating" if choice == CHILDREN.id:
                state = _following(state, changes.with_children(state.plan))
                return state.but(described=not state.game).saying(line("with_children"))
            case "children":
                state = state.but(children=False, rated=len(self._menu.ratings) == 1)
                return state.saying(line("without_children"))
            case "name":
                return self._named(state, answer)
            case "roster":
                return state.but(roster="agreed" if yes else "doubted", unpaired=None)
            case "fix":
                return _fixing(state, choice)
            case "misnamed":
                return state.but(roster="new", renaming="" if choice == NEVER_MIND.id else choice)
            case "partners" | "pair" | "shuffle" | "partner":
                return self._teamed(state, answer)
            case "confirm_rating":
                rating = state.wanted_rating if yes and state.wanted_rating else state.rating
                state = state.but(rating=rating, wanted_rating=None, rated=True)
                return state.saying(_rating_chosen(state))
        return self._chosen(state, answer)

    def _named(self, state: State, answer: Answer) -> State:
        if answer.newcomer is None and answer.choice == HERE.id:
            return state.but(count=len(state.table.players))
        if answer.newcomer is None and answer.choice == NEVER_MIND.id:
            return state.but(renaming="")
        player = answer.newcomer or state.table.without(state.renaming).newcomer()
        state = roster.seat(state, player)
        if player.name == player.alias:
            return state.saying(line("seated_nameless", [player.name]))
        return self._unless_read_back(state, line("seated", [player.name]))

    def _unless_read_back(self, state: State, news: Line) -> State:
        """News of names or teams needn't be said just before the whole table is read back."""
        return state if self._asking(state) == "roster" else state.saying(news)

    def _chosen(self, state: State, answer: Answer) -> State:
        """Takes the table's choice of game, way, rating or length, and says it back."""
        state = _following(state, changes.applied(self._menu, state.plan, answer, state.seed))
        match answer.ask.kind:
            case "game":
                title = self._menu.specs[answer.choice].title
                return state.but(pitched=True).saying(line("chose", what=title))
            case "length":
                return state.saying(line("chose_length", points=int(answer.choice)))
            case "rating" if not state.wanted_rating:
                return state.saying(_rating_chosen(state))
            case "rating":
                checks_now = self._asking(state) == "confirm_rating"
                return state if checks_now else state.saying(line("rating_later"))
        way = self._menu.way_name(state.game or "", answer.choice)
        return state.saying(line("chose", what=way.capitalize()))

    def _choose_teams(self, state: State) -> State:
        if state.game and not self._menu.in_pairs(state.game):
            return state.saying(line("no_teams", title=self._menu.specs[state.game].title))
        if max(state.count or TWO_TEAMS, len(state.table.players)) < TWO_TEAMS:
            return state.saying(line("one_team"))
        state = state.but(unpaired=state.table.names, roster="new")
        if self._asking(state) == "partners":
            return state
        return state.but(unpaired=None).saying(line("teams_later"))

    def _teamed(self, state: State, answer: Answer) -> State:
        kind, unpaired = answer.ask.kind, state.unpaired or ()
        if kind == "shuffle" or (kind == "partners" and not state.table.find(answer.choice)):
            table = roster.reshuffled(state.table, f"{state.seed}:{state.shuffles}")
            state = state.but(table=table, shuffles=state.shuffles + 1, unpaired=None)
            return state.but(roster="new").saying(line("shuffled"))
        if kind == "partners":
            pair: tuple[str, ...] = unpaired[0], answer.choice
        else:
            pair = changes.named_pair(state.table, answer)
        rest = tuple(name for name in unpaired if name not in pair) or None
        state = state.but(table=roster.paired(state.table, *pair), unpaired=rest, roster="new")
        return self._unless_read_back(state, line("paired", pair))

    def _settled(self, state: State) -> State:
        state = self._with_enough(state)
        kept_pairs = state.roster == "kept" and self._menu.in_pairs(state.game)
        if kept_pairs and roster.needs_a_guess(state.table):
            state = state.but(roster="new")
        teams = self._teams(state)
        if teams and state.roster == "kept" and self._asking(state) is None:
            # Nobody was asked about these teams, so they are told as the game starts.
            return state.saying(line("teams_are", roster=(line_up(teams),)))
        return state

    def _with_enough(self, state: State) -> State:
        """If there are too few for the chosen game, says so and offers one that fits."""
        spec = self._menu.spec(state.game)
        if spec is None or state.count is None:
            return state
        count = max(state.count, len(state.table.players))
        if count >= spec.min_players:
            return state
        state = state.saying(line("too_few", title=spec.title, least=spec.min_players))
        fitting = self._menu.seating(count)
        if not fitting:
            return state.but(count=None)
        state = state.but(game=None, way=None, count=count if state.table.players else None)
        return state.but(described=False).saying(line("offer", title=fitting[0].title))

    def _teams(self, state: State) -> Teams:
        """The teams to show. There are none unless the game has teams, and enough for two."""
        teams = teams_at(state.table) if self._menu.in_pairs(state.game) else ()
        return teams if len(teams) > 1 else ()

    def _launch(self, state: State) -> Plan:
        table = state.table.in_teams() if self._menu.in_pairs(state.game) else state.table
        return replace(state.plan, table=table)

    def _board(self, state: State, step: str) -> tuple[BoardItem, ...]:
        if step == "game":
            return self._menu.game_cards(state.headcount)
        if step == "way" and state.game:
            return self._menu.way_cards(state.game, state.table)
        return tuple(
            BoardItem(f"team-{number}", book.joined(team), label("team_number", number=number))
            for number, team in enumerate(self._teams(state), 1)
        )

    def _notes(self, state: State) -> dict[str, Line]:
        return {
            name: line("note_partner", [other for other in team if other != name])
            for team in self._teams(state)
            for name in team
        }


def _following(state: State, plan: Plan) -> State:
    """The state, with the plan's choices copied into it."""
    return state.but(
        game=plan.game,
        way=plan.way,
        length=plan.length,
        rating=plan.rating or state.rating,
        rated=state.rated or plan.rating is not None,
        wanted_rating=plan.wanted_rating,
        children=plan.children,
    )


def _rating_chosen(state: State) -> Line:
    """Names a rating by its audience, since "blue" is about to mean a Quirk."""
    return line("chose", what=label(f"audience_{state.rating}").capitalize())


def _skips_to(ask: Ask) -> str | None:
    """The choice that "skip" takes. Only a name can be skipped, and not if that needs a check."""
    first = ask.choices[0]
    return first.id if ask.takes_name and not first.confirm else None


def _fixing(state: State, fault: str) -> State:
    """Reopens whichever the table says is wrong: a name, the number or the teams."""
    state = state.but(roster="misnamed" if fault == "fix-name" else "new")
    if fault == "fix-count":
        return state.but(count=None).saying(line("anyone_extra"))
    return state.but(unpaired=state.table.names) if fault == "fix-teams" else state
