"""Mixed Company as an evening: who chooses what, how long the host talks, and how it ends."""

import re
from random import Random

import pytest
from msgspec.structs import replace

from host.core.controls import Control
from host.core.game import Setup
from host.core.moves import Answer, Finished, Paced, Reached, Signal, TieBreak, TimeUp
from host.core.prompts import Plan
from host.core.requests import Command
from host.core.sound import Room
from host.core.table import Reach
from host.core.table import Table as Seats
from host.games.mixed_company.game import MixedCompany
from tests.games.test_mixed_company import by_voice, classic, to_the_talk
from tests.games.test_mixed_company_aloud import LINES, keys
from tests.marks import long
from tests.table import NAMES, all_cards

GAME = MixedCompany()


def targets(table):
    return [item.label.split()[-1] for item in table.view().board[1:]]


def seats(table):
    return [score.who for score in table.view().scores]


def until_offered(table):
    for _ in range(200):
        if table.listening["kind"] == "action-offer":
            return table.listening["who"]
        table.wait(2)
    raise AssertionError(f"No Action was offered. {table.situation}")


class TestChallenges:
    def test_each_holder_says_who_gets_theirs(self):
        table = by_voice()
        table.say("first", "Cat", "give it to Dev", "Ann", "Ben")
        given = {item.note: item.label[-3:] for item in table.view().board[1:]}
        assert given == {"From Ann": "Cat", "From Ben": "Dev", "From Cat": "Ann", "From Dev": "Ben"}

    def test_a_silent_table_gets_them_round_the_table_and_hears_each(self):
        table = by_voice(microphone=True)
        said = table.say("first") + table.wait(30)
        assert (table.view().step, targets(table)) == ("talk", ["Ann", "Ben", "Cat", "Dev"])
        assert all(text in said for text in table.board)

    def test_a_table_that_is_talking_it_over_is_given_longer(self):
        table = by_voice(microphone=True)
        table.say("first")
        table.send(Room(talking=True))
        assert table.wait(25) == ""

    @pytest.mark.parametrize("step", ["challenge", "trophy"])
    def test_a_holder_may_ask_once_for_another(self, step):
        table = by_voice().play_until(step)
        first = table.listening
        table.say("can I have a different one")
        second = table.listening
        assert "swap" in table.say("another")
        assert table.listening["text"] == second["text"] != first["text"]
        assert second["who"] == first["who"]

    def test_someone_with_two_has_each_judged_by_itself(self):
        table = by_voice()
        table.say("first", "Ben", "Ann", "Ben", "Ann", "hey host, move on")
        assert "Challenge" in table.say("Cat")
        table.say("Ben", "no", "yes", "nobody")
        assert table.points[0] + table.points[2] == 3
        assert (table.points[1], table.points[3], table.view().step) == (1, 0, "trophy")

    def test_each_of_two_challenges_is_judged_by_itself(self):
        table = by_voice()
        table.say("first", "Ben", "Ann", "Ben", "Ann", "hey host, move on", "Ben")
        assert "Did Ben manage it?" in table.say("yes")
        assert "Anyone else?" in table.say("no")
        assert (table.points[1], table.points[0] + table.points[2]) == (1, 1)

    def test_the_host_may_deal_all_the_rest_and_reads_each(self):
        table = by_voice()
        said = table.say("first", "Cat", "you choose for everyone") + table.wait(4)
        assert (table.view().step, targets(table)) == ("talk", ["Ann", "Ben", "Cat", "Cat"])
        assert all(text in said for text in table.board)


def test_the_show_of_fingers_says_what_it_picks_and_who_settles_a_tie():
    table = by_voice()
    first = table.board[0]
    assert "Pick the Question" in table.said()
    assert "I pick the first" in table.say("it's a tie")
    assert table.board[0] == first


@pytest.mark.parametrize("microphone", [True, False])
def test_a_tie_break_invites_the_answers_before_the_verdict(microphone):
    table = by_voice("quick", microphone=microphone).play_until("trophy")
    table.say("Ben", "Ann", "hey host, make this the last round", "Dev", "Cat")
    table.play_until()
    said = table.say("tie break")
    assert "One sentence each, Ann first." in said
    assert "Whose answer was best?" not in said


