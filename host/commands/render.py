"""`party-host models render`: stores speech in Piper's voice, before the first party."""

from collections.abc import Iterator, Sequence
from contextlib import closing

from host.app.shelf import built_in_cards, load_games
from host.config import Config
from host.core.errors import UserError
from host.core.sound import Cue
from host.session.output.foresight import card_pieces, fixed_pieces
from host.session.output.script import Script
from host.speech.clips import Clips
from host.speech.faults import Faults
from host.speech.synthesis.cues import CueRenderer
from host.speech.synthesis.rehearsal import Rehearser
from host.speech.synthesis.voice import Voice
from host.speech.wording import fixed_lines

PROGRESS_STEPS = 20


def render_lines(config: Config, *, cards: bool = False) -> Iterator[str]:
    """Yields its progress. What is stored already costs no time, so it can be stopped and rerun.

    The fixed lines alone go in the cache. With the built-in `cards`, all goes in the models folder.
    """
    games, data = load_games(config), config.data_folder
    script = Script(games.books, config.speech.wake_phrases[0], seed="")
    pieces = [*fixed_pieces(script, games.books), *fixed_lines(config.speech.wake_phrases[-1])]
    pieces += card_pieces(built_in_cards(games)) if cards else ()
    cues = [Cue(0, (piece,)) for piece in dict.fromkeys(pieces)]
    with closing(Voice(config.speech, config.models_folder, data, Faults(_refuse))) as voice:
        if not (voice.is_slow if cards else voice.storage_bytes):
            yield f"Nothing to render: {voice.name} speaks without stored lines."
            return
        renderer = CueRenderer(voice, Clips(data / "names"))
        steps = (
            _for_good(voice, renderer, cues) if cards else Rehearser(voice, renderer).store(cues)
        )
        what, reported = "lines and cards" if cards else "lines", -1
        for done in steps:
            if done * PROGRESS_STEPS // len(cues) > reported:
                reported = done * PROGRESS_STEPS // len(cues)
                yield f"Rendering the host's {what}: {done / len(cues):.0%}. Ctrl-C skips the rest."
    yield f"The {what} are ready."


def _for_good(voice: Voice, renderer: CueRenderer, cues: Sequence[Cue]) -> Iterator[int]:
    for done, cue in enumerate(cues):
        yield done
        for text in renderer.pieces_of(cue):
            voice.render_for_good(text)


def _refuse(error: UserError) -> None:
    raise error
