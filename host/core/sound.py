"""The contract between the session and whatever speaks and listens for it."""

from collections.abc import Mapping
from typing import Literal, Protocol, runtime_checkable

from msgspec import Struct

Chime = Literal[
    "listen", "point", "last-minute", "win", "waiting", "miss", "bonus", "time-up", "theme"
]
SIGNALS: frozenset[Chime] = frozenset({"listen", "last-minute", "waiting"})  # The rest are music.


class Clip(Struct, frozen=True):
    """A recorded name, and the words to say in its place if the recording is gone."""

    id: str  # Empty: there is no recording.
    text: str
    spoken: str = ""  # What to say without one, where the voice can't say `text`.


class Cue(Struct, frozen=True):
    """One thing to play: a chime, or a line made of words and name clips."""

    id: int
    parts: tuple[str | Clip, ...] = ()
    chime: Chime | None = None
    beats: tuple[int, ...] = ()  # The parts that a short pause comes before.
    countdown: bool = False  # Each of its sentences falls on a steady beat.

    @property
    def text(self) -> str:
        return "".join(part if isinstance(part, str) else part.text for part in self.parts)


@runtime_checkable
class Show(Protocol):
    """A speech port that has these is also sent "theme", "miss", "bonus" and "time-up"."""

    music: bool  # Whether the tick is wanted, and the chimes that aren't signals.

    def tick(self, on: bool) -> None:
        """Starts or stops a soft tick. The tick is not a cue, so it brings no events."""


class Sentences(Protocol):
    """Everyday sentences, as an automaton over folded words. Equal ones hash and pickle alike."""

    @property
    def start(self) -> int: ...

    def following(self, state: int) -> Mapping[str, int]:
        """The words that may come next, and the state that each leads to."""

    def meaning(self, state: int) -> str | None:
        """What has been said, if a sentence may end here."""

    def read(self, text: str) -> str | None:
        """What a whole transcript means, even with words that no template lists."""

    def vocabulary(self) -> frozenset[str]:
        """Every word, for a recogniser that has a lexicon."""


class Understanding(Protocol):
    """Reads a free transcript, whatever its words. It must pickle, to reach the listener."""

    def read(
        self, token: int, text: str, *, woken: bool, doubt: float = 0.0
    ) -> "Heard | Missed | None":
        """Gives None for side talk. `doubt`, from 0 to 1, is how far the words may be misheard."""

    def prepare(self) -> None:
        """Loads its models, so that no guest has to wait for them."""


class Expect(Struct, frozen=True):
    """What to listen for now. Both maps go from a phrase to a meaning, which phrases may share."""

    token: int  # Comes back on whatever began to be said while this was in force.
    bare: Mapping[str, str]
    woken: Mapping[str, str]  # These count only after a wake phrase.
    wake: tuple[str, ...]
    record: bool = False  # A short utterance that is none of the phrases is someone's name.
    sentences: Sentences | None = None  # They count wherever `bare` does.
    woken_sentences: Sentences | None = None
    names: tuple[str, ...] = ()  # The words among all these that are people's names.
    understanding: Understanding | None = None  # It counts wherever `sentences` do, and if woken.


class Heard(Struct, frozen=True):
    token: int
    meaning: str
    phrase: str
    sure: bool = True  # False for a near miss, which the host checks: "was that four?"
    addressed: bool = False  # It was plainly said to the host, so a near miss gets a reply.
    replaces: bool = False  # The guest went on, and meant this instead of what was last heard.


class Woke(Struct, frozen=True):
    """A wake phrase was said alone. For a few seconds the `woken` phrases count without it."""

    token: int


class Missed(Struct, frozen=True):
    """Someone may have been talking to the host, and it understood nothing."""

    token: int
    phrase: str = ""  # Empty if it couldn't even make out the words.
    addressed: bool = True  # False: it may as well have been side talk.
    woken: bool = False  # It came after the wake phrase.
    withdraws: bool = False  # What was last heard was only the start of this.


class Recorded(Struct, frozen=True):
    token: int
    clip: str
    spellings: tuple[str, ...] = ()  # The name's, likeliest first. Empty if it was unclear.
    others: tuple[str, ...] = ()  # Any names that followed it, as in "Ann, Ben and Cat".
    spelt: bool = False  # It was given letter by letter.


class Room(Struct, frozen=True):
    """How the room sounds. The listener sends it whenever a field changes."""

    talking: bool = False  # False once nobody has spoken for long enough to call it a lull.
    loud: bool = False  # A burst well above the room's level, such as laughter.
    din: bool = False  # It has been too noisy to hear answers for some time.
    answering: bool = False  # Someone is in the middle of what may be for the host.


class CueStarted(Struct, frozen=True):
    id: int


class CueEnded(Struct, frozen=True):
    """Every cue ends, played or not, unless it is hushed. After `listen`, the host can hear."""

    id: int


class Devices(Struct, frozen=True):
    """Which devices work, sent at the start and on each change. None is one that is not wanted."""

    microphone: bool | None = None
    speaker: bool | None = None


SoundEvent = Heard | Woke | Missed | Recorded | Room | CueStarted | CueEnded | Devices
