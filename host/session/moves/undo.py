"""What an undo would take back: the table's last deed aloud, and a guest's own from a phone."""

import zlib
from typing import NamedTuple

from host.core.controls import Control
from host.core.moves import Answer
from host.session.recall import Given
from host.session.state.history import History


class Undo(NamedTuple):
    given: Given
    depths: tuple[int, ...]  # Its own, and those of the choices that it had replaced.
    reopens: bool  # The table has seen something come of it.
    too_late: bool = False
    repeats: int = 0  # How many deeds on the stack are just like it, such as two extensions.

    @property
    def id(self) -> str:
        """It lasts while other guests play, unless that changes what the undo would do."""
        given = self.given
        marks = given.before.number, given.prompt.key, given.deed, self.reopens, self.repeats
        return f"u{zlib.crc32(ascii(marks).encode()):x}"

    def must_spare(self, other: Given) -> bool:
        """What a guest's undo may never cost. Reopening may cost answers that all have heard."""
        is_answer = other.ask is not None and (other.secret or not self.reopens)
        return is_answer or other.deed.kind in ("arrival", "departure")


def last_deed(history: History) -> Undo | None:
    return _undo_of(history, history.deeds[0]) if history.deeds else None


def own_deed(history: History, name: str) -> Undo | None:
    """That guest's last in this game. It only compares prompts, since every view shows it."""
    deeds = (given for given in history.deeds if given.step.number == history.step.number)
    own = next((given for given in deeds if name in given.deed.owners and not given.void), None)
    if own is None:
        return None
    undo = _undo_of(history, own)
    played_on = any(_builds_on(own, later) for later in history.deeds if later.depth > own.depth)
    clock_is_gone = own.step.extended and history.prompt.timers != own.prompt.timers
    return undo._replace(too_late=undo.too_late or played_on or clock_is_gone)


def _builds_on(own: Given, later: Given) -> bool:
    """Whether someone has since thrown out a card, or played in earnest over other cards.

    A move that nobody was waiting for doesn't count, or this would give away a secret one.
    """
    deed, ask = later.deed, later.ask
    if deed.kind in (Control.SKIP, "ban"):
        return True
    in_earnest = ask and (not ask.optional or Answer(ask, deed.choice).chosen.confirm)
    moves_on = bool(in_earnest) or deed.kind == Control.NEXT
    return moves_on and not own.shares_cards_with(later.before, later.prompt)


def _undo_of(history: History, given: Given) -> Undo:
    """A tap that the guest has changed since must never count again, so it goes too."""
    taps, ask = [given], given.ask
    discarded = ask.chosen if ask and ask.secret else None
    for earlier in history.deeds:
        if not (ask and discarded and earlier.depth < given.depth):
            continue
        theirs = earlier.ask and set(ask.who) <= set(earlier.ask.who)
        if theirs and earlier.ask and earlier.deed.choice == discarded:
            taps.append(earlier)
            discarded = earlier.ask.chosen
    repeats = sum(other.deed == given.deed for other in history.deeds)
    reopens = any(_has_moved_on(history, tap) for tap in taps)
    return Undo(given, tuple(tap.depth for tap in taps), reopens, bool(discarded), repeats)


def _has_moved_on(history: History, given: Given) -> bool:
    then, now = given.prompt, history.prompt
    revealed = (then.scores, then.reveals, then.winners) != (now.scores, now.reveals, now.winners)
    being_revealed = then.step != now.step and now.spoken is not None and not now.spoken.optional
    # The host calls one seat after another, so it would have to call those since again.
    in_turn = given.called and any(d.called for d in history.deeds if d.depth > given.depth)
    return revealed or being_revealed or in_turn or not given.shares_cards_with(history.step, now)
