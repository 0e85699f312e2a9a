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
    name: str  # This is its folder's name too.
    summary: str
    licence: str
    downloads: tuple[Download, ...]
    files: tuple[str, ...]  # The files that it can't work without.
    whole_folder: bool  # Whether the files beside those belong to it too.

    @property
    def megabytes(self) -> int:
        return round(sum(download.size for download in self.downloads) / 1e6)

    def is_in(self, folder: Path) -> bool:
        return all(_has_content(folder / name) for name in self.files)


def _has_content(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0


PIPER_SITE = "https://huggingface.co/rhasspy/piper-voices/resolve/main/en"


def _piper_voice(
    name: str, voice: str, summary: str, weights: tuple[int, str], settings: tuple[int, str]
) -> Model:
    """`weights` and `settings` are the size and SHA-256 of the voice's two files."""
    url = f"{PIPER_SITE}/{voice.replace('-', '/')}/{voice}.onnx"
    downloads = (Download(url, *weights), Download(f"{url}.json", *settings))
    return Model(
        name,
        summary=f"Piper {voice}, {summary}",
        licence="the voice's recordings are public domain, and Piper is GPL-3.0-or-later",
        downloads=downloads,
        files=tuple(download.filename for download in downloads),
        whole_folder=False,
    )


# Most Piper voices derive from recordings that are for research or non-commercial use only.
# These three go back to public-domain recordings alone.
VOICE = _piper_voice(
    "voice",
    "en_US-ljspeech-medium",
    "an American woman: the usual voice",
    (63_531_379, "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22"),
    (4_972, "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860"),
)
JOHN = _piper_voice(
    "john",
    "en_US-john-medium",
    "an American man",
    (63_531_379, "789c6c875726e627ddee93d51d8727859abe9c091c3d141591f4b83c2072e988"),
    (4_965, "af60f177b6b550f3d7a302720c0fb89e7f94a82b5dca464775ef63b1c69ba09a"),
)
CORI = _piper_voice(
    "cori",
    "en_GB-cori-high",
    "a British woman; needs a faster computer",
    (114_219_352, "470b4dd634c98f8a4850d7626ffc3dfc90774628eeef6605a6dd8f88f30a5903"),
    (4_963, "9e7fb5b5671612c22f3c81cbe46c1ae87b031a4632bcb509e499dad6f1e2adec"),
)
VOICES = (VOICE, JOHN, CORI)

VOSK = Model(
    name="vosk",
    summary="Vosk small English 0.15, used in place of the built-in recogniser",
    licence="Apache-2.0",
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

ENCODER_SITE = "https://huggingface.co/Xenova/all-MiniLM-L6-v2/resolve/main"

# Our weights were fitted to this very file, so another build of the model won't do.
MEANING = Model(
    name="meaning",
    summary="all-MiniLM-L6-v2, the sentence encoder: the host understands more of what is said",
    licence="Apache-2.0",
    downloads=(
        Download(
            f"{ENCODER_SITE}/onnx/model_quantized.onnx",
            22_972_370,
            "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
        ),
        Download(
            f"{ENCODER_SITE}/vocab.txt",
            231_508,
            "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3",
        ),
    ),
    files=("model_quantized.onnx", "vocab.txt"),
    whole_folder=False,
)

MODELS = {model.name: model for model in (*VOICES, MEANING, VOSK)}


def encoder_in(models: Path) -> Path | None:
    return models / MEANING.name if MEANING.is_in(models / MEANING.name) else None
