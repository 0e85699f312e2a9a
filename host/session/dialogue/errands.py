"""What guests ask of the machine itself. An errand speaks for itself, in notices."""

from host.core.errands import Errand
from host.core.lines import Phrasebook
from host.session.dialogue.questions import Questions
from host.session.moves.runner import Runner
from host.session.parts import Parts

line = Phrasebook("host")

REQUESTS = ("music-off", "music-on", *(e.value for e in Errand if e is not Errand.SHUT_DOWN))


class Errands:
    def __init__(self, parts: Parts, runner: Runner, questions: Questions) -> None:
        self._parts, self._runner, self._questions = parts, runner, questions

    def grant(self, request: str) -> None:
        if request in ("music-off", "music-on"):
            self._parts.narration.set_music(request == "music-on")
            self._runner.reply(line(request))
        elif run := self._parts.ports.errands.get(Errand(request)):
            self._parts.clocks.wait_for_the_reply()
            if request == Errand.CHECK_SOUND:  # It ends with no notice to bring the question back.
                self._parts.announcer.call_again()
            run()
        else:
            self._runner.reply(line(f"no_{request}"))

    def shut_down(self) -> None:
        """The game is on disk already, so the next start offers to carry it on."""
        parts = self._parts

        def power_off() -> None:
            parts.modes.pause_for_this_run()
            parts.ports.errands[Errand.SHUT_DOWN]()

        def stop() -> None:
            parts.announcer.say(line("no_shut-down"))
            self._runner.end_party()

        if Errand.SHUT_DOWN in parts.ports.errands:
            self._questions.confirm("stop", power_off, wording="shut-down")
        elif parts.history.table.players:
            self._questions.confirm("stop", stop)
        else:
            parts.announcer.say(line("no_shut-down"))
