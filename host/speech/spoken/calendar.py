"""Times, dates, years and decades."""

from host.speech.spoken.numbers import DIGIT, cardinal, ordinal, plural, year
from host.speech.spoken.rules import WORDS, Guessed, Match, any_of, needing, word_before

MONTHS = WORDS["months"]
MONTH = rf"(?P<month>(?:{any_of(MONTHS + WORDS['short_months'])})\b)"
DAY = r"(?P<day>3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?\b"
YEAR = r"(?:,? (?P<year>[12]\d{3})\b)?"
COUNTED = any_of(WORDS["counted"])
HOUR = r"(?<![\d:.])(2[0-4]|[01]?\d)"


def _two_digits(number: int) -> str:
    return cardinal(number) if number >= 10 else f"oh {cardinal(number) if number else 'oh'}"


def _time(match: Match) -> str:
    hour, minute = int(match[1]), int(match[2] or 0)
    half = f" {match[3].upper()}" if match[3] else ""
    if minute:
        return f"{cardinal(hour or 12)} {_two_digits(minute)}{half}"
    if half:
        return cardinal(hour) + half
    if hour in (0, 24):
        return "midnight"
    if match.string.startswith(" o'clock", match.end()):
        return cardinal(hour)
    return f"{cardinal(hour)} o'clock" if hour <= 12 else f"{cardinal(hour - 12)} PM"


def _date(match: Match, day: int, month: str, written_year: str | None) -> str:
    said = f"{'' if word_before(match) == 'the' else 'the '}{ordinal(day)} of {month}"
    return said + _in_year(written_year)


def _in_year(written: str | None) -> str:
    if not written:
        return ""
    return f" {year(int(written)) if len(written) == 4 else _two_digits(int(written))}"


def _month(match: Match) -> str:
    return next(month for month in MONTHS if month.startswith(match["month"]))


def _in_figures(match: Match) -> str:
    """The day comes first, unless the numbers show that it can't."""
    first, second = int(match["first"]), int(match["second"])
    day, month = (
        (second, first) if second > 12 or len(match[0].split("-")[0]) == 4 else (first, second)
    )
    if not (1 <= day <= 31 and 1 <= month <= 12):
        return match[0]
    said = _date(match, day, MONTHS[month - 1], match["year"])
    either_way = day <= 12 and day != month and match.start("year") > match.start()
    return Guessed(said) if either_way else said


def _alternatives(match: Match) -> str:
    """Reads "2/5/10 years" as a choice and no date, and "5/10 minutes" as no fraction."""
    *others, last = match[0].split("/")
    said = f"{', '.join(others)} or {last}"
    return said if len(others) > 1 else Guessed(said)


def _decade(match: Match) -> str:
    number = int(match[1])
    if number in (10, 100, 1000) and word_before(match) != "the":
        return plural(cardinal(number).removeprefix("one "))
    if number < 100 and match[0][0] != "'" and word_before(match) in ("for", "in", "within"):
        return Guessed(f"{cardinal(number)} seconds")
    return plural(year(number)) if number else "noughties"


def _years(match: Match) -> str:
    joiner = "and" if word_before(match) == "between" else "to"
    return f"{year(int(match[1]))} {joiner}{_in_year(match[2])}"


RULES = needing(
    DIGIT,
    (
        rf"(?<![\w/.])(?<!\d )(?!24/7|[13]/[24] )\d{{1,3}}(?:/\d{{1,3}})+(?= (?:{COUNTED})s\b)",
        _alternatives,
    ),
    (
        r"\b(\d\d?)-(on|to|v)-(\d\d?)'?s\b",
        lambda m: f"{m[1]}-{m[2]}-{plural(cardinal(int(m[3])))}",
    ),
    (r"\b1:1('?s)?\b", lambda match: "one-to-one" + "s" * bool(match[1])),
    (r"\b(?P<year>[12]\d{3})-(?P<first>\d\d)-(?P<second>\d\d)\b", _in_figures),
    (
        r"\b(?P<first>\d\d?)(?P<mark>[/.-])(?P<second>\d\d?)(?P=mark)"
        r"(?P<year>[12]\d{3}|(?<=/)\d\d)\b",
        _in_figures,
    ),
    (
        rf"\b{DAY} (?:of )?{MONTH}(?:\.(?= [a-z\d]))?{YEAR}",
        lambda match: _date(match, int(match["day"]), _month(match), match["year"]),
    ),
    (
        rf"\b{MONTH}(?:(?<=\b...)(?<!May)\.)? {DAY}(?![:.,]\d){YEAR}",
        lambda m: f"{_month(m)} the {ordinal(int(m['day']))}{_in_year(m['year'])}",
    ),
    (rf"\b{MONTH}\.? (?P<year>[12]\d{{3}})\b", lambda m: _month(m) + _in_year(m["year"])),
    (
        r"(?i)(\d[ap]m|\d [ap]m|:\d\d|\d(?= ?- ?[\d:.]{1,5} ?[ap]m\b)) ?- ?(?=\d)",
        lambda match: f"{match[1]} to ",
    ),
    (r"\b\d+(?::\d\d){2,}\b", lambda m: Guessed(" ".join(m[0].split(":")))),
    (rf"(?i){HOUR}(?:[:.]([0-5]\d))? ?([ap]m)\b", _time),
    (rf"{HOUR}:([0-5]\d)\b()", _time),
    (r"\b(\d+):(\d+)\b", lambda match: Guessed(f"{match[1]} to {match[2]}")),
    (r"(?:(?<!\w)'|\b)(?<!\d[.,])(\d0|[12]\d\d0|100)'?s\b", _decade),
    (r"(?<!\w)'(\d\d)\b(?!')", lambda match: _two_digits(int(match[1]))),
    (r"\b(1\d{3}|20\d\d)(?<!000)[-/](1\d{3}|20\d\d|\d\d)\b(?![-/])", _years),
    (r"\b(\d{1,4}) ?(BCE?|AD|CE)\b", lambda m: f"{year(int(m[1]))} {'-'.join(m[2])}"),
)
