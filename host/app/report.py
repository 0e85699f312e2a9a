"""The report that an owner can send us: the check-up and the fault log, with nobody named."""

import platform
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

from host.app.fault_log import open_lines

if TYPE_CHECKING:
    from host.speech.doctor.checks import Check

MODEL = Path("/proc/device-tree/model")
HOME = re.compile(r"/home/[^/\s]+")


def write_report(checks: "Iterable[Check]", data: Path, names: Iterable[str]) -> str:
    """`names` are blanked too, since a speaker or a folder may be called after its owner."""
    faults = open_lines(data) or ["None."]
    lines = (*_machine(), "", "Check-up", *_findings(checks), "", "Faults", *faults, "")
    text = HOME.sub("~", "\n".join(lines).replace(str(data), "DATA"))
    for name in sorted(names, key=len, reverse=True):
        text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", "NAME", text, flags=re.IGNORECASE)
    return text


def _machine() -> Iterator[str]:
    yield f"Party Host {version('party-host')}"
    with suppress(OSError):
        yield MODEL.read_text().strip("\0")
    with suppress(OSError):
        yield platform.freedesktop_os_release()["PRETTY_NAME"]
    yield f"Linux {platform.release()} {platform.machine()}, Python {platform.python_version()}"


def _findings(checks: "Iterable[Check]") -> Iterator[str]:
    for check in checks:
        figures = (f"{name}={value:g}" for name, value in check.figures.items())
        yield " ".join(filter(None, (f"{check.status:4} {check.name:11}", check.detail, *figures)))
        if check.cure:
            yield f"{'':17}{check.cure}"
