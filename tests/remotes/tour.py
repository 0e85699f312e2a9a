"""Walks the real session through every step of an evening, for a page to be tried at each."""

from itertools import count

import msgspec

from host.core.sound import CueEnded, CueStarted
from host.testing import Driver

LONG_NAMES = tuple(f"{letter}{'w' * 39}" for letter in "ABCDEFGHIJKL")
MOST_MOVES = 2000


def seated(game, players, *, phones=None, **options):
    """A table that hears the host. Everyone has a phone, unless `phones` says how many do."""
    table = Driver(game, players, microphone=True, **options)
    return table.join(*table.names[:phones])


def moments(table):
    """Yields after each move and each line that the host says, up to the winner."""
    table.speaker.hold = True
    acted = set()
    for _ in range(MOST_MOVES):
        yield
        while not table.parts.narration.idle:
            if table.speaker.queue:
                table.session.handle(CueStarted(table.speaker.queue[0].id), table.now)
                yield
                table.session.handle(CueEnded(table.speaker.queue.pop(0).id), table.now)
            else:
                table.wait(max(0, table.session.next_deadline - table.now))
            yield
        if table.view().winners is not None:
            return
        _move(table, acted)
    raise AssertionError("The game never ended.")


def _move(table, acted):
    """Only the first team scores, the first seat plays an Action each round, and juries differ."""
    view, first = table.view(), table.names[0]
    if view.step == "talk" and view.round not in acted and table.ask(first, "action-card"):
        acted.add(view.round)
        table.pick(first, kind="action-card")
        return
    if view.step == "talk" and table.ask(first, "action-back") and not view.waiting_for:
        table.wait(5)  # For a lull.
        return
    for name in filter(table.phones.__contains__, view.waiting_for):
        if (ask := table.ask(name)) and not ask.optional:
            second = name == first if ask.kind == "colour" else view.round == 2
            table.pick(name, int(second and ask.kind in ("colour", "verdict")))
            return
    if (table.listening or {}).get("kind") == "reveal":
        table.say("different" if first in table.listening["who"] else "same")
    else:
        table.advance()


def sights(table, viewer=None, *, every_round=True):
    """Each view that looks unlike those before it, as JSON, with a name for it."""
    seen, numbers = set(), count()
    for _ in moments(table):
        view = table.view(viewer)
        told = len(view.telling.reveals) if view.telling and view.telling.live else None
        asks = "+".join(ask.kind + "?" * ask.optional for ask in view.asks)
        look = view.game, view.round * every_round, view.step, len(view.board), told, asks
        if (*look, view.question) not in seen:
            seen.add((*look, view.question))
            name = f"{next(numbers):02} {view.game} {view.round} {view.step} {asks} {told}"
            yield name, msgspec.to_builtins(view)
