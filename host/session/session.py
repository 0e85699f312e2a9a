"""The session: every input goes in here, with the time, and nothing here sleeps.

For each input: catch up with the clock, validate, apply, commit to disk, and only then speak.

    heard, typed ─▶ Interpreter ─▶ Deeds ─┐   ┌─▶ Controls, Steering, Questions ─┐
                                          ├───┤                                  ├─▶ Runner ─▶ Parts
    taps, presses ─▶ Requests ────────────┘   └──────────── answers ─────────────┘
"""

import logging

import msgspec

from host.core.cards import Cards
from host.core.errors import Refused, UserError
from host.core.lines import Phrasebook
from host.core.moves import TimeUp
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
from host.session.dialogue.cards import OwnCards
from host.session.dialogue.controls import Controls
from host.session.dialogue.questions import Questions
from host.session.dialogue.steering import Steering
from host.session.games import Games
from host.session.input.interpreter import Interpreter
from host.session.input.keyboard import defaults_before
from host.session.input.notices import Notices
from host.session.input.opening import Opening
from host.session.input.requests import Requests
from host.session.input.timers import Nudges
from host.session.moves.runner import Runner
from host.session.moves.saving import Saver
from host.session.options import Options
from host.session.output.foresight import Rehearsal
from host.session.parts import Parts
from host.session.ports import Notice, Ports, Stock, Tick, Typed
from host.session.state.asks import ask_id
from host.session.state.modes import Mode
from host.session.state.steps import Step
from host.session.views.views import Views

log = logging.getLogger(__name__)
line = Phrasebook("host")

Input = Request | SoundEvent | Typed | Notice | Stock | Tick


