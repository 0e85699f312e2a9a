"""Begins and ends a party, which runs from the greeting to goodnight."""

from dataclasses import dataclass

from host.core.game import Setup
from host.core.moves import Finished
from host.core.prompts import Plan
from host.session.moves.editing import EditableHistory
from host.session.moves.runner import Runner
from host.session.moves.saving import Saver
from host.session.options import Options
from host.session.output.announcer import Announcer
from host.session.ports import Ports
from host.session.state import Library, Modes, Party
from host.session.wording import line


@dataclass
class Parties:
    _history: EditableHistory
    _modes: Modes
    _library: Library
    _announcer: Announcer
    _runner: Runner
    _saver: Saver
    _options: Options
    _ports: Ports

    def __post_init__(self) -> None:
        """The greeting is said in an empty lobby, before it is known which party will be played."""
        self._clear()
        self._history.start(self._history.games.lobby.name, Setup(Plan()))

    def begin(self, plan: Plan) -> None:
        """Drops the seats, name clips and tonight's cards. Raises UserError if cards are short."""
        last_partys_cards = self._library.tonight
        self._clear()
        self._runner.begin(plan)
        self._library.forget_heard(last_partys_cards)
        if self._ports.speech:
            self._ports.speech.forget_clips()

    def end(self) -> None:
        """A game in which anything has been scored gets its ending first."""
        history, announcer = self._history, self._announcer
        scored = history.prompt.rounds_scored or any(s.points for s in history.prompt.scores)
        if history.playing and scored:
            if self._runner.play(Finished(), undoable=True) and history.over:
                self._modes.stopping = True
                return
            scores = history.prompt.scores
            ahead = [s.who for s in scores if s.points == max(each.points for each in scores)]
            lead = [line("ends_ahead", ahead[0])] if len(scores) > 1 and len(ahead) == 1 else []
            announcer.say(announcer.scores(), *lead)
        self.begin(Plan(asleep=True))
        self._modes.said_goodnight = True
        for_good = self._options.once or not self._options.voice
        announcer.say(line("goodbye" if for_good else "goodnight"))

    def _clear(self) -> None:
        """Ask numbers go on from the last party's, so that no id is used twice."""
        seed, brief = self._options.seed, self._options.settings.brief
        self._saver.restore(Party(seed, brief=brief, asks_made=self._modes.asks_made), {})
