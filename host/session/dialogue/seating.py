"""People arrive, leave and have their names put right, by voice or from a device."""

from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace

from host.core.errors import Refused
from host.core.moves import Answer, Joined, Left
from host.core.prompts import NEVER_MIND, NO_NAME, YES_OR_NO, Ask, Choice, player_choice
from host.core.table import Player, Table
from host.session.dialogue.questions import Questions
from host.session.moves.runner import Runner
from host.session.output.announcer import Announcer
from host.session.state import History, Modes, Seats
from host.session.wording import label, line

NO_OR_YES = YES_OR_NO[::-1]  # The first choice must be the one that moves things on.
SOMEONE = Choice("someone", "")


@dataclass
class Seating:
    _history: History
    _modes: Modes
    _seats: Seats
    _announcer: Announcer
    _runner: Runner
    _questions: Questions

    # By voice. The host asks for whatever it doesn't know.

    def welcome(self, name: str | None = None) -> None:
        def seat(answer: Answer) -> None:
            if self._seat(answer.newcomer):
                self._questions.put("another", NO_OR_YES, another)

        def another(answer: Answer) -> None:
            if answer.choice == "yes":
                self.welcome()

        player = self._newcomer(self._history.table, name)
        if player and name:
            self._seat(player)
        elif player:
            self._questions.put("newcomer", (NO_NAME, NEVER_MIND), seat)

    def who_is(self, nickname: str, then: Callable[[], None]) -> None:
        """Asks whom a nickname means. The player answers to it from then on."""

        def told(answer: Answer) -> None:
            if player := self._history.table.find(answer.choice):
                known = replace(player, spellings=(*player.spellings, nickname))
                self._runner.rename(player.name, known)
                then()

        self._announcer.interrupt()
        self._questions.put("nickname", self._players, told, nickname=nickname)

    def who_is_leaving(self) -> None:
        self._questions.put("leaver", self._players, lambda answer: self.see_off(answer.choice))

    def see_off(self, name: str) -> None:
        history = self._history

        def go() -> None:
            self._leave(name, None)

        def succeed(answer: Answer) -> None:
            if not history.table.find(name):  # They went while the host was asking.
                self._seat(answer.newcomer)
            elif successor := answer.newcomer or self._newcomer(history.table.without(name)):
                self._leave(name, successor)

        def replaced(answer: Answer) -> None:
            if answer.choice == "yes":
                self._questions.put("newcomer", (NO_NAME, NEVER_MIND), succeed, name, go)
            else:
                go()

        if history.playing and not history.prompt.reserves:
            self._questions.put("successor", NO_OR_YES, replaced, name, go)
        else:
            go()

    def put_a_name_right(self, name: str, new_name: str | None) -> None:
        deed = self._history.step.deed
        if name != SOMEONE.id:
            self._rename(name, new_name)
        elif deed and deed.kind == "arrival" and self._history.table.find(deed.who[0]):
            self._rename(deed.who[0], new_name)  # The host has just said it back.
        else:
            self._questions.put(
                "renamed", self._players, lambda answer: self._rename(answer.choice, new_name)
            )

    def forget(self) -> None:
        self._questions.confirm("forget", self._runner.forget_the_regulars)

    # From a device. These can't be undone, and raise `Refused`.

    def claim(self, name: str, token: str) -> None:
        player = self._history.table.find(name)
        if player and self._seats.is_claimed(player.name):
            raise Refused("seat_taken", label("refused_seat_taken", name=player.name))
        player = player or self._history.table.newcomer(name)
        self._runner.admit(player)
        self._seats.claim(token, player.name)

    def rename_by_device(self, name: str, new_name: str) -> None:
        new = self._history.table.without(name).newcomer(new_name)
        if new.name != name:
            self._become(name, new)

    def leave_by_device(self, name: str) -> None:
        self._seats.void(name)
        question = self._modes.question
        if question and question.otherwise and question.vacating == name:
            return  # The host is asking who takes their seat, and will see them off itself.
        self._announcer.say(line("farewell", [name]))
        self._runner.play_for_good(Left(name))

    def _rename(self, name: str, new_name: str | None) -> None:
        def named(answer: Answer) -> None:
            self._become(name, answer.newcomer)

        if new_name:
            self._become(name, self._newcomer(self._history.table.without(name), new_name))
        else:
            self._questions.put("new-name", (NEVER_MIND,), named, name)

    def _become(self, name: str, new: Player | None) -> None:
        old = self._history.table.find(name)
        if old is None or new is None:
            return
        player = replace(new, alias=old.alias)
        if new.spellings and not old.spellings and old.name != old.alias:
            player = replace(player, name=old.name)  # It was typed, so only its sound is new.
        self._runner.rename(name, player)
        self._announcer.say(line("renamed", [player.name]))

    def _seat(self, named: Player | None) -> bool:
        """A phone may have taken the last seat while the host was asking."""
        player = named or self._newcomer(self._history.table)
        return player is not None and self._runner.play(Joined(player), undoable=True)

    def _newcomer(self, table: Table, name: str | None = None) -> Player | None:
        try:
            return table.newcomer(name)
        except Refused as refusal:
            self._announcer.say(line("refusal", reason=str(refusal)))
            return None

    def _leave(self, name: str, successor: Player | None) -> None:
        if self._history.table.find(name):
            self._announcer.say(line("farewell", [name]))
            self._runner.play(Left(name, successor), undoable=True)
            if successor:
                self._announcer.say(line("takes_seat", [successor.name]))

    @property
    def _players(self) -> tuple[Choice, ...]:
        table = self._history.table
        return (*(player_choice(table, (name,)) for name in table.names), NEVER_MIND)


def asks_about_people(table: Table) -> tuple[Ask, ...]:
    """The standing asks that "Ben's leaving" and "it's David, not Dave" answer."""
    players = tuple(player_choice(table, (name,)) for name in table.names)
    leavers = tuple(replace(choice.unlisted(), phrases=()) for choice in players)
    olds = (replace(each, phrases=(), slots=(("old", each.phrases),)) for each in players)
    asks = (
        Ask("leaver", "leaver", (), line("ask_leaver"), leavers, True, call=()),
        Ask("rename", "rename", table.names, line("ask_renamed"), (*olds, SOMEONE), True, call=()),
    )
    return asks if players else ()
