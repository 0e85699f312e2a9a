"""Measurements that are too slow, or too sensitive to load, to be tests."""

import host  # noqa: F401  It turns telemetry off, so it must come before onnxruntime.
