"""What anyone may say at any time."""

from enum import StrEnum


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


SKIP_THE_CARD = "skip this card"  # Unlike a plain "skip", it never means a person.

# The first phrase is the one that the host teaches.
CONTROL_PHRASES: dict[Control, tuple[str, ...]] = {
    Control.REPEAT: ("repeat", "repeat that", "say that again"),
    Control.PAUSE: ("pause", "pause the game"),
    Control.RESUME: ("continue", "resume", "resume the game", "carry on", "keep playing"),
    Control.UNDO: ("undo", "undo that"),
    Control.SCORES: ("scores", "what's the score", "what are the scores"),
    Control.NEXT: ("next",),
    Control.MORE_TIME: ("more time",),
    Control.SKIP: ("skip", SKIP_THE_CARD, "skip it"),
    Control.NEVER_AGAIN: ("never again",),
    Control.HELP: ("help", "what can I say"),
    Control.LOUDER: ("louder",),
    Control.QUIETER: ("quieter",),
    Control.NEW_PLAYER: ("new player",),
    Control.LEAVE: ("someone's leaving", "someone is leaving"),
    Control.STOP: ("stop the game",),
    Control.TIME_LEFT: ("how long is left", "how much time is left", "how long"),
    Control.ROOM_CODE: ("room code", "what's the room code", "what's the address"),
    Control.BRIEF: ("be brief",),
}

CONTROL_MEANINGS: dict[str, str] = {
    phrase: control.value for control, phrases in CONTROL_PHRASES.items() for phrase in phrases
}
