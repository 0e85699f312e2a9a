"""Sentence templates, and the automaton that they compile to. docs/sentences.md has the format."""

from host.core.templates.automaton import Automaton
from host.core.templates.books import Books, open_books
from host.core.templates.clauses import Option, Slots, Template, Topic
from host.core.templates.leeway import Leeway
from host.core.templates.syntax import TemplateError

__all__ = [
    "Automaton",
    "Books",
    "Leeway",
    "Option",
    "Slots",
    "Template",
    "TemplateError",
    "Topic",
    "open_books",
]
