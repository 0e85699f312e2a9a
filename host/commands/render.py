"""`party-host models render`: stores the fixed lines in Piper's voice, before the first party."""

from collections.abc import Iterator
from contextlib import closing

from host.app.shelf import load_games
from host.config import Config
from host.core.errors import UserError
from host.core.sound import Cue
from host.session.output.rehearsal import fixed_pieces
from host.session.output.script import Script
from host.speech.clips import Clips
from host.speech.synthesis.delivery import Delivery
from host.speech.synthesis.rehearsal import Rehearsal
from host.speech.synthesis.voice import Voice

REPORTS = 20


def render_lines(config: Config) -> Iterator[str]:
    """Yields its progress. What is stored already costs no time, so it can be stopped and rerun."""
    books, data = load_games(config).books, config.data_folder
    script = Script(books, config.speech.wake_phrases[0], seed="")
    cues = [Cue(0, (piece,)) for piece in dict.fromkeys(fixed_pieces(script, books))]
    with closing(Voice(config.speech, config.models_folder, data, _refuse)) as voice:
        if not voice.storage_bytes:
            yield f"Nothing to render: {voice.name} speaks without stored lines."
            return
        rehearsal = Rehearsal(voice, Delivery(voice, Clips(data / "names")))
        reported = -1
        for done in rehearsal.store(cues):
            if done * REPORTS // len(cues) > reported:
                reported = done * REPORTS // len(cues)
                yield f"Rendering the host's lines: {done / len(cues):.0%}. Ctrl-C skips the rest."
    yield "The lines are ready."


def _refuse(error: UserError) -> None:
    raise error
