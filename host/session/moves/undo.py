"""Picks the deed that an undo or a correction is about. Nothing here changes anything."""

import zlib
from itertools import islice, takewhile
from typing import NamedTuple

from host.core.controls import Control
from host.core.lines import Line
from host.core.moves import Answer
from host.core.prompts import Ask, Prompt
from host.session.games import offers
from host.session.state import History
from host.session.state.steps import PastDeed
from host.session.wording import line

ANSWERS_RECALLED = 6  # That is every team's, in the largest game.


class Undo(NamedTuple):
    past: PastDeed
    depths: tuple[int, ...]  # The deed's own, and those of the choices that it had replaced.
    reopens: bool  # The table has seen something come of it.
    too_late: bool = False
    repeats: int = 0  # How many deeds on the stack are just like it, such as two extensions.

    @property
    def id(self) -> str:
        """The id stays while other guests play, unless that changes what the undo would do."""
        past = self.past
        marks = past.before.number, past.prompt.key, past.deed, self.reopens, self.repeats
        return f"u{zlib.crc32(ascii(marks).encode()):x}"

    def must_spare(self, other: PastDeed) -> bool:
        """Whether a guest's undo must keep that deed. Reopening may lose answers that all heard."""
        is_answer = other.ask is not None and (other.secret or not self.reopens)
        return is_answer or other.deed.kind in ("arrival", "departure")


class SpokenAnswer(NamedTuple):
    ask: Ask
    past: PastDeed


def last_deed(history: History) -> Undo | None:
    return _undo_of(history, history.deeds[0]) if history.deeds else None


def own_deed(history: History, name: str) -> Undo | None:
    """Finds that guest's last deed in this game. Every view shows it, so nothing is replayed."""
    deeds = (past for past in history.deeds if past.step.number == history.step.number)
    own = next((past for past in deeds if name in past.deed.owners and not past.void), None)
    if own is None:
        return None
    undo = _undo_of(history, own)
    played_on = any(_builds_on(own, later) for later in history.deeds if later.depth > own.depth)
    clock_is_gone = own.step.extended and history.prompt.timers != own.prompt.timers
    return undo._replace(too_late=undo.too_late or played_on or clock_is_gone)


def warning(undo: Undo, now: Prompt) -> Line:
    """Says what an undo would reopen, in words that the whole table may hear."""
    then = undo.past.prompt
    was_scored = (then.scores, then.rounds_scored) != (now.scores, now.rounds_scored)
    in_this_game = undo.past.before.number == undo.past.step.number
    if was_scored and in_this_game and then.round:
        return line("reopen_round", number=then.round)
    return line("reopen_step")


def spoken_answers(history: History) -> tuple[SpokenAnswer, ...]:
    """The last few answers that were said aloud, in this round or the last, newest first."""

    def is_recent(past: PastDeed) -> bool:
        same_game = past.before.number == history.step.number and not history.in_lobby
        return same_game and past.prompt.round >= history.prompt.round - 1

    recent = takewhile(is_recent, history.deeds)
    aloud = (SpokenAnswer(p.ask, p) for p in recent if p.ask and p.called and not p.deed.by)
    return tuple(islice(aloud, ANSWERS_RECALLED))


def answer_to_correct(history: History, which: int | None, choice: str) -> SpokenAnswer | None:
    """`which` counts back from the newest answer.

    The default is the newest that differs, among those of the last kind that had such a choice.
    """

    def worth(spoken: SpokenAnswer, choice: str) -> object:
        game, answer = history.game, Answer(spoken.ask, choice)
        after = game.prompt(game.apply(spoken.past.before.state, answer))
        return after.scores, [reveal.points for reveal in after.reveals]

    answers = spoken_answers(history)
    if which is not None and which < len(answers):
        return answers[which] if offers(answers[which].ask, choice) else None
    offered = [each for each in answers if offers(each.ask, choice)]
    offered = [each for each in offered if each.ask.kind == offered[0].ask.kind]
    others = [each for each in offered if each.past.deed.choice != choice]
    changed = [each for each in others if worth(each, choice) != worth(each, each.past.deed.choice)]
    return next(iter(changed + others + offered), None)


def _builds_on(own: PastDeed, later: PastDeed) -> bool:
    """Whether someone has since thrown out a card, or played in earnest over other cards.

    A move that nobody was waiting for doesn't count, or this would give away a secret one.
    """
    deed, ask = later.deed, later.ask
    if deed.kind in (Control.SKIP, "ban"):
        return True
    in_earnest = ask and (not ask.optional or Answer(ask, deed.choice).chosen.confirm)
    moves_on = bool(in_earnest) or deed.kind == Control.NEXT
    return moves_on and not own.shares_cards_with(later.before, later.prompt)


def _undo_of(history: History, past: PastDeed) -> Undo:
    """A tap that the guest has changed since must never count again, so it goes too."""
    taps, ask = [past], past.ask
    discarded = ask.chosen if ask and ask.secret else None
    for earlier in history.deeds:
        if not (ask and discarded and earlier.depth < past.depth):
            continue
        theirs = earlier.ask and set(ask.who) <= set(earlier.ask.who)
        if theirs and earlier.ask and earlier.deed.choice == discarded:
            taps.append(earlier)
            discarded = earlier.ask.chosen
    repeats = sum(other.deed == past.deed for other in history.deeds)
    reopens = any(_has_moved_on(history, tap) for tap in taps)
    return Undo(past, tuple(tap.depth for tap in taps), reopens, bool(discarded), repeats)


def _has_moved_on(history: History, past: PastDeed) -> bool:
    then, now = past.prompt, history.prompt
    revealed = (then.scores, then.reveals, then.winners) != (now.scores, now.reveals, now.winners)
    being_revealed = then.step != now.step and now.spoken is not None and not now.spoken.optional
    # The host calls one seat after another, so it would have to call those since again.
    in_turn = past.called and any(d.called for d in history.deeds if d.depth > past.depth)
    return revealed or being_revealed or in_turn or not past.shares_cards_with(history.step, now)