def test_the_next_question_is_a_bolder_one_once_the_table_has_agreed():
    table = by_voice("quick")
    table.say("hey host, the adult cards", "yes")
    questions = (table.state.phase.question, table.state.piles["question"].stock[0])
    assert "pink" in [card.rating for card in questions]


class TestOffers:
    @pytest.mark.parametrize(("talk", "is_offered"), [(220, True), (270, False)])
    def test_none_comes_just_before_time_is_up(self, talk, is_offered):
        table = to_the_talk(by_voice(microphone=True))
        until_offered(table)
        table.say("pass")
        table.send(Room(talking=True))
        said = table.wait(talk) + table.send(Room(talking=False)) + table.wait(3)
        assert ("an Action to play" in said, table.view().step) == (is_offered, "talk")

    def test_actions_are_taught_with_the_first_offer_and_not_before(self):
        table = to_the_talk(by_voice(microphone=True))
        assert "Action" not in table.said()
        assert until_offered(table) == ("Ann",)
        assert "unplayed" in table.said()
        table.say("on Cat")
        assert table.prompt.timers[0].ticks
        table.wait(10)
        assert "plays an action on" in table.say("yes")
        assert table.points == [1, 0, 0, 0]

    def test_it_goes_to_whoever_has_most_left(self):
        table = to_the_talk(by_voice())
        table.say("hey host, Ann plays an action on Ben", "now", "yes")
        assert until_offered(table) == ("Ben",)

    def test_a_shy_table_gets_a_few_a_round_and_loses_no_time_or_cards(self):
        table, offered = by_voice(players=6, microphone=True), []
        for _ in range(2):
            since = len(to_the_talk(table).events)
            table.wait(361)
            asks = [e["ask"] for e in table.events[since:] if e["event"] == "listen"]
            offered.append([ask["who"][0] for ask in asks if ask["kind"] == "action-offer"])
            assert "3 Actions" in table.say("hey host, how many actions have I got")
            table.say("move on")
        assert offered == [["Ann", "Ben", "Cat"], ["Dev", "Eve", "Fay"]]

    def test_after_the_first_it_never_breaks_into_the_talk(self):
        table = to_the_talk(by_voice(microphone=True))
        until_offered(table)
        table.say("pass")
        table.send(Room(talking=True))
        assert table.wait(200) == ""

    def test_a_hand_on_a_phone_is_never_read_out(self):
        table = to_the_talk(by_voice("classic").join("Ann", "Ben", "Dev"))
        assert until_offered(table) == ("Cat",)

    def test_a_script_may_end_the_round_over_an_offer(self):
        table = to_the_talk(by_voice())
        until_offered(table)
        table.say("hey host, next")
        assert table.view().step == "jury"


def test_a_trophy_may_be_passed_and_so_may_all_the_rest():
    table = by_voice("quick").play_until("trophy")
    table.say("pass", "Cat", "can we skip the trophies")
    assert (table.points, table.view().round) == ([0, 0, 1, 0], 2)


def turns(table):
    """The words in each run of the host's lines, between two moments when it listens or waits."""
    said = [[]]
    for event in table.events:
        if event["event"] == "say":
            said[-1] += event["text"].split()
        elif event["event"] in ("listen", "floor"):
            said.append([])
    return said


