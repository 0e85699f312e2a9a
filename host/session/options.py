"""How this run of the host was started."""

from pathlib import Path

from msgspec import Struct

from host.core.prompts import Plan
from host.session.settings import PartySettings


class Options(Struct, frozen=True, kw_only=True):
    seed: str
    wake_phrases: tuple[str, ...]
    plan: Plan = Plan()
    settings: PartySettings = PartySettings()
    voice: bool = True  # Answers can be spoken or typed.
    resume: bool = False
    once: bool = False
    warnings: tuple[str, ...] = ()  # To be said at the start.
    safety_net: bool = True  # False, for tests: a fault in a game is raised, not survived.
    encoder: Path | None = None  # Its folder. Without one, sentences are read on words alone.
