"""What phones and buttons ask for. Each request is checked whole before anything changes."""

from dataclasses import dataclass

from host.core.cards import Card
from host.core.controls import Control
from host.core.errors import Refused
from host.core.moves import Answer, Nudged
from host.core.prompts import Ask
from host.core.requests import (
    AddCard,
    Claim,
    Command,
    Free,
    Pick,
    Presence,
    Press,
    Remove,
    RemoveCard,
    Rename,
    Request,
    SkipPlayers,
)
from host.core.storage import GuestCard
from host.core.text import tidy
from host.session.dialogue.cards import CardChanges
from host.session.dialogue.controls import Controls
from host.session.dialogue.meanings import Wish
from host.session.dialogue.seating import Seating
from host.session.dialogue.steering import Steering
from host.session.games import has_choice, standing_id
from host.session.moves.runner import Runner
from host.session.moves.undoing import Undoing
from host.session.output.pacing import Pacing
from host.session.ports import Ports
from host.session.state import History, Mode, Modes, Seats
from host.session.wording import label


@dataclass
class Taps:
    """Takes an answer from a phone's screen or from a button."""

    _history: History
    _modes: Modes
    _seats: Seats
    _pacing: Pacing
    _runner: Runner
    _steering: Steering

    def pick(self, pick: Pick) -> None:
        modes, receipt = self._modes, (pick.who, pick.ask, pick.choice)
        if receipt in self._seats.receipts:
            return
        standing = {standing_id(ask): ask for ask in self._steering.asks}
        ask = modes.asks_by_id.get(pick.ask) or standing.get(pick.ask)
        if ask is None:
            raise Refused("stale_ask", label("refused_closed"))
        if pick.who not in ask.who:
            raise Refused("not_your_ask", label("refused_not_yours"))
        if not has_choice(ask, pick.choice):
            raise Refused("unknown_choice", label("refused_choice"))
        is_the_hosts = modes.question_for(ask) is not None
        if modes.paused and not is_the_hosts:
            raise Refused("paused", label("refused_paused"))
        if modes.mode is Mode.OFFERING and not is_the_hosts:
            modes.drop_question()  # Playing on is as good as a yes to "shall we carry on?".
        self._seats.unbench(pick.who)
        answer = Answer(ask, pick.choice, by=pick.who)
        if pick.ask in standing:
            self._steering.answer(answer)
            return
        number = self._history.step.number
        self._runner.answer(answer)
        # An ask that stays open, such as "read the Question", can be answered again.
        if number != self._history.step.number or all(ask.key != a.key for a in modes.asks):
            self._seats.note_receipt(receipt)

    def press(self, who: str, button: int) -> None:
        """A button's owner can't see what it would answer, so it never ends or removes anything."""
        modes = self._modes
        asks = [ask for ask in modes.asks if who in ask.who and self._suits_a_button(ask)]
        if not asks or self._pacing.withholds_asks(self._history.prompt):
            raise Refused("no_open_ask", label("refused_nothing_to_answer"))
        ask = min(asks, key=lambda ask: ask.optional)
        choices = [choice for choice in ask.choices if choice.label]
        if modes.question_for(ask):
            choices = [choice for choice in choices if not choice.confirm]
            button = 1 if modes.mode is Mode.OFFERING else button
        if not 1 <= button <= len(choices):
            raise Refused("unknown_choice", label("refused_button", most=len(choices)))
        choice = choices[button - 1]
        if choice.confirm and self._ends_the_game(Answer(ask, choice.id, by=who)):
            raise Refused("unknown_choice", label("refused_blind_ending"))
        self.pick(Pick(who, modes.id_of(ask), choice.id))

    def _ends_the_game(self, answer: Answer) -> bool:
        game = self._history.game
        after = game.apply(self._history.state, answer)
        return after is not None and game.prompt(after).winners is not None

    def _suits_a_button(self, ask: Ask) -> bool:
        if question := self._modes.question_for(ask):
            return question.mode is not Mode.ASIDE
        return not (self._history.prompt.conversation and ask is self._history.prompt.spoken)


@dataclass
class Commands:
    """Takes a control from a device, unless the moment that it was meant for has passed."""

    _history: History
    _modes: Modes
    _runner: Runner
    _undoing: Undoing
    _seating: Seating
    _controls: Controls
    _ports: Ports

    def obey(self, command: Command) -> None:
        self._check_the_moment(command.moment)
        who, control = command.who, command.control
        undoes = control is Control.UNDO and self._modes.mode is not Mode.OFFERING
        if undoes and command.undo and not self._undoing.as_agreed(who, command.undo):
            raise Refused("stale_ask", label("refused_late_undo"))
        phrase = control.value.replace("-", " ")
        self._ports.report({"event": "heard", "phrase": phrase, "control": control.value})
        if control is Control.LEAVE:
            self._seating.leave_by_device(who)
        elif not undoes:
            self._controls.obey(control, Wish(by=who))
        elif not command.undo:
            self._undoing.by_device(who)

    def skip_players(self, request: SkipPlayers) -> None:
        self._check_the_moment(request.moment)
        prompt = self._history.prompt
        if self._modes.paused:
            raise Refused("paused", label("refused_paused"))
        if not request.names or set(request.names) != set(prompt.waiting_for):
            raise Refused("stale_ask", label("refused_other_players"))
        if not prompt.skippable or self._modes.holds_the_game:
            raise Refused("no_open_ask", label("refused_unskippable"))
        self._runner.play(Nudged())  # After a nudge, a skip means people and not cards.
        self._controls.obey(Control.SKIP)

    def _check_the_moment(self, meant_for: str | None) -> None:
        if meant_for not in (None, self._history.moment(self._history.prompt)):
            raise Refused("stale_ask", label("refused_moved_on"))


@dataclass
class Requests:
    """Checks that a seat may make a request, and hands it on as that guest's deed."""

    _history: History
    _seats: Seats
    _runner: Runner
    _seating: Seating
    _cards: CardChanges
    _taps: Taps
    _commands: Commands

    def grant(self, request: Request) -> None:
        who = None if isinstance(request, Claim | Presence) else self._seated(request.who)
        with self._runner.acting_for(who):
            self._grant(request)

    def _grant(self, request: Request) -> None:
        match request:
            case Presence():
                self._seats.note_presence(request)
            case Claim(name, token):
                self._seating.claim(name, token)
            case Pick():
                self._taps.pick(request)
            case Press(who, button):
                self._taps.press(who, button)
            case Command():
                self._commands.obey(request)
            case SkipPlayers():
                self._commands.skip_players(request)
            case Rename(who, name, new_name):
                if (name := self._seated(name)) != who and self._seats.is_claimed(name):
                    self._only_first_seat(who)
                self._seating.rename_by_device(name, new_name)
            case Remove(who, name):
                self._only_first_seat(who)
                self._seating.leave_by_device(self._seated(name))
            case Free(who, name):
                self._only_first_seat(who)
                self._seats.void(self._seated(name))
            case AddCard(who, card, keep):
                self._cards.add(GuestCard(Card(card.type, tidy(card.text), card.rating), who, keep))
            case RemoveCard(who, card_id):
                guest = self._cards.added(card_id)
                if guest.by != who:
                    self._only_first_seat(who)
                self._cards.remove(guest.card)

    def _seated(self, name: str) -> str:
        if player := self._history.table.find(name):
            return player.name
        raise Refused("unknown_seat", label("refused_unknown_seat"))

    def _only_first_seat(self, who: str) -> None:
        if who not in (first := self._seats.first, self._seats.deputy):
            raise Refused("first_seat_only", label("refused_not_first_seat", name=str(first)))
