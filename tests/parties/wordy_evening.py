"""python -m tests.parties.wordy_evening [--marked] GAME[:WAY]...: evenings that try everything.

It prints, as JSON, what the guests typed, what the host took from it, and every text that was said,
shown or refused. With --marked the guests speak marked text, for a `marked_copy` of the host.
"""

import json
import logging
import re
import sys
from random import Random
from unittest.mock import patch

from msgspec import Struct
from msgspec.structs import asdict

from host.core.cards import Card
from host.core.controls import Control
from host.core.data_files import LANGUAGE
from host.core.errors import Refused
from host.core.examples import kinds_in
from host.core.requests import AddCard, Claim, Command, Free, Pick, Press, RemoveCard, SkipPlayers
from host.core.sound import Devices, Missed, Room
from host.session.ports import Typed
from host.testing import NAMES, Driver
from rig.marked import mark

PLAYERS = NAMES[:4]
PLACEHOLDERS = {"NAME": "Ben", "TARGET": "Cat", "OTHER": "Dev", "THING": "blue"}
SENTENCES_PER_MOVE = 4

# The fields of a view that hold ids. Any other is taken for wording.
IDS = {
    *("id", "kind", "type", "step", "layout", "rating", "max_rating", "tone", "moment", "dealt"),
    *("View.game", "AskView.chosen", "CardKindView.name", "BoardMark.item"),
}


class Evening(Driver):
    """A table that starts at the greeting, and logs all that passes. `spell` marks its words."""

    def __init__(self, spell):
        self.spell, self.log, self._shown, self._told = spell, [], set(), 0
        wake = f'speech.wake_phrases=["{spell("hey host")}"]'
        super().__init__(None, (), microphone=True, safety_net=True, settings=[wake])

    def say(self, *phrases):
        return super().say(*map(self.spell, phrases))

    def send(self, event):
        if isinstance(event, Typed):
            self.log.append(("typed", event.text))
        try:
            return super().send(event)
        except Refused as refusal:
            self.log.append(("refused", str(refusal)))
            return ""
        finally:
            self._log_the_reply()

    def _log_the_reply(self):
        for event in self.events[self._told :]:
            if event["event"] == "say":
                self.log.append(("said", event["text"]))
            elif event["event"] in ("heard", "over"):
                self.log.append((f"{event['event']} {event.get('control', '')}".strip(), ""))
        self._told = len(self.events)
        self._log_what_is_new(tuple(self.hints), "hint")
        for viewer in (None, *sorted(self.phones)):
            self._log_what_is_new(self.view(viewer), "")

    def _log_what_is_new(self, value, field):
        if (field, value) in self._shown:
            return
        self._shown.add((field, value))
        if isinstance(value, Struct):
            for name, inner in asdict(value).items():
                if IDS.isdisjoint((name, place := f"{type(value).__name__}.{name}")):
                    self._log_what_is_new(inner, place)
        elif isinstance(value, tuple):
            for inner in value:
                self._log_what_is_new(inner, field)
        elif isinstance(value, str):
            self.log.append((field, value))


def set_up(table, game, way):
    table.say("hey host, help", game.phrases[0], "four", *PLAYERS)
    if way:
        table.say(f"hey host, switch to {way}")
    table.join(*map(table.spell, PLAYERS[: 4 if way == "classic" else 2]))
    while table.view().game != game.name:
        table.advance()


def tap_wrongly(table):
    ann, ben, stranger = map(table.spell, ("Ann", "Ben", "Zed"))
    kind = table.view(ann).card_kinds[0].name
    for request in (
        *(Claim(name, "token") for name in (ann, " ", ann * 20)),
        *(Pick(ann, "a0", "?"), Pick(stranger, "a0", "?"), Press(ann, 99)),
        *(Pick(name, ask.id, "?") for ask in table.view(ann).asks[:1] for name in (ann, ben)),
        *(Command(ann, Control.NEXT, moment="gone"), Command(ann, Control.UNDO, undo="gone")),
        *(SkipPlayers(ann, (stranger,)), Free(ben, ann), RemoveCard(ann, "?")),
        *(Command(ann, Control.PAUSE), Press(ann, 1), Command(ann, Control.RESUME)),
        *(AddCard(ann, Card(kind, text, "green"), keep=False) for text in (ann, ann, "")),
    ):
        table.send(request)


def ask_for_every_change(table):
    """The table says no to each, so the game goes on."""
    ann = table.spell("Ann")
    for kind in [ask.kind for ask in table.view(ann).standing]:
        if ask := table.ask(ann, kind):
            table.send(Pick(ann, ask.id, ask.choices[-1].id))
            decline(table)


def meet_faults(table, game):
    for event in (Devices(False, True), Devices(True, False), Devices(True, True), Room(din=True)):
        table.send(event)
    table.send(Missed(table.speaker.expecting.token, woken=True))
    table.send(Room())
    table.journal.troubles.append("unwritable")
    with patch.object(game, "apply", side_effect=RuntimeError):
        table.say("hey host, skip this card")
        table.send(Command(table.spell("Ann"), Control.SKIP_CARD))
    table.wait(60)


def say_one_of_each(table, kinds, rng):
    for number, kind in enumerate(kinds):
        example = rng.choice(kind.sentences)
        sentence = re.sub("|".join(PLACEHOLDERS), lambda found: PLACEHOLDERS[found[0]], example)
        table.say(f"hey host, {sentence}")
        decline(table)
        if number % SENTENCES_PER_MOVE == 0:
            table.advance(rng)


def decline(table):
    if table.parts.modes.question:
        table.say("no")
    if table.view().paused:
        table.say("resume")


def play(spell, name, way, share):
    """`share` is the slice of the host's own kinds of sentence that this evening tries."""
    table, rng = Evening(spell), Random(name + way)
    game = table.games.offered[name]
    set_up(table, game, way)
    table.advance(rng)
    table.say("hey host, help", "hey host, the rules", "hey host, scores", "hey host, undo")
    tap_wrongly(table)
    meet_faults(table, game)
    table.advance(rng)
    ask_for_every_change(table)
    table.play_until(rng=rng)
    table.say("play again")
    common = [*kinds_in(LANGUAGE / "party").values(), *kinds_in(table.games.lobby.folder).values()]
    say_one_of_each(table, [*kinds_in(game.folder).values(), *common[share]], rng)
    table.say("hey host, stop the game", "yes", "goodnight", "thank you")
    table.log.append(("asleep" if table.parts.history.asleep else "awake", ""))
    return table.log


def main(arguments):
    logging.disable()
    spell = mark if "--marked" in arguments else str
    games = [each.partition(":")[::2] for each in arguments if each != "--marked"]
    logs = [play(spell, *game, slice(at, None, len(games))) for at, game in enumerate(games)]
    print(json.dumps(logs))


if __name__ == "__main__":
    main(sys.argv[1:])
