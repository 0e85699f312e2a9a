"""python -m tests.parties.wordy_faults FOLDER: what a `marked_copy` of the host says of bad files.

It writes them in FOLDER, and prints each notice, note, warning and finding as JSON.
"""

import json
import logging
import os
import sys
from pathlib import Path

from host.app.deck_check import check_deck
from host.app.drives import DriveSettings
from host.app.shelf import CardShelf, load_games
from host.config import Config, load_config
from host.speech.doctor.timing import time_hearing, time_voice
from host.speech.settings import SpeechSettings
from rig.marked import mark

# A card has no letters, since a warning would quote marked ones as the voice respells them.
CARD, WORD = "1 2 3?", mark("zzz")
BAD_DECKS = (
    (".txt", ""),
    (".txt", "%PDF"),
    (".csv", f"text,rating\n{CARD},{WORD}"),
    (".csv", f"text,type\n{CARD},{WORD}"),
    (".csv", f"text,rating\n{CARD},green,{WORD}"),
    (".csv", f'text,rating\n"{CARD},green'),
    (".json", '[{"rating": "green"}]'),
    (".md", "- [1](2)"),
)
DOUBTFUL_DECKS = (
    (".csv", f"{WORD}\ntext,rating,{WORD}\n{CARD},green,?\n{CARD},pink\n{CARD * 50},green"),
    (".md", f"---\nrating: blue\n---\n{WORD}\n\n- {CARD}\n  - {CARD}\n- ???\n- 1:22:33 ₮?"),
    (".json", json.dumps([{"text": CARD, WORD: 5}, "4 🔞"])),
)
BAD_SETTINGS = (
    "speech = ?",
    f'speech."{WORD}" = 1',
    "speech.volume = 11",
    "party.max_rating = 1",
    "speech.wake_phrases = [1]",
    'speech.wake_phrases = ["?"]',
)


def written(folder, decks):
    folder.mkdir()
    for number, (suffix, text) in enumerate(decks):
        (folder / f"{number}{suffix}").write_text(text, "utf-8")
    return folder


def deck_faults():
    shelf = CardShelf(load_games(Config()), written(Path("1").absolute(), BAD_DECKS), (), None)
    yield from (("deck", notice) for notice in shelf.warnings)
    for report in map(check_deck, written(Path("2"), DOUBTFUL_DECKS).iterdir()):
        yield from (("note", note) for note in report.notes)
        yield from (("warning", warning) for warning in report.warnings)


def setting_faults():
    for number, text in enumerate(BAD_SETTINGS):
        (stick := Path("sticks", str(number))).mkdir(parents=True)
        (stick / "config.toml").write_text(text, "utf-8")
    os.environ.update(PARTY_HOST_APPLIANCE="1", PARTY_HOST_STICKS="sticks")
    settings = DriveSettings(lambda overlays: load_config(Path(os.devnull), overlays=overlays))
    return [("setting", notice) for notice in settings.warnings]


def model_faults():
    settings, models = SpeechSettings(voice="piper"), Path("3")
    (models / "moonshine").mkdir(parents=True)
    voice = time_voice(settings, models)
    checks = voice.check, *time_hearing(settings, models, voice)
    return [("model", f"{check.detail} {check.cure}") for check in checks]


if __name__ == "__main__":
    logging.disable()
    os.chdir(sys.argv[1])
    print(json.dumps([*deck_faults(), *setting_faults(), *model_faults()]))
