"""Who gets in, and the limits."""

import json
import socket
from contextlib import ExitStack

import httpx
import pytest

from host.app.panel import OwnersPanel
from host.remotes.web.api import PartyApi
from host.remotes.web.connections import MAX_CONNECTIONS, MAX_CONNECTIONS_PER_ADDRESS
from host.remotes.web.door import FREE_GUESSES, SECONDS_PER_GUESS, Guesses
from host.remotes.web.operations import operations_of
from host.remotes.web.streams import MAX_WATCHERS
from tests.remotes.party import CODE, eventually, play_out, refusal

WATCH = f"GET /api/v1/events?code={CODE} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()


def connect(party, source="127.0.0.1"):
    return socket.create_connection(("127.0.0.1", party.port), 30, (source, 0))


def test_nothing_is_readable_without_the_code_or_a_token(shared_party):
    for operation in (*operations_of(PartyApi), *operations_of(OwnersPanel)):
        if operation.path == "/seats":
            continue
        for headers in ({}, {"Authorization": "Bearer guess"}, {"Authorization": "Basic eA=="}):
            response = shared_party.http.request(operation.method, operation.path, headers=headers)
            assert response.status_code == 401, operation.path


def test_the_code_alone_can_watch_but_not_act(shared_party):
    response = shared_party.http.post(f"/controls?code={CODE}", json={"control": "pause"})
    assert refusal(response) == (401, "no_token")


def test_wrong_codes_lock_out_that_address_but_not_its_seats(party):
    ann = party.claim("Ann")
    for guess in range(FREE_GUESSES):
        assert refusal(party.post("/seats", name="Eve", code=f"{guess}")) == (403, "wrong_code")
    locked = party.http.get(f"/state?code={CODE}", headers={"X-Forwarded-For": "127.0.0.9"})
    assert refusal(locked) == (429, "too_many_guesses")
    assert 0 < int(locked.headers["Retry-After"]) <= SECONDS_PER_GUESS
    assert ann.post("/press", button=1).status_code == 200
    with httpx.Client(transport=httpx.HTTPTransport(local_address="127.0.0.2")) as neighbour:
        assert neighbour.get(f"{party.url}/api/v1/state?code={CODE}").status_code == 200


def test_guesses_are_forgiven_one_at_a_time():
    now = 0
    guesses = Guesses(lambda: now)
    for _ in range(FREE_GUESSES):
        assert guesses.wait_for("phone") == 0
        guesses.missed("phone")
    assert guesses.wait_for("phone") == SECONDS_PER_GUESS
    now += SECONDS_PER_GUESS
    assert guesses.wait_for("phone") == 0
    guesses.missed("phone")
    assert guesses.wait_for("phone") == SECONDS_PER_GUESS


@pytest.mark.parametrize(
    ("headers", "error"),
    [
        ({"Host": "evil.example"}, "foreign_host"),
        ({"Host": "127.0.0.1.evil.example"}, "foreign_host"),
        ({"Host": "[broken"}, "foreign_host"),
        ({"Origin": "http://evil.example"}, "foreign_origin"),
        ({"Origin": "http://127.0.0.1:1"}, "foreign_origin"),
        ({"Origin": "null"}, "foreign_origin"),
    ],
)
def test_a_foreign_host_or_origin_is_refused(shared_party, headers, error):
    for url in (f"/state?code={CODE}", f"{shared_party.url}/"):
        assert refusal(shared_party.http.get(url, headers=headers)) == (403, error)


def test_the_hosts_own_names_are_accepted(start):
    party = start("two-some", "--set", 'web.extra_hosts=["Party.example"]')
    machine = socket.gethostname().partition(".")[0]
    for name in ("localhost", "[::1]", machine, f"{machine}.local.", "party.example"):
        headers = {"Host": f"{name}:8080", "Origin": f"http://{name}:8080"}
        assert party.http.get(f"/state?code={CODE}", headers=headers).status_code == 200, name


