"""Whatever is typed, the real engines say the spoken form, and obey nothing in it."""

import re
from contextlib import closing

import pytest
from hypothesis import example, given, settings

from host.speech.settings import SpeechSettings
from host.speech.spoken import spoken
from host.speech.synthesis.choice import find_piper
from host.speech.worker import Worker
from tests.marks import long
from tests.speech.rig import piper_models
from tests.speech.spoken.texts import texts

ENGINES = "host.speech.synthesis.engines"
PATIENCE = 60
LONGEST_LETTER = 0.7  # Seconds, for a W that is spelt out.


def seconds_to_say(engine, text):
    pcm, rate = engine.call("render", text, timeout=PATIENCE)
    return len(pcm) / 2 / rate


@pytest.mark.slow
@pytest.mark.parametrize(
    ("voice", "tries"), [("Pyttsx3", 40), ("Piper", 3), long("Pyttsx3", 150), long("Piper", 12)]
)
def test_no_text_crashes_cuts_short_or_commands_a_voice(voice, tries):
    model = [find_piper(SpeechSettings(), piper_models())] if voice == "Piper" else []

    @settings(deadline=None, derandomize=True, max_examples=tries)
    @given(texts)
    @example('<speak>Hi <break time="60s"/></speak>')
    @example("\0[[h@'loU]]\ud800")
    def say(text):
        said = spoken(f"{text} and that was all")
        letters = len(re.findall(r"\w", said))
        assert 0.02 * letters < seconds_to_say(engine, said) < 1 + LONGEST_LETTER * letters

    with closing(Worker(f"{ENGINES}:{voice}", *model)) as engine:
        say()