class Session:
    def __init__(self, games: Games, cards: Cards, options: Options, ports: Ports) -> None:
        self._parts = parts = Parts.assemble(games, cards, options, ports)
        self._runner = runner = Runner(parts)
        self._questions = questions = Questions(parts, runner)
        steering = Steering(parts, runner, questions)
        self._controls = controls = Controls(parts, runner, questions, steering)
        self._interpreter = Interpreter(parts, runner, controls, steering, questions)
        self._requests = Requests(parts, runner, controls, steering)
        self._views = Views(parts, steering, self._interpreter)
        self._nudges, self._notices = Nudges(parts, runner, steering), Notices(parts)
        self._saver, self._rehearsal = Saver(ports.journal), Rehearsal(parts)
        self._expecting: Expect | None = None
        self._listening_for = 0, 0

    def start(self, devices: Devices, now: float) -> None:
        """Raises UserError, before anything is saved or said, if the game can't be played."""
        parts = self._parts
        opening = Opening(parts, self._runner, self._questions)
        parts.clocks.advance(now)
        saved = self._saver.load(parts.history.games, parts.announcer.script.check)
        opening.greet(microphone=bool(devices.microphone))
        self._notices.devices_changed(devices)
        self._notices.tell_troubles()
        try:
            opening.begin(saved)
            self._settle()
        except UserError:
            raise
        except Exception:
            if not parts.options.safety_net:
                raise
            self._recover(parts.history.steps)
        self._look_ahead()

    def handle(self, event: Input, now: float) -> None:
        """Raises `Refused` for a request that changed nothing."""
        self._parts.clocks.advance(now)
        last_good = self._parts.history.steps
        try:
            self._route(event)
            self._settle()
        except Exception as error:
            is_request = isinstance(event, Request) and not isinstance(event, Presence)
            if (is_request and isinstance(error, Refused)) or not self._parts.options.safety_net:
                raise
            self._recover(last_good)
            if is_request:
                message = "Something went wrong in the game, so that didn't count. Nothing is lost."
                raise Refused("game_fault", message) from error
        self._look_ahead()

    @property
    def next_deadline(self) -> float | None:
        parts = self._parts
        deadlines = [
            parts.announcer.deadline,
            parts.seats.deadline,
            self._interpreter.attention.deadline,
            self._saver.checkpoint if parts.clocks.ticking else None,
        ]
        if self._free_to_speak:
            deadlines += [
                parts.clocks.deadline(parts.seats.lull_since),
                parts.modes.deadline,
                parts.time_limit.deadline,
                self._nudges.deadline,
                self._notices.deadline,
            ]
        return min((deadline for deadline in deadlines if deadline is not None), default=None)

    @property
    def finished(self) -> bool:
        parts = self._parts
        done = parts.history.over or self._runner.ended
        return parts.options.once and done and self._free_to_speak

    def view(self, viewer: str | None, now: float) -> View:
        return self._views.view(viewer, now)

    def seat_of(self, token: str) -> str | None:
        """A token outlasts a spoken goodbye, which may yet be undone."""
        name = self._parts.seats.holder(token)
        return name if name in self._parts.history.table.names else None

    def restock(self, cards: Cards) -> None:
        """Other decks, from the next game on."""
        self._parts.library.restock(cards)

    def close(self, now: float) -> None:
        parts = self._parts
        parts.clocks.advance(now)
        parts.narration.tick(False)
        closed = parts.history.over
        self._saver.keep(parts.party(closed=closed), parts.history.steps, now, ticking=False)
        if parts.ports.speech and closed:
            parts.ports.speech.forget_clips()

    def _route(self, event: Input) -> None:
        parts, interpreter = self._parts, self._interpreter
        match event:
            case Tick():
                pass
            case Notice(text):
                self._controls.tell(text)
            case Stock(cards):
                OwnCards(parts, self._runner).restock(cards)
            case Typed(text):
                self._typed(text)
            case Heard():
                interpreter.heard(event)
            case Woke():
                interpreter.woke()
            case Missed():
                interpreter.missed(event)
            case Recorded():
                interpreter.recorded(event)
            case Room():
                parts.seats.note_room(event, parts.now)
            case CueStarted(cue_id):
                parts.narration.started(cue_id)
            case CueEnded(cue_id):
                parts.narration.ended(cue_id, parts.now)
            case Devices():
                self._notices.devices_changed(event)
            case _:
                self._requests.grant(event)

    def _typed(self, text: str) -> None:
        parts = self._parts
        self._interpreter.advance()
        if parts.modes.mode is not Mode.OFFERING and parts.seats.stop_expecting():
            self._settle()  # A piped answer can't wait for phones.
        if moves := defaults_before(text, parts, self._interpreter):
            for move in moves:
                self._runner.play(move)
            self._settle()
        self._interpreter.typed(text)

    def _settle(self) -> None:
        """Brings everything that is derived up to date, until nothing more is due."""
        parts, history = self._parts, self._parts.history
        while True:
            playing = parts.modes.mode is not Mode.OFFERING
            parts.seats.follow(history.table, parts.now, playing=playing)
            self._runner.sync_reach()
            self._questions.offer_rematch()
            parts.asks.follow(history.step.number, parts.modes.asks)
            self._interpreter.advance()
            if playing:
                parts.standings.follow()
            if not self._interpreter.attention.awake:
                parts.announcer.follow(parts.standings.tonight() if history.over else ())
            self._views.check()
            self._saver.keep(parts.party(), history.steps, parts.now, ticking=parts.clocks.ticking)
            parts.announcer.speak(parts.now)
            self._follow_the_time()
            if not (self._notices.tell_troubles() or (self._free_to_speak and self._act_on_time())):
                break
        parts.narration.tick(parts.clocks.audible and self._free_to_speak)
        self._listen()
        parts.library.note_shown(history.prompt)

    def _follow_the_time(self) -> None:
        parts, prompt = self._parts, self._parts.history.prompt
        parts.modes.advance(parts.now, speaking=not self._free_to_speak)
        stopped = parts.modes.holds_the_game or parts.modes.mode is Mode.WAITING
        number = parts.history.step.number
        parts.clocks.follow(number, prompt, stopped=stopped, reading=not self._free_to_speak)
        unsettled = not self._free_to_speak or self._interpreter.attention.doubt
        if prompt.spoken and prompt.spoken.default and unsettled:
            parts.clocks.put_off_lapses()
        self._nudges.follow()

    def _act_on_time(self) -> bool:
        parts = self._parts
        if self._runner.leaving:
            self._runner.end_party()
        elif self._controls.lengths.keep_to_the_limit():
            pass
        elif parts.modes.take_end_of_break(parts.now):
            parts.announcer.say(line("break_over"))
        elif timer := parts.clocks.take_expired(parts.seats.lull_since):
            self._runner.play(TimeUp(timer.name))
        elif parts.clocks.take_last_minute():
            parts.announcer.chime("last-minute", "reply")
        else:
            return self._notices.tell_recovery() or self._notices.tell_din() or self._nudges.give()
        return True

    @property
    def _free_to_speak(self) -> bool:
        return self._parts.narration.idle and not self._interpreter.attention.awake

    def _listen(self) -> None:
        parts, ask = self._parts, self._parts.modes.spoken
        if parts.ports.speech:
            expect = self._interpreter.vocabulary.expectation()
            if expect != self._expecting:
                self._expecting = expect
                parts.ports.speech.expect(expect)
        number = parts.asks.number_of(ask)
        is_new = (number, parts.announcer.calls) != self._listening_for
        if ask and is_new and parts.seats.reach.voice and parts.narration.idle:
            self._listening_for = number, parts.announcer.calls
            shown = msgspec.to_builtins(self._views.ask(ask_id(number), ask))
            parts.ports.report({"event": "listen", "ask": shown})

    def _look_ahead(self) -> None:
        try:
            self._rehearsal.follow()
        except Exception:
            if not self._parts.options.safety_net:
                raise
            self._recover(self._parts.history.steps, apology="fault_ahead")

    def _recover(self, last_good: dict[int, Step], apology: str = "fault") -> None:
        """A fault in a game costs one move. If that state fails too, it goes further back."""
        parts = self._parts
        log.exception("The game failed, so it goes back to its last good state.")
        while last_good:
            parts.history.rewind(last_good)
            parts.clocks.disarm_expired()
            try:
                parts.announcer.start_over(line(apology))
                self._settle()
            except Exception:
                log.exception("That state failed too.")
                last_good.popitem()
            else:
                return
        self._runner.new_party(Plan())
        parts.announcer.start_over(line(apology))
        self._settle()