@pytest.mark.parametrize(
    ("way", "phones", "microphone"),
    [
        *(("voice", 0, True), ("quick", 0, False), long("classic", 3, True)),
        *(long("voice", 2, False), long("quick", 6, True)),
        *(long("classic", 0, False), long("classic", 6, True)),
    ],
)
def test_with_six_players_no_turn_passes_seventy_words_over_two_games(way, phones, microphone):
    rng, settings = Random(way), ["mixed_company.round_seconds=70"]
    table = by_voice(way, 6, microphone=microphone, seed=phones + microphone, settings=settings)
    table.join(*table.names[:phones])
    for _ in range(2):
        while not table.view().winners:
            table.events.append({"event": "floor"})
            if table.view().step == "time-up":
                table.say("move on")
            elif table.view().waiting_for:
                table.advance(rng)
            else:
                table.wait(max(0.1, table.session.next_deadline - table.now))
        longest = max(turns(table), key=len)
        assert len(table.prompt.lines) > 1, "there was no recap"
        table.say("again")
        assert 30 < len(longest) <= 70, " ".join(longest)


def test_talk_in_a_pause_is_no_answer_to_questions_that_have_not_been_read():
    table = by_voice(microphone=True).play_until("trophy")
    table.say("Ben", "Cat", "Dev", "Ben")
    assert "choice:1" not in table.speaker.expecting.bare.values()
    assert table.board[0] in table.wait(3)
    assert table.speaker.expecting.bare["first"] == "choice:1"


class TestSharingSeats:
    def test_the_host_asks_first_and_they_choose(self):
        table = by_voice(players=8)
        assert "six seats" in table.said() and table.board == []
        assert "name" in table.say("me and Dev")
        table.say("Cat and Hal", "Ann with Dev")
        assert seats(table) == [
            ("Cat", "Hal"),
            ("Ann", "Dev"),
            ("Ben",),
            ("Eve",),
            ("Fay",),
            ("Gus",),
        ]
        assert table.listening["kind"] == "question"

    def test_if_nobody_says_then_neighbours_share_and_are_told(self):
        table = by_voice(players=7)
        assert "Ann and Ben" in table.wait(12)
        assert (seats(table)[0], table.listening["kind"]) == (("Ann", "Ben"), "question")

    def test_a_partner_may_be_chosen_on_a_phone(self):
        table = classic(7)
        table.pick("Gus", "Cat")
        assert (seats(table)[0], table.view().step) == (("Gus", "Cat"), "submit")

    def test_a_seventh_who_arrives_late_says_who_with(self):
        table = to_the_talk(by_voice("quick", 6)).join("Gus").play_until("share")
        table.say("with Dev")
        assert seats(table)[3] == ("Dev", "Gus")

    @pytest.mark.parametrize(("reply", "last"), [("Ben", ("Ben",)), ("nobody", ("Fay",))])
    def test_a_seat_that_falls_free_is_offered_once(self, reply, last):
        table = to_the_talk(by_voice("quick", 7))
        table.send(Command("Gus", Control.LEAVE))
        together = table.play_until("share").points[0]
        table.say(reply)
        assert (seats(table)[-1], table.points[0]) == (last, together)
        assert table.points[-1] == (together if reply == "Ben" else 0) and together > 0
        since = len(table.events)
        assert "seat" not in table.play_until().said(since)


def test_a_couple_has_the_questions_alone_with_no_score():
    table = by_voice(None, 2, microphone=True).play_until()
    assert (table.view().winners, table.points, table.view().round) == (("Ann", "Ben"), [], 3)
    assert not re.search("Trophy|Challenge|Action|point", table.said())
    assert GAME.tie_break(table.state) is None


def started(way="voice", players=4):
    return GAME.start(Setup(Plan(Seats.of(NAMES[:players]), way=way), all_cards()), "1")


def steps(state, rng=None):
    """Every state from here to the end."""
    while (prompt := GAME.prompt(state)).winners is None:
        yield state
        ask = next((ask for ask in prompt.asks if not ask.optional), None)
        listed = [choice for choice in ask.choices if choice.label] if ask else []
        move = Answer(ask, (rng.choice(listed) if rng else listed[0]).id) if ask else None
        waited = TimeUp("breath") if state.breaths else Signal(Control.NEXT)
        state = GAME.apply(state, move or waited)
    yield state


def ended(state):
    return list(steps(state))[-1]


