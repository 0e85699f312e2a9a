"""What phones and buttons ask for. Each request is checked whole before anything changes."""

from msgspec.structs import replace

from host.core.cards import MAX_CARD_LENGTH, Card, within
from host.core.controls import Control
from host.core.errors import Refused
from host.core.lines import Phrasebook
from host.core.moves import Added, Answer, Joined, Left, Nudged, Withdrawn
from host.core.prompts import Ask, Choice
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
from host.session.dialogue.controls import Controls
from host.session.dialogue.meanings import Wish
from host.session.dialogue.steering import Steering
from host.session.moves.runner import Runner
from host.session.moves.undoing import Undoing
from host.session.parts import Parts
from host.session.state.asks import ask_id, standing_id
from host.session.state.modes import Mode
from host.session.views.views import moment

line = Phrasebook("host")

MAX_GUEST_CARDS = 500


class Requests:
    def __init__(self, parts: Parts, runner: Runner, controls: Controls, steering: Steering):
        self._parts, self._runner, self._history = parts, runner, parts.history
        self._controls, self._steering = controls, steering
        self._undoing = Undoing(parts, runner)

    def grant(self, request: Request) -> None:
        who = None if isinstance(request, Claim | Presence) else self._seated(request.who)
        with self._history.acting_for(who):
            self._grant(request)

    def _grant(self, request: Request) -> None:
        match request:
            case Presence():
                self._parts.seats.note_presence(request)
            case Claim(name, token):
                self._claim(name, token)
            case Pick():
                self._pick(request)
            case Press(who, button):
                self._press(who, button)
            case Command():
                self._in_time(request.moment)
                self._command(request)
            case SkipPlayers(_, names):
                self._in_time(request.moment)
                self._skip_players(names)
            case Rename(who, name, new_name):
                self._rename(who, self._seated(name), new_name)
            case Remove(who, name):
                self._only_first_seat(who)
                self._leave(self._seated(name))
            case Free(who, name):
                self._only_first_seat(who)
                self._parts.seats.void(self._seated(name))
            case AddCard(who, card, keep):
                self._add_card(GuestCard(Card(card.type, tidy(card.text), card.rating), who, keep))
            case RemoveCard(who, card_id):
                self._remove_card(who, card_id)

    def _seated(self, name: str) -> str:
        if player := self._history.table.find(name):
            return player.name
        raise Refused("unknown_seat", "Nobody of that name is at the table.")

    def _only_first_seat(self, who: str) -> None:
        seats, table = self._parts.seats, self._history.table
        if who not in (first := seats.first(table), seats.deputy(table)):
            raise Refused("first_seat_only", f"Only the first seat, {first}, can do that.")

    def _in_time(self, meant_for: str | None) -> None:
        if meant_for not in (None, moment(self._history.step.number, self._history.prompt)):
            raise Refused("stale_ask", "The game had already moved on, so that didn't count.")

    def _rename(self, who: str, name: str, new_name: str) -> None:
        table = self._history.table
        if name != who and self._parts.seats.is_claimed(name):
            self._only_first_seat(who)
        old, new = table.players[table.names.index(name)], table.without(name).newcomer(new_name)
        if new.name == name:
            return
        self._runner.rename(name, replace(new, alias=old.alias))
        self._parts.announcer.say(line("renamed", [new.name]))

    def _skip_players(self, names: tuple[str, ...]) -> None:
        prompt = self._history.prompt
        if self._parts.modes.paused:
            raise Refused("paused", "The game is paused. Resume it first.")
        if not names or set(names) != set(prompt.waiting_for):
            raise Refused("stale_ask", "The game is no longer waiting for just those players.")
        if not prompt.skippable or self._parts.modes.holds_the_game:
            raise Refused("no_open_ask", "The game can't go on without an answer here.")
        self._runner.play(Nudged())  # After a nudge, a skip means people and not cards.
        self._controls.obey(Control.SKIP)

    def _claim(self, name: str, token: str) -> None:
        table, seats = self._history.table, self._parts.seats
        player = table.find(name)
        if player and seats.is_claimed(player.name):
            raise Refused(
                "seat_taken",
                f"{player.name}'s seat is taken. If you are another {player.name}, add an initial. "
                "If it is yours, the first seat can free it.",
            )
        if player is None:
            player = table.newcomer(name)
            self._runner.play(Joined(player))
        self._history.backdate(Joined(player))
        seats.claim(token, player.name)

    def _command(self, command: Command) -> None:
        who, control = command.who, command.control
        undoes = control is Control.UNDO and self._parts.modes.mode is not Mode.OFFERING
        if undoes and command.undo and not self._undoing.as_agreed(who, command.undo):
            raise Refused("stale_ask", "Play has moved on, so nothing was undone.")
        phrase = control.value.replace("-", " ")
        self._parts.ports.report({"event": "heard", "phrase": phrase, "control": control.value})
        if control is Control.LEAVE:
            self._leave(who)
        elif not undoes:
            self._controls.obey(control, Wish(by=who))
        elif not command.undo:
            self._undoing.by_device(who)

    def _leave(self, name: str) -> None:
        self._parts.seats.void(name)
        question = self._parts.modes.question
        if question and question.otherwise and question.vacating == name:
            return  # The host is asking who takes their seat, and will see them off itself.
        self._parts.announcer.say(line("farewell", [name]))
        self._runner.play_for_good(Left(name))

    def _pick(self, pick: Pick) -> None:
        parts, modes = self._parts, self._parts.modes
        if (pick.who, pick.ask, pick.choice) in parts.asks.receipts:
            return
        standing = {standing_id(ask): ask for ask in self._steering.asks}
        ask = parts.asks.by_id.get(pick.ask) or standing.get(pick.ask)
        if ask is None:
            raise Refused("stale_ask", "That question has closed.")
        if pick.who not in ask.who:
            raise Refused("not_your_ask", "That question is for another seat.")
        if not any(choice.id == pick.choice for choice in ask.choices):
            raise Refused("unknown_choice", "That is not one of the choices.")
        is_the_hosts = modes.question_for(ask) is not None
        if modes.paused and not is_the_hosts:
            raise Refused("paused", "The game is paused. Resume it first.")
        if modes.mode is Mode.OFFERING and not is_the_hosts:
            modes.drop_question()  # Playing on is as good as a yes to "shall we carry on?".
        parts.seats.unbench(pick.who)
        answer = Answer(ask, pick.choice, by=pick.who)
        if pick.ask in standing:
            self._steering.answer(answer)
            return
        number = self._history.step.number
        self._runner.answer(answer)
        # An ask that stays open, such as "read the Question", can be answered again.
        if number != self._history.step.number or all(ask.key != a.key for a in modes.asks):
            parts.asks.note((pick.who, pick.ask, pick.choice))

    def _press(self, who: str, button: int) -> None:
        """A button's owner can't see what it would answer, so it never ends or removes anything."""
        parts, modes = self._parts, self._parts.modes
        asks = sorted(
            (a for a in modes.asks if who in a.who and self._suits_a_button(a)), key=_waits
        )
        if not asks or parts.announcer.pacing.withholds_asks(self._history.prompt):
            raise Refused("no_open_ask", "There is nothing for this seat to answer now.")
        ask = asks[0]
        choices: list[Choice] = [choice for choice in ask.choices if choice.label]
        if modes.mode is Mode.OFFERING:
            button = 1 if modes.question_for(ask) else button
        if modes.question_for(ask):
            choices = [choice for choice in choices if not choice.confirm]
        if not 1 <= button <= len(choices):
            raise Refused("unknown_choice", f"This question has buttons 1 to {len(choices)}.")
        choice = choices[button - 1]
        if choice.confirm and self._ends_the_game(Answer(ask, choice.id, by=who)):
            raise Refused("unknown_choice", "That would end the game. Say it, or use a phone.")
        self._pick(Pick(who, ask_id(parts.asks.number_of(ask)), choice.id))

    def _ends_the_game(self, answer: Answer) -> bool:
        game = self._history.game
        after = game.apply(self._history.state, answer)
        return after is not None and game.prompt(after).winners is not None

    def _suits_a_button(self, ask: Ask) -> bool:
        question, prompt = self._parts.modes.question_for(ask), self._history.prompt
        if question:
            return question.mode is not Mode.ASIDE
        return not (prompt.conversation and ask is prompt.spoken)

    def _add_card(self, guest: GuestCard) -> None:
        library, card = self._parts.library, guest.card
        limit, known = self._parts.options.settings.max_rating, library.guest_cards
        types = [name for game in self._history.games.offered.values() for name in game.card_types]
        if known.get(card.id) == guest:
            return  # A retry.
        if guest.keep and library.keep_for_good(card):
            return
        if card.type not in types:
            raise Refused("bad_card", f"A card's type is one of: {', '.join(types)}.")
        if not any(map(str.isalnum, card.text)) or len(card.text) > MAX_CARD_LENGTH:
            raise Refused(
                "bad_card", f"A card needs words, and {MAX_CARD_LENGTH} characters at most."
            )
        if not within(card.rating, limit):
            raise Refused("bad_card", f"This host plays nothing above {limit}.")
        if library.is_banned(card):
            raise Refused("bad_card", "That card has been banned.")
        if len(known) >= MAX_GUEST_CARDS:
            raise Refused(
                "bad_card", f"Guests' cards are limited to {MAX_GUEST_CARDS}. Remove one."
            )
        if library.holds(card):
            raise Refused("bad_card", "That card is in the deck already.")
        if within(card.rating, self._history.rating):
            self._runner.play_for_good(Added(card))
        library.add(guest)

    def _remove_card(self, who: str, card_id: str) -> None:
        guest = self._parts.library.guest_cards.get(card_id)
        if guest is None:
            raise Refused("unknown_card", "No guest has added that card.")
        if guest.by != who:
            self._only_first_seat(who)
        self._runner.play_for_good(Withdrawn(guest.card))
        self._parts.library.remove(guest.card)


def _waits(ask: Ask) -> bool:
    """Sorts those that the game waits for first."""
    return ask.optional
