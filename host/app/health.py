"""The doctor's check of the data folder, which the owner's panel makes too."""

import os
import shutil
import tempfile
from pathlib import Path

from host.speech.checkup import Check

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
