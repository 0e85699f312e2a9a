"""What guests may say at each moment, and what it means. docs/sentences.md has the format."""

from host.session.language.language import Language
from host.session.language.moment import Moment

__all__ = ["Language", "Moment"]
