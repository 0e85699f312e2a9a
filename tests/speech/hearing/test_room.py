import numpy as np

from host.speech.hearing.sound.frames import Frame, frames_in
from host.speech.hearing.sound.room import RoomWatcher
from host.speech.hearing.sound.rules import RoomRules


def din_after(watcher, level, seconds, asking=True):
    for _ in range(frames_in(seconds)):
        watcher.push(Frame(np.zeros(0), level, 0.5, 10 ** (level / 10)), asking=asking)
    watcher.news(answering=False)
    return watcher.room.din


def test_it_is_a_din_once_a_question_has_been_drowned_for_a_while():
    watcher = RoomWatcher(RoomRules())
    assert not din_after(watcher, -20, 60, asking=False)
    assert not din_after(watcher, -20, 10)
    assert din_after(watcher, -20, 10)
    assert not din_after(watcher, -50, 5)


def test_a_din_is_measured_against_the_answers_that_were_heard():
    loud, faint = RoomWatcher(RoomRules()), RoomWatcher(RoomRules())
    loud.answered(-5)
    faint.answered(-40)
    assert not din_after(loud, -20, 30)
    assert din_after(faint, -45, 30)
    faint.answered(-38)
    assert not din_after(faint, -45, 1)
