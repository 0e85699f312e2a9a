"""A table that checks, after every input, that the prompt's `secrets` have been kept."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec

from host.session.session import Input
from host.testing.driver import Driver, Event


class Watched(Driver):
    def __init__(self, *args: Any, **options: Any) -> None:
        self.secrets_seen = 0
        self._kept: set[str] = set()
        self._common: set[str] = set()  # Words that are about anyway, so they prove no leak.
        super().__init__(*args, **options)
        self._check(since=0)

    def send(self, event: Input) -> str:
        before = len(self.events)
        said = super().send(event)
        self._check(since=before)
        return said

    def _check(self, since: int) -> None:
        secrets = self.prompt.secrets
        texts = self.prompt.secret_texts
        self._common |= self._kept - texts  # Once told, it may linger in the results.
        self._common |= {text for text in texts - self._kept if self._is_common(text, since)}
        self._kept = texts
        self.secrets_seen += len(texts)
        for text in texts - self._common:
            assert not _mentions(_spoken(self.events[since:]), text), f"the host let out '{text}'"
            readers = {name for secret in secrets if secret.text == text for name in secret.who}
            for name in (None, *(name for name in self.state.table.names if name not in readers)):
                view = self.view(name)
                shown = (view.board, view.hand, view.asks, view.note, view.question, view.reveals)
                assert not _mentions(shown, text), (
                    f"the secret '{text}' shows to {name or 'the TV'}"
                )

    def _is_common(self, text: str, since: int) -> bool:
        """It is someone's name, or in the fixed wording, or it was said before it was a secret."""
        table, script = self.state.table, self.parts.script
        books = ("host", self.parts.history.game.folder.name)
        fixed = [words for book in books for words in script.stretches(book)]
        return _mentions([table.ways_to_name(table.names), fixed, self.events[:since]], text)


def _spoken(events: list[Event]) -> list[Event]:
    return [event for event in events if event["event"] in ("say", "listen")]


def _mentions(shown: object, text: str) -> bool:
    words = re.compile(rf"(?<!\w){re.escape(text)}(?!\w)", re.IGNORECASE)
    return any(map(words.search, _strings(msgspec.to_builtins(shown))))


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _strings(inner)
