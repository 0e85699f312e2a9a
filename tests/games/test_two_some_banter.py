"""What the host makes of a game of Two Some: it joins in, and never claims what didn't happen."""

from random import Random

import pytest
from msgspec.structs import replace

from host.core.game import Setup
from host.core.lines import Who
from host.core.moves import Answer, TimeUp, Withdrawn
from host.core.prompts import Plan
from host.core.sound import Room
from host.core.table import Reach, Table
from host.core.wording import read_lines
from host.games.two_some.game import TwoSome
from host.testing import Driver
from tests.table import NAMES, numbered_cards

GAME = TwoSome()
WORDINGS = read_lines(GAME.folder / "lines.toml")
PAIRS = (("Ann", "Ben"), ("Cat", "Dev"))
SCORING, MISSING = (
    ("different", "blue-yellow", "yellow-blue"),
    ("same", "blue-blue", "yellow-yellow"),
)


def start(players=4, holders=(), **reach):
    table = replace(Table.of(NAMES[:players]), reach=Reach(**reach))
    return GAME.start(Setup(Plan(table, holders=holders), numbered_cards("quirk", 100)), "seed")


def play(state, *reports):
    """One round, from wherever the last one stopped."""
    while timers := GAME.prompt(state).timers:
        state = GAME.apply(state, TimeUp(timers[0].name))
    for report in reports:
        state = GAME.apply(state, Answer(GAME.prompt(state).spoken, report))
    return state


def told(state):
    prompt = GAME.prompt(state)
    return {line.key.removeprefix("two_some."): line.words for line in prompt.news + prompt.lines}


class Count:
    """The game's history, kept here from the answers alone."""

    def __init__(self):
        self.totals, self.runs, self.best, self.behind = [0, 0], [0, 0], [0, 0], [[], []]
        self.dry, self.disputes, self.rounds = [0, 0], [[], []], 0

    def add(self, reports, quirks):
        self.before, self.was_dry, self.rounds = [*self.totals], [*self.dry], self.rounds + 1
        self.reports, self.quirks = reports, quirks
        self.scored = scored = [report in SCORING for report in reports]
        for at in (0, 1):
            self.totals[at] += scored[at] * (1 + (sum(scored) == 1))
            self.runs[at] = self.runs[at] + 1 if scored[at] else 0
            self.dry[at] = 0 if scored[at] else self.dry[at] + 1
            self.best[at] = max(self.best[at], self.runs[at])
            if reports[at] in MISSING[1:]:
                self.disputes[at].append(quirks[reports[at].split("-")[0]])
        for at in (0, 1):
            self.behind[at].append(self.totals[1 - at] - self.totals[at])

    def bears_out(self, key, who=None, teams=(), **words):
        totals, leader = self.totals, self.totals.index(max(self.totals))
        named = [each.names[0] for each in [who] * bool(who) + [t.words["who"] for t in teams]]
        at = int(named[0] in PAIRS[1]) if named else leader
        match key:
            case "bonus":
                return self.scored[at] and not self.scored[1 - at]
            case "nobody":
                return not any(self.scored)
            case "lead" | "takes_lead":
                led = self.before[at] > self.before[1 - at]
                true = totals[at] == words["points"] > words["others"] == totals[1 - at]
                return true and led == (key == "lead")
            case "same_lead":
                return all(self.scored) and sorted(totals) == [words["others"], words["points"]]
            case "level":
                return totals == [words["points"]] * 2
            case "one_short":
                return totals[at] == 9
            case "could_end":
                return max(totals) == 8
            case "streak":
                return words["rounds"] == self.runs[at]
            case "comeback" | "recap_comeback":
                return words["behind"] in self.behind[at] and totals[at] >= totals[1 - at]
            case "drought_over":
                return self.scored[at] and words["rounds"] == self.was_dry[at]
            case "made_up":
                return self.scored[at] and self.was_dry[at] > 0 and bool(self.disputes[at])
            case "holders_behind":
                return words["behind"] == totals[1] - totals[0]
            case "clash" | "clash_again":
                earlier = words.get("earlier") in [None, *self.disputes[at][:-1]]
                return earlier and not self.scored[at] and words["quirk"] == self.disputes[at][-1]
            case "clash_unknown":
                return self.reports[at] == "same"
            case "agreed":
                colour = self.reports[at].split("-")[PAIRS[at].index(named[0])]
                return self.scored[at] and words["quirk"] == self.quirks[colour]
            case "agreed_unknown":
                return self.scored[at] and words["quirk"] in self.quirks.values()
            case "recap_streak":
                return words["rounds"] == self.best[at] > self.best[1 - at]
            case "recap_streaks":
                return self.best == [words["rounds"]] * 2 and named == ["Ann", "Cat"]
            case "recap_dispute":
                return words["quirk"] in self.disputes[at]
            case "title_kept" | "title_taken":
                return (leader == 0) == (key == "title_kept")
            case "winner_coming":
                return words["rounds"] == self.rounds
            case "winner":
                return totals[1 - at] < totals[at] == words["points"] >= 10
        return None


