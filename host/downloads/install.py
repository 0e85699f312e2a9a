"""Installs a model whole or not at all.

Everything is put together in a hidden folder beside its destination, flushed to disk, and then
renamed into place. A cut download or a pulled plug leaves at most that hidden folder, which the
next install clears.
"""

import fcntl
import os
import shutil
import stat
import sys
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

from host.core.errors import UserError
from host.downloads.catalogue import Model
from host.downloads.fetch import fault_in, fetch

WORKBENCH = ".installing"
MAX_UNPACKED_BYTES = 2 * 1024**3
MAX_FILES = 1_000


def is_intact(model: Model, models_folder: Path) -> bool:
    """Whether a model's files have their published checksums. An unpacked archive never does."""
    copies = {models_folder / model.name / each.filename: each for each in model.downloads}
    try:
        return not any(fault_in(copy, download) for copy, download in copies.items())
    except OSError:
        return False


def install_download(model: Model, models_folder: Path) -> None:
    print(f"Fetching {model.megabytes} MB. Licence: {model.licence}.", file=sys.stderr)
    with _workbench(models_folder) as bench:
        files = [fetch(download, bench) for download in model.downloads]
        source = _unzip(files[0], bench / "unpacked") if files[0].suffix == ".zip" else bench
        _, folder = _identify(source, [model], model.downloads[0].url)
        _put_in_place(model, folder, bench, move=True)


def install_local(path: Path, models: Iterable[Model], models_folder: Path) -> Model:
    """Installs whichever of `models` the zip or folder holds, and leaves the original alone."""
    with _workbench(models_folder) as bench:
        zipped = not path.is_dir()
        source = _unzip(path, bench / "unpacked") if zipped else path
        model, folder = _identify(source, list(models), str(path))
        # The weights are what a cut copy spoils. Their settings file may have been edited.
        weights = model.downloads[0]
        copy = folder / weights.filename
        if not model.whole_folder and (fault := fault_in(copy, weights)):
            raise UserError(f"{weights.filename} in {path} {fault}. Copy or download it again.")
        _put_in_place(model, folder, bench, move=zipped)
    return model


@contextmanager
def _workbench(models_folder: Path) -> Iterator[Path]:
    bench = models_folder / WORKBENCH
    try:
        models_folder.mkdir(parents=True, exist_ok=True)
        with _opened(models_folder) as lock:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            shutil.rmtree(bench, ignore_errors=True)
            bench.mkdir()
            try:
                yield bench
            finally:
                shutil.rmtree(bench, ignore_errors=True)
    except BlockingIOError:
        raise UserError(f"Another install into {models_folder} is running. Wait for it.") from None
    except OSError as error:
        raise UserError(
            f"Can't install into {models_folder}: {error.strerror or error}. "
            "Check its free space and permissions, or set folders.models."
        ) from None


def _unzip(path: Path, folder: Path) -> Path:
    try:
        with zipfile.ZipFile(path) as archive:
            _check_members(archive.infolist(), path.name)
            archive.extractall(folder)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise UserError(
            f"Can't unpack {path.name}: {error}. Give a whole zip file, or the model's folder."
        ) from None
    return folder


def _check_members(members: list[zipfile.ZipInfo], name: str) -> None:
    cure = "Get the model from its publisher."
    if len(members) > MAX_FILES or sum(m.file_size for m in members) > MAX_UNPACKED_BYTES:
        limit = f"{MAX_UNPACKED_BYTES // 1024**3} GB or {MAX_FILES:,} files"
        raise UserError(f"{name} unpacks to more than {limit}. {cure}")
    for member in members:
        inside = PurePosixPath(member.filename)
        if inside.is_absolute() or ".." in inside.parts or stat.S_ISLNK(member.external_attr >> 16):
            raise UserError(f"{name} holds {member.filename!r}, which points outside it. {cure}")


def _identify(source: Path, models: list[Model], origin: str) -> tuple[Model, Path]:
    for folder in (source, *sorted(source.glob("*/")), *sorted(source.glob("*/*/"))):
        for model in models:
            if model.is_in(folder):
                return model, folder
    needs = "; ".join(f"{model.name} needs {', '.join(model.files)}" for model in models)
    raise UserError(f"{origin} holds no whole model that I can use.\n({needs}.)")


def _put_in_place(model: Model, folder: Path, bench: Path, *, move: bool) -> None:
    ready, target = bench / "ready", bench.parent / model.name
    take = os.replace if move else shutil.copyfile
    if model.whole_folder:
        skipped = shutil.ignore_patterns(WORKBENCH)
        shutil.copytree(folder, ready, copy_function=take, ignore=skipped)
    else:
        ready.mkdir()
        for name in model.files:
            take(folder / name, ready / name)
    for path in (ready, *ready.rglob("*")):
        if path.is_dir():
            path.chmod(0o755)  # A copy from a read-only stick must still be replaceable.
        _flush(path)
    if os.path.lexists(target):
        target.rename(bench / "replaced")
    ready.rename(target)
    _flush(target.parent)


def _flush(path: Path) -> None:
    with _opened(path) as descriptor:
        os.fsync(descriptor)


@contextmanager
def _opened(path: Path) -> Iterator[int]:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)
