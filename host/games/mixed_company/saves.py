"""Brings games saved in an earlier shape up to date.

Version 1 kept every phase's fields side by side, and named its phase.
"""

from typing import Any

Json = dict[str, Any]

# Each old name: the phase's class, and the fields that move into it unchanged.
PHASES = {
    "submit": ("Submitting", ()),
    "ballot": ("Voting", ("board", "votes")),
    "fingers": ("ShowingFingers", ("board",)),
    "challenges": ("GivingChallenges", ("picked",)),
    "talk": ("Talking", ("topic", "clock", "extensions", "turn", "queue", "action")),
    "juries": ("Judging", ("verdicts",)),
    "exceptions": ("NamingFailures", ("culprit_owed",)),
    "trophies": ("GivingTrophies", ("picked",)),
    "over": ("Over", ()),
}
# The earliest saves of version 1 don't have these.
DEFAULTS: Json = {"actions_queued": 0, "culprit_owed": False}


def from_version_1(saved: Json) -> Json:
    old = DEFAULTS | saved
    name, fields = PHASES[old["phase"]]
    phase = {"type": name, "finished": old["finished"], **{field: old[field] for field in fields}}
    state = {**old, "phase": phase, "news": []}  # The news has been said, in words that have gone.
    if name == "Submitting":
        state["agenda"] = old["board"]
    elif name == "Talking":
        phase["requests"] = old["actions_queued"]
        phase["action"] = old["action"] and {**old["action"], "verdicts": old["verdicts"]}
    elif name == "GivingTrophies":
        for announcement in old["held_news"]:
            _hold_back(state, announcement["words"])
    return state


def _hold_back(state: Json, words: Json) -> None:
    """Version 1 scored a Trophy from a phone before it was announced. This unscores it."""
    entry = next(e for e in reversed(state["ledger"]) if e["card"]["text"] == words["card"])
    giver, names = words["giver"]["names"][0], state["first_names"]
    if giver not in names:  # Someone else has the seat now, so the point stays as it was scored.
        return
    state["ledger"] = [other for other in state["ledger"] if other is not entry]
    pile = state["piles"]["trophy"]
    kept = {part: [c for c in pile[part] if c != entry["card"]] for part in ("stock", "discards")}
    state["piles"] = {**state["piles"], "trophy": {**pile, **kept}}
    play = {"card": entry["card"], "by": names.index(giver), "target": entry["seat"]}
    state["phase"].setdefault("untold", []).append(play)
