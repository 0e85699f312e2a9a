"""Takes deeds back: aloud for the table, from a phone for oneself, or to put an answer right."""

from dataclasses import dataclass

from host.core.lines import Line
from host.core.moves import Answer
from host.core.prompts import YES_OR_NO, Ask
from host.core.text import fold
from host.session.moves.editing import EditableHistory
from host.session.moves.replay import replay
from host.session.moves.undo import Undo, answer_to_correct, last_deed, own_deed, warning
from host.session.output.announcer import Announcer
from host.session.output.retelling import answer_told, retold
from host.session.output.script import Script
from host.session.state import Clocks, HostQuestion, Library, Modes, TimeLimit
from host.session.state.steps import TIME_LIMIT
from host.session.wording import line


@dataclass
class Undoing:
    _history: EditableHistory
    _modes: Modes
    _clocks: Clocks
    _time_limit: TimeLimit
    _library: Library
    _script: Script
    _announcer: Announcer

    def aloud(self, said: str) -> None:
        undo, team = last_deed(self._history), self._team_in(said)
        others = undo and undo.past.deed.owners and set(team).isdisjoint(undo.past.deed.owners)
        if team and others:  # It is a correction of an answer that is out of reach.
            self._announcer.say(line("cannot_correct", team))
        elif undo and not undo.too_late and self._undo(undo, sparing_others=False):
            self._modes.renumber()
        else:
            self._announcer.say(line("nothing_to_undo"))

    def as_agreed(self, name: str, undo_id: str) -> bool:
        """Returns false if the guest's undo would now do something else, or others would lose.

        The others' asks keep their ids, so that taps which are on the way still count.
        """
        undo = own_deed(self._history, name)
        if undo is None or undo.too_late or undo.id != undo_id:
            return False
        return self._undo(undo, sparing_others=True)

    def by_device(self, name: str) -> None:
        """Undoes for a device that has not shown its guest what would go, so the host may ask."""
        undo = own_deed(self._history, name)
        if undo is None:
            self._announcer.say(line("nothing_of_yours", [name]))
        elif undo.reopens and not undo.too_late:
            self._ask_first(name, undo)
        else:
            self._attempt(name, undo)

    def correct(self, which: int | None, choice_id: str) -> None:
        """Changes an answer that was said aloud, and keeps what has happened since."""
        history, announcer, was = self._history, self._announcer, self._history.prompt
        spoken = answer_to_correct(history, which, choice_id)
        announcer.interrupt()
        if spoken is None:
            announcer.say(line("nothing_to_undo"))
            return
        announcer.forget_news()
        answer, past = Answer(spoken.ask, choice_id), spoken.past
        what = (answer_told(past, answer, self._script) or line("deed_unknown"),)
        if choice_id == past.deed.choice:
            self._adopt(history, line("already_so", what=what))
            return
        draft, _ = replay(history, without=[past.depth], instead=answer)
        self._modes.renumber()
        self._adopt(draft, line("corrected", what=what))
        if history.prompt.scores == was.scores and history.prompt.key != was.key:
            announcer.say(*history.prompt.news, kind="news")
        elif history.prompt.scores != was.scores and history.prompt.rounds_scored:
            announcer.report_scores()

    def take_back(self) -> None:
        """Drops the answer that was just taken, without a word, since it was heard too soon."""
        self._announcer.interrupt()
        self._announcer.forget_news()
        self._history.pop()
        self._modes.renumber()

    def _undo(self, undo: Undo, *, sparing_others: bool) -> bool:
        """Returns false, with nothing changed, if it would cost others what they must be spared."""
        past = undo.past
        draft, lost = replay(self._history, without=undo.depths)
        if draft.prompt.launch or (sparing_others and any(map(undo.must_spare, lost))):
            return False
        self._library.lift_bans(past.step.banned)
        self._modes.stopping = False
        if past.deed.kind == TIME_LIMIT:
            self._time_limit.lift()
        if past.step.extended:
            self._clocks.extend(past.step.seconds, undoing=True)
        if undo.reopens:
            self._announcer.interrupt()
            self._announcer.forget_news()
        what = retold(past, self._script)
        was_said = what.key == "host.deed_answer"
        told = Line("host.undone_answer", what.words) if was_said else line("undone", what=(what,))
        # If nobody knew of the deed, there is no reason to break into the talk.
        unnoticed = sparing_others and past.secret and not undo.reopens
        self._adopt(draft, None if unnoticed and draft.prompt.conversation else told)
        return True

    def _adopt(self, draft: EditableHistory, said: Line | None) -> None:
        """Takes on a replayed evening, and gives the score if the table has heard another."""
        history, announcer, was = self._history, self._announcer, self._history.prompt
        history.rewind(draft.steps)
        if said:
            announcer.say(said)
        known = announcer.scores_known_at(was)
        in_doubt = known != {history.prompt.scores} and not history.in_lobby
        if in_doubt and any(s.points for scores in (*known, history.prompt.scores) for s in scores):
            announcer.say(announcer.scores(), kind="news")

    def _attempt(self, name: str, undo: Undo) -> None:
        if not self.as_agreed(name, undo.id):
            self._announcer.say(line("too_late_to_undo", [name]))

    def _ask_first(self, name: str, undo: Undo) -> None:
        def answered(answer: Answer) -> None:
            if answer.choice == "yes":
                self._attempt(name, undo)
            else:
                self._announcer.say(line("as_you_were"))

        text, key = warning(undo, self._history.prompt), f"aside:undo:{self._modes.asks_made}"
        call = (line("call_undo", [name], warning=(text,)),)
        ask = Ask(key, "undo", (name,), text, YES_OR_NO, call=call)
        self._modes.put(HostQuestion(ask, answered))

    def _team_in(self, said: str) -> tuple[str, ...]:
        """Finds partners who are named together."""
        table, words = self._history.table, f" {fold(said)} "
        named = [
            n for n in table.names if any(f" {fold(w)} " in words for w in table.ways_to_name([n]))
        ]
        sides = (tuple(n for n in score.who if n in named) for score in self._history.prompt.scores)
        return next((side for side in sides if len(side) > 1), ())
