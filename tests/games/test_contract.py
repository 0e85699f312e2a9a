"""The games that we ship pass the contract that we ship."""

from random import Random

import pytest

from host.testing import Contract, invariants
from tests.table import Table


class TestTwoSome(Contract):
    game, seeds, keeps_secrets = "two-some", range(8), True


@pytest.mark.slow
class TestMixedCompany(Contract):
    game, seeds, keeps_secrets = "mixed-company", range(6), True


@pytest.mark.slow
class TestMixedCompanyTakingTurns(Contract):
    game, seeds, settings = "mixed-company", range(6, 9), ("mixed_company.turn_seconds=30",)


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
