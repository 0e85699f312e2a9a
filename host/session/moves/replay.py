"""Plays the evening again without some of its deeds, so that nobody has to repeat the rest."""

from collections.abc import Collection, Iterator
from copy import copy
from typing import NamedTuple

from host.core.controls import Control
from host.core.moves import Answer, Joined, Left, Move, Nudged, Reached, Signal, TimeUp, Withdrawn
from host.core.prompts import Ask
from host.core.table import MAX_PLAYERS
from host.session.recall import Given, every_ask, offers
from host.session.state.history import History

TIMERS_IN_A_ROW = 2  # A guest's say on one round, and the thinking time of the next.


class Replay(NamedTuple):
    history: History  # A draft, until the real one adopts it.
    lost: tuple[Given, ...]  # Later deeds that no longer had a place.


def replay(history: History, without: Collection[int], instead: Answer | None = None) -> Replay:
    """`without` are depths on the stack. `instead` takes the place of the earliest."""
    draft, lost = history.before(min(without)), []
    if instead:
        draft.play(instead, undoable=True)
    for given in reversed(history.deeds):
        if given.depth < min(without):
            continue
        if given.depth not in without and not _do_again(draft, given, hurry=bool(instead)):
            lost.append(given)
        for name, key in given.step.expired:  # The table has sat through these already.
            if any((timer.name, timer.key) == (name, key) for timer in draft.prompt.timers):
                draft.play(TimeUp(name), undoable=False)
    return Replay(draft, tuple(lost))


def _do_again(draft: History, given: Given, *, hurry: bool) -> bool:
    deed, step = given.deed, given.step
    with draft.acting_for(deed.by):
        if step.banned or (step.extended and draft.prompt.key == given.prompt.key):
            draft.mark(deed.kind, banned=step.banned, seconds=step.seconds)
            for card in step.banned:
                draft.play(Withdrawn(card), undoable=False)
            return True
        for attempt in _catching_up(draft, given, hurry=hurry):
            if (move := _move(attempt, given)) and attempt.play(move, undoable=True):
                draft.rewind(attempt.steps)
                return True
    return False


def _catching_up(draft: History, given: Given, *, hurry: bool) -> Iterator[History]:
    """Nudges and devices leave no step, but a deed may have depended on them.

    `hurry` is for another answer, which may set off timers that the first one never did.
    """
    attempt, then = copy(draft), given.before.state
    if then.nudged:
        attempt.play(Nudged(), undoable=False)
    yield attempt
    if then.table.reach != attempt.table.reach:
        attempt.play(Reached(then.table.reach), undoable=False)
        yield attempt
    for _ in range(TIMERS_IN_A_ROW if hurry else 0):
        if timer := next((each for each in attempt.prompt.timers if not each.chimes), None):
            attempt.play(TimeUp(timer.name), undoable=False)
            yield attempt


def _move(draft: History, given: Given) -> Move | None:
    """None if the deed would mean something else here, or nothing."""
    deed, table, prompt = given.deed, draft.table, draft.prompt
    before, then = given.before.state, given.prompt
    newcomers = (p for p in given.step.state.table.players if not before.table.find(p.name))
    newcomer = next(newcomers, None)
    if deed.kind == "arrival" and newcomer and not table.find(newcomer.name):
        return Joined(newcomer) if len(table.players) < MAX_PLAYERS else None
    if deed.kind == "departure" and deed.who and table.find(deed.who[0]):
        return None if newcomer and table.find(newcomer.name) else Left(deed.who[0], newcomer)
    if draft.step.number != given.before.number:
        return None
    if deed.paced:
        return deed.paced
    if signal := deed.signal:
        same_step = (prompt.key, prompt.step) == (then.key, then.step)
        awaited = (prompt.waiting_for, draft.state.nudged), (then.waiting_for, before.nudged)
        skips_others = signal == Signal(Control.SKIP) and awaited[0] != awaited[1]
        fits = signal.control is Control.LAST_ROUND or (same_step and not skips_others)
        return signal if fits else None
    ask = given.ask and next(_like(given.ask, draft, given), None)
    return Answer(ask, deed.choice, deed.by) if ask else None


def _like(old: Ask, draft: History, given: Given) -> Iterator[Ask]:
    """A key may count earlier answers, so over the same cards it need not be the same."""
    same_cards = given.shares_cards_with(draft.step, draft.prompt)
    for ask in every_ask(draft.game, draft.state, draft.prompt):
        alike = ask.key == old.key or (same_cards and (ask.kind, ask.who) == (old.kind, old.who))
        if alike and ask.secret == old.secret and offers(ask, given.deed.choice):
            yield ask
