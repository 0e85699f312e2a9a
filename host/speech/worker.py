"""An object that lives in a child process, so that its crash or hang can be survived.

Speech engines and PortAudio are native code. They can abort, block for ever and print, and a
thread gives no defence against any of that. A process can be given a time limit and killed.
"""

import ctypes
import os
import pickle
import select
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any, BinaryIO

from host.core.errors import UserError
from host.speech.findings import finding

LOAD_SECONDS = 90.0  # Enough to load a model from a cold SD card.
REAP_SECONDS = 0.1  # A process that is stuck in a driver takes its time to die, so `stop` goes on.
INTERRUPT = signal.SIGURG  # A process that has no handler for this signal ignores it.
# With a heap for each thread, glibc never gives back the 35 MB that Piper's second thread frees.
FRUGAL_ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "1"}


class WorkerFailed(Exception):
    """The child raised, died or ran out of time. It has been stopped."""


class Worker:
    """Only one thread may call at a time, but any may `interrupt`, `stop` or `close`."""

    def __init__(self, factory: str, *args: object) -> None:
        """`factory` is 'module:name'. The first call after each stop builds a fresh object."""
        self._recipe = (factory, args)
        self._lock = threading.Lock()
        self.loaded = self._closed = False
        self._child: tuple[subprocess.Popen[bytes], socket.socket, BinaryIO] | None = None

    @property
    def pid(self) -> int | None:
        child = self._child
        return child[0].pid if child else None

    def interrupt(self) -> None:
        """Asks the call in progress to end early. Only an object that handles INTERRUPT will."""
        if child := self._child:
            child[0].send_signal(INTERRUPT)

    def load(self, timeout: float = LOAD_SECONDS) -> None:
        if not self.loaded:
            self._exchange(self._recipe, timeout)
            self.loaded = True

    def call(self, method: str, *args: object, timeout: float, if_busy: float = 0.0) -> Any:
        """A child that is still computing at `timeout` has until `if_busy`, in seconds too.

        A UserError from the child is raised here as it is, and leaves the child running.
        """
        self.load()
        return self._exchange((method, args), timeout, if_busy)

    def stop(self) -> None:
        with self._lock:
            child, self._child, self.loaded = self._child, None, False
        if child:
            process, link, replies = child
            process.kill()
            link.shutdown(socket.SHUT_RDWR)  # Wakes a call in progress.
            replies.close()
            link.close()
            reaper = threading.Thread(target=process.wait, daemon=True)
            reaper.start()
            reaper.join(REAP_SECONDS)

    def close(self) -> None:
        self._closed = True
        self.stop()

    def _exchange(self, request: object, timeout: float, if_busy: float = 0.0) -> Any:
        began = time.monotonic()
        try:
            process, link, replies = self._connect()
            if link.gettimeout() != timeout:
                link.settimeout(timeout)
            link.sendall(pickle.dumps(request))
            if if_busy > timeout:
                _wait_while_busy(process.pid, link, timeout / 2, began + if_busy)
            result, error = pickle.load(replies)
        except TimeoutError:
            seconds = round(time.monotonic() - began)
            result, error = None, WorkerFailed(finding("worker_silent", seconds=seconds))
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            result, error = None, WorkerFailed(finding("worker_crashed"))
        if error is None:
            return result
        if not (self.loaded and isinstance(error, UserError)):
            self.stop()
        raise error

    def _connect(self) -> tuple[subprocess.Popen[bytes], socket.socket, BinaryIO]:
        with self._lock:
            if self._closed:
                raise WorkerFailed(finding("worker_closed"))
            if self._child is None:
                link, far_end = socket.socketpair()
                with far_end:
                    self._child = (_spawn(far_end, self._recipe[0]), link, link.makefile("rb"))
            return self._child


def _wait_while_busy(pid: int, link: socket.socket, step: float, deadline: float) -> None:
    """Returns once there is a reply. A child that uses no CPU for a whole step has hung."""
    reply = select.poll()
    reply.register(link, select.POLLIN)
    used = None
    while not reply.poll(1000 * step):
        before, used = used, _cpu_ticks(pid)
        if used == before or time.monotonic() >= deadline:
            raise TimeoutError


def _cpu_ticks(pid: int) -> int:
    after_name = Path(f"/proc/{pid}/stat").read_bytes().rpartition(b")")[2].split()
    return int(after_name[11]) + int(after_name[12])  # utime and stime, as in proc(5).


def _spawn(link: socket.socket, label: str) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()", label],
        stdin=link.fileno(),
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env=os.environ | FRUGAL_ENVIRONMENT | {"PYTHONPATH": os.pathsep.join(sys.path)},
    )


def serve() -> None:
    """Runs in the child: builds the object from the first request, and then answers calls."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)  # The parent gets these too, and ends us.
    link = socket.socket(fileno=0)
    threading.Thread(target=_exit_with_parent, args=(link,), daemon=True).start()
    requests = link.makefile("rb")
    target = None
    while True:
        name, args = pickle.load(requests)
        result, failure = None, None
        try:
            if target is None:
                module, factory = name.split(":")
                target = getattr(import_module(module), factory)(*args)
                return_free_memory()
            else:
                result = getattr(target, name)(*args)
        except Exception as error:
            failure = _portable(error)
        link.sendall(pickle.dumps((result, failure)))


def _portable(error: Exception) -> Exception:
    if isinstance(error, UserError):
        return UserError(str(error))
    return WorkerFailed(f"{type(error).__name__}: {error}".splitlines()[0])


def return_free_memory() -> None:
    """Loading or running a model frees tens of megabytes, which glibc would otherwise keep."""
    with suppress(AttributeError):
        ctypes.CDLL(None).malloc_trim(0)


def _exit_with_parent(link: socket.socket) -> None:
    hang_up = select.poll()
    hang_up.register(link, select.POLLHUP)
    hang_up.poll()
    os._exit(0)
