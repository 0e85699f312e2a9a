"""A step of the evening: one whole state of one game, and the deed that led to it."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any, NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

from host.core.cards import Cards
from host.core.moves import Left, Paced, Signal
from host.core.prompts import Ask, Plan, Prompt
from host.core.table import swap_name
from host.session.games import Games, every_ask, offers

TIME_LIMIT = "time-limit"  # The kind of a deed that sets a time limit.


class Deed(Struct, frozen=True, omit_defaults=True):
    """A deed is enough of a move to say whose it was, and to make it again."""

    kind: str  # "answer", "secret", "arrival", "departure", "ban", "change" or a control.
    who: tuple[str, ...] = ()  # Who answered, unless it was the whole table, or who came or went.
    ask: str = ""  # The key of the ask that it answered.
    choice: str = ""
    by: str | None = None  # The guest whose device it came from, if it came from one.
    revises: bool = False  # It is a secret choice in place of an earlier one.
    signal: Signal | None = None
    paced: Paced | None = None

    @property
    def owners(self) -> tuple[str, ...]:
        """The guests whose phones may undo it. A spoken answer belongs to those asked."""
        return (self.by,) if self.by else self.who if self.ask else ()

    def after(self, left: Left) -> Self:
        """A deed follows a rename, and never passes to someone who later takes the old name."""
        heir = left.successor if left.renamed else None
        by = (heir and heir.name) if self.by == left.name else self.by
        return replace(self, who=swap_name(self.who, left.name, heir), by=by)

    def reworded(self, old: Iterable[Ask], new: Iterable[Ask]) -> Self:
        """Keys and ids may hold names. A rename moves nothing, so they are matched by place."""
        for was, now in zip(old if self.ask else (), new, strict=False):
            for one, other in zip(was.choices, now.choices, strict=False):
                if (was.key, one.id) == (self.ask, self.choice):
                    return replace(self, ask=now.key, choice=other.id)
        return self


class Step(Struct, frozen=True):
    game: str
    number: int  # The game's place in the party, so that no two games share a key.
    plan: Plan
    state: Any
    # What the move that led here did outside the game, so that undo can reverse it.
    banned: Cards = ()
    extended: bool = False
    seconds: float = 0  # How far the clock was extended. Zero means the usual extension.
    version: int = 1  # The version of the state's shape.
    deed: Deed | None = None
    expired: tuple[tuple[str, str], ...] = ()  # The name and key of each timer that ran out here.


Steps = dict[int, Step]  # By depth, oldest first. It is never changed in place.


class PastDeed(NamedTuple):
    """A deed on the undo stack, with what the table had before it at the time."""

    depth: int
    deed: Deed
    step: Step  # The step that it led to.
    before: Step
    prompt: Prompt  # The prompt at which it was done.
    ask: Ask | None  # The ask that it answered.
    book: str  # The book of the game in which it was done.

    @property
    def secret(self) -> bool:
        return self.ask.secret if self.ask else self.deed.kind == "secret"

    @property
    def called(self) -> bool:
        """Whether the host asked for it aloud, so that everyone heard the answer."""
        ask = self.ask
        return bool(ask and ask.call is not None and not (ask.optional or ask.secret))

    @property
    def void(self) -> bool:
        """Whether it is an answer whose guest has gone, or whose card has been withdrawn."""
        return bool(self.deed.ask) and self.ask is None

    def shares_cards_with(self, step: Step, prompt: Prompt) -> bool:
        """Whether that step has the same reading and board as the one at which this was done."""
        then = self.before.number, self.prompt.key, self.prompt.board
        return then == (step.number, prompt.key, prompt.board)


def recall(games: Games, steps: Steps, known: Iterable[PastDeed]) -> Iterator[PastDeed]:
    """Yields the newest deed first. A prompt is costly to derive, so `known` ones are reused."""
    found = {(id(past.before), id(past.step.deed)): past for past in known}
    for (depth, step), (_, before) in pairwise(reversed(steps.items())):
        if past := found.get((id(before), id(step.deed))):
            yield past._replace(depth=depth, step=step)
            continue
        game, deed = games.named(before.game), step.deed or Deed("")  # Format 1 kept no deeds.
        try:
            prompt = game.prompt(before.state)
            asks = every_ask(game, before.state, prompt) if deed.ask else ()
            ask = next((a for a in asks if a.key == deed.ask and offers(a, deed.choice)), None)
        except Exception:  # The save is damaged. Undo stops short of that, and play goes on.
            return
        yield PastDeed(depth, deed, step, before, prompt, ask, game.folder.name)
