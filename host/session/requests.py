"""What phones and buttons ask for. Each request is checked whole before anything changes."""

from host.core.cards import MAX_CARD_LENGTH, Card, within
from host.core.controls import Control
from host.core.errors import Refused
from host.core.lines import Phrasebook
from host.core.moves import Added, Answer, Joined, Left, Withdrawn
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
    Request,
)
from host.core.storage import GuestCard
from host.core.text import tidy
from host.session.controls import obey
from host.session.party import digest
from host.session.stage import Stage
from host.session.views import ask_id, asks_for, first_seat

line = Phrasebook("host")

MAX_GUEST_CARDS = 500


def grant(stage: Stage, request: Request) -> None:
    if not isinstance(request, Claim | Presence):
        _seated(stage, request.who)
    match request:
        case Presence():
            stage.presence = request
        case Claim(name, token):
            _claim(stage, name, token)
        case Pick():
            _pick(stage, request)
        case Press(who, button):
            _press(stage, who, button)
        case Command(who, control):
            stage.ports.report({"event": "heard", "phrase": control.value.replace("-", " ")})
            if control == Control.LEAVE:
                _leave(stage, who)
            else:
                obey(stage, control)
        case Remove(who, name):
            _only_first_seat(stage, who)
            _leave(stage, _seated(stage, name))
        case Free(who, name):
            _only_first_seat(stage, who)
            stage.party.unseat(_seated(stage, name))
            stage.unsaved = True
        case AddCard(who, card, keep):
            _add_card(stage, GuestCard(Card(card.type, tidy(card.text), card.rating), who, keep))
        case RemoveCard(who, card_id):
            _remove_card(stage, who, card_id)


def _seated(stage: Stage, name: str) -> str:
    if player := stage.table.find(name):
        return player.name
    raise Refused("unknown_seat", "Nobody of that name is at the table.")


def _only_first_seat(stage: Stage, who: str) -> None:
    if who != first_seat(stage):
        raise Refused("first_seat_only", f"Only the first seat, {first_seat(stage)}, can do that.")


def _claim(stage: Stage, name: str, token: str) -> None:
    player = stage.table.find(name)
    if player and player.name in stage.party.seats.values():
        raise Refused("seat_taken", f"{player.name}'s seat is taken. The first seat can free it.")
    if player is None:
        player = stage.table.newcomer(name)
        stage.party.unseat(player.name)  # Someone of that name may have left.
        stage.play(Joined(player))
    stage.evening.backdate(Joined(player))
    stage.party.seats[digest(token)] = player.name
    stage.unsaved = True


def _leave(stage: Stage, name: str) -> None:
    stage.party.unseat(name)
    stage.say(line("farewell", [name]))
    stage.play_for_good(Left(name))


def _pick(stage: Stage, pick: Pick) -> None:
    if (pick.who, pick.ask, pick.choice) in stage.party.receipts:
        return
    ask = next((ask for number, ask in stage.asks.items() if ask_id(number) == pick.ask), None)
    if ask is None:
        raise Refused("stale_ask", "That question has closed.")
    if pick.who not in ask.who:
        raise Refused("not_your_ask", "That question is for another seat.")
    if not any(choice.id == pick.choice for choice in ask.choices):
        raise Refused("unknown_choice", "That is not one of the choices.")
    aside = stage.aside
    if stage.party.paused and not (aside and ask is aside.ask):
        raise Refused("paused", "The game is paused. Resume it first.")
    if aside and not aside.lapses and ask is not aside.ask:
        stage.aside = None  # Playing on is as good as a yes to "shall we carry on?".
    stage.benched -= {pick.who}
    stage.answer(Answer(ask, pick.choice, by=pick.who))
    # An ask that stays open, such as "read the Question", can be answered again.
    if pick.ask not in map(ask_id, stage.asks):
        stage.party.note_receipt((pick.who, pick.ask, pick.choice))
    stage.unsaved = True


def _press(stage: Stage, who: str, button: int) -> None:
    # Someone fiddling with a button must not end the conversation.
    chatting = ask_id(stage.spoken[0]) if stage.spoken and stage.in_conversation else None
    asks = [ask for ask in asks_for(stage, who) if ask.id != chatting]
    if not asks:
        raise Refused("no_open_ask", "There is nothing for this seat to answer now.")
    choices = asks[0].choices
    if asks[0].kind == "resume":
        button = 1  # Its owner can't see that the second button would throw the game away.
    if not 1 <= button <= len(choices):
        raise Refused("unknown_choice", f"This question has buttons 1 to {len(choices)}.")
    _pick(stage, Pick(who, asks[0].id, choices[button - 1].id))


def _add_card(stage: Stage, guest: GuestCard) -> None:
    card, limit = guest.card, stage.options.settings.max_rating
    known = stage.library.guest_cards(stage.party)
    if known.get(card.id) == guest:
        return  # A retry.
    if not any(map(str.isalnum, card.text)) or len(card.text) > MAX_CARD_LENGTH:
        raise Refused("bad_card", f"A card needs words, and {MAX_CARD_LENGTH} characters at most.")
    if not within(card.rating, limit):
        raise Refused("bad_card", f"This host plays nothing above {limit}.")
    if card.id in stage.ports.memory.banned:
        raise Refused("bad_card", "That card has been banned.")
    if len(known) >= MAX_GUEST_CARDS:
        raise Refused("bad_card", f"Guests' cards are limited to {MAX_GUEST_CARDS}. Remove one.")
    if stage.library.holds(card, stage.party):
        raise Refused("bad_card", "That card is in the deck already.")
    if guest.keep:
        stage.ports.memory.keep(guest)
    else:
        stage.party.tonight[card.id] = guest
    stage.play_for_good(Added(card))


def _remove_card(stage: Stage, who: str, card_id: str) -> None:
    guest = stage.library.guest_cards(stage.party).get(card_id)
    if guest is None:
        raise Refused("unknown_card", "No guest has added that card.")
    if guest.by != who:
        _only_first_seat(stage, who)
    stage.party.tonight.pop(card_id, None)
    stage.ports.memory.forget("guests", [card_id])
    stage.ports.memory.forget("heard", [card_id])
    stage.play_for_good(Withdrawn(guest.card))
