"""What guests may say at each moment, and what it means. docs/sentences.md has the design."""

from host.session.language.language import Language
from host.session.language.moment import PartyMoment
from host.session.language.understanding import LearnedLayer

__all__ = ["Language", "LearnedLayer", "PartyMoment"]
