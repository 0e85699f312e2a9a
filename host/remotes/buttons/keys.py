"""Keys read from Linux input devices, which needs no terminal and so works under systemd."""

import asyncio
import glob
import os
import struct
from collections.abc import Callable, Mapping, Sequence

from host.remotes.buttons.key_codes import Key
from host.remotes.buttons.switch import Switch

INPUT_EVENT = struct.Struct("llHHi")  # Seconds, microseconds, type, code, value.
EV_KEY = 1
RELEASED, PRESSED = 0, 1  # A held key repeats with the value 2.
RESCAN_SECONDS = 1


class Keyboards:
    """Every device that matches a pattern, including those that are plugged in later."""

    def __init__(
        self, patterns: Sequence[str], switches: Mapping[Key, Switch], warn: Callable[[str], None]
    ) -> None:
        self._warn = warn
        self._patterns = patterns
        self._switches = switches
        self._loop = asyncio.get_running_loop()
        self._open: dict[str, int] = {}
        self._unreadable: set[str] = set()
        self._warned = False
        self._scan()

    def close(self) -> None:
        self._next_scan.cancel()
        for path in list(self._open):
            self._drop(path)

    def _scan(self) -> None:
        self._next_scan = self._loop.call_later(RESCAN_SECONDS, self._scan)
        failed_before, self._unreadable = self._unreadable, set()
        places = {
            path: place
            for place, pattern in enumerate(self._patterns, 1)
            for path in glob.glob(pattern)  # noqa: PTH207
        }
        for path in places.keys() - self._open.keys():
            try:
                self._add(path, places[path])
            except OSError as error:
                self._unreadable.add(path)
                # udev grants access a moment after a device appears, so once is no fault.
                if path in failed_before and not self._warned:
                    self._warned = True
                    self._warn(
                        f"Can't read keys from {path}: {error.strerror}. "
                        "Is this user in the 'input' group?"
                    )

    def _add(self, path: str, place: int) -> None:
        device = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
        try:
            self._loop.add_reader(device, self._read, path, place)
        except OSError:
            os.close(device)
            raise
        self._open[path] = device

    def _drop(self, path: str) -> None:
        device = self._open.pop(path)
        self._loop.remove_reader(device)
        os.close(device)

    def _read(self, path: str, place: int) -> None:
        try:
            data = os.read(self._open[path], INPUT_EVENT.size * 64)
        except BlockingIOError:
            return
        except OSError:  # Unplugged.
            data = b""
        if not data or len(data) % INPUT_EVENT.size:
            self._drop(path)
            return
        # The events' own times follow the wall clock, which may jump.
        now = self._loop.time()
        for _, _, kind, code, value in INPUT_EVENT.iter_unpack(data):
            switch = self._switches.get(Key(place, code)) or self._switches.get(Key(None, code))
            if kind == EV_KEY and switch and value in (PRESSED, RELEASED):
                switch.edge(value == PRESSED, now)
