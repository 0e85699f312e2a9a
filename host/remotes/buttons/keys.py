"""Keys read from Linux input devices, which needs no terminal and so works under systemd."""

import asyncio
import difflib
import glob
import os
import re
import struct
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from host.core.errors import UserError
from host.remotes.buttons.switch import Switch

INPUT_EVENT = struct.Struct("llHHi")  # Seconds, microseconds, type, code, value.
EV_KEY = 1
RELEASED, PRESSED = 0, 1  # A held key repeats with the value 2.
RESCAN_SECONDS = 1
EVENTS_PER_READ = 64

# The names of linux/input-event-codes.h, as on a US keyboard.
# The kernel numbers keys along the keyboard's rows. Each run starts at the given code.
RUNS = {
    1: "esc 1 2 3 4 5 6 7 8 9 0 minus equal backspace tab",
    16: "q w e r t y u i o p leftbrace rightbrace enter leftctrl",
    30: "a s d f g h j k l semicolon apostrophe grave leftshift backslash",
    44: "z x c v b n m comma dot slash rightshift kpasterisk leftalt space capslock",
    59: "f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 numlock scrolllock",
    71: "kp7 kp8 kp9 kpminus kp4 kp5 kp6 kpplus kp1 kp2 kp3 kp0 kpdot",
    87: "f11 f12",
    96: "kpenter rightctrl kpslash sysrq rightalt linefeed",
    102: "home up pageup left right end down pagedown insert delete",
    288: " ".join(f"joy{number}" for number in range(1, 17)),  # Encoders that act as joysticks.
    304: "btn_south btn_east btn_c btn_north btn_west btn_z btn_tl btn_tr btn_tl2 btn_tr2",
    314: "btn_select btn_start btn_mode btn_thumbl btn_thumbr",
    544: "btn_dpad_up btn_dpad_down btn_dpad_left btn_dpad_right",
}
LAST_CODE = 767
KEY_CODES = {
    name: code for first, run in RUNS.items() for code, name in enumerate(run.split(), first)
}


class Key(NamedTuple):
    device: int | None  # A place in buttons.key_devices, from 1. None stands for any.
    code: int


def read_key(label: str | int, devices: int) -> Key:
    """Reads a name such as "btn_south", or a code. Either may follow a device's "2:"."""
    device, _, name = (part.strip() for part in str(label).lower().rpartition(":"))
    if device and device not in map(str, range(1, devices + 1)):
        raise UserError(
            f"buttons.keys has {label!r}, but buttons.key_devices lists no device {device}. "
            "Make that a list, with an entry for each encoder."
        )
    name = name.removeprefix("key_")
    if name in KEY_CODES and isinstance(label, str):  # "1" is a key's name, and 1 is a code.
        code = KEY_CODES[name]
    elif not (re.fullmatch("[0-9]{1,3}", name) and 0 < (code := int(name)) <= LAST_CODE):
        nearest = difflib.get_close_matches(name, KEY_CODES, n=1, cutoff=0)[0]
        raise UserError(f"buttons.keys names an unknown key, {label!r}. Did you mean '{nearest}'?")
    return Key(int(device) if device else None, code)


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
            data = os.read(self._open[path], INPUT_EVENT.size * EVENTS_PER_READ)
        except BlockingIOError:
            return
        except OSError:  # The device has been unplugged.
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
