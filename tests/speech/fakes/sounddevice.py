"""Sound cards that the virtual room can't imitate: fussy ones, and ones that are unplugged.

They are listed in $FAKE_CARDS/cards.json. A card records from NAME.in, and plays to NAME.out.
It goes both ways unless it has "only". Nothing private to sounddevice is imitated.
"""

import json
import os
import threading
import time
from pathlib import Path
from types import SimpleNamespace

FOLDER = Path(os.environ["FAKE_CARDS"])

default = SimpleNamespace(device=(0, 0))


class PortAudioError(Exception):
    pass


def _plugged_in():
    return json.loads((FOLDER / "cards.json").read_text())


_listed = _plugged_in()  # Like PortAudio, it looks only when it starts.


def query_devices():
    return [
        {
            "index": index,
            "name": f"{card['name']} (hw:{index},0)",
            "max_input_channels": card["channels"] * (card.get("only") != "out"),
            "max_output_channels": card["channels"] * (card.get("only") != "in"),
            "default_samplerate": card["rate"],
        }
        for index, card in enumerate(_listed)
    ]


class _Stream:
    def __init__(self, *, device, samplerate, channels, dtype, blocksize, latency, callback):
        self._card = _listed[device]
        if (samplerate, channels, dtype) != (self._card["rate"], self._card["channels"], "int16"):
            raise PortAudioError("Invalid sample rate", -9997)
        self._frames, self._size, self._callback = blocksize, blocksize * channels * 2, callback
        self.latency, self.active = latency, True
        late = latency < self._card.get("least_latency", 0)
        self._status = SimpleNamespace(input_overflow=late, output_underflow=late)

    def start(self):
        threading.Thread(target=self._run, daemon=True).start()

    def _run(self):
        due = time.monotonic()
        while self._card in _plugged_in():
            self._transfer()
            due += self._frames / self._card["rate"]
            time.sleep(max(0, due - time.monotonic()))
        self.active = False


class RawInputStream(_Stream):
    _waiting = b""

    def _transfer(self):
        file = FOLDER / f"{self._card['name']}.in"
        if file.exists():
            self._waiting += file.read_bytes()
            file.unlink()
        block, self._waiting = self._waiting[: self._size], self._waiting[self._size :]
        self._callback(block.ljust(self._size, b"\0"), self._frames, None, self._status)


class RawOutputStream(_Stream):
    def _transfer(self):
        block = memoryview(bytearray(self._size))
        self._callback(block, self._frames, None, self._status)
        with (FOLDER / f"{self._card['name']}.out").open("ab") as file:
            file.write(block)
