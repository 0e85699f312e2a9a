"""The words for what the check-up finds, and for the faults of devices and models."""

from pathlib import Path


def finding(key: str, /, **words: str | int | Path | Exception) -> str:
    # These would add 3 MB to the process of each device and voice, which needs them only to fail.
    from host.core.data_files import LANGUAGE
    from host.core.wording import Labels

    return Labels(LANGUAGE / "doctor")(key, **words)
