"""The button API, the phone page and the scoreboard."""

from host.remotes.web.server import WebServer

__all__ = ["WebServer"]
