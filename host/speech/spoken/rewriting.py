"""Applies the rules in order: from markup, through words and numbers, to the symbols left over."""

import re
from functools import lru_cache, partial
from itertools import groupby

from host.core.text import visible
from host.speech.spoken import abbreviations, calendar, emoji, markup, numbers, quantities, symbols
from host.speech.spoken.rules import Guessed, Match, Rule
from host.speech.wording import label

RULES = (
    *markup.RULES,
    *emoji.RULES,
    *symbols.TYPOGRAPHY,
    *abbreviations.RULES,
    *quantities.MONEY,
    *calendar.RULES,
    *quantities.RULES,
    *numbers.RULES,
    *symbols.RULES,
)
STAGES = [(re.compile(needs), list(rules)) for needs, rules in groupby(RULES, lambda r: r.needs)]
# Taking one thing out can bring two others together, as in "Dr*. Who".
MOST_PASSES = 6


def spoken(text: str) -> str:
    """The words to give a voice. A space at either end is kept, so that pieces can be joined."""
    said = _rewritten(text)[0]
    return " " * text[:1].isspace() + said + " " * (bool(said) and text[-1].isspace())


def guesses(text: str) -> list[str]:
    """A remark for each piece of the text that might be meant in another way."""
    return list(_rewritten(text)[1])


@lru_cache(maxsize=2048)
def _rewritten(text: str) -> tuple[str, tuple[str, ...]]:
    remarks: list[str] = []
    for _ in range(MOST_PASSES):
        before = text
        text = " ".join(text.split()) if text.isascii() and text.isprintable() else visible(text)
        for needs, rules in STAGES:
            if needs.search(text):
                for rule in rules:
                    text, changes = re.subn(rule.pattern, partial(_said, rule, remarks), text)
                    text = " ".join(text.split()) if changes else text
        if text == before:
            break
    return text, tuple(dict.fromkeys(remarks))


def _said(rule: Rule, remarks: list[str], match: Match) -> str:
    said = match.expand(rule.say) if isinstance(rule.say, str) else rule.say(match)
    if isinstance(said, Guessed):
        key = "guess_said" if said.strip() else "guess_left_out"
        remarks.append(label(key, written=match[0].strip(), said=said.strip()))
    return said
