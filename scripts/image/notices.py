"""Prints the licence notices of the libraries and models that are installed beside the host."""

import re
from collections.abc import Iterator
from importlib.metadata import Distribution, distributions
from pathlib import Path

from host.config import CHECKOUT
from host.downloads.catalogue import MODELS

APACHE = Path("/usr/share/common-licenses/Apache-2.0")
NOTICE = re.compile(r"(licen[cs]e|copying|notice)(?!.*\.pyc?$)", re.IGNORECASE)
PREFACE = """\
Other people's work on this card

This file grants no licence to Party Host's own code.

The system is Raspberry Pi OS. Each of its packages has its notice in /usr/share/doc/NAME/copyright,
and 'apt-get source NAME' fetches its source, once deb-src is among apt's sources. The source of
each library below is published with that version, by the project that its entry names.

Linux, Piper, eSpeak NG and others are under the GNU GPL or LGPL. If you pass this card or its image
on, you must offer their source too.
"""


def library(package: Distribution) -> Iterator[str]:
    about = package.metadata
    kinds = [kind for kind in about.get_all("Classifier", []) if kind.startswith("License")]
    yield f"{package.name} {package.version}"
    for field in ("License-Expression", "License", "Author", "Home-page", "Project-URL"):
        yield from (f"{field}: {value}" for value in about.get_all(field, []) if value != "UNKNOWN")
    yield from kinds
    files = [file for file in package.files or () if NOTICE.search(file.name)]
    for file in files:
        yield f"\n--- {file.name}\n{Path(file.locate()).read_text('utf-8', 'replace')}"
    if not files and "Apache" not in f"{kinds} {about.get_all('License')}":
        raise SystemExit(f"{package.name} comes with no licence text, so it can't be passed on.")


def sections() -> Iterator[str]:
    yield PREFACE
    for model in MODELS.values():
        if model.is_in(CHECKOUT / "models" / model.name):
            yield f"{model.summary}\nLicence: {model.licence}\nFrom: {model.downloads[0].url}"
    for package in sorted(distributions(), key=lambda package: package.name.lower()):
        if package.name != "party-host":
            yield "\n".join(library(package))
    yield f"For all that is under Apache-2.0 above:\n{APACHE.read_text()}"


if __name__ == "__main__":
    print(*sections(), sep=f"\n\n{'=' * 79}\n")
