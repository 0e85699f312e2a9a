"""Boots a card image in QEMU with no network, and cuts its power. scripts/prove-image runs it.

One card boots undisturbed. A second is cut again and again, from its first boot on, and must then
greet too. A cut kills QEMU, which loses all that the system had not yet written. It doesn't tear a
sector, as a poor SD card might.
"""

import argparse
import hashlib
import os
import random
import re
import sqlite3
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np

GREETING = re.compile(r"party-host\[\d+\]: (.*I'm your (?:party )?host.*)")
READY = "Started party-host.service"
STAGES = {  # What the console shows, in order.
    "": "the kernel was starting",
    "Run /init": "the initramfs was running",
    "systemd[1]:": "systemd was starting",
    "Finished systemd-remount-fs": "the system had become writable",
    "Reached target basic.target": "services were starting",
    "Starting party-host.service": "the host was starting",
    "party-host[": "the host was running",
}
TROUBLE = re.compile(
    r"EXT4-fs error|emergency mode|Kernel panic|Traceback|party-host\S*: Failed with"
    r"|Start\w+ (?:ssh\.|cloud-|userconfig)|Listening on ssh\.|using another"
)
HOTSPOT = "/etc/NetworkManager/system-connections/party-host.nmconnection"
DATA = "/var/lib/party-host/.local/share/party-host"
RATE = 16_000
PATIENCE_SECONDS = 1800  # For one boot.
LATEST_CUT = 1.2  # Times as long as the undisturbed card took to greet.


def output(*command: object) -> str:
    words = [str(word) for word in command]
    return subprocess.run(words, check=True, capture_output=True, text=True).stdout


def require(holds: object, claim: str) -> None:
    print(f"{'ok' if holds else 'FAILED'}: {claim}", flush=True)
    if not holds:
        raise SystemExit(1)


class Card:
    def __init__(self, image: Path, copy: Path) -> None:
        output("cp", "--sparse=always", image, copy)
        self.file = copy
        starts = output("partx", "--noheadings", "--output", "START", copy).split()
        self._boot, self._root = (512 * int(start) for start in starts)
        self._system = f"{copy}?offset={self._root}"

    def boot_file(self, name: str) -> Path:
        path = self.file.with_name(name)
        output("mcopy", "-n", "-i", f"{self.file}@@{self._boot}", f"::/{name}", path)
        return path

    def boot_drive_digest(self) -> bytes:
        """With the partition table."""
        with self.file.open("rb") as file:
            return hashlib.sha256(file.read(self._root)).digest()

    def is_sound(self) -> bool:
        """Replays the journal, as a boot would, and checks everything. Later reads see that."""
        self._system = f"{self.file}.system"  # e2fsck can't replay a journal at an offset.
        part = (f"if={self.file}", f"skip={self._root}", "iflag=skip_bytes", "bs=1M")
        output("dd", *part, f"of={self._system}", "conv=sparse")
        checks = (["e2fsck", *flags, self._system] for flags in (["-pE", "journal_only"], ["-fn"]))
        return all(subprocess.run(check, capture_output=True).returncode == 0 for check in checks)

    def read(self, path: str) -> str:
        return output("debugfs", "-R", f"cat {path}", self._system)

    def databases(self) -> dict[str, str]:
        """SQLite's verdict on each."""
        with tempfile.TemporaryDirectory() as folder:
            output("debugfs", "-R", f"rdump {DATA} {folder}", self._system)
            verdicts = {}
            for file in Path(folder).rglob("*.db"):
                with closing(sqlite3.connect(file)) as database:
                    [verdicts[file.name]] = database.execute("pragma integrity_check").fetchone()
            return verdicts

    def hotspot_password(self) -> str:
        return "".join(re.findall(r"^psk=(.{8,})$", self.read(HOTSPOT), re.MULTILINE))


