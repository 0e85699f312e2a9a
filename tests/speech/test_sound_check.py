"""The sound check's rules, with a scripted owner on fake cards. tests/parties has it aloud."""

import asyncio

import numpy as np
import pytest

from host.core.sound import Cue, CueEnded, CueStarted, Heard, Room
from host.speech.audio import EAR_RATE
from host.speech.hearing.choice import stored_winner
from host.speech.soundcheck import dialogue
from host.speech.soundcheck.floor import Floor
from host.speech.soundcheck.interview import Reply, Stopped
from host.speech.wording import label
from rig.guest_voice import speak
from tests.speech.cards import JABRA, JACK
from tests.speech.hearing.test_vosk import models  # noqa: F401
from tests.speech.rig import Rig, until, workers

pytestmark = pytest.mark.slow


def reply(meaning=None, level=0.1):
    """Half a second of a quiet room, and then half a second at that level."""
    spread = np.repeat([min(level, 1e-3), level], EAR_RATE // 2)
    samples = np.random.default_rng(0).normal(0, spread).clip(-1, 1).astype(np.float32)
    return Reply(meaning, meaning is not None, samples)


NOBODY = reply(level=1e-3)


class Owner:
    """Stands in for `Interview`. Each answer is a reply, a list of them, or a function."""

    def __init__(self, **answers):
        self.answers, self.keys, self.said = answers, [], ""

    async def say(self, key, **words):
        self.keys.append(key)
        self.said += label(key, wake="hey host", **words)

    async def ask(self, key, _answers, _seconds, **words):
        await self.say(key, **words)
        answer = self.answers.get(key, NOBODY)
        answer = answer.pop(0) if isinstance(answer, list) else answer
        return answer(**words) if callable(answer) else answer


def check(rig, owner, first=True):
    conversation = dialogue.SoundCheck(rig.sound, rig.sound.equipment, owner)
    asyncio.run(conversation.run(first=first))
    return owner.keys


def in_use(rig):
    return rig.sound.equipment.speaker.format.name, rig.sound.equipment.microphone.format.name


def test_a_microphone_that_clips_is_turned_down_and_the_volume_is_set(tmp_path, cards):
    cards.plug_in(JABRA)
    cards.set_mixer(0, Mic={"Capture": [0, True]})
    owner = Owner(
        say_hello=[reply("hello", level=2), reply("hello")],
        loud_enough=reply("louder"),
        and_now=reply("louder"),
    )
    with Rig(tmp_path) as rig:
        keys = check(rig, owner)
    assert keys[:5] == ["welcome", "say_hello", "clips_mended", "say_hello", "heard"]
    assert keys[-3:] == ["loudest", "all_set", "how_to_repeat"]
    assert cards.mixer(0)["Mic"]["Capture"] == [-10, True]
    restarted = Rig(tmp_path).sound
    assert restarted.volume == 10 and restarted.kept.record.checked


def test_a_faint_owner_is_told_what_to_move_when_the_level_can_go_no_higher(tmp_path, cards):
    cards.plug_in(JABRA)
    cards.set_mixer(0, Mic={"Capture": [-5, True]})
    with Rig(tmp_path) as rig:
        keys = check(rig, Owner(say_hello=reply("hello", level=5e-4)))
    assert keys[2:6] == ["faint_mended", "say_hello", "heard", "faint"]
    assert cards.mixer(0)["Mic"]["Capture"] == [0, True]


def test_the_speaker_that_the_owner_answers_is_kept(tmp_path, cards):
    """A USB microphone with an empty headphone socket, and a speaker in the Pi's jack."""
    jack = JACK | {"only": "out"}
    cards.plug_in(jack, JABRA)
    with Rig(tmp_path) as rig:

        def if_audible(meaning):
            return lambda: reply(meaning) if in_use(rig)[0] == JACK["name"] else NOBODY

        assert in_use(rig) == (JABRA["name"], JABRA["name"])
        check(
            rig,
            Owner(say_hello_again=if_audible("hello"), loud_enough=if_audible("fine")),
        )
    with Rig(tmp_path) as rig:
        assert in_use(rig) == (JACK["name"], JABRA["name"])
    cards.plug_in(jack, JABRA, JABRA | {"name": "New USB"})
    with Rig(tmp_path) as rig:
        assert in_use(rig)[0] == "New USB"


def test_a_late_hello_does_not_pick_a_silent_speaker(tmp_path, cards):
    cards.plug_in(JACK | {"only": "out"}, JABRA)
    with Rig(tmp_path) as rig:
        keys = check(rig, Owner(say_hello_again=[reply("hello"), NOBODY]))
        assert in_use(rig)[0] == JABRA["name"] and not rig.sound.kept.record.passed_over
    assert keys[-3:] == ["nobody", "carrying_on", "how_to_repeat"]


@pytest.mark.parametrize(("speaker", "is_over"), [(JACK, False), (JABRA, True)])
def test_with_no_microphone_it_says_what_to_plug_in_and_goes_on(
    tmp_path, cards, monkeypatch, speaker, is_over
):
    """The jack may be empty, so the owner is greeted again at the next start."""
    monkeypatch.setattr(dialogue, "PLUG_IN_SECONDS", 0)
    cards.plug_in(speaker | {"only": "out"})
    with Rig(tmp_path) as rig:
        keys = check(rig, Owner())
    assert keys[1:4] == ["no_microphone", "still_no_microphone", "carrying_on"]
    assert rig.sound.kept.record.checked is is_over


def test_a_microphone_that_is_plugged_in_meanwhile_is_checked(tmp_path, cards):
    cards.plug_in(JACK | {"only": "out"})
    with Rig(tmp_path) as rig:
        cards.plug_in(JACK | {"only": "out"}, JABRA | {"only": "in"})
        assert "zeros" in check(
            rig, Owner(**dict.fromkeys(("say_hello", "say_hello_again"), reply(level=0)))
        )


def test_asked_again_it_unmutes_the_speaker_and_can_be_stopped(tmp_path, cards):
    def stop():
        raise Stopped

    cards.plug_in(JABRA)
    cards.set_mixer(0, PCM={"Playback": [0, True]})
    with Rig(tmp_path) as rig:
        cards.set_mixer(0, PCM={"Playback": [-40, False]})
        assert check(rig, Owner(say_hello=stop), first=False) == ["again", "say_hello"]
    assert cards.mixer(0)["PCM"]["Playback"] == [0, True]


@pytest.mark.long
def test_with_vosk_installed_it_offers_to_compare(tmp_path, cards, models):  # noqa: F811
    (tmp_path / "models").mkdir()
    (tmp_path / "models/vosk").symlink_to(models / "vosk-model-small-ko")
    cards.plug_in(JABRA)
    willing = {"say_hello": reply("hello"), "offer_comparison": reply("yes")}
    owner = Owner(**willing, trial=lambda phrase: Reply(None, True, np.pad(speak(phrase), 8000)))
    with Rig(tmp_path) as rig:
        assert "offer_comparison" not in check(rig, Owner(**willing))
        gone = check(rig, Owner(**willing), first=False)
        assert gone[-5:] == ["trial", "trial", "trial", "no_result", "all_set"]
        assert stored_winner(tmp_path / "models") is None
        rig.say(chime="listen")
        (listener,) = workers("ListenerService")
        check(rig, owner, first=False)
        until(lambda: not listener.is_running())
        rig.say(chime="listen")  # It waits for the winner to load.
        assert rig.hears(lambda: cards.speak(JABRA))
    assert "I'll listen with Moonshine" in owner.said
    assert stored_winner(tmp_path / "models") == "moonshine"


def test_the_session_waits_for_the_floor_and_gets_none_of_the_checks_events():
    session, borrower, calls = [], [], []
    floor = Floor(session.append)
    events = [CueEnded(4), CueStarted(-1), Heard(-2, "yes", "yes"), Heard(3, "no", "no"), Room()]
    with floor.lent_to(borrower.append):
        floor.when_free(lambda: calls.append(Cue(5)))
        for event in events:
            floor.post(event)
        assert not calls
    floor.post(Heard(-2, "yes", "yes"))
    assert (calls, session, borrower) == ([Cue(5)], [CueEnded(4), Room()], events)
