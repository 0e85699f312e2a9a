"""Short runs of the interrupting benchmark, on the installed command and with no timing."""

import pytest

from benchmarks.interrupting import own_voice, stop_times

pytestmark = pytest.mark.slow


@pytest.mark.long
@pytest.mark.realtime(seconds=70)
def test_a_speaker_looped_back_yields_no_answer_and_no_control():
    """esphome/home-assistant-voice-pe#621: the speaker is by the microphone, 300 ms late."""
    _, taken = own_voice(echo_db=0, delay_ms=300, seconds=25)
    assert taken == 0


@pytest.mark.realtime(seconds=40)
@pytest.mark.parametrize(
    ("echo_db", "tries", "least"),
    # On a busy machine the loopback drops sound, and the host rightly goes back to turns.
    [(None, 3, 2), pytest.param(-12, 9, 6, marks=[pytest.mark.long, pytest.mark.alone])],
)
def test_the_wake_phrase_stops_the_host_in_mid_line(echo_db, tries, least):
    stopped_after = stop_times(echo_db, tries)
    assert len(stopped_after) >= least
    assert max(stopped_after) < 2  # Seconds. Left alone, the line would run for several more.