class Boot:
    """Its time is QEMU's processor time, so a busy machine changes nothing."""

    def __init__(self, process: subprocess.Popen[bytes], log: Path, sound: Path) -> None:
        self._process, self._log, self._sound = process, log, sound
        self._deadline = time.monotonic() + PATIENCE_SECONDS

    @property
    def seconds(self) -> float:
        user, system = Path(f"/proc/{self._process.pid}/stat").read_text().split()[13:15]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    @property
    def console(self) -> str:
        return re.sub(r"\x1b\[[0-9;]*m", "", self._log.read_text(errors="replace"))

    @property
    def stage(self) -> str:
        console = self.console
        return [stage for sign, stage in STAGES.items() if sign in console][-1]

    @property
    def seconds_of_sound(self) -> float:
        pcm = self._sound.read_bytes()[44:] if self._sound.exists() else b""
        frames = np.frombuffer(pcm, np.int16, len(pcm) // 320 * 160).reshape(-1, 160)
        return np.count_nonzero(frames.std(axis=1) > 30) * 160 / RATE

    def run_until(self, seconds: float) -> None:
        while True:
            if self._process.poll() is not None or time.monotonic() > self._deadline:
                require(False, f"the boot neither stops nor hangs: see {self._log}")
            if trouble := TROUBLE.search(self.console):
                require(False, f"the console doesn't show '{trouble[0]}': see {self._log}")
            if self.seconds >= seconds:
                return
            time.sleep(0.25)

    def greeting(self) -> str:
        """Waits until it is captioned and comes out of the speaker, and systemd is told."""
        while True:
            self.run_until(self.seconds + 0.5)
            said = GREETING.search(self.console)
            if said and READY in self.console and self.seconds_of_sound >= 2:
                return said[1].strip()


@contextmanager
def powered(card: Card, log: Path) -> Iterator[Boot]:
    """Does the job of a Pi's firmware, which takes the kernel and its words from the boot drive."""
    words = card.boot_file("cmdline.txt").read_text().replace("console=tty1", "").split()
    words += ["systemd.journald.forward_to_console=1", "systemd.show_status=0"]
    sound = log.with_suffix(".wav")
    sound.unlink(missing_ok=True)
    command = [
        *("qemu-system-aarch64", "-machine", "virt", "-cpu", "cortex-a72", "-m", "2G"),
        *("-nodefaults", "-nic", "none", "-display", "none", "-serial", "stdio", "-no-reboot"),
        # The guest's clock counts its instructions, so the image's own time limits can stand.
        *("-icount", "shift=0", "-device", "virtio-rng-pci"),
        *("-kernel", card.boot_file("kernel8.img"), "-initrd", card.boot_file("initramfs8")),
        *("-append", " ".join(words).replace("serial0", "ttyAMA0")),
        *("-drive", f"file={card.file},format=raw,if=virtio"),
        *("-audiodev", f"wav,id=speaker,path={sound},out.frequency={RATE},out.channels=1"),
        *("-device", "qemu-xhci", "-device", "usb-audio,audiodev=speaker"),
    ]
    with log.open("wb") as console:
        process = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=console, stderr=console
        )
    try:
        yield Boot(process, log, sound)
    finally:
        process.kill()
        process.wait()


def boot_to_greeting(card: Card, log: Path) -> float:
    with powered(card, log) as boot:
        greeting, seconds = boot.greeting(), boot.seconds
    print(f"{log.stem}: it greets aloud after {seconds:.0f} s: {greeting}", flush=True)
    require(card.is_sound(), "the system's files are sound")
    return seconds


def prove(image: Path, cuts: int, chance: random.Random, scratch: Path) -> None:
    logs = image.with_name("logs")
    logs.mkdir(exist_ok=True)
    spared, cut = Card(image, scratch / "spared.img"), Card(image, scratch / "cut.img")
    as_built = cut.boot_drive_digest()
    locks = [line.split(":")[1] for line in cut.read("/etc/shadow").splitlines()]
    require(locks and all(re.fullmatch(r"[!*]+", lock) for lock in locks), "nobody has a password")
    require(not cut.hotspot_password(), "the image holds no hotspot password")
    require("piper-tts" in cut.boot_file("NOTICES.txt").read_text(), "it carries the notices")

    span = LATEST_CUT * boot_to_greeting(spared, logs / "undisturbed.log")
    # One in each part of the span, in order, so that every part of the first boot is cut.
    for number in range(cuts):
        with powered(cut, logs / f"cut-{number + 1}.log") as boot:
            boot.run_until(moment := span * (number + chance.random()) / cuts)
        print(f"cut {number + 1} at {moment:.0f} s: {boot.stage}", flush=True)
    boot_to_greeting(cut, logs / "after-the-cuts.log")

    require(cut.boot_drive_digest() == as_built, "the boot drive was never written to")
    verdicts = cut.databases()
    require(set(verdicts.values()) == {"ok"}, f"the saves are whole: {verdicts}")
    passwords = {spared.hotspot_password(), cut.hotspot_password()}
    require(len(passwords - {""}) == 2, "each card made its own hotspot password")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("image", type=Path)
    parser.add_argument("--cuts", type=int, default=10)
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    args = parser.parse_args()
    print(f"Seed {args.seed}", flush=True)
    with tempfile.TemporaryDirectory(dir=args.image.parent) as scratch:
        prove(args.image, args.cuts, random.Random(args.seed), Path(scratch))


if __name__ == "__main__":
    main()
