"""Learns a name from hearing it once, and then knows it from anyone's mouth."""

from host.speech.hearing.names.knowing import NameSearch, NameVerdict
from host.speech.hearing.names.rules import NameRules
from host.speech.hearing.names.taking import GivenName, NameTaker

__all__ = ["GivenName", "NameRules", "NameSearch", "NameTaker", "NameVerdict"]
