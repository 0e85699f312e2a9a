"""How alike two spellings sound, for words that a recogniser has no fixed way to write."""

from functools import cache, lru_cache

from host.core.names import sound_of

# Sounds are written as `sound_of` has them. Noise and accents turn each into another of its group.
VOWELS = "aeiouAEIOU@"
NEAR_VOWELS = ("iE", "eA", "oO", "uU")
KIN = (
    *("ptk", "bdg", "pb", "td", "kg", "bv", "mn", "lrw", "vw", "yE", "yj"),
    *("fv", "fT", "Tt", "Td", "sz", "sS", "sT", "SC", "Cj"),
)
FAINT = VOWELS + "hrwy"  # These sounds are easily lost or added.


class Cost:
    """What each kind of difference costs, where a wholly different sound costs 1."""

    NEAR_VOWEL = 0.25
    VOWEL = 0.5
    KIN = 0.5
    FAINT = 0.6


def resemblance(heard: str, phrase: str) -> float:
    """The share of the phrase's sounds that were heard, from 0 to 1."""
    return max(0.0, 1 - distance(heard, phrase) / max(distance("", phrase), 1.0))


@lru_cache(maxsize=4096)
def distance(heard: str, phrase: str) -> float:
    """How many sounds differ. Those that are easily confused count for less than one."""
    said, wanted = _sounds(heard), _sounds(phrase)
    costs = [0.0]
    for sound in said:
        costs.append(costs[-1] + _gap(sound))
    for ours in wanted:
        row = [costs[0] + _gap(ours)]
        for at, theirs in enumerate(said):
            swapped = costs[at] + _swap(ours, theirs)
            row.append(min(swapped, costs[at + 1] + _gap(ours), row[at] + _gap(theirs)))
        costs = row
    return costs[-1]


def _sounds(text: str) -> str:
    """Many accents drop a last R, so "Shiller" is written for Sheila."""
    return sound_of(text).removesuffix("r")


def _gap(sound: str) -> float:
    return Cost.FAINT if sound in FAINT else 1.0


@cache
def _swap(a: str, b: str) -> float:
    if a == b:
        return 0.0
    if a in VOWELS and b in VOWELS:
        near = "@" in (a, b) or any(a in pair and b in pair for pair in NEAR_VOWELS)
        return Cost.NEAR_VOWEL if near else Cost.VOWEL
    return Cost.KIN if any(a in group and b in group for group in KIN) else 1.0
