import json

import pytest

from host.speech.hearing.deciding.calibration import (
    FOLDER,
    Evidence,
    calibration_for,
    doubt_from,
    features,
)
from host.speech.hearing.deciding.opinion import Opinion
from host.speech.hearing.deciding.rules import AnswerRules
from host.speech.hearing.deciding.verdict import judge
from host.speech.hearing.recognisers.grammar import ClipReading
from host.speech.hearing.recognisers.recogniser import Match
from host.speech.hearing.sound.candidates import Setting, Source


def said(phrase, score, meaning=None):
    return Match(ClipReading(phrase=phrase, meaning=meaning or phrase), score)


def test_two_meanings_that_tie_are_checked_rather_than_guessed():
    verdict = judge([said("four", -0.7), said("five", -0.8)])
    assert verdict.near
    assert not verdict.sure


def test_two_phrases_of_one_meaning_do_not_compete():
    verdict = judge([said("same", -0.7), said("the same", -0.8, "same")])
    assert verdict.sure
    assert verdict.reading.meaning == "same"


def test_a_grunt_or_a_control_needs_more_evidence_than_an_answer():
    assert judge([said("four", -3.5)]).sure
    assert not judge([said("yeah", -3.5, "yes")]).near
    assert not judge([said("skip", -3.5)]).sure


def test_what_hardly_stands_out_from_the_room_needs_more_evidence():
    assert judge([said("four", -2)], doubt_from(prominence=20, voice=1)).sure
    assert not judge([said("four", -2)], doubt_from(prominence=7, voice=1)).sure


def test_a_doubtful_voice_is_taken_only_if_it_stands_well_out():
    assert judge([said("six", -2)], doubt_from(prominence=20, voice=0.5)).sure
    assert not judge([said("six", -2)], doubt_from(prominence=12, voice=0.5)).sure
    assert not judge([said("six", -3)], doubt_from(prominence=20, voice=0.5)).sure


def evidence(score=-0.5, **changes):
    match = said("four", score)._replace(free=-0.5)
    alone = Setting(30, 30, 30, 30, 30, voice=1, voice_before=0, length=10, waited=5, peak=-10)
    return Evidence(judge([match]), match, -7, alone._replace(**changes), Source.SEGMENT)


def test_the_shipped_calibration_was_fitted_to_todays_features():
    saved = json.loads((FOLDER / "moonshine.json").read_bytes())
    assert saved["inputs"] == list(features(evidence(), Opinion({})))


@pytest.mark.parametrize("recogniser", ["moonshine", "vosk"])
def test_a_weak_score_or_talk_all_around_is_never_enough(recogniser):
    weigh = calibration_for(recogniser)
    enough = min(chance for _, chance in AnswerRules().enough)
    assert weigh(evidence()) > 0.85
    assert weigh(evidence(score=-8)) < enough
    assert weigh(evidence(room=6, breath=3, before=0, talk=-3, after=3)) < enough
