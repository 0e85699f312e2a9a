"""Random play by a table that tries everything, in every step."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random
from typing import Any

from host.core.controls import CONTROL_PHRASES, Control
from host.core.errors import Refused
from host.core.game import PartyGame
from host.core.prompts import Plan
from host.core.requests import AddCard, Claim, Command, Pick, Presence, Press, RemoveCard
from host.core.sound import Devices, Heard, Missed, Room
from host.core.table import Table
from host.testing import invariants
from host.testing.driver import MOST_MOVES, NAMES, Driver, numbered_cards

MISCHIEVOUS_MOVES = 80
LAPSE_SECONDS = 600  # Any question of the host's own has lapsed by then.
CONTROLS = [control for control in Control if control not in (Control.STOP, Control.SHUT_DOWN)]


def play_with_mischief(game: PartyGame[Any], way: str | None, seed: object, **options: Any) -> None:
    """Raises if anything fails, an invariant breaks, or the game can't then be finished."""
    rng = Random(f"{game.name}:{way}:{seed}")
    names = NAMES[: rng.choice([game.min_players, 4, 5, 6, rng.randint(2, len(NAMES))])]
    names = NAMES[: max(len(names), game.min_players)]
    spare = rng.choice([0, 0, 1, 3, 40])  # Mostly the smallest deck that the game accepts.
    needed = game.cards_needed(Plan(Table.of(names), game.name, way))
    cards = tuple(card for kind in needed for card in numbered_cards(kind, needed[kind] + spare))
    cards += tuple(card for kind in needed for card in numbered_cards(kind, 2, "pink"))
    microphone = rng.random() < 0.4
    table = invariants.Watched(
        game.name, names, way=way, seed=seed, cards=cards, microphone=microphone, **options
    )
    try:
        invariants.check_it_began(table)
        mischief = Mischief(table, rng, game.card_types)
        for name in rng.sample(names, rng.randint(0, len(names))):
            mischief.claim(name)
        mischief.run()
    finally:
        table.close()


