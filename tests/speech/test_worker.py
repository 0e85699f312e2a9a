import subprocess
import sys

import psutil
import pytest

from host.core.errors import UserError
from host.speech.worker import Worker, WorkerFailed
from tests.speech.rig import until

pytestmark = pytest.mark.slow

UNRULY = """
import os, time
from host.core.errors import UserError

class Unruly:
    def __init__(self): self.calls = 0
    def count(self):
        print("noise"); os.write(2, b"more noise")
        self.calls += 1
        return self.calls
    def abort(self): os.abort()
    def hang(self): time.sleep(1000)
    def compute(self, seconds):
        end = time.monotonic() + seconds
        while time.monotonic() < end: pass
        return "done"
    def throw(self): raise KeyError("oops")
    def refuse(self): raise UserError("Plug it in.")
"""


@pytest.fixture
def worker(tmp_path, monkeypatch):
    (tmp_path / "unruly.py").write_text(UNRULY)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.chdir(tmp_path)
    worker = Worker("unruly:Unruly")
    assert worker.call("count", timeout=30) == 1
    yield worker
    worker.close()


@pytest.mark.parametrize("fault", ["abort", "hang", "throw"])
def test_a_fault_costs_one_call_and_the_next_gets_a_fresh_process(worker, fault):
    first = worker.pid
    with pytest.raises(WorkerFailed):
        worker.call(fault, timeout=0.5)
    assert worker.call("count", timeout=30) == 1
    until(lambda: not psutil.pid_exists(first))


def test_a_child_that_is_slow_but_computing_may_be_given_longer(worker):
    assert worker.call("compute", 5, timeout=3, if_busy=60) == "done"
    assert worker.call("count", timeout=30) == 2


@pytest.mark.parametrize(
    ("call", "if_busy"),
    [(("hang",), 2000), (("compute", 1000), 1), (("compute", 1000), 0), (("abort",), 2000)],
    ids=["idle", "endless", "not given longer", "crashed"],
)
def test_the_longer_limit_keeps_no_child_that_will_never_answer(worker, call, if_busy):
    with pytest.raises(WorkerFailed, match=r"no answer|crashed"):
        worker.call(*call, timeout=0.5, if_busy=if_busy)
    assert worker.call("count", timeout=30) == 1


def test_a_users_mistake_comes_through_and_leaves_the_process_running(worker):
    with pytest.raises(UserError, match="Plug it in"):
        worker.call("refuse", timeout=30)
    assert worker.call("count", timeout=30) == 2


def test_what_the_child_prints_goes_nowhere(capfd, worker):
    worker.call("count", timeout=30)
    assert capfd.readouterr() == ("", "")


def test_a_closed_worker_starts_nothing(worker):
    worker.close()
    with pytest.raises(WorkerFailed):
        worker.call("count", timeout=30)
    assert worker.pid is None


def test_a_busy_child_ends_when_its_parent_is_killed(worker):
    script = (
        "from host.speech.worker import Worker; w = Worker('unruly:Unruly'); w.load();"
        "print(w.pid, flush=True); w.call('hang', timeout=1000)"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as parent:
        child = psutil.Process(int(parent.stdout.readline()))
        parent.kill()

    def ended():
        try:
            return child.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    until(ended)
