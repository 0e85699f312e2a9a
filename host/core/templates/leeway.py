"""Finds the answer in a line that also has a remark, such as "same, we're useless at this"."""

import re
from collections.abc import Callable, Set

from msgspec import Struct

from host.core.text import fold

PUNCTUATION = re.compile(r"[,.;:!?…—–]+|\s-+\s")
MOST_PARTS = 6
LONGEST_REMARK = 9  # Words.


class Leeway(Struct, frozen=True, array_like=True):
    """Templates that limit how far a line may stray from the rest."""

    reserved: str = ""  # The words that `_` may not pass over, such as "not".
    faint: str = ""  # What is too common to count beside a remark. Empty: no remark is allowed.
    spoiling: str = ""  # A remark that takes the answer back, or shows it to be for someone else.


def among_remarks(
    text: str,
    leeway: Leeway,
    read: Callable[[str], str | None],
    fits: Callable[[str, str], bool],
    answer_words: Set[str] = frozenset(),
) -> str | None:
    """The one meaning of the parts between the punctuation, read in the longest runs."""
    parts = [part for part in PUNCTUATION.split(text) if part.strip()]
    if not leeway.faint or len(parts) > MOST_PARTS:
        return None
    unread, meanings = set(range(len(parts))), set()
    for length in range(len(parts) - 1, 0, -1):
        for start in range(len(parts) - length + 1):
            run, said = set(range(start, start + length)), " ".join(parts[start : start + length])
            if run <= unread and (meaning := read(said)) and not fits(leeway.faint, said):
                unread -= run
                meanings.add(meaning)
    remarks = [parts[place] for place in unread]
    words = fold(" ".join(remarks)).split()
    # A remark that holds an answer's own word may well be a second thought.
    if len(meanings) != 1 or len(words) > LONGEST_REMARK or not answer_words.isdisjoint(words):
        return None
    return None if any(fits(leeway.spoiling, each) for each in remarks) else meanings.pop()
