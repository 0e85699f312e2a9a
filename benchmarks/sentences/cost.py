"""What the learned layer costs. Run it first, while the process has yet to load it."""

import time

import numpy as np
import psutil

from benchmarks.encoder import encoder
from host.testing.moments import table_at


def report(rows):
    tables = {kind: table_at(kind, encoder=encoder()) for kind in {row.moment for row in rows}}
    layers = {kind: table.speaker.expecting.understanding for kind, table in tables.items()}
    before, began = psutil.Process().memory_info().rss, time.perf_counter()
    layers[rows[0].moment].prepare()
    loading, times = time.perf_counter() - began, []
    for row in rows:
        began = time.perf_counter()
        layers[row.moment].read(0, row.said, woken=row.line != row.said)
        times.append(1000 * (time.perf_counter() - began))
    megabytes = (psutil.Process().memory_info().rss - before) / 1e6
    median, slow = np.percentile(times, [50, 95])
    return (
        f"A sentence takes {median:.1f} ms, and {slow:.1f} ms at the 95th percentile. "
        f"Loading takes {loading:.2f} s and {megabytes:.0f} MB."
    )
