"""Plays moves, starts games and parties, and has whatever comes of them announced."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass

from msgspec.structs import replace

from host.core.cards import Cards
from host.core.errors import UserError
from host.core.game import Setup
from host.core.lines import Line, Lines
from host.core.moves import Answer, Finished, Joined, Left, Move, Reached
from host.core.prompts import Plan
from host.core.table import Player, Reach, Table
from host.session.moves.editing import EditableHistory
from host.session.moves.saving import Saver
from host.session.options import Options
from host.session.output.announcer import Announcer
from host.session.ports import Ports
from host.session.state import Library, Mode, Modes, Party, Seats, Standings
from host.session.state.steps import Steps
from host.session.wording import line


@dataclass
class Runner:
    _history: EditableHistory
    _modes: Modes
    _seats: Seats
    _library: Library
    _standings: Standings
    _announcer: Announcer
    _refused_reach: Reach | None = None

    def play(self, move: Move, *, undoable: bool = False) -> bool:
        """Returns false if the move means nothing now."""
        with self._telling(move) as news:
            moved = self._history.play(move, undoable=undoable)
            news += self._launched() if moved else ()
        if moved and undoable:
            self._modes.stop_waiting()
        return moved

    def play_for_good(self, move: Move) -> None:
        """Plays a move that undo can't take back."""
        self._history.backdate(move)
        self.play(move)

    def answer(self, answer: Answer) -> None:
        if answer.chosen.reply:
            self._announcer.reply(*answer.chosen.reply)
        elif question := self._modes.question_for(answer.ask):
            self._modes.drop_question()
            question.then(answer)
        else:
            self.play(answer, undoable=True)

    def acting_for(self, name: str | None) -> AbstractContextManager[None]:
        return self._history.acting_for(name)

    def go_back(self, steps: Steps) -> None:
        """Puts the stack back as it was before a fault."""
        self._history.rewind(steps)

    def mark(self, kind: str, *, banned: Cards = (), seconds: float = 0) -> None:
        self._history.mark(kind, banned=banned, seconds=seconds)

    def replan(self, plan: Plan, move: Move) -> None:
        """Changes the plan of the game in progress, and plays the move that tells the game."""
        self._history.replan(plan)
        self.play(move)

    def admit(self, player: Player) -> None:
        """Seats a player for good, unless they are seated already."""
        if not self._history.table.find(player.name):
            self.play(Joined(player))
        self._history.backdate(Joined(player))

    def rename(self, name: str, player: Player) -> None:
        self.play_for_good(Left(name, player, renamed=True))
        changes = self._standings.rename(name, player.name)
        self._history.retitle(lambda holders: tuple(changes.get(n, n) for n in holders))

    def forget_the_regulars(self) -> None:
        """Erases every name and result that outlasts tonight, from the undo stack too."""
        history = self._history
        self._standings.forget()
        self._library.forget_authors()
        history.retitle(lambda _: ())
        self._announcer.say(line("forgotten"))
        if (offer := history.prompt.spoken) and offer.kind == "regulars":
            self.play(Answer(offer, "no"))
        history.forget_before(lambda step: getattr(step.state, "regulars", None) is not None)

    def begin(self, plan: Plan) -> None:
        """Starts a party's first game, or its lobby. Raises UserError if cards are short."""
        plan = replace(plan, table=replace(plan.table, reach=self._reach))
        news = self._launch(plan) if plan.game and plan.table.players else self._open(plan)
        aliases = self._announcer.aliases(self._history.table.players)
        self._announcer.say(*news, *aliases, kind="news")

    def reopen(self, plan: Plan) -> None:
        """Goes to the lobby with the same seats. It asks whatever the plan leaves open."""
        self._modes.resume()
        with self._telling() as news:
            news += self._open(plan)

    def sync_reach(self) -> None:
        """The rules depend on who has a working device, so the game is told of each change."""
        reach = self._reach
        is_known = reach in (self._history.table.reach, self._refused_reach)
        if not is_known and self._modes.mode is not Mode.OFFERING:
            self._refused_reach = reach  # It stays so only if the game raises.
            self.play(Reached(reach))
            self._refused_reach = None

    @property
    def _reach(self) -> Reach:
        return replace(self._seats.reach, brief=self._announcer.brief)

    @contextmanager
    def _telling(self, move: Move | None = None) -> Iterator[list[Line]]:
        """Announces the news that the block gathers, and looks after whoever it seats."""
        history = self._history
        number, was, table = history.step.number, history.prompt, history.table
        news: list[Line] = []
        yield news
        if isinstance(move, Left) and not move.renamed:
            table = table.without(move.name)
        newcomers = tuple(player for player in history.table.players if not table.find(player.name))
        for player in () if isinstance(move, Left) and move.renamed else newcomers:
            self._disown(player.name)
        self._announcer.tell_move(number, was, (*news, *self._announcer.aliases(newcomers)))
        if history.over and was.winners is None:
            self._modes.resume()
            self._modes.drop_question()

    def _disown(self, name: str) -> None:
        """Someone else may have had this name. Neither token may reach the other's seat."""
        self._seats.void(name)
        self._history.forget_before(lambda step: step.state.table.find(name) is not None)

    def _open(self, plan: Plan, *, replacing: bool = False) -> Lines:
        setup = Setup(plan, regulars=self._standings.last_table)
        self._history.start(self._history.games.lobby.name, setup, replacing=replacing)
        return self._launched()

    def _launch(self, plan: Plan, *, replacing: bool = False) -> Lines:
        history = self._history
        game = history.games.offered[plan.game or ""]
        way = plan.way or next((way.id for way in game.ways(plan.table)), None)
        plan = replace(plan, way=way, holders=self._standings.holders(game.name, plan.table))
        cards = self._library.deal(game, plan, history.next_seed)
        history.start(game.name, Setup(plan, cards), replacing=replacing)
        return history.prompt.news

    def _launched(self) -> Lines:
        """Starts the game that the lobby has settled on, if it has. Returns all the news."""
        news, plan = self._history.prompt.news, self._history.prompt.launch
        if plan is None:
            return news
        try:
            return news + self._launch(plan, replacing=True)
        except UserError as error:
            table = Table(plan.table.players, self._reach, plan.table.teams)
            self._open(Plan(table, children=plan.children), replacing=True)
            return (*news, line("refusal", reason=str(error)))


