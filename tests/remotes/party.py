"""A real host with its web server on, and clients for it."""

import json
import ssl
import time
from contextlib import contextmanager

import httpx

from rig.running import Host, free_port
from rig.warm import WarmHost

CODE = "1234"
NAMES = ("Ann", "Ben", "Cat", "Dev")
PATIENCE = 60
FLAGS = (
    *("--input", "none", "--output", "text", "--seed", 1, "--code", CODE),
    *("--set", "two_some.think_seconds=0", "--set", "mixed_company.round_seconds=0"),
)


def eventually(check, seconds=PATIENCE):
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


def client(url):
    """The host speaks plain HTTP, and httpx is slow to load its certificates."""
    no_certificates = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    return httpx.Client(
        base_url=f"{url}/api/v1", timeout=PATIENCE, trust_env=False, verify=no_certificates
    )


def refusal(response):
    assert response.json()["message"]
    return response.status_code, response.json()["error"]


class Viewer:
    def __init__(self, http, headers=None, params=None):
        self.http = http
        self._pass = {"headers": headers, "params": params}

    def get(self, path):
        return self.http.get(path, **self._pass)

    def post(self, path, /, **body):
        return self.http.post(path, json=body, headers=self._pass["headers"])

    def view(self):
        return self.get("/state").raise_for_status().json()

    def view_when(self, wanted):
        return eventually(lambda: wanted(view := self.view()) and view)

    @contextmanager
    def stream(self):
        with self.http.stream("GET", "/events", **self._pass) as response:
            assert response.headers["Content-Type"].startswith("text/event-stream")
            lines = response.iter_lines()
            yield (json.loads(line[5:]) for line in lines if line.startswith("data:"))


class Seat(Viewer):
    def __init__(self, http, name, token):
        super().__init__(http, headers={"Authorization": f"Bearer {token}"})
        self.name, self.token = name, token

    def ask(self, kind=None):
        return eventually(
            lambda: next((ask for ask in self.view()["asks"] if kind in (None, ask["kind"])), None)
        )

    def answer(self, ask, choice):
        return self.post("/answers", ask=ask["id"], choice=choice)

    def choose(self, ask, choice):
        self.answer(ask, choice).raise_for_status()


class Party(Viewer):
    """As a viewer, it is the table's public view. Later flags override the usual ones."""

    def __init__(self, folder, game, *flags, players=NAMES, port=None, **options):
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        super().__init__(
            client(self.url),
            params={"code": CODE},
        )
        self._folder, self._options = folder, options
        self._flags = (*FLAGS, "--port", self.port, *flags)
        self.launch(*((game, "--players", ",".join(players)) if game else ()))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.http.close()
        self.kill()

    def launch(self, *args):
        kind = Host if self._options else WarmHost
        self.host = kind(self._folder, *args, *self._flags, **self._options)
        self.events = self.host.events

    def kill(self):
        self.host.__exit__()

    def is_serving(self):
        assert self.host.process.poll() is None, self.host.output
        try:
            return self.http.get("/state").status_code == 401
        except httpx.TransportError:
            return False

    def power_cut(self):
        self.kill()
        self.launch("--resume")
        eventually(self.is_serving)

    def claim(self, name):
        grant = self.post("/seats", name=name, code=CODE).raise_for_status().json()
        return Seat(self.http, **grant)

    def claim_all(self):
        return [self.claim(seat["name"]) for seat in self.view()["seats"]]


def usual_choice(name, ask):
    """Ann and Ben always differ and the others never do, so Two Some ends, ten to nothing."""
    return "yellow" if (name, ask["kind"]) == ("Ben", "colour") else ask["choices"][0]["id"]


def next_move(view):
    """What the game waits for, or else the way to end a conversation."""
    asks = view["asks"] if view["winners"] is None else ()
    return next((ask for ask in asks if not ask["optional"] or ask["kind"] == "talk"), None)


def play_out(party, seats, each_move=lambda: None):
    """Returns the last view."""
    deadline = time.monotonic() + 3 * PATIENCE
    while (view := party.view())["winners"] is None:
        assert time.monotonic() < deadline, view
        for seat in seats:
            if ask := next_move(seat.view()):
                each_move()
                seat.choose(ask, usual_choice(seat.name, ask))
    return view