class Mischief:
    def __init__(self, table: Driver, rng: Random, card_types: Sequence[str]) -> None:
        self._table, self._rng, self._card_types = table, rng, card_types
        self._tokens: list[str] = []
        self._dead: set[str] = set()  # Tokens whose owner left, and whose name was taken again.
        self._owners: dict[str, str] = {}  # The last seat of each token.
        self._cards = invariants.CardAudit()

    def run(self) -> None:
        table, rng = self._table, self._rng
        deeds: list[Callable[[], object]] = [
            *[lambda: table.advance(rng)] * 9,
            *[self._control, self._tap, self._speak] * 2,
            *(self._ban, self._press, self._come_or_go, self._phone, self._guest_card),
            *(self._wait, self._restart, self._room, self._undo),
        ]
        for _ in range(MISCHIEVOUS_MOVES):
            if table.parts.history.over or not table.state.table.players:
                break
            self._checked(rng.choice(deeds))
        self._finish()

    def claim(self, name: str) -> None:
        token = f"token {len(self._tokens)}"
        self._table.send(Claim(name, token))
        self._tokens.append(token)
        self._table.phones.add(name)
        self._table.send(Presence(frozenset(self._table.phones)))

    def _finish(self) -> None:
        """Whatever has happened, plain answers must still bring a winner."""
        table = self._table
        if table.speaker:
            table.send(Devices(True, True))
        table.wait(LAPSE_SECONDS)
        table.say("hey host, resume")
        for _ in range(MOST_MOVES):
            # Play can't go on from the lobby, since the cards suit only the game that was dealt.
            if table.parts.history.over or table.parts.history.in_lobby:
                return invariants.check_saves(table)
            self._checked(lambda: table.advance(self._rng))
        raise AssertionError(f"The game stalled. {table.situation}")

    def _checked(self, deed: Callable[[], object]) -> None:
        table = self._table
        before, depth = set(table.state.table.names), max(table.parts.history.steps)
        known = list(self._tokens)
        with suppress(Refused):
            deed()
        went_back = max(table.parts.history.steps) < depth
        arrived = set() if went_back else set(table.state.table.names) - before
        for token in self._tokens:
            if token in known and self._owners.get(token) in arrived:
                self._dead.add(token)
            if seat := table.session.seat_of(token):
                assert token not in self._dead, f"a leaver's token has reached {seat}'s seat"
                self._owners[token] = seat
        invariants.check_asks(table)
        invariants.check_rating(table)
        self._cards.check(table)

    @property
    def _anyone(self) -> str:
        return self._rng.choice(self._table.parts.history.table.names)

    def _control(self) -> None:
        control = self._rng.choice(CONTROLS)
        if self._rng.random() < 0.3 and control is not Control.LEAVE:
            self._table.send(Command(self._anyone, control))
        else:
            self._table.say(f"hey host, {CONTROL_PHRASES[control][0]}")
        if control is Control.PAUSE and self._rng.random() < 0.7:
            self._table.say("resume")

    def _undo(self) -> None:
        self._table.send(Command(self._anyone, Control.UNDO))

    def _tap(self) -> None:
        name = self._anyone
        view = self._table.view(name)
        standing = view.standing[: self._rng.randrange(9)]
        if asks := [ask for ask in (*view.asks, *standing) if ask.choices]:
            ask = self._rng.choice(asks)
            self._table.send(Pick(name, ask.id, self._rng.choice(ask.choices).id))

    def _speak(self) -> None:
        """Says anything that the recogniser could report, even a choice that no screen shows."""
        table, rng = self._table, self._rng
        moment, token = table.parts.vocabulary.moment, table.parts.modes.token
        spoken = [f"choice:{c.id}" for c in moment.ask.choices] if moment.ask else []
        asked = rng.choice(moment.standing)
        standing = [f"standing:{asked.kind}:{choice.id}" for choice in asked.choices]
        earlier = [f"earlier:?:{choice.id}" for ask in moment.earlier for choice in ask.choices]
        if meanings := rng.choice([spoken, spoken, standing, earlier]):
            table.send(Heard(token, rng.choice(meanings), "words", rng.random() < 0.9))
        else:
            table.send(Missed(token))

    def _ban(self) -> None:
        self._table.say("hey host, never again")
        self._table.advance(self._rng)

    def _press(self) -> None:
        table, names = self._table, self._table.state.table.names
        aside = table.parts.modes.question
        table.send(Press(self._anyone, self._rng.randint(1, 3)))
        if aside and table.parts.modes.holds_the_game:
            assert table.state.table.names == names, "a blind press answered the host's question"

    def _come_or_go(self) -> None:
        table, rng, newcomer = self._table, self._rng, self._rng.choice(NAMES)
        match rng.randrange(4):
            case 0:
                table.say("hey host, new player", *[newcomer, "no"][: rng.randrange(3)])
            case 1:
                replies = [self._anyone, *rng.choice([["no"], ["yes", newcomer]])]
                table.say("hey host, someone's leaving", *replies[: rng.randint(1, 3)])
            case 2:
                table.send(Command(self._anyone, Control.LEAVE))
            case _:
                self.claim(newcomer)

    def _phone(self) -> None:
        table, name = self._table, self._anyone
        table.phones ^= {name}
        table.send(Presence(frozenset(table.phones)))

    def _guest_card(self) -> None:
        table, rng, name = self._table, self._rng, self._anyone
        if (own := table.view(name).guest_cards) and rng.random() < 0.5:
            table.send(RemoveCard(name, rng.choice(own).card.id))
        else:
            cards = numbered_cards(rng.choice(self._card_types), 99, rng.choice(["green", "pink"]))
            table.send(AddCard(name, rng.choice(cards), keep=False))

    def _wait(self) -> None:
        self._table.wait(self._rng.choice([1, 9, 30, 400]))

    def _restart(self) -> None:
        table = self._table
        scores, troubles = table.prompt.scores, len(table.events)
        table.restart()
        assert "save" not in table.said(troubles).split(), table.said(troubles)
        assert table.journal.troubles == [], "the save was refused"
        assert table.prompt.rounds_scored or table.prompt.scores == scores, "the scores changed"

    def _room(self) -> None:
        sound_card = [Devices(False, True), Devices(True, True)]
        events: list[Room | Devices] = [Room(True), Room(), *sound_card]
        if self._table.speaker:
            self._table.send(self._rng.choice(events))
