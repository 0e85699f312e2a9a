"""Learns a name from hearing it once, and then knows it from anyone's mouth."""

from host.speech.hearing.names.knowing import NameSearch, NameVerdict
from host.speech.hearing.names.taking import GivenName, NameTaker

__all__ = ["GivenName", "NameSearch", "NameTaker", "NameVerdict"]
