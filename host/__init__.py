"""Party Host: a voice that runs a party game."""

import os

from host.moved import keep_old_paths

# Otherwise onnxruntime writes a device id under ~/.cache and tries to report home. It reads this
# when it is imported, and worker processes inherit it.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

keep_old_paths()
