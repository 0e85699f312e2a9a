"""Types each sentence into a real session."""

import shutil
import tempfile
from functools import cache
from pathlib import Path

from benchmarks.sentences.rows import outcome
from host.testing.driver import Driver
from host.testing.moments import table_at


def outcomes(rows):
    for row in rows:
        with tempfile.TemporaryDirectory() as folder:
            table = _fresh_table(row.moment, Path(folder))
            table.say(row.said)
            heard = table.reported("heard")
            table.close()
        yield outcome(row, [event.get("choice") or event["control"] for event in heard])


def _fresh_table(kind, folder):
    """Resuming a saved game is far quicker than playing up to the same ask again."""
    played = _played_to(kind)
    if played.parts.history.in_lobby:
        table = table_at(kind)
    else:
        shutil.copytree(played.data, folder, dirs_exist_ok=True)
        table = Driver(None, (), microphone=True, data=folder, resume=True)
    if not table.listening or table.listening["kind"] != kind:
        table = table_at(kind)
    table.events.clear()
    return table


_played_to = cache(table_at)
