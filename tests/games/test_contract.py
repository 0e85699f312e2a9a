"""The games that we ship pass the contract that we ship."""

from random import Random

import pytest

from host.app.shelf import load_games
from host.config import Config
from host.testing import Contract, invariants
from host.testing.mischief import play_with_mischief
from tests.table import Table

TAKING_TURNS = ("mixed_company.turn_seconds=30",)


class TestTwoSome(Contract):
    game, seeds, keeps_secrets = "two-some", range(3), True


@pytest.mark.long
class TestTwoSomeFurther(Contract):
    game, seeds = "two-some", range(3, 8)


@pytest.mark.slow
class TestMixedCompany(Contract):
    game, seeds, keeps_secrets = "mixed-company", range(1, 2), True


@pytest.mark.long
class TestMixedCompanyFurther(Contract):
    game, seeds = "mixed-company", range(2, 6)


@pytest.mark.long
class TestMixedCompanyTakingTurns(Contract):
    game, seeds, settings = "mixed-company", range(6, 9), TAKING_TURNS


def test_no_mischief_breaks_a_table_that_takes_turns():
    game = load_games(Config()).offered["mixed-company"]
    play_with_mischief(game, "voice", 6, settings=TAKING_TURNS)


@pytest.mark.parametrize("seed", range(6))
def test_random_answers_get_through_the_lobby_to_a_winner(seed):
    rng = Random(seed)
    table = Table(None, rng.randint(0, 3), seed=seed)
    table.join(*rng.sample(table.names, rng.randint(0, len(table.names))))
    while table.view().game == "lobby":
        invariants.check_asks(table)
        invariants.check_saves(table)
        table.advance(rng)
    assert table.play_until(rng=rng).view().winners
