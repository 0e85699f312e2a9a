"""Short runs of the interrupting benchmark, on the installed command and with no timing."""

import pytest

from benchmarks.interrupting import own_voice, stop_times

pytestmark = [pytest.mark.slow, pytest.mark.realtime(seconds=60)]


def test_a_speaker_looped_back_yields_no_answer_and_no_control():
    """esphome/home-assistant-voice-pe#621: the speaker is by the microphone, 300 ms late."""
    _, taken = own_voice(echo_db=0, delay_ms=300, seconds=25)
    assert taken == 0


@pytest.mark.alone
def test_the_wake_phrase_stops_the_host_in_mid_line():
    """On a busy machine the loopback drops sound, and the host rightly goes back to turns."""
    stopped_after = stop_times(echo_db=-12, tries=9)
    assert len(stopped_after) >= 6
    assert max(stopped_after) < 2  # Seconds. Left alone, the line would run for several more.
