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
    warnings: tuple[str, ...] = ()  # The host says these at the start.
    safety_net: bool = True  # Tests turn it off, so that a game's fault is raised.
    encoder: Path | None = None  # The sentence encoder's folder. Without it, only words are read.
