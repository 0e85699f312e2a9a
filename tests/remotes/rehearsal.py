"""The real server and session in the test's own process, so that a test can turn the game back."""

import asyncio
import json
import threading

import msgspec

from host.core.requests import Presence
from host.remotes.presence import Attendance
from host.remotes.settings import WebSettings
from host.remotes.web import WebServer
from host.session.ports import Tick
from tests.remotes.party import CODE

NOTE_VIEWS = """
const parse = JSON.parse;
JSON.parse = (text) => {
  const value = parse(text);
  if (value?.seats) window.stamp = value.heard;
  return value;
};
"""


class Rehearsal:
    """It is the server's hub. The table lives on the server's thread, so reach it through `do`."""

    def __init__(self, make_table):
        self.requests, self._changed, self._stamp = [], None, 0
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever)
        self._thread.start()
        self._server = WebServer(
            self, Attendance(self), WebSettings(bind="127.0.0.1", port=0), CODE
        )
        self.table = self.do(make_table)
        self._run(self._server.start())
        self.url = f"http://{self._server.address}"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._run(self._server.stop())
        self.do(self.table.close)
        self.table._stores.clear()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def do(self, action):
        async def act():
            result = action()
            self._publish()
            return result

        return self._run(act())

    def phone(self, screens, name):
        memory = json.dumps(json.dumps({"name": name, "token": f"token of {name}"}))
        script = f"localStorage.setItem('party-host', {memory}); {NOTE_VIEWS}"
        page = screens.open(self, "/", script=script, frozen=True)
        self.catch_up(page)
        return page

    def catch_up(self, page):
        page.wait_for_function("stamp => window.stamp >= stamp", arg=self._stamp, polling=10)

    def bookmark(self):
        """Returns the way back to this moment."""
        parts = self.table.parts
        party, steps = self.do(lambda: (parts.saver.gather(), parts.history.steps))

        def go_back():
            parts.saver.restore(party, steps)
            parts.announcer.count_as_read()
            self.table.send(Tick())
            self.requests.clear()

        return lambda: self.do(go_back)

    def submit(self, request):
        if not isinstance(request, Presence):  # The table says whose phones are there.
            self.requests.append(request)
            self.table.send(request)
            self._publish()

    def view(self, viewer):
        """Numbered, in a field that phones don't show, so a test can wait for a page to have it."""
        return msgspec.structs.replace(self.table.view(viewer), heard=str(self._stamp))

    def seat_of(self, token):
        return self.table.session.seat_of(token)

    def watch(self, changed):
        self._changed = changed

    def _publish(self):
        self._stamp += 1
        self._changed()

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()
