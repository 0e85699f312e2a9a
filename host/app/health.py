"""The doctor's checks of the data folder and the Wi-Fi, which the owner's panel makes too."""

import os
import shutil
import tempfile
from pathlib import Path

from host.app.helper import Helper
from host.app.wording import label
from host.core.errors import UserError
from host.remotes.network import Network
from host.speech.doctor.checks import Check

LOW_DISK_MEGABYTES = 50


def check_data(folder: Path) -> Check:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
            file.write(bytes(4096))
            os.fsync(file.fileno())
        free = shutil.disk_usage(folder).free // 1_000_000
    except OSError as error:
        cure = "Free some space or mend its permissions, or name another folder with --data."
        return Check("data", "fail", f"Can't save games in {folder}: {error.strerror}.", cure)
    detail, figures = f"{folder} has {free} MB free.", {"free_megabytes": float(free)}
    if free < LOW_DISK_MEGABYTES:
        return Check("data", "warn", detail, "Free some space, or games may not be saved.", figures)
    return Check("data", "ok", detail, figures=figures)


async def check_network(helper: Helper) -> list[Check]:
    """No finding holds a network's name, since they go into the report."""
    try:
        network = await helper.ask("status", Network)
    except UserError as error:
        return [Check("wifi", "warn", str(error))]

    def check(name: str, key: str, *, fine: bool) -> Check:
        detail = label(key, country=network.country)
        return (
            Check(name, "ok", detail)
            if fine
            else Check(name, "warn", detail, label(f"cure_{name}"))
        )

    return [
        check("wifi", f"mode_{network.mode}", fine=network.mode in ("hotspot", "wifi")),
        check(
            "country", "country" if network.country else "no_country", fine=bool(network.country)
        ),
        check("wpa3", "wpa3" if network.wpa3 else "no_wpa3", fine=network.wpa3),
    ]
