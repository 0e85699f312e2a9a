"""Which earlier answer a correction is about."""

from itertools import islice, takewhile
from typing import NamedTuple

from host.core.moves import Answer
from host.core.prompts import Ask
from host.session.recall import Given, offers
from host.session.state.history import History

ANSWERS_RECALLED = 6  # Every team's, in the largest game.


class Spoken(NamedTuple):
    ask: Ask
    given: Given

    def could_be(self, choice_id: str) -> bool:
        return offers(self.ask, choice_id)


class Corrections:
    def __init__(self, history: History) -> None:
        self._history = history

    @property
    def spoken(self) -> tuple[Spoken, ...]:
        """The last few answers that were said aloud, in this round or the last, newest first."""
        history = self._history

        def is_recent(given: Given) -> bool:
            same_game = given.before.number == history.step.number and not history.in_lobby
            return same_game and given.prompt.round >= history.prompt.round - 1

        aloud = (
            Spoken(given.ask, given)
            for given in takewhile(is_recent, history.deeds)
            if given.ask and given.called and not given.deed.by
        )
        return tuple(islice(aloud, ANSWERS_RECALLED))

    def likeliest(self, choice: str) -> Spoken | None:
        """Which answer "no, we were different" is about: the newest that it would change."""
        offered = [each for each in self.spoken if each.could_be(choice)]
        others = [each for each in offered if each.given.deed.choice != choice]
        changed = [each for each in others if self._would_change(each, choice)]
        return next(iter(changed + others + offered), None)

    def _would_change(self, spoken: Spoken, choice: str) -> bool:
        game, (ask, given) = self._history.game, spoken

        def worth(choice: str) -> object:
            after = game.prompt(game.apply(given.before.state, Answer(ask, choice)))
            return after.scores, [reveal.points for reveal in after.reveals]

        return worth(choice) != worth(given.deed.choice)
