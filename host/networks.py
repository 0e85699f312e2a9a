"""Opens the ONNX networks that hear and understand. Both the session and hearing use it."""

from pathlib import Path
from typing import Any

FATAL_ONLY = 4  # A damaged file is reported by whoever opened it, so onnxruntime logs nothing.


def open_network(model: Path | bytes, *, pooled: bool = False) -> Any:
    """Returns an onnxruntime session that runs on one thread.

    No two inputs have the same length, so memory would only pile up if it were planned ahead. It
    is `pooled` only for a network that runs all the time.
    """
    import onnxruntime  # It is slow to load, so only a process that runs a network does so.

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_cpu_mem_arena, options.enable_mem_pattern = pooled, False
    options.log_severity_level = FATAL_ONLY
    source = model if isinstance(model, bytes) else str(model)
    return onnxruntime.InferenceSession(source, options, providers=["CPUExecutionProvider"])
