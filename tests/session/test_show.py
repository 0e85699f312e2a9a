"""Which sounds reach a speech port, when the tick runs, and the pause after a countdown."""

from typing import get_args

import pytest

from host.core.sound import Chime, Cue, Devices, Heard, Room
from host.session.output.narration import Narration, Saying
from host.session.ports import Ports
from host.testing import Driver
from host.testing.speaker import FakeSpeaker


class ReleasedPort:
    """It has neither `music` nor `tick`."""

    def __init__(self):
        self.queue = []

    def say(self, cue):
        self.queue.append(cue)


def narrating(port, *cues):
    ports = Ports(None, None, lambda _: None, print)
    narration = Narration(ports, lambda _: None)
    ports.speech = port  # Late, as the app does it.
    narration.note_devices(Devices(speaker=True))
    narration.tick(True)
    narration.add("reading", [Saying(cue) for cue in cues])
    narration.advance(0, None)
    return narration


def chimes_sent(port):
    narrating(port, *(Cue(0, chime=chime) for chime in (*get_args(Chime), "theme")))
    return [cue.chime for cue in port.queue]


def thinking():
    return Driver("two-some", way="voice", microphone=True)


def test_a_show_gets_every_sound_and_one_theme():
    assert chimes_sent(FakeSpeaker()) == list(get_args(Chime))


def test_a_port_written_for_a_release_gets_only_the_sounds_that_it_had():
    assert chimes_sent(ReleasedPort()) == ["listen", "point", "last-minute", "win", "waiting"]


def test_without_music_only_the_signals_are_left():
    (port := FakeSpeaker()).music = False
    assert chimes_sent(port) == ["listen", "last-minute", "waiting"]


@pytest.mark.parametrize("room", [None, Room()])
def test_a_pause_follows_a_countdown_with_or_without_a_microphone(room):
    port = FakeSpeaker()
    narration = narrating(port, Cue(0, ("Go!",), countdown=True), Cue(0, ("Well?",)))
    narration.ended(port.queue.pop().id, 10)
    narration.advance(11, room)
    assert not port.queue and narration.deadline(room) == 11.5
    narration.advance(11.5, room)
    assert [cue.text for cue in port.queue] == ["Well?"]


def test_an_answer_in_that_pause_is_taken_and_replied_to_at_once():
    table = thinking()
    table.speaker.hold = True
    table.say("ready")
    while not table.speaker.played[-1].countdown:
        table.finish_cue()
    assert not table.speaker.queue
    expect = table.speaker.expecting
    table.send(Heard(expect.token, expect.bare["different"], "different"))
    assert "point" in [cue.chime for cue in table.speaker.queue]


def test_the_tick_stops_for_speech_a_pause_and_the_end_of_its_timer():
    table = thinking()
    speaker = table.speaker
    assert speaker.ticking
    speaker.hold = True
    table.say("scores")
    assert not speaker.ticking
    speaker.hold = False
    table.finish_speaking()
    assert speaker.ticking
    table.say("pause")
    assert not speaker.ticking
    table.say("resume")
    assert speaker.ticking
    table.wait(table.prompt.timers[0].seconds)
    assert not speaker.ticking


def test_no_music_stops_the_tick_until_it_is_asked_back():
    table = thinking()
    table.say("hey host, no music")
    assert not table.speaker.ticking
    table.say("hey host, music back on")
    assert table.speaker.ticking
