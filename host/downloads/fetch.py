"""Downloads one file, with a progress bar, and checks it."""

import hashlib
import http.client
import threading
import urllib.error
import urllib.request
from collections.abc import Generator
from contextlib import closing, suppress
from pathlib import Path

from tqdm import tqdm

from host.core.errors import UserError
from host.downloads.catalogue import Download

CHUNK_BYTES = 64 * 1024
STALL_SECONDS = 30.0
PROBE_SECONDS = 5.0
CURE = (
    "Try again, or fetch it on another machine and run 'scripts/start models get FILE_OR_FOLDER'."
)


def fetch(download: Download, folder: Path) -> Path:
    path = folder / download.filename
    progress = tqdm(
        desc=download.filename, total=download.size, unit="B", unit_scale=True, mininterval=0.5
    )
    with path.open("wb") as file, progress:
        for chunk in _chunks(download.url):
            file.write(chunk)
            progress.update(len(chunk))
            if file.tell() > download.size:
                break
    if fault := fault_in(path, download):
        raise UserError(f"The download of {download.url} {fault}.\n{CURE}")
    return path


def is_in_reach(download: Download) -> bool:
    """Whether a download starts promptly. A thread tries it, as a name look-up has no timeout."""
    arrived = threading.Event()

    def probe() -> None:
        with suppress(UserError, StopIteration), closing(_chunks(download.url)) as chunks:
            next(chunks)
            arrived.set()

    thread = threading.Thread(target=probe, daemon=True)
    thread.start()
    thread.join(PROBE_SECONDS)
    return arrived.is_set()


def fault_in(path: Path, download: Download) -> str | None:
    if (size := path.stat().st_size) < download.size:
        return f"stops after {size:,} of {download.size:,} bytes"
    with path.open("rb") as file:
        if hashlib.file_digest(file, "sha256").hexdigest() != download.sha256:
            return "has the wrong checksum"
    return None


def _chunks(url: str) -> Generator[bytes, None, None]:
    """Reading is kept apart from writing, so a full disk is never taken for a network fault."""
    request = urllib.request.Request(url, headers={"User-Agent": "party-host"})
    try:
        with urllib.request.urlopen(request, timeout=STALL_SECONDS) as response:
            while chunk := response.read(CHUNK_BYTES):
                yield chunk
    except urllib.error.HTTPError as error:
        error.close()
        raise UserError(f"Can't download {url}: the site answers {error.code}.\n{CURE}") from None
    except (OSError, http.client.HTTPException) as error:
        cause = error.reason if isinstance(error, urllib.error.URLError) else error
        raise UserError(f"Can't download {url}: {cause}.\n{CURE}") from None
