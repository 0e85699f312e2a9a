"""What anyone may say at any time."""

from enum import StrEnum

from host.core.phrases import KEYWORDS


class Control(StrEnum):
    REPEAT = "repeat"
    PAUSE = "pause"
    RESUME = "resume"
    UNDO = "undo"
    SCORES = "scores"
    NEXT = "next"
    MORE_TIME = "more-time"
    SKIP = "skip"
    NEVER_AGAIN = "never-again"
    HELP = "help"
    LOUDER = "louder"
    QUIETER = "quieter"
    NEW_PLAYER = "new-player"
    LEAVE = "leave"
    STOP = "stop"
    TIME_LEFT = "time-left"
    ROOM_CODE = "room-code"
    BRIEF = "brief"
    RULES = "rules"
    SLOWER = "slower"
    FASTER = "faster"
    TEAMS = "teams"
    SKIP_CARD = "skip-card"
    LAST_ROUND = "last-round"
    CHAT = "chat"
    SHUT_DOWN = "shut-down"


(SKIP_THE_CARD,) = KEYWORDS["skip_the_card"]  # Unlike a plain "skip", it never means a person.

CONTROL_PHRASES: dict[Control, tuple[str, ...]] = {
    control: KEYWORDS[f"controls.{control}"] for control in Control
}

CONTROL_MEANINGS: dict[str, str] = {
    phrase: control.value for control, phrases in CONTROL_PHRASES.items() for phrase in phrases
}
