"""Plays the evening again without some of its deeds, so that nobody has to repeat the rest."""

from collections.abc import Collection, Iterator
from copy import copy

from host.core.controls import Control
from host.core.moves import Answer, Joined, Left, Move, Nudged, Reached, Signal, TimeUp, Withdrawn
from host.core.prompts import Ask
from host.core.table import MAX_PLAYERS
from host.session.games import every_ask, offers
from host.session.moves.editing import EditableHistory
from host.session.state.steps import PastDeed

TIMERS_IN_A_ROW = 2  # One round's last timer and the next one's first may both run out.


def replay(
    history: EditableHistory, without: Collection[int], instead: Answer | None = None
) -> tuple[EditableHistory, list[PastDeed]]:
    """Returns a draft, and the later deeds that no longer had a place in it.

    `without` are depths on the stack. `instead` takes the place of the earliest of them.
    """
    draft, lost = history.draft_before(min(without)), []
    if instead:
        draft.play(instead, undoable=True)
    for past in reversed(history.deeds):
        if past.depth < min(without):
            continue
        if past.depth not in without and not _do_again(draft, past, hurry=bool(instead)):
            lost.append(past)
        for name, key in past.step.expired:  # The table has sat through these already.
            if any((timer.name, timer.key) == (name, key) for timer in draft.prompt.timers):
                draft.play(TimeUp(name))
    return draft, lost


def _do_again(draft: EditableHistory, past: PastDeed, *, hurry: bool) -> bool:
    deed, step = past.deed, past.step
    with draft.acting_for(deed.by):
        if step.banned or (step.extended and draft.prompt.key == past.prompt.key):
            draft.mark(deed.kind, banned=step.banned, seconds=step.seconds)
            for card in step.banned:
                draft.play(Withdrawn(card))
            return True
        for attempt in _catching_up(draft, past, hurry=hurry):
            if (move := _move(attempt, past)) and attempt.play(move, undoable=True):
                draft.rewind(attempt.steps)
                return True
    return False


def _catching_up(
    draft: EditableHistory, past: PastDeed, *, hurry: bool
) -> Iterator[EditableHistory]:
    """Nudges and devices leave no step, but a deed may have depended on them.

    `hurry` is for another answer, which may set off timers that the first one never did.
    """
    attempt, then = copy(draft), past.before.state
    if then.nudged:
        attempt.play(Nudged())
    yield attempt
    if then.table.reach != attempt.table.reach:
        attempt.play(Reached(then.table.reach))
        yield attempt
    for _ in range(TIMERS_IN_A_ROW if hurry else 0):
        if timer := next((each for each in attempt.prompt.timers if not each.chimes), None):
            attempt.play(TimeUp(timer.name))
            yield attempt


def _move(draft: EditableHistory, past: PastDeed) -> Move | None:
    """The move that does the deed again, or None if it would mean something else here."""
    deed, table, prompt = past.deed, draft.table, draft.prompt
    before, then = past.before.state, past.prompt
    newcomers = (p for p in past.step.state.table.players if not before.table.find(p.name))
    newcomer = next(newcomers, None)
    if deed.kind == "arrival" and newcomer and not table.find(newcomer.name):
        return Joined(newcomer) if len(table.players) < MAX_PLAYERS else None
    if deed.kind == "departure" and deed.who and table.find(deed.who[0]):
        return None if newcomer and table.find(newcomer.name) else Left(deed.who[0], newcomer)
    if draft.step.number != past.before.number:
        return None
    if deed.paced:
        return deed.paced
    if signal := deed.signal:
        same_step = (prompt.key, prompt.step) == (then.key, then.step)
        awaited = (prompt.waiting_for, draft.state.nudged), (then.waiting_for, before.nudged)
        skips_others = signal == Signal(Control.SKIP) and awaited[0] != awaited[1]
        fits = signal.control is Control.LAST_ROUND or (same_step and not skips_others)
        return signal if fits else None
    ask = past.ask and next(_like(past.ask, draft, past), None)
    return Answer(ask, deed.choice, deed.by) if ask else None


def _like(old: Ask, draft: EditableHistory, past: PastDeed) -> Iterator[Ask]:
    """Finds the asks like an old one. A key may count earlier answers, so it may have changed."""
    same_cards = past.shares_cards_with(draft.step, draft.prompt)
    for ask in every_ask(draft.game, draft.state, draft.prompt):
        alike = ask.key == old.key or (same_cards and (ask.kind, ask.who) == (old.kind, old.who))
        if alike and ask.secret == old.secret and offers(ask, past.deed.choice):
            yield ask
