"""SIGKILL stands in for the plug. It can't show what an SD card does with a write in flight."""

import threading
import time
from random import Random

import httpx
import pytest

from rig.running import free_port
from rig.warm import WarmHost
from tests.marks import long

NAMES = ("Ann", "Ben", "Cat", "Dev")


class Phones:
    """Ann and Ben always agree, and so do Cat and Dev, so the game outlasts the test."""

    def __init__(self, port):
        self.api = httpx.Client(base_url=f"http://127.0.0.1:{port}/api/v1", trust_env=False)
        self.tokens = {}
        self.acknowledged = 0

    def wait_for_host(self):
        for _ in range(3000):
            try:
                return self.api.get("/openapi.json")
            except httpx.TransportError:
                time.sleep(0.02)
        raise TimeoutError("The host didn't start serving.")

    def state(self, name):
        return self.api.get("/state", headers=self.tokens[name]).raise_for_status().json()

    def votes_on_record(self):
        view = self.state("Ann")
        return (view["round"] - 1) * len(NAMES) + len(NAMES) - len(view["waiting_for"])

    def vote(self):
        name = NAMES[self.acknowledged % len(NAMES)]
        vote = {"ask": self.state(name)["asks"][0]["id"], "choice": "blue"}
        self.api.post("/answers", json=vote, headers=self.tokens[name]).raise_for_status()
        self.acknowledged += 1

    def vote_until_cut_off(self):
        try:
            while True:
                self.vote()
        except httpx.TransportError:
            return


@pytest.mark.slow
@pytest.mark.parametrize("kills", [12, long(50)])
def test_every_acknowledged_move_survives_a_kill(tmp_path, kills):
    rng, port = Random(50), free_port()
    phones = Phones(port)
    options = ("--input", "none", "--output", "text", "--port", port, "--code", "1234")
    for kill in range(kills + 1):
        start = ("--resume",) if kill else ("two-some", "--players", ",".join(NAMES))
        with WarmHost(tmp_path, *start, *options) as host:
            phones.wait_for_host()
            for name in NAMES if not kill else ():
                token = phones.api.post("/seats", json={"name": name, "code": "1234"}).json()[
                    "token"
                ]
                phones.tokens[name] = {"Authorization": f"Bearer {token}"}
            on_record = phones.votes_on_record()
            # One more is a move that was saved, but cut off before its acknowledgement.
            assert on_record - phones.acknowledged in (0, 1), f"after kill {kill}"
            phones.acknowledged = on_record
            phones.vote()  # On a busy machine the kill may come before any other.
            threading.Timer(rng.uniform(0.005, 0.15), host.process.kill).start()
            phones.vote_until_cut_off()
    assert phones.acknowledged > kills
    assert not list((tmp_path / "data").glob("*damaged*"))
