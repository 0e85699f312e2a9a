"""Undo as guests ask for it: aloud for the table, or from a phone for oneself."""

from host.core.lines import Line, Phrasebook
from host.core.moves import Answer
from host.core.prompts import YES_OR_NO, Ask, Prompt
from host.core.text import fold
from host.session.moves.runner import Runner
from host.session.moves.undo import Undo, last_deed, own_deed
from host.session.parts import Parts
from host.session.state.modes import Question

line = Phrasebook("host")


class Undoing:
    def __init__(self, parts: Parts, runner: Runner) -> None:
        self._parts, self._runner, self._history = parts, runner, parts.history

    def aloud(self, said: str) -> None:
        undo, team = last_deed(self._history), self._team_in(said)
        others = undo and undo.given.deed.owners and set(team).isdisjoint(undo.given.deed.owners)
        if team and others:  # It is a correction of an answer that is out of reach.
            self._parts.announcer.say(line("cannot_correct", team))
        elif undo and not undo.too_late and self._runner.undo(undo, sparing_others=False):
            self._parts.asks.renumber()
        else:
            self._parts.announcer.say(line("nothing_to_undo"))

    def as_agreed(self, name: str, undo_id: str) -> bool:
        """False if that is no longer what the guest's undo would do, or others would lose by it.

        Their asks keep their ids, so that their taps on the way still count.
        """
        undo = own_deed(self._history, name)
        if undo is None or undo.too_late or undo.id != undo_id:
            return False
        return self._runner.undo(undo, sparing_others=True)

    def by_device(self, name: str) -> None:
        """For one that has not shown its guest what would go."""
        undo = own_deed(self._history, name)
        if undo is None:
            self._parts.announcer.say(line("nothing_of_yours", [name]))
        elif undo.reopens and not undo.too_late:
            self._ask_first(name, undo)
        else:
            self._attempt(name, undo)

    def _attempt(self, name: str, undo: Undo) -> None:
        if not self.as_agreed(name, undo.id):
            self._parts.announcer.say(line("too_late_to_undo", [name]))

    def _team_in(self, said: str) -> tuple[str, ...]:
        """Partners who are named together."""
        table, words = self._history.table, f" {fold(said)} "
        named = [
            n for n in table.names if any(f" {fold(w)} " in words for w in table.ways_to_name([n]))
        ]
        sides = (tuple(n for n in score.who if n in named) for score in self._history.prompt.scores)
        return next((side for side in sides if len(side) > 1), ())

    def _ask_first(self, name: str, undo: Undo) -> None:
        def answered(answer: Answer) -> None:
            if answer.choice == "yes":
                self._attempt(name, undo)
            else:
                self._parts.announcer.say(line("as_you_were"))

        text, key = warning(undo, self._history.prompt), f"aside:undo:{self._parts.asks.made}"
        call = (line("call_undo", [name], warning=(text,)),)
        ask = Ask(key, "undo", (name,), text, YES_OR_NO, call=call)
        self._parts.modes.put(Question(ask, answered))


def warning(undo: Undo, now: Prompt) -> Line:
    """What will go, in words that the whole table may hear."""
    then = undo.given.prompt
    was_scored = (then.scores, then.rounds_scored) != (now.scores, now.rounds_scored)
    in_this_game = undo.given.before.number == undo.given.step.number
    if was_scored and in_this_game and then.round:
        return line("reopen_round", number=then.round)
    return line("reopen_step")
