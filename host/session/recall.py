"""The deeds on the undo stack, each with what the table had before it at the time."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any, NamedTuple

from host.core.game import Game, GameState
from host.core.prompts import Ask, Prompt
from host.session.games import Games, standing_asks
from host.session.state.steps import Deed, Step

UNKNOWN = Deed("")  # The first format of save kept no deeds.


class Given(NamedTuple):
    depth: int
    step: Step  # That it led to.
    before: Step
    prompt: Prompt  # Of the step before.
    ask: Ask | None  # That it answered.
    book: str  # Of the game in which it was done.

    @property
    def deed(self) -> Deed:
        return self.step.deed or UNKNOWN

    @property
    def secret(self) -> bool:
        return self.ask.secret if self.ask else self.deed.kind == "secret"

    @property
    def called(self) -> bool:
        """The host asked for it aloud, and everyone heard the answer."""
        ask = self.ask
        return bool(ask and ask.call is not None and not (ask.optional or ask.secret))

    @property
    def void(self) -> bool:
        """An answer of which nothing is left, since its guest has gone or its card is withdrawn."""
        return bool(self.deed.ask) and self.ask is None

    def shares_cards_with(self, step: Step, prompt: Prompt) -> bool:
        """Whether that step has the same reading and board as the one at which this was done."""
        then = self.before.number, self.prompt.key, self.prompt.board
        return then == (step.number, prompt.key, prompt.board)


def recall(games: Games, steps: Mapping[int, Step], known: tuple[Given, ...]) -> Iterator[Given]:
    """Newest first. A prompt is costly to derive, so those that are `known` are used again."""
    found = {(id(given.before), id(given.step.deed)): given for given in known}
    for (depth, step), (_, before) in pairwise(reversed(list(steps.items()))):
        if given := found.get((id(before), id(step.deed))):
            yield given._replace(depth=depth, step=step)
            continue
        game, deed = games.named(before.game), step.deed or UNKNOWN
        try:
            prompt = game.prompt(before.state)
            asks = every_ask(game, before.state, prompt) if deed.ask else ()
            ask = next((a for a in asks if a.key == deed.ask and offers(a, deed.choice)), None)
        except Exception:  # A damaged save. Undo stops short of it, and play goes on.
            return
        yield Given(depth, step, before, prompt, ask, game.folder.name)


def every_ask(game: Game[Any], state: GameState, prompt: Prompt) -> Iterator[Ask]:
    """The standing asks are many, so they come last and are made only if they are reached."""
    yield from prompt.asks
    yield from standing_asks(game, state)


def offers(ask: Ask, choice_id: str) -> bool:
    """As a move, and not as a question that gets a reply."""
    return any(choice.id == choice_id and not choice.reply for choice in ask.choices)
