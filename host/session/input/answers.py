"""Takes answers to the spoken ask, names included, and takes back one that was heard too soon."""

from dataclasses import dataclass

from msgspec.structs import replace

from host.core.errors import Refused
from host.core.moves import Answer
from host.core.names import is_first_name
from host.core.prompts import NO_NAME, Ask
from host.core.sound import Heard, Recorded
from host.session.dialogue.meanings import Meaning, Sort, meanings_of
from host.session.games import has_choice
from host.session.input.attention import Attention
from host.session.moves.runner import Runner
from host.session.moves.undoing import Undoing
from host.session.output.announcer import Announcer
from host.session.ports import Ports
from host.session.state import History, Mode, Modes
from host.session.state.steps import Step
from host.session.wording import label, line


@dataclass
class Answers:
    _history: History
    _modes: Modes
    _announcer: Announcer
    _runner: Runner
    _undoing: Undoing
    _attention: Attention
    _ports: Ports
    _latest: tuple[int, Ask, Step] | None = None  # The last answer's token, ask and result.
    _unspelt: Recorded | None = None  # A name whose spelling has been asked for.

    def report(self, phrase: str, meaning: Meaning, *, secret: bool = False) -> None:
        """Tells the transcript and the screens what the host is acting on."""
        phrase, fields = (label("heard_a_secret"), {}) if secret else (phrase, meaning.reported)
        self._attention.last_heard = phrase
        self._ports.report({"event": "heard", "phrase": phrase, **fields})

    def accept(self, phrase: str, meaning: Meaning, ask: Ask) -> None:
        """Reports an answer, and stops talking."""
        self.report(phrase, meaning, secret=ask.secret)
        self._announcer.interrupt()
        is_question = any(choice.reply for choice in ask.choices if choice.id == meaning.id)
        early = self._modes.mode not in (Mode.ASIDE, Mode.OFFERING, Mode.TALKING)
        if early and meaning.sort is Sort.CHOICE and not is_question:
            self._announcer.count_as_read()  # Whoever answers early knows the rest.
            self._announcer.forget_news()

    def give(self, answer: Answer) -> None:
        history, token = self._history, self._modes.token
        depth, is_the_games = history.depth, not self._modes.question
        self._runner.answer(answer)
        moved = is_the_games and history.depth == depth + 1
        self._latest = (token, answer.ask, history.step) if moved else None

    def think_again(self, heard: Heard) -> None:
        """Changes the answer that was just taken, unless the game has moved on since."""
        meaning, ask = meanings_of(heard.meaning)[0], self._just_answered(heard.token)
        if ask and has_choice(ask, meaning.id):
            self._undoing.take_back()
            self.report(heard.phrase, meaning, secret=ask.secret)
            self._runner.answer(Answer(ask, meaning.id))

    def withdraw(self, token: int) -> None:
        """Drops the answer that was just taken, which was only the start of some other talk."""
        if self._just_answered(token):
            self._undoing.take_back()
            self._announcer.count_as_read()
            self._announcer.say(line("not_for_me"))

    def seat(self, recorded: Recorded) -> None:
        """A list stops at the first name that is refused, so that nobody gets another's partner."""
        history, ask = self._history, self._modes.spoken
        names = (*recorded.spellings[:1], *recorded.others)
        if not takes_list(names, ask, history):
            self._seat_one(next(iter(names), None), recorded)
            return
        if ask and ask.kind == "count":
            count = str(len(names))
            self.accept(count, Meaning(Sort.CHOICE, count), ask)
            self.give(Answer(ask, count))
        for name in names:
            step = history.step
            self._name(name, Recorded(0, ""), follows=name != names[0])
            if history.step is step:
                break

    def settle_for_the_recording(self) -> bool:
        """Gives up on a spelling. Returns false if none was awaited."""
        if first := self._take_unspelt():
            self._name(first.spellings[0], first)
        return first is not None

    def _just_answered(self, token: int) -> Ask | None:
        if self._latest is None:
            return None
        answered, ask, step = self._latest
        return ask if answered == token and step is self._history.step else None

    def _take_unspelt(self) -> Recorded | None:
        first, self._unspelt = self._unspelt, None
        return first if first and first.token == self._modes.token else None

    def _seat_one(self, name: str | None, recorded: Recorded) -> None:
        """An unfamiliar name is seldom written right by ear, so the host asks once how it is."""
        ask = self._modes.spoken
        # Whoever is putting a name right has been offered the chance to spell it.
        settled = recorded.spelt or is_first_name(name or "") or (ask and ask.kind == "new-name")
        if first := self._take_unspelt():
            # However it is spelt, the recogniser will go on hearing it as it first did.
            ways = dict.fromkeys((*recorded.spellings, *first.spellings))
            self._name(name, replace(recorded, spellings=tuple(ways)))
        elif recorded.spellings and not settled:
            self._unspelt = recorded
            self._announcer.interrupt()
            self._announcer.call_with(line("spell_it"))
        else:
            self._name(name, recorded)

    def _name(self, name: str | None, recorded: Recorded, *, follows: bool = False) -> None:
        ask, question = self._modes.spoken, self._modes.question
        if ask is None or not ask.takes_name:
            return
        table = self._history.table.without(question.vacating) if question else self._history.table
        # The voice says a familiar name well, and saying it shows that the host has it right.
        familiar = name and is_first_name(name) and ask.kind != "new-name"
        clip = "" if familiar or recorded.spelt else recorded.clip
        try:
            newcomer = replace(table.newcomer(name, clip), spellings=recorded.spellings)
        except Refused as refusal:
            self._announcer.say(line("refusal", reason=str(refusal)))
            return
        if follows:  # The greeting for the name before it stands.
            self.report(newcomer.name, Meaning(Sort.CHOICE, newcomer.name))
        else:
            self.accept(newcomer.name, Meaning(Sort.CHOICE, newcomer.name), ask)
        choice = NO_NAME.id if has_choice(ask, NO_NAME.id) else ask.choices[0].id
        self._runner.answer(Answer(ask, choice, newcomer=newcomer))


def takes_list(names: tuple[str, ...], ask: Ask | None, history: History) -> bool:
    """The lobby takes several names at once. At an empty table they also say how many play."""
    if not (ask and len(names) > 1 and history.in_lobby):
        return False
    counts = ask.kind == "count" and not history.table.players and has_choice(ask, str(len(names)))
    return ask.kind == "name" or counts