@pytest.mark.parametrize("path", ["/", "/board", "/static/phone.js"])
def test_pages_may_load_nothing_from_elsewhere(shared_party, path):
    response = shared_party.http.get(shared_party.url + path)
    assert response.status_code == 200
    policy = response.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (b"", (400, "bad_json")),
        (b'{"name": "\xff", "code": "1"}', (400, "bad_json")),
        (b'{"name": "\\ud800", "code": "1"}', (400, "bad_json")),
        (b'{"deep": ' + b"[" * 16_000, (400, "bad_json")),
        (b"[]", (422, "bad_request")),
        (json.dumps({"name": "n" * 41, "code": CODE}), (422, "bad_request")),
        (json.dumps({"name": " \0 ", "code": CODE}), (422, "bad_name")),
        (json.dumps({"name": "Eve", "code": "１２３４"}), (403, "wrong_code")),
        (b" " * (16 * 1024 + 1), (413, "too_large")),
        ([b" " * 9000] * 2, (413, "too_large")),
    ],
    ids=range(10),
)
def test_a_bad_body_is_refused(shared_party, body, expected):
    assert refusal(shared_party.http.post("/seats", content=body)) == expected


def test_a_huge_body_is_refused_before_it_is_sent(shared_party):
    with connect(shared_party) as client:
        client.sendall(b"POST /api/v1/seats HTTP/1.1\r\nHost: localhost\r\n")
        client.sendall(b"Content-Length: 1000000000\r\n\r\n")
        assert client.recv(99).startswith(b"HTTP/1.1 413")


def test_unknown_routes_answer_in_json_too(shared_party):
    assert refusal(shared_party.http.get("/nothing")) == (404, "not_found")
    assert refusal(shared_party.http.get("/press")) == (405, "method_not_allowed")


def test_a_crowd_of_watchers_leaves_room_for_players(party):
    with ExitStack() as crowd:
        for _ in range(MAX_WATCHERS):
            watcher = crowd.enter_context(connect(party, "127.0.0.2"))
            watcher.sendall(WATCH)
            assert watcher.recv(12) == b"HTTP/1.1 200"
        assert refusal(party.http.get(f"/events?code={CODE}")) == (429, "too_many_watchers")
        with party.claim("Ann").stream() as views:
            assert next(views)["you"] == "Ann"


def test_connections_are_limited_for_each_address_and_in_all(party):
    with ExitStack() as crowd:
        for _ in range(MAX_CONNECTIONS_PER_ADDRESS):
            crowd.enter_context(connect(party, "127.0.0.2"))
        assert crowd.enter_context(connect(party, "127.0.0.2")).recv(12) == b"HTTP/1.1 429"
        party.claim("Ann")
        for number in range(MAX_CONNECTIONS - MAX_CONNECTIONS_PER_ADDRESS):
            crowd.enter_context(connect(party, f"127.0.0.{3 + number % 2}"))
        assert crowd.enter_context(connect(party, "127.0.0.5")).recv(12) == b"HTTP/1.1 429"
    eventually(party.is_serving)


@pytest.mark.slow
def test_stalled_clients_delay_nobody_and_are_cut_off(party):
    with connect(party) as silent, connect(party) as halting, socket.socket() as deaf:
        halting.sendall(b"POST /api/v1/seats HTTP/1.1\r\nHost: localhost\r\n")
        halting.sendall(b"Content-Length: 9\r\n\r\n{")
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
        deaf.connect(("127.0.0.1", party.port))
        deaf.sendall(WATCH)
        assert play_out(party, party.claim_all())["winners"]
        assert silent.recv(99) == halting.recv(99) == b""


def test_it_stops_cleanly_with_streams_open_and_never_prints_a_token(party):
    ann = party.claim("Ann")
    with connect(party) as watcher:
        watcher.sendall(WATCH)
        watcher.recv(1)
        party.host.process.terminate()
        assert party.host.process.wait(30) == 0
    assert ann.token not in party.host.output + json.dumps(party.events())