@pytest.mark.parametrize("way", ["voice", "quick", "classic"])
def test_it_can_be_finished_at_any_moment_and_unplayed_actions_then_cost_nothing(way):
    *playing, _ = steps(started(way), Random(1))
    for state in playing:
        over = GAME.apply(state, Finished())
        prompt, best = GAME.prompt(over), state.leaders()
        assert prompt.scores == GAME.prompt(state).scores
        assert prompt.winners == tuple(seat.players[0] for seat in best)
        assert keys(prompt.lines)[0] == ("winner" if len(best) == 1 else "shared_win")


def test_the_last_round_may_be_called_and_actions_then_cost_nothing():
    over = ended(GAME.apply(started(), Signal(Control.LAST_ROUND)))
    assert (over.round, {entry.reason for entry in over.ledger}) == (1, {"met", "trophy"})
    assert "recap_trophies" in keys(GAME.prompt(over).lines)


@pytest.mark.parametrize(("reply", "winners"), [("Cat", ("Cat",)), ("share-it", NAMES[:4])])
def test_a_tie_is_shared_unless_one_tie_break_settles_it(reply, winners):
    tied = GAME.apply(started(), Finished())
    assert GAME.prompt(tied).winners == NAMES[:4]
    deciding = GAME.apply(tied, TieBreak())
    prompt = GAME.prompt(deciding)
    assert prompt.winners is None
    over = GAME.apply(deciding, Answer(prompt.spoken, reply))
    assert (GAME.prompt(over).winners, GAME.tie_break(over)) == (winners, None)


@pytest.mark.parametrize("way", ["voice", "quick", "classic"])
@pytest.mark.parametrize(
    ("wish", "rounds"), [(Paced(more_rounds=-1), 2), (Paced(rounds=5), 5), (Paced(rounds=40), 6)]
)
def test_there_may_be_fewer_rounds_or_more_each_with_its_cards(way, wish, rounds):
    over = ended(GAME.apply(started(way), wish))
    assert sum(entry.reason == "trophy" for entry in over.ledger) == 4 * rounds
    assert any(e.reason == "unplayed" for e in over.ledger) == (rounds > 2 and way != "quick")


@pytest.mark.parametrize(
    ("wish", "rounds", "seconds"),
    [
        (Paced(longer=1), 3, 480),
        (Paced(longer=-1), 3, 240),
        (Paced(round_seconds=1), 3, 30),
        (Paced(within_seconds=3600), 3, 360),
        (Paced(within_seconds=600), 3, 120),
        (Paced(within_seconds=400), 2, 120),
        (Paced(within_seconds=40), 1, 30),
    ],
)
def test_rounds_are_fitted_to_the_time_that_the_table_wants(wish, rounds, seconds):
    state = GAME.apply(started("quick"), wish)
    assert state.news
    assert (state.rounds, GAME.prompt(state).timers[0].seconds) == (rounds, seconds)


def test_it_says_how_much_is_left_and_has_no_total_to_play_to():
    (after,) = GAME.remaining(started("quick"))
    assert after.words == {"minutes": 14}
    assert GAME.apply(started(), Paced(total=5)) is None


@pytest.mark.parametrize("way", ["voice", "quick", "classic"])
def test_with_phones_off_no_line_mentions_them(way):
    reach = Reach(phones_off=True)
    table = replace(Seats.of(NAMES[:4]), reach=reach)
    state = GAME.apply(GAME.start(Setup(Plan(table, way=way), all_cards()), "1"), Reached(reach))
    said = set(keys(GAME.rules(state)))
    for prompt in map(GAME.prompt, steps(state)):
        said |= set(
            keys((*prompt.news, *prompt.lines, *(prompt.spoken.call if prompt.spoken else ())))
        )
    assert [key for key in said if "phone" in str(LINES[key].templates)] == []
    assert [each.id for each in GAME.ways(table) if each.taught] == ["voice", "quick"]


@pytest.mark.parametrize("term", ["ballot", "challenger", "verdict", "veto", "seat", "hand"])
def test_it_explains_its_terms(term):
    assert LINES[f"term_{term}"].say[0] in by_voice().say(f"hey host, what does {term} mean")
