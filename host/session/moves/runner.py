"""Makes moves, starts games and ends parties. Every change to a game goes through here."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from host.core.errors import UserError
from host.core.game import Setup
from host.core.lines import Line, Lines, Phrasebook
from host.core.moves import Answer, Finished, Left, Move, Reached
from host.core.names import sound_alike
from host.core.prompts import Plan
from host.core.table import Player, Reach, Table
from host.core.text import sayable
from host.session.corrections import Corrections, Spoken
from host.session.moves.replay import replay
from host.session.moves.undo import Undo
from host.session.output.retelling import answer_told, retold
from host.session.parts import Parts
from host.session.state.history import History
from host.session.state.modes import Mode
from host.session.state.party import Party
from host.session.state.standings import ranked
from host.session.state.steps import TIME_LIMIT

line = Phrasebook("host")


class Runner:
    def __init__(self, parts: Parts) -> None:
        self._parts, self._history = parts, parts.history
        self.corrections = Corrections(parts.history)
        self._ended = self._leaving = False
        self._refused_reach: Reach | None = None
        parts.restore(self._fresh_party(), {})
        parts.history.start(parts.history.games.lobby.name, Setup(Plan()))

    @property
    def ended(self) -> bool:
        """The table has said goodnight, at some time in this run."""
        return self._ended

    @property
    def leaving(self) -> bool:
        """The table has stopped the game, and goodnight is due once its ending has been read."""
        return self._leaving and self._history.over

    def new_party(self, plan: Plan) -> None:
        """Seats, name clips and tonight's cards go. Raises UserError if cards are short."""
        parts, tonight = self._parts, self._parts.library.tonight
        parts.restore(self._fresh_party(), {})
        self._leaving = False
        plan = replace(plan, table=replace(plan.table, reach=self._reach))
        news = self._launch(plan) if plan.game and plan.table.players else self._open(plan)
        parts.announcer.say(*news, *self._animals(self._history.table.players), kind="news")
        parts.library.forget_heard(tonight)
        if parts.ports.speech:
            parts.ports.speech.forget_clips()

    def end_party(self) -> None:
        """A game in which anything has been scored gets its ending first."""
        history = self._history
        scored = history.prompt.rounds_scored or any(s.points for s in history.prompt.scores)
        if history.playing and scored:
            if self.play(Finished(), undoable=True) and history.over:
                self._leaving = True
                return
            best = max((score.points for score in history.prompt.scores), default=0)
            ahead = [score.who for score in history.prompt.scores if score.points == best]
            lead = [line("ends_ahead", ahead[0])] if len(ahead) == 1 else []
            has_rivals = len(history.prompt.scores) > 1
            self._parts.announcer.say(self.scores(), *lead * has_rivals)
        self.new_party(Plan(asleep=True))
        self._ended = True
        for_good = self._parts.options.once or not self._reach.voice
        self._parts.announcer.say(line("goodbye" if for_good else "goodnight"))

    def reopen(self, plan: Plan) -> None:
        """Goes to the lobby with the same seats. It asks whatever the plan leaves open."""
        self._parts.modes.resume()
        with self._telling() as news:
            news += self._open(plan)

    def play(self, move: Move, *, undoable: bool = False) -> bool:
        """False if the move means nothing now."""
        with self._telling(move) as news:
            moved = self._history.play(move, undoable=undoable)
            news += self._launched() if moved else ()
        if moved and undoable:
            self._parts.modes.stop_waiting()
        return moved

    def play_for_good(self, move: Move) -> None:
        """Undo can't take it back."""
        self._history.backdate(move)
        self.play(move)

    def answer(self, answer: Answer) -> None:
        parts = self._parts
        if answer.chosen.reply:
            self.reply(*answer.chosen.reply)
        elif question := parts.modes.question_for(answer.ask):
            parts.modes.drop_question()
            question.then(answer)
        else:
            self.play(answer, undoable=True)

    def reply(self, *lines: Line) -> None:
        """Answers a guest's question, with the clock stopped."""
        self._parts.announcer.say(*lines)
        self._parts.clocks.wait_for_the_reply()

    def rename(self, name: str, player: Player) -> None:
        self.play_for_good(Left(name, player, renamed=True))
        self._parts.standings.rename(name, player.name)

    def undo(self, undo: Undo, *, sparing_others: bool) -> bool:
        """False, with nothing changed, if it would cost others what they must be spared."""
        parts, given = self._parts, undo.given
        draft, lost = replay(self._history, without=undo.depths)
        if draft.prompt.launch or (sparing_others and any(map(undo.must_spare, lost))):
            return False
        parts.library.lift_bans(given.step.banned)
        self._leaving = False
        if given.deed.kind == TIME_LIMIT:
            parts.time_limit.lift()
        if given.step.extended:
            parts.clocks.extend(-(given.step.seconds or parts.clocks.usual_extension))
        if undo.reopens:
            parts.announcer.interrupt()
            parts.announcer.forget_news()
        # Nobody knew of it, so there is no reason to break into the talk.
        unnoticed = (
            sparing_others and given.secret and not undo.reopens and draft.prompt.conversation
        )
        what = retold(given, parts.announcer.script)
        was_said = what.key == "host.deed_answer"
        told = Line("host.undone_answer", what.words) if was_said else line("undone", what=(what,))
        self._adopt(draft, None if unnoticed else told)
        return True

    def correct(self, spoken: Spoken, choice_id: str) -> None:
        history, announcer, was = self._history, self._parts.announcer, self._history.prompt
        answer, given = Answer(spoken.ask, choice_id), spoken.given
        what = (answer_told(given, answer, announcer.script) or line("deed_unknown"),)
        if choice_id == given.deed.choice:
            self._adopt(history, line("already_so", what=what))
            return
        draft, _ = replay(history, without=[given.depth], instead=answer)
        self._parts.asks.renumber()
        self._adopt(draft, line("corrected", what=what))
        if history.prompt.scores == was.scores and history.prompt.key != was.key:
            announcer.say(*history.prompt.news, kind="news")
        elif history.prompt.scores != was.scores and history.prompt.rounds_scored:
            announcer.report_scores()

    def scores(self) -> Line:
        scores = ranked(self._history.prompt)
        playing = scores and not self._history.in_lobby
        if playing and self._history.over:
            verdict = self._history.prompt.headline if len(scores) == 1 else None
            return verdict or line("final_scores", scores=scores)
        own = Line(f"{self._history.game.folder.name}.no_scores")
        none = own if self._parts.announcer.script.has(own) else line("no_scores")
        return line("scores", scores=scores) if playing else none

    def sync_reach(self) -> None:
        """The rules depend on who has a working device, so the game is told of each change."""
        reach = self._reach
        if reach in (self._history.table.reach, self._refused_reach):
            return
        if self._parts.modes.mode is not Mode.OFFERING:
            self._refused_reach = reach  # It stays so only if the game raises.
            self.play(Reached(reach))
            self._refused_reach = None

    @property
    def _reach(self) -> Reach:
        parts = self._parts
        return replace(parts.seats.reach, brief=parts.announcer.brief, phones_off=parts.phones_off)

    @contextmanager
    def _telling(self, move: Move | None = None) -> Iterator[list[Line]]:
        """Announces the news that the block gathers, and looks after whoever it seats."""
        parts, history = self._parts, self._history
        number, was, table = history.step.number, history.prompt, history.table
        news: list[Line] = []
        yield news
        if isinstance(move, Left) and not move.renamed:
            table = table.without(move.name)
        newcomers = tuple(player for player in history.table.players if not table.find(player.name))
        for player in () if isinstance(move, Left) and move.renamed else newcomers:
            self._disown(player.name)
        parts.announcer.tell_move(number, was, (*news, *self._animals(newcomers)))
        if history.over and was.winners is None:
            parts.modes.resume()
            parts.modes.drop_question()

    def _adopt(self, draft: History, said: Line | None) -> None:
        """Takes on a replayed evening, and gives the score if the table has heard another."""
        history, announcer, was = self._history, self._parts.announcer, self._history.prompt
        history.rewind(draft.steps)
        announcer.say(*filter(None, [said]))
        known = {was.scores, announcer.pacing.shown(was).scores}
        in_doubt = known != {history.prompt.scores} and not history.in_lobby
        if in_doubt and any(s.points for scores in (*known, history.prompt.scores) for s in scores):
            announcer.say(self.scores(), kind="news")

    def _disown(self, name: str) -> None:
        """Someone else may have had this name. Neither token may reach the other's seat."""
        self._parts.seats.void(name)
        self._history.forget_before(lambda step: step.state.table.find(name) is not None)

    def _animals(self, newcomers: tuple[Player, ...]) -> Lines:
        """Only for a name that the host can't say, or can't tell from another."""
        names = self._history.table.names
        return tuple(
            line("your_alias" if sayable(p.name) else "unsayable", [p.name], alias=p.alias)
            for p in (newcomers if self._parts.narration.audible else ())
            if not sayable(p.name) or any(sound_alike(p.name, n) for n in names if n != p.name)
        )

    def _open(self, plan: Plan, *, replacing: bool = False) -> Lines:
        setup = Setup(plan, regulars=self._parts.standings.last_table)
        self._history.start(self._history.games.lobby.name, setup, replacing=replacing)
        return self._launched()

    def _launch(self, plan: Plan, *, replacing: bool = False) -> Lines:
        history, parts = self._history, self._parts
        game = history.games.offered[plan.game or ""]
        way = plan.way or next((way.id for way in game.ways(plan.table)), None)
        plan = replace(plan, way=way, holders=parts.standings.holders(game.name, plan.table))
        cards = parts.library.deal(game, plan, history.next_seed)
        history.start(game.name, Setup(plan, cards), replacing=replacing)
        return history.prompt.news

    def _launched(self) -> Lines:
        """The news, and that of the game which the lobby has settled on, if it has."""
        news, plan = self._history.prompt.news, self._history.prompt.launch
        if plan is None:
            return news
        try:
            return news + self._launch(plan, replacing=True)
        except UserError as error:
            table = Table(plan.table.players, self._reach, plan.table.teams)
            self._open(Plan(table, children=plan.children), replacing=True)
            return (*news, line("refusal", reason=str(error)))

    def _fresh_party(self) -> Party:
        """Ask numbers go on from the last party's, so that no id is used twice."""
        options = self._parts.options
        return Party(options.seed, brief=options.settings.brief, asks_made=self._parts.asks.made)
