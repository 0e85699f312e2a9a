"""Builds what one viewer may see. Nothing reaches a device but through here."""

from host.core.cards import Card
from host.core.prompts import Ask
from host.core.views import AskView, CardView, ChoiceView, GuestCardView, SeatView, View
from host.session.stage import Stage


def view(stage: Stage, viewer: str | None, now: float) -> View:
    prompt, first = stage.prompt, first_seat(stage)
    claimed, left = set(stage.party.seats.values()), stage.clocks.seconds_left(now)
    guests = stage.library.guest_cards(stage.party).values() if viewer else ()
    return View(
        game=stage.evening.game.name,
        title=stage.evening.game.title,
        step=prompt.step,
        round=prompt.round,
        paused=stage.party.paused,
        seconds_left=left and round(left, 2),
        clock_running=stage.clocks.ticking,
        board=prompt.board,
        hand=tuple(map(_card, prompt.hands.get(viewer or "", ()))),
        asks=asks_for(stage, viewer) if viewer else (),
        waiting_for=prompt.waiting_for if prompt.winners is None else (),
        scores=prompt.scores,
        winners=prompt.winners,
        reveals=prompt.reveals,
        captions=tuple(stage.narration.captions),
        you=viewer,
        seats=tuple(SeatView(p.name, p.alias, p.name in claimed) for p in stage.table.players),
        first_seat=first,
        guest_cards=tuple(
            GuestCardView(_card(guest.card), guest.by, guest.keep)
            for guest in guests
            if viewer in (guest.by, first)
        ),
    )


def first_seat(stage: Stage) -> str | None:
    return next((name for name in stage.table.names if name in stage.party.seats.values()), None)


def ask_id(number: int) -> str:
    return f"a{number}"


def asks_for(stage: Stage, viewer: str) -> tuple[AskView, ...]:
    own = (ask_view(stage, number, ask) for number, ask in stage.asks.items() if viewer in ask.who)
    return tuple(sorted(own, key=lambda ask: ask.optional))


def ask_view(stage: Stage, number: int, ask: Ask) -> AskView:
    # The phrases are ready to say: in a conversation, that means behind the wake phrase.
    woken = stage.in_conversation and ask.call is not None
    lead = f"{stage.options.wake_phrases[0]}, " if woken else ""
    choices = tuple(
        ChoiceView(
            choice.id,
            choice.label,
            tuple(lead + phrase for phrase in choice.phrases),
            choice.taught,
        )
        for choice in ask.choices
        if choice.label
    )
    text = stage.script.text(ask.text)
    return AskView(
        ask_id(number), ask.kind, ask.who, text, ask.optional, choices, ask.about, ask.chosen
    )


def _card(card: Card) -> CardView:
    return CardView(card.id, card.type, card.text, card.rating)
