"""What guests ask of the host itself: to change its voice, to stop, or to work the machine."""

from dataclasses import dataclass

from host.core.controls import Control
from host.core.errands import Errand
from host.session.dialogue.questions import Questions
from host.session.language.quantities import number_in
from host.session.moves.runner import Parties
from host.session.output.announcer import Announcer
from host.session.output.narration import Narration
from host.session.ports import Ports
from host.session.state import History, Modes
from host.session.wording import line, spelt_invitation

VOLUMES = range(1, 11)


@dataclass
class Errands:
    _history: History
    _modes: Modes
    _narration: Narration
    _announcer: Announcer
    _parties: Parties
    _questions: Questions
    _ports: Ports

    def adjust_the_voice(self, control: str) -> None:
        speech, voice = self._ports.speech, self._ports.voice
        match control:
            case Control.LOUDER if speech:
                speech.louder()
            case Control.QUIETER if speech:
                speech.quieter()
            case Control.SLOWER if voice:
                voice.slower()
            case Control.FASTER if voice:
                voice.faster()
        self._announcer.say(line("volume"))

    def set_volume(self, said: str) -> None:
        volume, speech = number_in(said), self._ports.speech
        if volume is None or volume not in VOLUMES:
            self._announcer.say(line("volumes", least=VOLUMES[0], most=VOLUMES[-1]))
            return
        if speech:  # The port knows only steps, and stops at the quietest.
            for step in [speech.quieter] * len(VOLUMES) + [speech.louder] * (volume - VOLUMES[0]):
                step()
        self._announcer.say(line("volume_at", volume=volume))

    def set_music(self, *, on: bool) -> None:
        self._narration.set_music(on)
        self._announcer.reply(line("music-on" if on else "music-off"))

    def be_brief(self) -> None:
        self._announcer.brief = True
        self._announcer.say(line("brief"))

    def room_code(self) -> None:
        if invitation := self._ports.invitation:
            self._announcer.reply(line("invitation", None, **spelt_invitation(*invitation())))
        else:
            self._announcer.say(line("no_phones"))

    def stop(self) -> None:
        if self._history.asleep:
            self._announcer.say(line("goodnight_again"))
        else:
            self._questions.confirm("stop", self._parties.end)

    def run(self, errand: Errand) -> None:
        """An errand reports for itself, in notices."""
        if errand is Errand.SHUT_DOWN:
            self._shut_down()
        elif run := self._ports.errands.get(errand):
            self._announcer.reply()  # The clock waits for the notice.
            if errand is Errand.CHECK_SOUND:  # It ends with no notice to bring the question back.
                self._announcer.call_again()
            run()
        else:
            self._announcer.reply(line(f"no_{errand}"))

    def _shut_down(self) -> None:
        """The game is on disk already, so the next start offers to carry it on."""

        def power_off() -> None:
            self._modes.pause_for_this_run()
            self._ports.errands[Errand.SHUT_DOWN]()

        def stop() -> None:
            self._announcer.say(line("no_shut-down"))
            self._parties.end()

        if Errand.SHUT_DOWN in self._ports.errands:
            self._questions.confirm("stop", power_off, "shut-down")
        elif self._history.table.players:
            self._questions.confirm("stop", stop)
        else:
            self._announcer.say(line("no_shut-down"))
