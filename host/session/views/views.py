"""Builds what one viewer may see. Hands, asks and secrets are filtered for each viewer."""

from dataclasses import dataclass

from host.core.prompts import Prompt
from host.core.views import BoardItem, Layout, SeatView, View
from host.session.input.attention import Attention
from host.session.output.pacing import Pacing
from host.session.state import Clocks, History, Modes, Seats
from host.session.views.cards import CardViews, card_view
from host.session.views.texts import TextViews


@dataclass
class Views:
    _history: History
    _modes: Modes
    _clocks: Clocks
    _seats: Seats
    _pacing: Pacing
    _attention: Attention
    _texts: TextViews
    _cards: CardViews

    def view(self, viewer: str | None, now: float) -> View:
        history, seats, texts = self._history, self._seats, self._texts
        prompt = self._pacing.shown(history.prompt)
        first, left = seats.first, self._clocks.seconds_left(now)
        microphone = bool(seats.devices.microphone)
        return View(
            game=history.game.name,
            title=history.game.title,
            step=prompt.step,
            round=prompt.round,
            paused=self._modes.paused,
            seconds_left=left and round(left, 2),
            clock_running=self._clocks.ticking,
            board=(*_secrets(prompt, viewer), *prompt.board),
            hand=tuple(map(card_view, prompt.hands.get(viewer or "", ()))),
            asks=texts.asks(viewer) if viewer else (),
            waiting_for=prompt.waiting_for if prompt.winners is None else (),
            scores=prompt.scores,
            winners=prompt.winners,
            reveals=prompt.reveals,
            captions=tuple(self._pacing.captions),
            you=viewer,
            seats=tuple(
                SeatView(player.name, player.alias, seats.is_claimed(player.name))
                for player in history.table.players
            ),
            first_seat=first,
            guest_cards=self._cards.guest_cards(viewer, everyones=viewer == first),
            layout=self._layout(prompt),
            standing=texts.standing(viewer) if viewer else (),
            note=texts.text(prompt.notes.get(viewer or "")),
            headline=texts.text(prompt.headline),
            listening=self._attention.listening and microphone,
            heard=self._attention.last_heard,
            moment=history.moment(prompt),
            question=texts.question,
            about=texts.about(prompt.step),
            rules=texts.rules if viewer else (),
            conversation=prompt.conversation,
            skippable=prompt.skippable and not history.in_lobby and not self._modes.holds_the_game,
            microphone=microphone,
            speaker=bool(seats.devices.speaker),
            telling=self._pacing.telling,
            rating=history.rating,
            max_rating=self._cards.max_rating,
            card_kinds=self._cards.kinds() if viewer else (),
            undo=texts.undo(viewer) if viewer else None,
        )

    def _layout(self, prompt: Prompt) -> Layout:
        if (spec := self._history.spec) is None:
            return "lobby"
        return "winner" if prompt.winners is not None else spec.layouts.get(prompt.step, "card")


def _secrets(prompt: Prompt, viewer: str | None) -> tuple[BoardItem, ...]:
    own = (secret for secret in prompt.secrets if viewer in secret.who)
    return tuple(BoardItem(f"secret-{n}", s.text, s.label) for n, s in enumerate(own, 1))
