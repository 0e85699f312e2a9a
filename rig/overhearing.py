"""What a listener can tell from the host's words alone: the score, or somebody's secret."""

import re
from functools import cache
from pathlib import Path
from string import Formatter

import host
from host.core.wording import read_lines

# The lines that state a score, by their folder.
SCORE_LINES = {
    "english/party": ("scores", "final_scores"),
    "games/two_some": (
        *("lead", "lead_they", "takes_lead", "takes_lead_they", "level", "shared_lead"),
        *(
            "standings",
            "progress",
            "winner",
            "shared",
            "shared_by_all",
            "same_lead",
            "crowded_lead",
        ),
    ),
    "games/mixed_company": (
        "leads",
        "share_lead",
        "takes_lead",
        "all_level",
        "winner",
        "shared_win",
    ),
}
NUMBER = r"(?:minus )?\d+|nothing"
PLACES = {"points": "top", "total": "top", "won": "top", "others": "second"}


def score_in(caption):
    """By "top" and "second", or by each side's names. None if it states no score."""
    found = next(filter(None, (pattern.fullmatch(caption) for pattern in _patterns())), None)
    if found is None:
        return None
    said = found.groupdict()
    for entry in said.pop("scores").split("; ") if "scores" in said else ():
        names, _, points = entry.rpartition(", ")
        said[tuple(re.split(", | and ", names))] = points
    return {key: int(n.replace("minus ", "-").replace("nothing", "0")) for key, n in said.items()}


def mentions(caption, *words):
    return all(re.search(rf"\b{re.escape(word)}\b", caption, re.IGNORECASE) for word in words)


@cache
def _patterns():
    wordings = (
        read_lines(Path(host.__file__).parent / folder / "lines.toml")[key]
        for folder, keys in SCORE_LINES.items()
        for key in keys
    )
    templates = (t for w in wordings for t in (*w.say, w.first, *(w.brief or ())) if t)
    return [re.compile("".join(map(_piece, Formatter().parse(each)))) for each in templates]


def _piece(parsed):
    literal, field, _, _ = parsed
    if field in PLACES:
        return f"{re.escape(literal)}(?P<{PLACES[field]}>{NUMBER})(?: points?)?"
    slots = {None: "", "beat": "", "scores": "(?P<scores>.+)"}
    return re.escape(literal) + slots.get(field, ".+?")
