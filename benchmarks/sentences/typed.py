"""Types each sentence into a real session."""

import shutil
import tempfile
from contextlib import nullcontext
from functools import cache
from pathlib import Path
from unittest.mock import patch

from benchmarks.sentences.rows import id_of, outcome
from host.session.language import LearnedLayer
from host.testing.driver import Driver
from host.testing.moments import table_at


def outcomes(rows, encoder, *, learned=True):
    with nullcontext() if learned else patch.object(LearnedLayer, "read", return_value=None):
        return [outcome(row, _acted_on(row, encoder)) for row in rows]


def _acted_on(row, encoder):
    with tempfile.TemporaryDirectory() as folder:
        table = _fresh_table(row.moment, encoder, Path(folder))
        table.say(row.line)
        table.close()
    return [id_of(event) for event in table.reported("heard")]


def _fresh_table(kind, encoder, folder):
    """Resuming a saved game is far quicker than playing up to the same ask again."""
    played = _played_to(kind)
    if played.parts.history.in_lobby:
        table = table_at(kind, encoder=encoder)
    else:
        shutil.copytree(played.data, folder, dirs_exist_ok=True)
        table = Driver(None, (), microphone=True, data=folder, resume=True, encoder=encoder)
    if not table.listening or table.listening["kind"] != kind:
        table = table_at(kind, encoder=encoder)
    table.events.clear()
    return table


_played_to = cache(table_at)