def test_every_remark_and_recap_is_true():
    claimed = set()
    for seed in range(60):
        rng, count, state = Random(seed), Count(), start(holders=PAIRS[0] * (seed % 2))
        while state.phase != "over":
            # One team starts well and the other ends well, to bring on comebacks.
            form = (0.7, 0.4) if state.round < 5 else (0.4, 0.7)
            reports = [rng.choice(SCORING if rng.random() < chance else MISSING) for chance in form]
            count.add(reports, {item.id: item.text for item in GAME.prompt(state).board})
            state = play(state, *reports)
            assert [score.points for score in GAME.prompt(state).scores] == count.totals
            for key, words in told(state).items():
                if (true := count.bears_out(key.removesuffix("_they"), **words)) is not None:
                    assert true, (key, words)
                    claimed.add(key.removesuffix("_they"))
    assert len(claimed) == 26


def test_every_few_rounds_it_names_the_quirk_and_gives_each_guest_the_floor_in_turn():
    state, turns = start(microphone=True), []
    for number in range(1, 13):
        state = play(state, "blue-blue", "yellow-yellow")
        if state.phase == "floor":
            said = told(state)
            remark = said.get("clash") or said["clash_again"]
            assert remark["quirk"] == state.quirks[PAIRS.index(remark["who"].names)].text
            turns.append((number, *said["floor_case"]["who"].names))
    assert turns == [(2, "Ben"), (5, "Dev"), (8, "Ann"), (11, "Cat")]


@pytest.mark.parametrize(
    ("report", "story_seconds", "key"),
    [("same", 9, "after_case"), ("different", 9, "after_story"), ("same", 0, "after_silence")],
)
def test_it_waits_for_the_story_and_has_a_word_for_it(report, story_seconds, key):
    table = Driver("two-some", microphone=True)
    table.say(*("ready", report, report) * 2)
    assert (table.view().step, table.view().waiting_for) == ("floor", ())
    if story_seconds:
        table.send(Room(talking=True))
        assert table.wait(story_seconds) + table.send(Room(talking=False)) + table.wait(1) == ""
    said = table.wait(4)
    assert said.startswith(tuple(each.format(who="Ben") for each in WORDINGS[key].say))
    assert table.board[0] in said


def test_with_no_microphone_it_remarks_and_goes_straight_on():
    state = play(play(start(), "same", "same"), "blue-blue", "different")
    assert {"clash", "quirks"} <= told(state).keys()
    assert "floor_case" not in told(state)


def test_a_brief_table_gets_no_banter():
    state = start(microphone=True, brief=True)
    for _ in range(6):
        state = play(state, "blue-blue", "same")
    assert (state.spotlights, state.round) == ((), 7)


def test_a_banned_quirk_is_never_brought_up_again():
    state = play(play(start(), "same", "same"), "blue-blue")
    banned = state.quirks[0]
    state = play(GAME.apply(state, Withdrawn(banned)), "same")
    while state.phase != "over":
        assert f"'{banned.text}'" not in repr(told(state))
        state = play(state, "different", "same")
    assert "recap_dispute" not in told(state)


