"""Keeps screens behind the voice: a result shows as it is said, and the next cards wait."""

from host.core.prompts import Prompt
from host.core.views import Reveal
from host.session.output.narration import Saying


class Pacing:
    def __init__(self) -> None:
        self._held: Prompt | None = None  # What screens showed before the news.
        self._told: list[Reveal] = []

    @property
    def holding(self) -> bool:
        return self._held is not None

    def moved(self, was: Prompt, now: Prompt) -> None:
        """The host is about to tell what a move brought about."""
        results = ((p.scores, p.reveals, p.winners) for p in (was, now))
        has_result = next(results) != next(results) or any(line.reveal for line in now.news)
        if has_result and self._held is None:
            self._held, self._told = was, []

    def started(self, saying: Saying) -> None:
        if saying.cue.chime == "win":
            self.release()
        elif saying.reveal and saying.reveal not in self._told:
            self._told.append(saying.reveal)

    def release(self) -> None:
        self._held = None

    def withholds_asks(self, prompt: Prompt) -> bool:
        return self._held is not None and self._held.key != prompt.key

    def shown(self, prompt: Prompt) -> Prompt:
        if self._held is None:
            return prompt
        known = (reveal for reveal in prompt.reveals if reveal in self._held.reveals)
        reveals = (*(reveal for reveal in known if reveal not in self._told), *self._told)
        if self.withholds_asks(prompt):
            return self._held.but(reveals=reveals, asks=(), notes={}, hands=prompt.hands)
        return prompt.but(reveals=reveals, scores=self._held.scores, winners=self._held.winners)
