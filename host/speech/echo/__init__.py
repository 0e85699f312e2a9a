"""Keeps the host from hearing itself. It has no threads, devices or clock."""

from host.speech.echo.guard import EchoGuard

__all__ = ["EchoGuard"]
