"""The session: every input goes in here, with the time, and nothing here sleeps.

For each input: catch up with the clock, validate, apply, commit to disk, and only then speak.
"""

import msgspec

from host.core.cards import Cards, within
from host.core.errors import UserError
from host.core.lines import Line, Phrasebook
from host.core.moves import Answer, TimeUp
from host.core.requests import Request
from host.core.sound import (
    Cue,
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
from host.session import asides, views
from host.session.controls import say_scores
from host.session.ears import Ears
from host.session.evening import Games
from host.session.library import Library
from host.session.options import Options
from host.session.party import digest
from host.session.patience import Patience
from host.session.ports import Notice, Ports, Tick, Typed
from host.session.requests import grant
from host.session.stage import Stage
from host.session.upkeep import Upkeep

line = Phrasebook("host")

Input = Request | SoundEvent | Typed | Notice | Tick

CHECKPOINT_SECONDS = 5.0  # The most that a running timer gains from a pulled plug.
CHOICES_FORESEEN = 6


class Session:
    def __init__(self, games: Games, cards: Cards, options: Options, ports: Ports) -> None:
        self._stage = stage = Stage(games, Library(cards, ports.memory), options, ports)
        self._ears, self._patience, self._upkeep = Ears(stage), Patience(stage), Upkeep(stage)
        self._saved_at, self._asks_saved = 0.0, 0
        self._expecting: Expect | None = None
        self._listening_for = 0, 0
        self._foreseen: object = None
        self._on_show: Cards = ()

    def start(self, devices: Devices, now: float) -> None:
        """Raises UserError, before anything is saved or said, if the game can't be played."""
        stage, options = self._stage, self._stage.options
        stage.now = now
        saved = stage.ports.journal.load(stage.games.decode)
        stage.say(line("greeting"), *(line("refusal", reason=text) for text in options.warnings))
        if devices.microphone:
            stage.say(line("how_to_fix"))
        self._upkeep.devices_changed(devices)
        self._upkeep.report_troubles()
        if saved:
            stage.take_up(*saved)
        unfinished = bool(saved and stage.table.players and not stage.party.closed)
        rating = stage.evening.state.rating
        if unfinished and not within(rating, options.settings.max_rating):
            stage.say(line("saved_too_bold"))
            unfinished = False
        if options.resume and unfinished:
            if not within(rating, options.plan.rating or rating):
                raise UserError(
                    f"The saved game is rated {rating}, which is above --rating. "
                    "Leave out --rating to carry it on, or --resume to start afresh."
                )
            self._carry_on()
        elif unfinished and stage.prompt.winners is None and not options.plan.table.players:
            asides.offer_to_resume(stage, self._resume_or_not)
        else:
            stage.say(*([line("nothing_saved")] if options.resume else []))
            self._start_afresh()
        self._settle()

    def handle(self, event: Input, now: float) -> None:
        """Raises `Refused` for a request that changed nothing."""
        stage = self._stage
        stage.now = now
        stage.clocks.advance(now)
        match event:
            case Tick() | Missed():
                pass
            case Notice(text):
                stage.say(line("refusal", reason=text))
            case Typed(text):
                self._ears.advance()
                self._ears.typed(text)
            case Heard():
                self._ears.heard(event)
            case Woke():
                self._ears.woke()
            case Recorded():
                self._ears.recorded(event)
            case Room():
                stage.room = event
            case CueStarted(cue_id):
                stage.narration.started(cue_id)
            case CueEnded(cue_id):
                stage.narration.ended(cue_id, now)
            case Devices():
                self._upkeep.devices_changed(event)
            case _:
                grant(stage, event)
        self._settle()

    @property
    def next_deadline(self) -> float | None:
        stage = self._stage
        deadlines = [
            stage.narration.deadline(listening=stage.reach.microphone, loud=stage.room.loud),
            self._ears.deadline,
            self._saved_at + CHECKPOINT_SECONDS if stage.clocks.ticking else None,
        ]
        if self._free_to_speak:
            deadlines += [
                stage.clocks.deadline(lull=self._lull),
                self._patience.deadline,
                self._upkeep.deadline,
            ]
        return min((deadline for deadline in deadlines if deadline is not None), default=None)

    @property
    def finished(self) -> bool:
        return self._stage.closing and self._stage.narration.idle

    def view(self, viewer: str | None, now: float) -> View:
        return views.view(self._stage, viewer, now)

    def seat_of(self, token: str) -> str | None:
        """A token outlasts a spoken goodbye, which may yet be undone."""
        name = self._stage.party.seats.get(digest(token))
        return name if name in self._stage.table.names else None

    def close(self, now: float) -> None:
        stage = self._stage
        stage.clocks.advance(now)
        stage.party.closed = stage.prompt.winners is not None
        stage.save()
        if stage.ports.speech and stage.party.closed:
            stage.ports.speech.forget_clips()

    def _resume_or_not(self, answer: Answer) -> None:
        if answer.choice == "yes":
            self._carry_on()
        else:
            self._start_afresh()

    def _start_afresh(self) -> None:
        stage = self._stage
        abandoned = not stage.evening.in_lobby and stage.prompt.winners is None
        stage.new_party(stage.options.plan)
        if abandoned and (copy := stage.ports.journal.keep_copy()):
            stage.ports.hint(
                f"The unfinished game is kept as {copy}. To carry it on, stop the host, "
                "rename that to party.db, and start with --resume."
            )

    def _carry_on(self) -> None:
        stage = self._stage
        stage.say(line("carrying_on"))
        say_scores(stage)
        stage.count_as_read()
        stage.recap()
        if stage.party.paused:
            stage.say(line("still_paused"))
        stage.just_ended = stage.prompt.winners is not None

    @property
    def _free_to_speak(self) -> bool:
        return self._stage.narration.idle and not self._ears.awake_until

    @property
    def _lull(self) -> bool:
        return self._stage.reach.microphone and not self._stage.room.talking

    def _settle(self) -> None:
        stage = self._stage
        while True:
            self._ears.advance()
            stage.sync_reach()
            if not self._ears.awake_until:
                stage.narrate()
            self._commit()
            stage.narration.advance(
                stage.now, listening=stage.reach.microphone, loud=stage.room.loud
            )
            timers = {
                f"{stage.evening.step.number}:{t.name}:{t.key}": t for t in stage.prompt.timers
            }
            stopped = stage.party.paused or stage.aside is not None
            stage.clocks.follow(timers, stopped=stopped, reading=not self._free_to_speak)
            self._patience.follow()
            if not (
                self._upkeep.report_troubles() or (self._free_to_speak and self._act_on_time())
            ):
                break
        self._listen()
        self._look_ahead()
        if fresh := [card for card in stage.prompt.cards if card not in self._on_show]:
            stage.ports.memory.hear(fresh)
        self._on_show = stage.prompt.cards

    def _act_on_time(self) -> bool:
        stage, nudge, notice = self._stage, self._patience.deadline, self._upkeep.deadline
        if timer := stage.clocks.take_expired(lull=self._lull):
            stage.play(TimeUp(timer.name))
        elif stage.clocks.take_last_minute():
            stage.narration.add("reply", [Cue(0, chime="last-minute")])
        elif notice is not None and notice <= stage.now:
            self._upkeep.give_notice()
        elif nudge is not None and nudge <= stage.now:
            self._patience.nudge()
        else:
            return False
        return True

    def _commit(self) -> None:
        stage = self._stage
        checkpoint = stage.clocks.ticking and stage.now >= self._saved_at + CHECKPOINT_SECONDS
        newest_ask = max(stage.asks, default=0)
        if stage.unsaved or checkpoint or newest_ask > self._asks_saved:
            self._asks_saved = newest_ask
            stage.save()
            self._saved_at = stage.now

    def _listen(self) -> None:
        stage, expect = self._stage, self._ears.expectation()
        if stage.ports.speech and expect != self._expecting:
            self._expecting = expect
            stage.ports.speech.expect(expect)
        if stage.spoken and stage.reach.voice and stage.narration.idle:
            number, ask = stage.spoken
            if (number, stage.calls) != self._listening_for:
                self._listening_for = number, stage.calls
                shown = msgspec.to_builtins(views.ask_view(stage, number, ask))
                stage.ports.report({"event": "listen", "ask": shown})

    def _look_ahead(self) -> None:
        """Has the queued lines, and the reply to each likely answer, rendered early."""
        stage, upcoming = self._stage, self._stage.narration.upcoming
        situation = (stage.spoken and stage.spoken[0], stage.calls)
        if not stage.ports.speech or not stage.narration.audible or situation == self._foreseen:
            return
        self._foreseen = situation
        ask = stage.spoken[1] if stage.spoken and not stage.aside else None
        replies: list[list[Cue]] = []
        for choice in ask.choices[:CHOICES_FORESEEN] if ask else ():
            if ask and (after := stage.evening.foresee(Answer(ask, choice.id))):
                lines: list[Line] = [*after.news, *(after.lines * (after.key != stage.prompt.key))]
                lines += (after.spoken and after.spoken.call) or ()
                cues = stage.cues(lines, dict(stage.party.said), after.round)
                replies.append([cue for cue in cues if cue.parts])
        first_words = [reply[0] for reply in replies if reply]
        sequels = [cue for reply in replies[:2] for cue in reply[1:3]]
        stage.ports.speech.prepare([*upcoming, *first_words, *sequels])
