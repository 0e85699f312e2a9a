"""Who partners whom, for any game that is played in pairs."""

from host.core.table import Teams, pair_up, teams_at

__all__ = ["Teams", "pair_up", "teams_at"]