def test_the_holders_are_introduced_whichever_way_round_they_sit():
    assert told(start(holders=("Dev", "Cat")))["holders"] == {"who": Who(PAIRS[1])}
    assert "holders" not in told(start(holders=("Ann", "Cat")))


def test_an_instruction_has_one_wording_and_jokes_have_many():
    for key in ("quirks", "which", "show", "call", "call_alone", "call_colour", "resting", "rules"):
        assert len(WORDINGS[key].say) == 1, key
    for key in ("nobody", "clash", "agreed", "floor_case", "after_case", "after_story"):
        assert len(set(WORDINGS[key].say)) >= 6, key


def test_a_round_has_its_sounds():
    def chimes(state):
        return [WORDINGS[key].chime for key in told(state) if WORDINGS[key].chime]

    (thinking,) = GAME.prompt(start()).timers
    (countdown,) = told(GAME.apply(start(), TimeUp(thinking.name))).keys() - {
        "quirks",
        "which",
        "how_fingers",
        "how_ready",
    }
    assert (thinking.ticks, WORDINGS[countdown].countdown) == (True, True)
    assert chimes(play(start(), "different", "blue-blue")) == ["miss", "bonus"]
    assert chimes(play(start().but(goal=2), "same", "different")) == ["point", "bonus", "win"]


@pytest.mark.parametrize("players", [2, 4, 5, 8])
def test_no_turn_runs_past_sixty_words(players):
    rng, table = Random(players), Driver(None, 0, microphone=True)
    table.say("two some", str(players), *NAMES[:players])
    turns = []
    while table.view().winners is None:
        turns.append(table.wait(1) if table.prompt.timers else table.advance(rng))
    first = next(at for at, turn in enumerate(turns) if "Blue:" in turn)
    longest = max(turns[first:], key=lambda turn: len(turn.split()))
    assert len(longest.split()) <= 60, longest


def test_no_colour_is_read_as_if_it_were_a_name_and_a_beat_parts_the_two_quirks():
    for template in WORDINGS["quirks"].say:
        assert " is {" not in template
        assert template.index("{blue}") < template.index("{beat}") < template.index("{yellow}")


def test_a_couple_is_asked_for_its_stories_too():
    state = play(play(start(2, microphone=True), "different"), "blue-yellow")
    assert (state.phase, told(state)["floor_story"]) == ("floor", {"who": Who(("Ben",))})


def test_the_first_two_rounds_wait_longer_for_ready():
    table, waits = Driver("two-some"), []
    assert table.said().endswith("say ready.")
    for _ in range(3):
        waits.append(table.prompt.timers[0].seconds)
        table.say("ready", "same", "different")
    assert waits == [15, 15, 6]


def test_a_thinking_time_that_was_set_holds_from_the_first_round():
    table = Driver("two-some", settings=["two_some.think_seconds=2"])
    assert table.prompt.timers[0].seconds == 2


def test_a_late_ready_counts_down_again_until_a_team_has_shown():
    table = Driver("two-some")
    assert "Show!" in table.wait(15)
    assert "Show!" in table.say("we're ready")
    table.say("different")
    assert "Show!" not in table.say("ready")
    table.say("same")
    assert table.points == [2, 0]


@pytest.mark.parametrize("verdict", ["soulmates", "true companions", "acquaintances", "strangers"])
def test_each_verdict_is_explained_with_the_whole_ladder(verdict):
    said = Driver("two-some", 2).say(f"what does {verdict} mean").lower()
    assert all(rung in said for rung in ("soulmates", "companions", "acquaintances", "strangers"))


def test_a_couple_hears_one_score_and_no_penalty_cards():
    table = Driver("two-some", 2)
    table.say(*("ready", "same") * 12)
    assert "12 misses" in table.said()
    assert "penalty" not in table.said()
