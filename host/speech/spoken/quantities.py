"""Money, measures, ranges and sums."""

import re

from host.speech.spoken.numbers import DIGIT, NUMBER, amount, cardinal, digits, plural
from host.speech.spoken.rules import (
    SAID,
    WORDS,
    Guessed,
    Match,
    any_of,
    needing,
    word_after,
    word_before,
)

CURRENCIES, COINS, SCALES = SAID["currencies"], SAID["coins"], SAID["scales"]
UNITS, PERIODS = SAID["units"], SAID["periods"]
LINKS = re.compile(rf"{any_of(WORDS['links'])}|\W*")
SIGN = f"(?:{any_of(CURRENCIES)})"
SCALE = rf"(?: ?(?P<scale>(?i:{any_of(SCALES)}))\b)?"
PER = rf"(?: ?/ ?(?P<per>{any_of(PERIODS)})\b)?"


def _counted(unit: str, one: bool) -> str:
    noun, space, rest = unit.partition(" ")
    return unit if one else SAID["plurals"].get(unit) or f"{noun}s{space}{rest}"


def _describes(match: Match) -> bool:
    """Whether the amount describes a noun, as in "a 5 km run". Its unit then stays singular."""
    return word_before(match) in ("a", "an") and not LINKS.fullmatch(word_after(match))


def _span(match: Match) -> str:
    joiner = "and" if word_before(match) == "between" else "to"
    return f" {joiner} ".join(amount(number) for number in match.group("low", "high") if number)


def _per(match: Match) -> str:
    return f" per {PERIODS[match['per']]}" if match["per"] else ""


def _money(match: Match) -> str:
    currency = CURRENCIES[match["sign"]]
    whole, _, change = match["low"].partition(".")
    if match["scale"] or match["high"] or len(change) not in (0, 2) or currency not in COINS:
        scale = f" {SCALES[match['scale'].casefold()]}" if match["scale"] else ""
        return f" {_span(match)}{scale} {_counted(currency, _describes(match))}{_per(match)} "
    said = f"{amount(whole or '0')} {_counted(currency, whole == '1' or _describes(match))}"
    if coins := int(change or 0):
        small = f"{cardinal(coins)} {_counted(COINS[currency], coins == 1 or _describes(match))}"
        rest = f"and {small}" if currency == "dollar" or coins < 10 else cardinal(coins)
        said = f"{said} {rest}" if whole.strip("0") else small
    return f" {said}{_per(match)} "


def _measure(match: Match) -> str:
    unit, singular = match["unit"], match["low"] == "1" and not match["high"]
    if unit == "p" and len(match["low"]) > 2:  # A screen's 1080p.
        return match[0]
    if unit == "s" and word_before(match) in ("by", "the", "your", "and"):
        return plural(_span(match))
    if unit == "m" and word_after(match) in WORDS["in_millions"]:
        return f"{_span(match)} million"
    singular = singular or match["gap"] == "-" or _describes(match)
    said = f"{_span(match)} {_counted(UNITS[unit], singular)}{_per(match)}"
    return Guessed(said) if unit in ("m", "s") else said + " " * (unit == "%")


def _range(match: Match) -> str:
    if match["low"] == match["high"]:
        return f"{amount(match['low'])} {amount(match['high'])}"
    return _span(match)


def _height(match: Match) -> str:
    return f"{amount(match[1])} foot {amount(match[2])}"


def _inches(match: Match) -> str:
    if match.string.count('"', 0, match.start()) % 2:  # It closes a quotation.
        return match[0]
    return f"{amount(match[1])} {'inch' if match[1] == '1' or _describes(match) else 'inches'}"


MONEY = needing(
    SIGN,
    (r"\b(\d+),(\d\d)(?= ?€)|(?<=€)(\d+),(\d\d)\b", r"\1\3.\2\4"),
    (
        rf"(?:\b(?:US|AU?|CA?|NZ)(?=\$))?(?P<sign>{SIGN}) ?(?P<low>{NUMBER})"
        rf"(?:-{SIGN}?(?P<high>{NUMBER}))?{SCALE}{PER}(?: (?:dollars?|pounds?|euros?)\b)?",
        _money,
    ),
    (rf"(?P<low>{NUMBER})(?:-(?P<high>{NUMBER}))?{SCALE} ?(?P<sign>{SIGN}){PER}", _money),
    (r"\$+|[£€]+", lambda match: f" {CURRENCIES[match[0][0]]}s "),
)
RULES = needing(
    DIGIT,
    (r"(?<![\w'])(\d)(?:' ?| ?ft\.? ?)(1[01]|\d)(?:\"|''| ?in\b(?! \w)|\b)", _height),
    (
        r"(?<![\w'])(\d+)'(?![\w'])",
        lambda m: m[0] if "'" in m.string[: m.start()] else f"{m[1]} ft",
    ),
    (rf"\b({NUMBER})\"", _inches),
    (r"\b(?:1-)?\d{3}-(?:\d{3}-)?(?!\d\d00)\d{4}\b", lambda match: Guessed(digits(match[0]))),
    (r"(?<![\w.,)%-])(?<!\d )-(?=\d)", "minus "),
    (r"#(?=\d)", " number "),
    (r"~ ?(?=\d)", " about "),
    (r"\b(\d+)x(\d+)\b(?! ?=)", r"\1 by \2"),
    (
        r"(?<=\d)(?: ?([xX×*+÷^]) ?| ?([-/]) ?(?=\d+ ?=))(?=\d)",
        lambda match: f" {SAID['operators'][match[1] or match[2]]} ",
    ),
    (r"(?<=\d)[x×](?!\w)|(?<!\w)[x×](?=\d)", " times "),
    (
        rf"(?<![\w/.])(?P<low>{NUMBER})(?:%?-(?P<high>{NUMBER}))?(?P<gap>[ -]?)"
        rf"(?P<unit>{any_of(UNITS)})(?:(?<=%)|(?![\w']))(?:\.(?= [a-z]))?{PER}",
        _measure,
    ),
    (rf"\b({NUMBER})(M|B|bn)\b", lambda m: f"{amount(m[1])} {SCALES[m[2].lower()]}"),
    (rf"\b({NUMBER})k\b", lambda match: f"{amount(match[1])} K"),
    (r"\b\d+(?:-\d+){2,}\b", lambda match: match[0].replace("-", ", ")),
    (rf"(?<![\w/])(?P<low>{NUMBER})(?:-| - )(?P<high>{NUMBER})(?![\w/])", _range),
)
