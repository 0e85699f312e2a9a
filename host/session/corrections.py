"""Changes an earlier answer, and gives the later ones again so that nobody has to."""

from itertools import pairwise
from typing import NamedTuple

from host.core.moves import Answer, TimeUp
from host.core.prompts import Ask, Prompt
from host.session.history import History
from host.session.steps import Deed, Step

ANSWERS_RECALLED = 6  # Every team's, in the largest game.


class Given(NamedTuple):
    """An answer that is still on the undo stack."""

    ask: Ask
    deed: Deed
    before: Step
    later: int  # How many answers have come since.

    def could_be(self, choice_id: str) -> bool:
        return any(choice.id == choice_id and not choice.reply for choice in self.ask.choices)


class Corrections:
    def __init__(self, history: History) -> None:
        self._history = history
        self._recalled: tuple[Step | None, tuple[Given, ...]] = None, ()

    @property
    def spoken(self) -> tuple[Given, ...]:
        """The last few that were said aloud, newest first."""
        aloud = (given for given in self._recent() if given.deed.kind == "answer")
        return tuple(given for given in aloud if not (given.deed.by or given.ask.optional))

    def own_secret(self, who: str) -> Given | None:
        """That seat's last secret choice, if only others' secret choices have come since."""
        for given in self._recent():
            if given.deed.kind != "secret":
                break
            if given.deed.by == who:
                return given
        return None

    def likeliest(self, choice: str) -> Given | None:
        """Which answer "no, we were different" is about: the newest that it would change."""
        offered = [given for given in self.spoken if given.could_be(choice)]
        others = [given for given in offered if given.deed.choice != choice]
        changed = [g for g in others if self._worth(g, choice) != self._worth(g, g.deed.choice)]
        return next(iter(changed + others + offered), None)

    def amend(self, given: Given, choice: str | None) -> None:
        """With no choice, the answer is only taken back."""
        history, was = self._history, self._history.prompt
        reach = history.table.reach
        undone = [history.undo() for _ in range(given.later + 1)]
        if choice is not None:
            history.play(Answer(given.ask, choice), undoable=True)
        for step in reversed(undone[:-1]):
            if step and step.deed:
                self._give_again(step.deed)
        if history.table.reach == reach and history.prompt.key == was.key and not was.timers:
            self._run_out_the_clock()

    def _give_again(self, deed: Deed) -> None:
        history = self._history
        if not _ask_for(history.prompt, deed):
            self._run_out_the_clock()
        if ask := _ask_for(history.prompt, deed):
            history.play(Answer(ask, deed.choice, deed.by), undoable=True)

    def _run_out_the_clock(self) -> None:
        """Timers leave no step of their own, but the table has sat through this one already."""
        for timer in self._history.prompt.timers[:1]:
            if not timer.chimes:
                self._history.play(TimeUp(timer.name), undoable=False)

    def _worth(self, given: Given, choice: str) -> object:
        game = self._history.game
        after = game.prompt(game.apply(given.before.state, Answer(given.ask, choice)))
        return after.scores, [reveal.points for reveal in after.reveals]

    def _recent(self) -> tuple[Given, ...]:
        """The unbroken run of answers that led here, in this game, newest first."""
        history = self._history
        if self._recalled[0] is not history.step:
            found: list[Given] = []
            steps = [] if history.in_lobby else reversed(history.steps.values())
            for step, before in pairwise(steps):
                if not step.deed or before.number != step.number or len(found) == ANSWERS_RECALLED:
                    break
                if (ask := self._answered(before, step.deed)) is None:
                    break
                found.append(Given(ask, step.deed, before, len(found)))
            self._recalled = history.step, tuple(found)
        return self._recalled[1]

    def _answered(self, before: Step, deed: Deed) -> Ask | None:
        """A prompt is costly to derive, and all but the newest were found a move ago."""
        known = (g.ask for g in self._recalled[1] if g.before is before and g.deed is deed)
        return next(known, None) or _ask_for(self._history.game.prompt(before.state), deed)


def _ask_for(prompt: Prompt, deed: Deed) -> Ask | None:
    same = (ask for ask in prompt.asks if deed.ask and ask.key == deed.ask)
    return next((ask for ask in same if any(c.id == deed.choice for c in ask.choices)), None)
