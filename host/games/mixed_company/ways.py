"""The three ways to play: the same phases and scoring, in different selections."""

from host.core.prompts import Choice
from host.games.mixed_company.phases.giving import AwardTrophies, GiveChallenges
from host.games.mixed_company.phases.jury import JudgeByException, JudgeEach
from host.games.mixed_company.phases.phase import Phase
from host.games.mixed_company.phases.questions import Ballot, ShowOfFingers, Submit
from host.games.mixed_company.phases.talk import Talk

# The names are stored in saved games.
PHASES: dict[str, type[Phase]] = {
    "submit": Submit,
    "ballot": Ballot,
    "fingers": ShowOfFingers,
    "challenges": GiveChallenges,
    "talk": Talk,
    "juries": JudgeEach,
    "exceptions": JudgeByException,
    "trophies": AwardTrophies,
}

BEFORE_ROUND_ONE = {"classic": ("submit", "ballot"), "voice": (), "quick": ()}
EACH_ROUND = {
    "classic": ("challenges", "talk", "juries", "trophies"),
    "voice": ("fingers", "talk", "exceptions", "trophies"),
    "quick": ("talk", "trophies"),
}

VOICE = Choice("voice", "Voice: no devices needed", ("voice", "by voice"))
QUICK = Choice("quick", "Quick: Questions and Trophies", ("quick", "quick game"))
CLASSIC = Choice("classic", "Classic: hands on phones", ("classic",))
