"""The two games that we ship, for scripts. The host finds games through `host.plugins`."""

from typing import Any

from host.core.game import PartyGame
from host.games.mixed_company.game import MixedCompany
from host.games.mixed_company.settings import MixedCompanySettings
from host.games.two_some.game import TwoSome
from host.games.two_some.settings import TwoSomeSettings


def party_games(
    two_some: TwoSomeSettings, mixed_company: MixedCompanySettings
) -> dict[str, PartyGame[Any]]:
    games: list[PartyGame[Any]] = [TwoSome(two_some), MixedCompany(mixed_company)]
    return {game.name: game for game in games}
