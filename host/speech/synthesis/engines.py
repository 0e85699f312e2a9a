"""The speech synthesisers. Each runs in a Worker, and renders text to (16-bit PCM, rate)."""

import json
import os
import wave
from pathlib import Path

from host.core.errors import UserError

WORDS_PER_MINUTE = 180
PIPER_PACE = 0.9  # Its voices were trained on audiobooks, which are slow for a game.
NICENESS = 5  # Rendering ahead must not hold up hearing.


class Pyttsx3:
    def __init__(self) -> None:
        import pyttsx3

        try:
            self._engine = pyttsx3.init()
        except (OSError, RuntimeError):
            raise UserError("The voice needs eSpeak NG. Run: sudo apt install espeak-ng") from None
        self._engine.proxy.setBusy(False)  # Without this, some files come out cut or empty.
        self._engine.setProperty("rate", WORDS_PER_MINUTE)
        # It renders only to a file. This one is in memory, so a full disk can't silence the host.
        self._file = Path(f"/proc/self/fd/{os.memfd_create('speech')}")

    def render(self, text: str) -> tuple[bytes, int]:
        self._file.write_bytes(b"")
        self._engine.save_to_file(text, str(self._file))
        self._engine.runAndWait()
        with wave.open(str(self._file)) as speech:
            return speech.readframes(speech.getnframes()), speech.getframerate()


class Piper:
    def __init__(self, model: Path) -> None:
        import onnxruntime
        from piper import PiperConfig, PiperVoice, SynthesisConfig

        os.nice(NICENESS)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = max(1, len(os.sched_getaffinity(0)) - 1)
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.enable_cpu_mem_arena = False  # Or the longest line's memory is kept for good.
        try:
            config = PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes()))
            self._voice = PiperVoice(onnxruntime.InferenceSession(model, options), config)
        except Exception:  # onnxruntime's errors share no base class.
            raise UserError(
                f"The voice {model} is damaged. Run: party-host models get voice"
            ) from None
        self._style = SynthesisConfig(length_scale=config.length_scale * PIPER_PACE)

    def render(self, text: str) -> tuple[bytes, int]:
        chunks = self._voice.synthesize(text, self._style)
        return b"".join(chunk.audio_int16_bytes for chunk in chunks), self._voice.config.sample_rate
