"""How the session takes turns with the table. The sound card's side is in tests/speech."""

import pytest

from host.core.requests import Presence
from host.core.sound import Devices, Heard, Missed, Recorded, Room, Woke
from host.session.ports import Tick
from tests.table import Table


def hear(table, phrase, *, sure=True, expect=None):
    expect = expect or table.speaker.expecting
    meaning = {**expect.woken, **expect.bare}[phrase]
    return table.send(Heard(expect.token, meaning, phrase, sure))


def two_some(**options):
    return Table("two-some", microphone=True, **options)


def test_it_calls_chimes_and_only_then_listens():
    table = two_some()
    table.speaker.hold = True
    hear(table, "different")
    assert table.speaker.expecting.bare == {}, "a repeated answer must not land on the next team"
    while table.speaker.queue:
        assert table.listening is None
        table.finish_cue()
    assert table.speaker.played[-1].chime == "listen"
    assert table.listening["who"] == ("Cat", "Dev")


def test_an_answer_belongs_to_the_question_that_was_open_when_it_began():
    table = two_some()
    first = table.speaker.expecting
    hear(table, "different")
    assert hear(table, "same", expect=first) == ""
    assert table.listening["who"] == ("Cat", "Dev")


def test_a_near_miss_is_checked():
    table = two_some()
    assert "different?" in hear(table, "different", sure=False)
    hear(table, "no")
    assert table.view().reveals == ()
    hear(table, "same", sure=False)
    hear(table, "yes")
    assert [reveal.text for reveal in table.view().reveals] == ["same"]
    assert "yes" not in table.speaker.expecting.bare


@pytest.mark.parametrize("reply", ["yes, it was", "that's the one", "yeah, that one"])
def test_a_check_is_answered_in_everyday_words(reply):
    table = two_some()
    hear(table, "different", sure=False)
    table.say(reply)
    assert [reveal.text for reveal in table.view().reveals] == ["different"]


def test_a_near_miss_at_a_control_gets_no_reply():
    assert hear(two_some(), "skip", sure=False) == ""


def test_a_reading_cut_short_by_the_wake_phrase_starts_again_unless_next_follows():
    for follow_up in (None, "next"):
        table = Table("mixed-company", microphone=True)
        table.speaker.hold = True
        table.say("repeat")
        board = table.board
        table.send(Woke(table.speaker.expecting.token))
        assert [cue.chime for cue in table.speaker.queue] == ["listen"]
        table.speaker.hold = False
        said = hear(table, follow_up) if follow_up else table.wait(5.1)
        assert (board[0] in said) == (follow_up is None)
        assert table.board == board


def test_the_next_card_waits_for_laughter_within_a_limit():
    for laughs_for, waited in ((2, 2), (60, 4)):
        table = two_some(settings=())
        table.say("ready", "same")
        table.speaker.hold = True
        table.send(Room(talking=True, loud=True))
        hear(table, "same")
        while table.speaker.queue:
            table.finish_cue()
        table.wait(waited - 0.1)
        assert not table.speaker.queue
        table.now += 0.1
        table.send(Room(talking=True, loud=False) if laughs_for == waited else Tick())
        assert table.board[0] in table.speaker.queue[0].text


@pytest.mark.parametrize(("goes_on_for", "waited"), [(1.5, 1.5), (60, 4)])
def test_it_does_not_start_over_someone_who_is_answering(goes_on_for, waited):
    table = two_some(settings=("two_some.think_seconds=10",))
    table.speaker.hold = True
    table.send(Room(talking=True, answering=True))
    table.wait(10 + waited - 0.1)
    assert not table.speaker.queue
    table.now += 0.1
    table.send(Room(talking=True) if goes_on_for == waited else Tick())
    assert table.speaker.queue


@pytest.mark.parametrize(
    ("reply", "name", "clip"),
    [
        (lambda token: Recorded(token, "letters", ("Zorba",), spelt=True), "Zorba", ""),
        (lambda token: Recorded(token, "again", ("Zorber",)), "Zorber", "again"),
        (Missed, "Sorbet", "first"),
    ],
    ids=["spelt", "said again", "unheard"],
)
def test_an_unfamiliar_name_is_asked_about_once_and_the_recording_comes_last(reply, name, clip):
    table = Table(None, (), microphone=True)
    table.say("two some", "two")
    token = table.speaker.expecting.token
    assert "spell" in table.send(Recorded(token, "first", ("Sorbet",)))
    table.send(reply(token))
    (player,) = table.state.table.players
    assert (player.name, player.clip) == (name, clip) and "Sorbet" in player.spellings


def test_an_answer_that_only_opened_some_other_talk_is_taken_back():
    table = two_some()
    table.say("ready")
    token = table.speaker.expecting.token
    hear(table, "different")
    assert table.listening["who"] == ("Cat", "Dev")
    table.send(Missed(token, "different brand, I think", addressed=False, withdraws=True))
    assert table.listening["who"] == ("Ann", "Ben") and table.points == [0, 0]


def test_a_nudge_waits_for_the_talk_to_end():
    table = two_some()
    table.send(Room(talking=True))
    assert table.wait(15) == ""
    assert "Ann and Ben" in table.send(Room())


def test_the_likely_replies_are_rendered_early():
    for phrase in ("same", "different", "both blue"):
        table = two_some()
        prepared = [cue.text for cue in table.speaker.prepared]
        since = len(table.events)
        hear(table, phrase)
        assert next(e["text"] for e in table.events[since:] if e["event"] == "say") in prepared


def test_a_lost_microphone_is_reported_once_and_buttons_are_taught():
    """respeaker/seeed-voicecard#321."""
    table = Table("mixed-company", microphone=True)
    table.send(Presence(buttons=frozenset(["Ann"])))
    expecting = table.speaker.expecting
    said = table.send(Devices(microphone=False, speaker=True))
    assert "microphone" in said
    assert "1 for First" in said
    assert table.send(Devices(microphone=False, speaker=True)) == ""
    assert table.send(Devices(microphone=True, speaker=True)) == "", "that may be an answer"
    assert table.speaker.expecting == expecting
    assert table.wait(3)


def test_a_speaker_that_returns_repeats_the_cards():
    table = two_some()
    assert "speaker" in table.send(Devices(microphone=True, speaker=False))
    assert table.board[0] in table.send(Devices(microphone=True, speaker=True))


@pytest.mark.parametrize("interruption", [["pause", "resume"], ["repeat"], ["action"], ["scores"]])
def test_news_that_was_cut_off_is_finished_afterwards(interruption):
    table = Table("mixed-company", way="classic", microphone=True)
    table.speaker.hold = True
    table.say("deal")
    first, *others = table.board
    while not any(first in cue.text for cue in table.speaker.played):
        table.finish_cue() if table.speaker.queue else table.wait(0.5)
    table.say(*(f"hey host, {control}" for control in interruption))
    table.speaker.hold, since = False, len(table.speaker.played)
    table.finish_speaking()
    table.wait(8)
    said = " ".join(cue.text for cue in table.speaker.played[since:])
    assert all(text in said for text in others)
    assert (first in said) == (interruption[0] in ("repeat", "pause"))


def test_a_second_thought_replaces_the_answer_but_not_a_later_one():
    table = two_some()
    first = table.speaker.expecting
    hear(table, "same")
    second_thought = Heard(first.token, "choice:different", "same sorry different", replaces=True)
    table.send(second_thought)
    assert [reveal.text for reveal in table.view().reveals] == ["different"]
    assert table.listening["who"] == ("Cat", "Dev")
    hear(table, "same")
    assert table.send(second_thought) == ""
    assert table.points == [2, 0]
