"""The speech synthesisers. Each runs in a Worker, and renders text to (16-bit PCM, rate)."""

import json
import os
import signal
import wave
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from host.core.errors import UserError
from host.speech.findings import finding
from host.speech.worker import INTERRUPT, return_free_memory

WORDS_PER_MINUTE = 180
PIPER_PACE = 0.9  # Its voices were trained on audiobooks, which are slow for a game.
NICENESS = 2  # Rendering must not hold up hearing.
AHEAD_NICENESS = 10  # Rendering ahead adds this much more.


class Pyttsx3:
    def __init__(self) -> None:
        import pyttsx3

        try:
            self._engine = pyttsx3.init()
        except (OSError, RuntimeError):
            raise UserError(finding("no_espeak")) from None
        self._engine.proxy.setBusy(False)  # Without this, some files come out cut or empty.
        self._engine.setProperty("rate", WORDS_PER_MINUTE)
        # It renders only to a file. This one is in memory, so a full disk can't silence the host.
        self._file = Path(f"/proc/self/fd/{os.memfd_create('speech')}")

    def render(self, text: str) -> tuple[bytes, int]:
        from pyttsx3.drivers import _espeak

        # pyttsx3 cancels a line if eSpeak's thread is still winding up the one before.
        _espeak.Synchronize()
        self._file.write_bytes(b"")
        self._engine.save_to_file(text, str(self._file))
        self._engine.runAndWait()
        with wave.open(str(self._file)) as speech:
            return speech.readframes(speech.getnframes()), speech.getframerate()

    render_ahead = render  # It is too quick to be worth interrupting.


class Piper:
    def __init__(self, model: Path) -> None:
        os.nice(NICENESS)
        from piper import PiperConfig, PiperVoice, SynthesisConfig

        try:
            config = PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes()))
            self._network = _Network(model)
        except Exception:  # onnxruntime's errors share no base class.
            raise UserError(finding("voice_damaged", file=model)) from None
        self._voice = PiperVoice(self._network, config)
        self._style = SynthesisConfig(length_scale=config.length_scale * PIPER_PACE)
        # On Linux each thread has a niceness of its own, which only root could lower again.
        self._background = ThreadPoolExecutor(1, initializer=os.nice, initargs=(AHEAD_NICENESS,))

    def render(self, text: str) -> tuple[bytes, int]:
        chunks = self._voice.synthesize(text, self._style)
        pcm = b"".join(chunk.audio_int16_bytes for chunk in chunks)
        return_free_memory()
        return pcm, self._voice.config.sample_rate

    def render_ahead(self, text: str) -> tuple[bytes, int] | None:
        """Renders at a low priority. Returns None if `Worker.interrupt` stopped it."""
        options = self._network.run_options
        signal.signal(INTERRUPT, lambda *_: setattr(options, "terminate", True))
        try:
            return self._background.submit(self.render, text).result()
        except Exception:
            if options.terminate:
                return None
            raise
        finally:
            signal.signal(INTERRUPT, signal.SIG_IGN)
            options.terminate = False


class _Network:
    """An onnxruntime session as Piper uses it, with a way to stop a run."""

    def __init__(self, model: Path) -> None:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = max(1, len(os.sched_getaffinity(0)) - 1)
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.enable_mem_pattern = False  # It would plan one large block for a repeated length.
        # Optimising the graph takes twice as long as loading it, and renders no faster.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        self._session = onnxruntime.InferenceSession(model, options)
        self.run_options = onnxruntime.RunOptions()
        # Its arena reuses buffers that malloc would fragment, so a long line takes half the memory.
        # Unless the arena shrinks after each run, that memory is kept for good.
        self.run_options.add_run_config_entry("memory.enable_memory_arena_shrinkage", "cpu:0")

    def run(self, outputs: object, inputs: object) -> Any:
        return self._session.run(outputs, inputs, self.run_options)
