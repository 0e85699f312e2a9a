"""Typography made plain, symbols as words, and the last sieve before the voice."""

import re
import unicodedata

from anyascii import anyascii

from host.core.text import romanised
from host.speech.spoken.rules import SAID, Guessed, Match, Rule, any_of

SYMBOLS = SAID["symbols"]
# Here a slash joins two words, where elsewhere it offers a choice.
BOTH_AT_ONCE = (
    "and/or|either/or|work/life|life/work|cost/benefit|risk/reward|singer/songwriter|win/win"
    "|lose/lose|he/him|she/her|they/them|love/hate(?= relationship)|on/off(?= switch| button"
    "| relationship)|yes/no(?= question| answer| game)"
)
PLAIN_MARKS = str.maketrans("‘’‚ʼ´′`“”„«»″‐‑‒–−⁄", "'''''''" + '"' * 6 + "-----/")
LETTERS = "A-Za-zÀ-ÖØ-öø-ÿ"
# These make a voice pause or change its tune, and it never says them.
PUNCTUATION = ".,!?;:'\"()-"


def _plain(match: Match) -> str:
    """One form for each character: plain letters, our own digits, and 1/2 for "½"."""
    character = match[0]
    if character.isdecimal():
        return str(int(character))
    if unicodedata.decomposition(character).startswith("<fraction>"):
        character = f" {character}"
    plain = unicodedata.normalize("NFKC", character.translate(PLAIN_MARKS))
    return plain.translate(PLAIN_MARKS)


def _foreign(match: Match) -> str:
    said = romanised(match[0]) or ""
    said = re.sub(f"[^{LETTERS} ]", "", said)
    return said if said and re.search("[A-Za-z]", match[0]) else Guessed(said)


def _unsayable(match: Match) -> str:
    """Punctuation of other scripts has a plain twin. A symbol may have meant something."""
    character = match[0]
    if unicodedata.category(character)[0] == "P" and character not in "¿¡":
        return twin if (twin := anyascii(character)) in set(PUNCTUATION) else " "
    return Guessed(" ") if unicodedata.category(character) in ("Sc", "Sm") else " "


TYPOGRAPHY = (
    Rule(r"[™®©℠]|(?<!\w)`|`(?!\w)", "", "[™®©℠`]"),
    Rule("(?<=\\w)[²³]", lambda match: " squared" if match[0] == "²" else " cubed", "[²³]"),
    Rule(r"(?<=\d)º", "°", "º"),
    Rule(r"(?<=[a-z])–(?=[a-z])", " - ", "–"),
    Rule(r"[^ -_a-~]", _plain),
    Rule("[İı]", lambda match: anyascii(match[0]), "[İı]"),  # They fool case-blind patterns.
    Rule(r"(?<![\d,.])\d{1,3}(?: \d00)* 000\b", lambda m: m[0].replace(" ", ","), " 000"),
    Rule(r"\bπ\b", "pi", "π"),
)
RULES = (
    Rule(rf"(?i)\b(?:{BOTH_AT_ONCE})\b", lambda match: match[0].replace("/", " "), "/"),
    Rule(r"(?<=[A-Z]{2})/(?=[A-Z]{2})", " ", "/"),
    Rule(r"(?<=\w) ?/ ?(?=\w)", " or ", "/"),
    Rule(r"(?<=\b[A-G])#", " sharp ", "#"),
    Rule(r"#(?=[A-Za-z])", " hashtag ", "#"),
    Rule(r"[<>]{2,}|={3,}|^>|[<>]$", " ", "[<>=]"),
    Rule(any_of(SYMBOLS), lambda match: f" {SYMBOLS[match[0]]} "),
    Rule(r"[^\W\d_](?:[^\W\d_]|[\u0300-\u1cff])*", _foreign, r"[^\0-ÿ]"),
    Rule(r"(?<=\w) ?(?:—|--+| - ) ?(?=\w)|(?<=\w) ?\.{2,} ?(?=[a-z])", ", ", r"—|--| - |\.\."),
    Rule(f"[^ {LETTERS}{PUNCTUATION}]", _unsayable),
    # A voice spells out "IT" and "US", even when the whole card is in capitals.
    Rule(r"^[^a-z]*$", lambda m: m[0].capitalize(), r"[A-Z]{2} [A-Z']+ [A-Z]{2}"),
    Rule(r"\( ?\)", " ", r"\("),
    Rule(r"(?<=\S) (?=[,;:!?)]|\.(?!\w)|'s\b|-\w)|(?<=\() ", ""),
    Rule(r"([!?])[!?.]+", lambda match: "?" if "?" in match[0] else "!", "[!?]"),
    Rule(r"[,;:]+(?=[,;:.!?])", ""),
    Rule(r"(?<=[a-z])([.!?,;:])(?=[A-Za-z])", r"\1 "),
)
