"""The session: every input goes in here, with the time, and nothing here sleeps.

For each input: catch up with the clock, validate, apply, commit to disk, and only then speak.

    input/ ─▶ dialogue/ ─▶ moves/ ─▶ output/ ─▶ state/        views.py reads them all
"""

import logging

import msgspec

from host.core.cards import Cards
from host.core.errors import Refused, UserError
from host.core.prompts import Plan
from host.core.requests import Presence, Request
from host.core.sound import (
    CueEnded,
    CueStarted,
    Devices,
    Expect,
    Heard,
    Missed,
    Recorded,
    Room,
    SoundEvent,
    Woke,
)
from host.core.views import View
from host.session.games import Games
from host.session.input.timers import earliest
from host.session.options import Options
from host.session.ports import Notice, Ports, Stock, Tick, Typed
from host.session.state import Mode
from host.session.state.steps import Steps
from host.session.wiring import SessionWiring
from host.session.wording import label, line

log = logging.getLogger(__name__)

Input = Request | SoundEvent | Typed | Notice | Stock | Tick


class Session:
    def __init__(self, games: Games, cards: Cards, options: Options, ports: Ports) -> None:
        self._options, self._ports = options, ports
        self._parts = SessionWiring(games, cards, options, ports)
        self._expecting: Expect | None = None
        self._listening_for = 0, 0

    def start(self, devices: Devices, now: float) -> None:
        """Raises UserError, before anything is saved or said, if the game can't be played."""
        parts = self._parts
        parts.clocks.advance(now)
        saved = parts.saver.load()
        parts.notices.greet(devices, self._options.warnings)
        try:
            parts.opening.begin(saved)
            self._settle()
        except Exception as error:
            if isinstance(error, UserError) or not self._options.safety_net:
                raise
            self._recover(parts.history.steps)
        self._look_ahead()

    def handle(self, event: Input, now: float) -> None:
        """Raises `Refused` for a request that changed nothing."""
        self._parts.clocks.advance(now)
        last_good = self._parts.history.steps
        try:
            self._route(event, now)
            self._settle()
        except Exception as error:
            is_request = isinstance(event, Request) and not isinstance(event, Presence)
            if (is_request and isinstance(error, Refused)) or not self._options.safety_net:
                raise
            self._recover(last_good)
            if is_request:
                raise Refused("game_fault", label("refused_game_fault")) from error
        self._look_ahead()

    @property
    def next_deadline(self) -> float | None:
        parts = self._parts
        timed = parts.timed if parts.attention.free_to_speak else ()
        return earliest(
            parts.announcer.deadline,
            parts.seats.deadline,
            parts.attention.deadline,
            parts.saver.deadline,
            *(part.deadline for part in timed),
        )

    @property
    def finished(self) -> bool:
        done = self._parts.history.over or self._parts.modes.said_goodnight
        return self._options.once and done and self._parts.attention.free_to_speak

    def view(self, viewer: str | None, now: float) -> View:
        return self._parts.views.view(viewer, now)

    def seat_of(self, token: str) -> str | None:
        """A token outlasts a spoken goodbye, which may yet be undone."""
        name = self._parts.seats.holder(token)
        return name if name in self._parts.history.table.names else None

    def restock(self, cards: Cards) -> None:
        """Uses other decks, from the next game on."""
        self._parts.library.restock(cards)

    def close(self, now: float) -> None:
        parts = self._parts
        parts.clocks.advance(now)
        parts.narration.tick(False)
        parts.saver.close()
        if self._ports.speech and parts.history.over:
            self._ports.speech.forget_clips()

    def _route(self, event: Input, now: float) -> None:
        parts = self._parts
        match event:
            case Tick():
                pass
            case Notice(text):
                parts.controls.tell(text)
            case Stock(cards):
                parts.cards.restock(cards)
            case Typed(text):
                self._typed(text)
            case Heard() | Missed() | Recorded():
                parts.interpreter.take(event)
            case Woke():
                parts.attention.wake()
            case Room():
                parts.seats.note_room(event, now)
            case CueStarted(cue_id):
                parts.narration.started(cue_id)
            case CueEnded(cue_id):
                parts.narration.ended(cue_id, now)
            case Devices():
                parts.notices.devices_changed(event)
            case _:
                parts.requests.grant(event)

    def _typed(self, text: str) -> None:
        parts = self._parts
        parts.attention.follow()
        if parts.modes.mode is not Mode.OFFERING and parts.seats.stop_expecting():
            self._settle()  # A piped answer can't wait for phones.
        if moves := parts.lookahead.defaults_before(text):
            for move in moves:
                parts.runner.play(move)
            self._settle()
        parts.keyboard.take(text)

    def _settle(self) -> None:
        """Brings everything that is derived up to date, until nothing more is due."""
        parts = self._parts
        self._derive()
        while parts.notices.tell_troubles() or self._act_on_time():
            self._derive()
        parts.narration.tick(parts.clocks.audible and parts.attention.free_to_speak)
        self._listen()
        parts.library.note_shown(parts.history.prompt)

    def _derive(self) -> None:
        """The order matters: the party is checked and saved before a word is spoken."""
        parts = self._parts
        playing = parts.modes.mode is not Mode.OFFERING
        parts.seats.follow(parts.clocks.now, playing=playing)
        parts.runner.sync_reach()
        parts.rematch.follow()
        parts.modes.number_the_asks()
        parts.attention.follow()
        if playing:
            parts.standings.follow()
        if not parts.attention.awake:
            parts.announcer.follow(parts.standings.tonight() if parts.history.over else ())
        parts.texts.check()
        parts.saver.save()
        parts.announcer.speak()
        parts.timers.follow()
        parts.nudges.follow()

    def _act_on_time(self) -> bool:
        """Does one thing that is due. Returns false if nothing is, or the host may not speak."""
        parts = self._parts
        if not parts.attention.free_to_speak:
            return False
        if parts.modes.goodnight_is_due:
            parts.parties.end()
            return True
        return any(part.act_on_time() for part in parts.timed)

    def _listen(self) -> None:
        """Tells the speech port what counts now, and the transcript of each ask that is put."""
        parts, speech, ask = self._parts, self._ports.speech, self._parts.modes.spoken
        if speech and (expect := parts.vocabulary.expectation()) != self._expecting:
            self._expecting = expect
            speech.expect(expect)
        call = parts.modes.token, parts.announcer.calls
        if ask and call != self._listening_for and self._options.voice and parts.narration.idle:
            self._listening_for = call
            shown = msgspec.to_builtins(parts.texts.ask(parts.modes.id_of(ask), ask))
            self._ports.report({"event": "listen", "ask": shown})

    def _look_ahead(self) -> None:
        try:
            self._parts.foresight.follow()
        except Exception:
            if not self._options.safety_net:
                raise
            self._recover(self._parts.history.steps, apology="fault_ahead")

    def _recover(self, last_good: Steps, apology: str = "fault") -> None:
        """A fault in a game costs one move. If that state fails too, it goes further back."""
        parts = self._parts
        log.exception("The game failed, so it goes back to its last good state.")
        for newest in reversed(last_good):
            parts.runner.go_back({d: step for d, step in last_good.items() if d <= newest})
            parts.clocks.disarm_expired()
            try:
                parts.announcer.start_over(line(apology))
                self._settle()
            except Exception:
                log.exception("That state failed too.")
            else:
                return
        parts.parties.begin(Plan())
        parts.announcer.start_over(line(apology))
        self._settle()
