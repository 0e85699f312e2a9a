"""What every game must do."""

from collections.abc import Iterator
from random import Random
from typing import Any, ClassVar

import msgspec

from host.app.shelf import load_games
from host.config import Config
from host.core.cards import Card, Cards
from host.core.game import PartyGame
from host.core.requests import AddCard
from host.core.table import Table
from host.plugins import installed
from host.testing import invariants
from host.testing.driver import MOST_MOVES, NAMES, Driver, numbered_cards
from host.testing.mischief import play_with_mischief

AMPLE_CARDS = 40  # So many of each type are enough for any table.
UNDO_SHARE = 0.15  # Of the moves in random play, those that are undone and made again.


class Contract:
    """The tests that every game must pass. Subclass this in a pytest file, and name the game:

    class TestMostLikely(Contract):
        game = "most-likely"
    """

    game: ClassVar[str]
    settings: ClassVar[tuple[str, ...]] = ()  # Each is as it would be given to --set.
    seeds: ClassVar[range] = range(4)
    keeps_secrets: ClassVar[bool] = False  # True: the test fails if it meets no secret.

    def test_random_play_ends_saves_undoes_and_keeps_secrets(self) -> None:
        secrets_compared = 0
        for way, seed in ((way, seed) for way in self._ways for seed in self.seeds[:2]):
            rng = Random(f"{self.game}{way}{seed}")
            table = self._table(way, rng.randint(self._game.min_players, len(NAMES)), seed=seed)
            table.join(*rng.sample(table.names, rng.randint(seed % 2, len(table.names))))
            for _ in _moves(table):
                secrets_compared += invariants.check_secret_choices_look_alike(table)
                _advance_and_maybe_undo(table, rng)
            secrets_compared += table.secrets_seen
            assert table.view().winners, "the game ended with no winner"
            assert table.reported("over"), "the transcript has no `over` event"
        assert secrets_compared > 1 or not self.keeps_secrets, "it met no secrets"

    def test_no_mischief_breaks_or_stalls_it(self) -> None:
        for way, seed in ((way, seed) for way in self._ways for seed in self.seeds):
            play_with_mischief(self._game, way, seed, settings=self.settings)

    def test_a_banned_card_never_comes_back(self) -> None:
        for way in self._ways:
            table, rng = self._dealing_table(way, self._ample), Random(1)
            assert _play_to_a_card(table, rng), "it never had a card that could be banned"
            table.say("hey host, never again")
            if table.parts.modes.question:  # The host asks which card.
                table.advance()
            (banned,) = table.memory.banned.values()
            table.say(*["hey host, skip the card"] * (2 * AMPLE_CARDS))  # Twice round the pile.
            gone = False
            for _ in _moves(table):
                assert not (gone and banned in table.prompt.cards), "it was dealt again"
                gone |= banned not in table.prompt.cards
                table.advance(rng)
            assert gone, "it was never taken out of play"

    def test_a_guests_card_is_dealt_in_this_game_or_the_next(self) -> None:
        for way in self._ways:
            table, rng = self._dealing_table(way, self._ample), Random(1)
            joke = Card(self._game.card_types[0], "the thing with the spoon", "green")
            table.send(AddCard(table.names[0], joke, keep=False))
            dealt = False
            for _ in range(2):
                for _ in _moves(table):
                    hands = (card for hand in table.prompt.hands.values() for card in hand)
                    dealt |= joke in (*table.prompt.cards, *hands)
                    table.advance(rng)
                table.say("again")
            assert dealt, "it never came"

    def test_nothing_above_the_rating_is_dealt_or_resumed(self) -> None:
        bold = tuple(c for kind in self._game.card_types for c in numbered_cards(kind, 99, "pink"))
        for way in self._ways:
            table, rng = self._dealing_table(way, self._ample + bold), Random(1)
            table.send(AddCard(table.names[0], Card(bold[0].type, "rude", "pink"), keep=False))
            for _ in _moves(table):
                assert all(card.rating == "green" for card in table.prompt.cards)
                table.advance(rng)
            adults = self._table(way, cards=bold, rating="pink")
            family = Driver(
                None, 0, data=adults.data, resume=True, settings=["party.max_rating=green"]
            )
            assert family.view().game == "lobby", "a pink game was resumed on a green host"

    def test_silence_gets_at_most_two_nudges_and_is_never_an_answer(self) -> None:
        for way in self._ways:
            table = self._table(way)
            for _ in _moves(table):
                if (ask := table.listening) and not ask["optional"] and not table.prompt.timers:
                    break
                table.advance()
            else:
                continue  # It is all timed, or all on phones.
            scores, listens = table.prompt.scores, len(table.reported("listen"))
            assert table.wait(3600), "the host never asked again"
            assert len(table.reported("listen")) - listens <= 2, "it nags"
            assert (table.listening, table.prompt.scores) == (ask, scores), "silence was an answer"

    @property
    def _game(self) -> PartyGame[Any]:
        offered = load_games(Config()).offered
        causes = dict(zip(installed().broken, installed().causes, strict=True))
        assert self.game in offered, causes.get(self.game, f"{self.game} is not installed")
        return offered[self.game]

    @property
    def _ways(self) -> list[str | None]:
        return [way.id for way in self._game.ways(Table())] or [None]

    @property
    def _ample(self) -> Cards:
        kinds = self._game.card_types
        return tuple(card for kind in kinds for card in numbered_cards(kind, AMPLE_CARDS))

    def _table(self, way: str | None, players: int = 4, **options: Any) -> invariants.Watched:
        players = max(players, self._game.min_players)
        table = invariants.Watched(self.game, players, way=way, settings=self.settings, **options)
        invariants.check_it_began(table)
        return table

    def _dealing_table(self, way: str | None, cards: Cards) -> Driver:
        """A table at which cards come up. It has phones if the game deals none without them."""
        by_voice = _play_to_a_card(self._table(way, cards=cards), Random(1))
        table = self._table(way, cards=cards)
        return table if by_voice else table.join(*table.names)


def _moves(table: Driver) -> Iterator[None]:
    """Yields once for each move that the caller makes, until the game is over."""
    for _ in range(MOST_MOVES):
        if table.parts.history.over:
            return
        yield
    raise AssertionError(f"The game never ended. {table.situation}")


def _play_to_a_card(table: Driver, rng: Random) -> bool:
    for _ in _moves(table):
        if table.prompt.bannable:
            return True
        table.advance(rng)
    return False


def _advance_and_maybe_undo(table: Driver, rng: Random) -> None:
    trial = rng.random() < UNDO_SHARE
    before, replay = _seen(table) if trial else [], rng.getstate()
    depth = max(table.parts.history.steps)
    table.advance(rng)
    if trial and max(table.parts.history.steps) == depth + 1:
        invariants.check_saves(table)
        invariants.check_hands_are_private(table)
        table.say("hey host, undo")
        changed = {
            key for a, b in zip(before, _seen(table), strict=True) for key in a if a[key] != b[key]
        }
        assert not changed, f"undo didn't restore the views' {changed}. {table.situation}"
        rng.setstate(replay)
        table.advance(rng)


def _seen(table: Driver) -> list[dict[str, Any]]:
    """Every view, less what is meant to differ after an undo."""
    views = [msgspec.to_builtins(table.view(name)) for name in (None, *table.state.table.names)]
    for view in views:
        del view["captions"], view["seconds_left"], view["clock_running"], view["heard"]
        del view["telling"], view["undo"]  # The move may have pushed an old one off the stack.
        for ask in view["asks"]:
            del ask["id"]
    return views