@dataclass
class Parties:
    """Begins and ends a party, which runs from the greeting to goodnight."""

    _history: EditableHistory
    _modes: Modes
    _library: Library
    _announcer: Announcer
    _runner: Runner
    _saver: Saver
    _options: Options
    _ports: Ports

    def __post_init__(self) -> None:
        """The greeting is said in an empty lobby, before it is known which party will be played."""
        self._clear()
        self._history.start(self._history.games.lobby.name, Setup(Plan()))

    def begin(self, plan: Plan) -> None:
        """Drops the seats, name clips and tonight's cards. Raises UserError if cards are short."""
        last_partys_cards = self._library.tonight
        self._clear()
        self._runner.begin(plan)
        self._library.forget_heard(last_partys_cards)
        if self._ports.speech:
            self._ports.speech.forget_clips()

    def end(self) -> None:
        """A game in which anything has been scored gets its ending first."""
        history, announcer = self._history, self._announcer
        scored = history.prompt.rounds_scored or any(s.points for s in history.prompt.scores)
        if history.playing and scored:
            if self._runner.play(Finished(), undoable=True) and history.over:
                self._modes.stopping = True
                return
            scores = history.prompt.scores
            ahead = [s.who for s in scores if s.points == max(each.points for each in scores)]
            lead = [line("ends_ahead", ahead[0])] if len(scores) > 1 and len(ahead) == 1 else []
            announcer.say(announcer.scores(), *lead)
        self.begin(Plan(asleep=True))
        self._modes.said_goodnight = True
        for_good = self._options.once or not self._options.voice
        announcer.say(line("goodbye" if for_good else "goodnight"))

    def _clear(self) -> None:
        """Ask numbers go on from the last party's, so that no id is used twice."""
        seed, brief = self._options.seed, self._options.settings.brief
        self._saver.restore(Party(seed, brief=brief, asks_made=self._modes.asks_made), {})
