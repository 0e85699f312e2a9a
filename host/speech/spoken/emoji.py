"""An emoji that stands for a word is named once. One that decorates is left out."""

import re

from anyascii import anyascii

from host.speech.spoken.rules import WORDS, Guessed, Match, Rule, word_after, word_before

EMOJI = "[\u231a-\u23ff\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff]"
SMILEY = r"(?<!\S)(?:[:;]-?[()DPp]+|:[a-z_]{3,30}:|\^_*\^|[xX]D|</?3(?! ?\w))(?=[\s.,!?]|$)"
JOINERS = WORDS["joiners"]


def _emoji(match: Match) -> str:
    before, after = word_before(match), word_after(match).lower()
    if match[0][0] in WORDS["hearts"] and before in ("i", "you", "we") and after.isalpha():
        return Guessed(" love ")
    opens_a_choice = after in JOINERS and not before.isalnum()
    if before in JOINERS or before in WORDS["lead_ins"] or opens_a_choice:
        return Guessed(f" {_name(match[0])} ")
    return Guessed(" ") if before.isalnum() and word_after(match).islower() else " "


def _name(run: str) -> str:
    """Chat programs' short names are nearer to speech than Unicode's: "joy", "dog"."""
    named = re.match(r":(\w+):", anyascii(run[0]))
    return named[1].replace("_", " ") if named else ""


RULES = (
    Rule(SMILEY, " ", "[:;^<]|[xX]D"),
    Rule(r"\b(I|[Yy]ou|[Ww]e) <3 ", r"\1 love ", "<3"),
    Rule(rf"{EMOJI}(?: ?{EMOJI})*", _emoji, EMOJI),
)
