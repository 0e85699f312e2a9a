"""Checks of the data folder and the Wi-Fi, and the report that an owner can send to the makers."""

import os
import platform
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from host.app.fault_log import open_lines
from host.app.helper import Helper
from host.app.wording import label
from host.core.errors import UserError
from host.speech.doctor.checks import Check

LOW_DISK_MEGABYTES = 50
TRIAL_BYTES = 4096
MODEL = Path("/proc/device-tree/model")
HOME = re.compile(r"/home/[^/\s]+")


def check_data(folder: Path) -> Check:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
            file.write(bytes(TRIAL_BYTES))
            os.fsync(file.fileno())
        free = shutil.disk_usage(folder).free // 1_000_000
    except OSError as error:
        detail = label("data_unwritable", folder=str(folder), cause=str(error.strerror))
        return Check("data", "fail", detail, label("cure_data_unwritable"))
    detail = label("data_free", folder=str(folder), megabytes=free)
    cure = label("cure_data_low") if free < LOW_DISK_MEGABYTES else ""
    return Check("data", "warn" if cure else "ok", detail, cure, {"free_megabytes": float(free)})


async def check_network(helper: Helper) -> list[Check]:
    """No finding holds a network's name, since they go into the report."""
    try:
        network = await helper.status()
    except UserError as error:
        return [Check("wifi", "warn", str(error))]

    def check(name: str, key: str, *, fine: bool) -> Check:
        cure = "" if fine else label(f"cure_{name}")
        return Check(name, "ok" if fine else "warn", label(key, country=network.country), cure)

    has_country = bool(network.country)
    return [
        check("wifi", f"mode_{network.mode}", fine=network.mode in ("hotspot", "wifi")),
        check("country", "country" if has_country else "no_country", fine=has_country),
        check("wpa3", "wpa3" if network.wpa3 else "no_wpa3", fine=network.wpa3),
    ]


def write_report(checks: Iterable[Check], data: Path, names: Iterable[str]) -> str:
    """The report blanks `names`, since a speaker or a folder may be called after its owner."""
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


def _findings(checks: Iterable[Check]) -> Iterator[str]:
    for check in checks:
        figures = (f"{name}={value:g}" for name, value in check.figures.items())
        yield " ".join(filter(None, (f"{check.status:4} {check.name:11}", check.detail, *figures)))
        if check.cure:
            yield f"{'':17}{check.cure}"
