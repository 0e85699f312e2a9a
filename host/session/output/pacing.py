"""Keeps screens behind the voice: a result shows as it is said, and the next cards wait."""

from collections import deque

from host.core.prompts import Prompt
from host.core.views import Reveal, Telling
from host.session.output.narration import Saying

CAPTIONS_KEPT = 6


class Pacing:
    def __init__(self) -> None:
        self.captions: deque[str] = deque(maxlen=CAPTIONS_KEPT)
        self._held: Prompt | None = None  # What screens showed before the news.
        self._untold: list[Reveal] = []
        self._told: list[Reveal] = []
        self._runs = self._game_number = 0
        self._last_games: Telling | None = None
        self._in_a_run = self._after_fanfare = False

    @property
    def holding(self) -> bool:
        return self._held is not None

    @property
    def telling(self) -> Telling | None:
        telling = Telling(self._runs, tuple(self._told), self.holding)
        return telling if self._runs and telling != self._last_games else None

    def follow(self, game_number: int) -> None:
        """A new game starts with no results, whatever the last one ended on."""
        if game_number != self._game_number:
            self._game_number = game_number
            self._last_games = Telling(self._runs, tuple(self._told), self.holding)

    def moved(self, was: Prompt, now: Prompt) -> None:
        """Holds screens at `was`, since the host is about to tell what a move brought about."""
        coming = [line.reveal for line in now.news if line.reveal]
        changed = (was.scores, was.reveals, was.winners) != (now.scores, now.reveals, now.winners)
        if (coming or changed) and self._held is None:
            self._begin_run()
            self._held = was
        self._untold += coming

    def started(self, saying: Saying) -> None:
        if saying.cue.parts:
            self.captions.append(saying.cue.text)
        if saying.cue.chime == "win":
            self._after_fanfare = True
        elif self._after_fanfare:  # These are the words that name the winner.
            self.release()
        elif reveal := saying.reveal:
            if not self._in_a_run:
                self._begin_run()
            # A team is told again when it earns a bonus, and so is a line that was cut off.
            self._told = [told for told in self._told if not _same_result(told, reveal)]
            self._told.append(reveal)

    def release(self) -> None:
        self._held, self._untold = None, []
        self._in_a_run = self._after_fanfare = False

    def withholds_asks(self, prompt: Prompt) -> bool:
        return self._held is not None and self._held.key != prompt.key

    def shown(self, prompt: Prompt) -> Prompt:
        if self._held is None:
            return prompt
        # A result that repeats the last round's is on show already, but is news all the same.
        news = (*self._untold, *self._told)
        known = (r for r in prompt.reveals if r in self._held.reveals and r not in news)
        reveals = (*known, *self._told)
        if self.withholds_asks(prompt):
            return self._held.but(reveals=reveals, asks=(), notes={}, marks={}, hands=prompt.hands)
        return prompt.but(reveals=reveals, scores=self._held.scores, winners=self._held.winners)

    def _begin_run(self) -> None:
        self._runs, self._told, self._in_a_run = self._runs + 1, [], True


def _same_result(one: Reveal, other: Reveal) -> bool:
    return (one.who, one.text, one.parts) == (other.who, other.text, other.parts)
