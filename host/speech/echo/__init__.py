"""Keeps the host from hearing itself. It has no threads, devices or clock."""

from host.speech.echo.guard import EchoGuard
from host.speech.echo.trust import EchoState

__all__ = ["EchoGuard", "EchoState"]
