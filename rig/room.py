"""The virtual room of room.sh, for tests and benchmarks that speak into it and listen to it."""

import os
import shutil
import signal
import subprocess
import tempfile
import threading
import time
from pathlib import Path

import numpy as np
import pytest

RATE = 16_000
PCM = ("--raw", "--format=float32le", f"--rate={RATE}", "--channels=1")
# norewinds=1 caps a null sink's buffer at 50 ms instead of 2 s.
SINK = "rate=48000 channels=1 format=s16le norewinds=1"


class Room:
    """A private sound card. Give `env` to a process, and its default devices are the room's.

    `echo_db` feeds the speaker back into the microphone at that gain, `delay_ms` later.
    All samples are float32 mono at 16 kHz.
    """

    def __init__(self, echo_db=None, delay_ms=60):
        self.echo_db, self.delay_ms = echo_db, delay_ms
        self._server = None
        self._clients = []

    def __enter__(self):
        if not all(map(shutil.which, ("pulseaudio", "pactl", "pacat"))):
            pytest.skip("the virtual room needs: apt install pulseaudio pulseaudio-utils")
        self._folder = folder = Path(tempfile.mkdtemp(prefix="room."))  # A short socket path.
        (folder / "client.conf").write_text("autospawn = no\n")
        (folder / "asound.conf").write_text(
            "pcm.!default { type pulse }\nctl.!default { type pulse }\n"
        )
        self.variables = {
            "PULSE_SERVER": f"unix:{folder}/native",
            "PULSE_SINK": "speaker",
            "PULSE_SOURCE": "room.monitor",
            "PULSE_COOKIE": f"{folder}/cookie",
            "PULSE_CLIENTCONFIG": f"{folder}/client.conf",
            "PULSE_RUNTIME_PATH": f"{folder}/run",
            "PULSE_STATE_PATH": f"{folder}/state",
            "ALSA_CONFIG_PATH": f"{folder}/asound.conf",
        }
        self.env = os.environ | self.variables
        try:
            self.start_server()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.stop_server()
        shutil.rmtree(self._folder, ignore_errors=True)

    def start_server(self):
        """Also after `stop_server`, on the same socket."""
        folder = self._folder
        script = [
            f"load-module module-null-sink sink_name=speaker {SINK}",
            f"load-module module-null-sink sink_name=room {SINK}",
            "set-default-sink speaker",
            "set-default-source room.monitor",
        ]
        if self.echo_db is not None:
            script += [
                "load-module module-loopback source=speaker.monitor sink=room "
                f"latency_msec={self.delay_ms} adjust_time=0",
                f"set-sink-input-volume 0 {round(65536 * 10 ** (self.echo_db / 60))}",
            ]
        script.append(f"load-module module-native-protocol-unix socket={folder}/native")
        (folder / "room.pa").write_text("\n".join(script) + "\n")
        options = "--daemonize=no --exit-idle-time=-1 --use-pid-file=no --disable-shm=yes"
        options += " --realtime=no --high-priority=no"
        with (folder / "log").open("w") as log:
            self._server = subprocess.Popen(
                ["pulseaudio", "-n", "-F", folder / "room.pa", *options.split()],
                env=self.env | {"HOME": str(folder), "XDG_CONFIG_HOME": str(folder)},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        deadline = time.monotonic() + 30
        while subprocess.run(["pactl", "info"], env=self.env, capture_output=True).returncode:
            if self._server.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"PulseAudio didn't start: {(folder / 'log').read_text()}")
            time.sleep(0.02)

    def stop_server(self):
        for process in filter(None, (*self._clients, self._server)):
            process.kill()
            process.wait()
        self._server, self._clients = None, []

    def freeze_server(self):
        self._server.send_signal(signal.SIGSTOP)

    def thaw_server(self):
        self._server.send_signal(signal.SIGCONT)

    def play(self, samples, wait=True):
        """Speak into the microphone. Returns the player's process, which may be killed."""
        with tempfile.TemporaryFile() as file:
            file.write(np.asarray(samples, dtype="<f4").tobytes())
            file.seek(0)
            player = self._pacat("--playback", "--device=room", "--latency-msec=200", stdin=file)
        if wait:
            player.wait()
        return player

    def record_speaker(self):
        return self._record("speaker.monitor")

    def record_microphone(self):
        return self._record("room.monitor")

    def _record(self, source):
        options = ("--record", f"--device={source}", "--latency-msec=10")
        return Recording(self._pacat(*options, stdout=subprocess.PIPE))

    def _pacat(self, *options, **pipes):
        self._clients = [client for client in self._clients if client.poll() is None]
        self._clients.append(
            subprocess.Popen(
                ["pacat", *PCM, *options], env=self.env, stderr=subprocess.DEVNULL, **pipes
            )
        )
        return self._clients[-1]


class Recording:
    """Runs from now until `stop`, or until the server goes."""

    def __init__(self, process):
        self._process = process
        self._chunks = []
        self._arrivals = []  # (bytes so far, time.monotonic())
        self._flowing = threading.Event()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()
        self._flowing.wait(10)

    def _read(self):
        size = 0
        with self._process.stdout as stream:
            while chunk := stream.read1():
                size += len(chunk)
                self._arrivals.append((size, time.monotonic()))
                self._chunks.append(chunk)
                self._flowing.set()

    @property
    def samples(self):
        data = b"".join(self._chunks)
        return np.frombuffer(data, "<f4", len(data) // 4)

    def time_of(self, index):
        """When that sample sounded, on the monotonic clock, by the promptest delivery near it."""
        sizes, times = np.array(self._arrivals).T
        ahead = (sizes / 4 - index) / RATE
        return float(np.min((times - ahead)[np.abs(ahead) < np.abs(ahead).min() + 1]))

    def sounds(self, gap=0.1, threshold=0.003):
        """(start, end) on the monotonic clock of each stretch of sound between silences."""
        loud = np.flatnonzero(np.abs(self.samples) > threshold)
        runs = np.split(loud, np.flatnonzero(np.diff(loud) > gap * RATE) + 1)
        return [(self.time_of(run[0]), self.time_of(run[-1])) for run in runs if len(run)]

    def stop(self):
        self._process.kill()
        self._process.wait()
        self._reader.join()
        return self.samples
