"""The models that can be installed, where they come from, and how each is recognised."""

from pathlib import Path
from typing import NamedTuple


class Download(NamedTuple):
    url: str
    size: int
    sha256: str

    @property
    def filename(self) -> str:
        return self.url.rpartition("/")[2]


class Model(NamedTuple):
    name: str  # Also its folder's name.
    summary: str
    downloads: tuple[Download, ...]
    files: tuple[str, ...]  # Those that it can't work without.
    whole_folder: bool  # Whether the files beside those belong to it too.

    def is_in(self, folder: Path) -> bool:
        return all(_has_content(folder / name) for name in self.files)


def _has_content(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0


PIPER_SITE = "https://huggingface.co/rhasspy/piper-voices/resolve/main/en/en_US/ljspeech/medium"

VOICE = Model(
    name="voice",
    summary="Piper en_US-ljspeech-medium, a more human voice",
    downloads=(
        Download(
            f"{PIPER_SITE}/en_US-ljspeech-medium.onnx",
            63_531_379,
            "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22",
        ),
        Download(
            f"{PIPER_SITE}/en_US-ljspeech-medium.onnx.json",
            4_972,
            "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860",
        ),
    ),
    files=("en_US-ljspeech-medium.onnx", "en_US-ljspeech-medium.onnx.json"),
    whole_folder=False,
)

VOSK = Model(
    name="vosk",
    summary="Vosk small English 0.15, used in place of the built-in recogniser",
    downloads=(
        Download(
            "https://alphacephei.com/vosk/models/vosk-model-small-en-us-0.15.zip",
            41_205_931,
            "30f26242c4eb449f948e42cb302dd7a686cb29a3423a8367f99ff41780942498",
        ),
    ),
    # Only models with HCLr.fst and Gr.fst take a grammar.
    files=("am/final.mdl", "conf/mfcc.conf", "graph/HCLr.fst", "graph/Gr.fst"),
    whole_folder=True,
)

MODELS = {model.name: model for model in (VOICE, VOSK)}
