"""What guests may ask in any phase, and the choices and asks that several phases share."""

from collections.abc import Iterable, Iterator
from itertools import product

from msgspec.structs import replace

from host.core.cards import Card, CardType, of_type
from host.core.lines import Line, Lines, Who
from host.core.prompts import Ask, Choice, Prompt, card_choices, queries
from host.core.wordbook import quiet_ask, replying
from host.games.mixed_company import book, commentary, label, line
from host.games.mixed_company.pieces import FEWEST_SEATS, Seat
from host.games.mixed_company.progress import Talking
from host.games.mixed_company.state import State

ANOTHER, ME = book.spoken("another"), book.spoken("me", line("who_is_me"))
NEVER_MIND, DONE = book.choice("never-mind", taught=False), book.choice("done")


SIT_OUT, COME_BACK = "sit-out", "come-back"
EXPLAINED = {"challenge": "challenges", "action": "actions", "trophy": "trophies"}


def standing_asks(state: State) -> Iterator[Ask]:
    yield queries(*_queries(state))
    yield from _about_seats(state, SIT_OUT, state.seats)
    yield from _about_seats(state, COME_BACK, state.resting)


def about(state: State, choice_id: str, like: str, keywords: str = "", **seats: Seat) -> Choice:
    """A spoken choice that names seats. Each fills its slot in the keywords and the sentences."""
    slots = {slot: state.ways_to_name(seat) for slot, seat in seats.items()}
    fillings = (dict(zip(slots, names, strict=True)) for names in product(*slots.values()))
    phrases = [p for each in fillings for p in book.phrases(keywords, **each)] if keywords else []
    return Choice(choice_id, "", tuple(phrases), taught=False).filling(like, **slots)


def anyone_else(state: State, seat: Seat) -> tuple[Choice, ...]:
    """The other seats. Naming one's own is understood, so that it can be turned down."""
    own, myself = state.ways_to_name(seat), book.spoken("myself", line("not_yourself"))
    myself = replace(myself, phrases=myself.phrases + own).filling(name=own)
    return *state.choices(state.others(seat.id)), myself


def who_gets(state: State, seat: Seat, card: Card, choices: Iterable[Choice]) -> Ask:
    """Reads a Challenge or Trophy to its holder, and asks who gets it."""
    return Ask(
        f"{state.beat}:{seat.id}:{card.id}",
        f"{card.type}-target",
        seat.players,
        line("give_to", card=card.text),
        tuple(choices),
        call=(line(f"call_{card.type}", seat.players, card=card.text),),
        hint=naming_hint(state.others(seat.id)),
    )


def naming_hint(seats: tuple[Seat, ...]) -> Line:
    return line("naming_hint", [seat.players[0] for seat in seats])


def with_example(state: State, key: str) -> Line:
    """A line that shows how to word something, with two names from this table."""
    one, other = (seat.players[:1] for seat in state.seats[:2])
    return line(key, one, other=Who(other))


def by_speech(key: str, kind: str, choices: Iterable[Choice]) -> Ask:
    """A standing ask that anyone may answer aloud, and that no screen shows."""
    return quiet_ask(key, kind, (), line("talk"), choices)


def on_phone(key: str, kind: str, seat: Seat, choice_id: str) -> Ask:
    """A standing ask with one button, whose label is named after the ask's kind."""
    text, button = line(f"label_{kind}"), Choice(choice_id, label(f"label_{kind}"))
    return Ask(f"{key}:{seat.id}", kind, seat.players, text, (button,), optional=True)


def from_the_hand(state: State, seat: Seat, card_type: CardType, *, optional: bool = False) -> Ask:
    """Asks a seat to pick one of its cards, secretly and on its phone."""
    cards, text = card_choices(of_type(seat.hand, card_type)), line(f"pick_{card_type}")
    key = f"{state.beat}:{[choice.id for choice in cards]}"
    return Ask(key, f"{card_type}-card", seat.players, text, cards, optional, secret=True)


def reading_out(prompt: Prompt, *cards: Card) -> Prompt:
    """The prompt, with these cards counted as heard and open to a ban."""
    return prompt.but(cards=cards, bannable=tuple(zip(card_choices(cards), cards, strict=True)))


def _about_seats(state: State, kind: str, seats: tuple[Seat, ...]) -> Iterator[Ask]:
    spoken = []
    for seat in seats:
        choice = about(state, seat.players[0], "player", kind, name=seat)
        refusal = _must_stay(state, seat) if kind == SIT_OUT else ()
        spoken.append(replying(choice, *refusal))
        if not refusal:
            yield on_phone(kind, kind, seat, choice.id)
    if spoken:
        yield by_speech(kind, kind, spoken)


def _must_stay(state: State, seat: Seat) -> Lines:
    if len(seat.players) > 1:
        return (line("partner_plays_on", seat.players),)
    return (line("too_few_to_sit_out"),) if len(state.seats) <= FEWEST_SEATS else ()


def _queries(state: State) -> Iterator[Choice]:
    yield book.spoken("how-to-win", line(f"rules_{state.way}"))
    for card_type, cards in EXPLAINED.items():
        key = f"term_{card_type}" if card_type in state.rules.dealt else f"only_{state.way}"
        yield book.spoken(f"about-{cards}", line(key))
    # The host can't tell who "I" is, so it answers for everyone.
    yield book.spoken("my-challenge", *_challenges(state))
    yield book.spoken("my-actions", _actions_left(state, state.seats))
    for seat in state.seats:
        theirs = about(state, f"challenge:{seat.id}", "challenge-of", "challenge-of", name=seat)
        yield replying(theirs, *_challenges(state, seat))
        left = about(state, f"actions:{seat.id}", "actions-of", name=seat)
        yield replying(left, _actions_left(state, (seat,)))
    if isinstance(state.phase, Talking):
        follow_up = state.phase.question.follow_up
        reply = line("follow_up", card=follow_up) if follow_up else line("no_follow_up")
        yield book.spoken("follow-up", reply)


def _challenges(state: State, seat: Seat | None = None) -> Lines:
    if "challenge" not in state.rules.dealt:
        return (line(f"only_{state.way}"),)
    if seat is None:
        return commentary.challenge_lines(state) or (line("no_challenges"),)
    theirs = tuple(commentary.challenge_line(state, p) for p in state.given if p.target == seat.id)
    return theirs or (line("no_challenge_for", seat.players),)


def _actions_left(state: State, seats: tuple[Seat, ...]) -> Line:
    if "action" not in state.rules.dealt:
        return line(f"only_{state.way}")
    counts = {seat: len(of_type(seat.hand, "action")) for seat in seats}
    if len(seats) > 1 and len(set(counts.values())) == 1:
        return line("actions_each", count=counts[seats[0]])
    listed = tuple(line("count_for", seat.players, count=n) for seat, n in counts.items())
    return line("actions_left", counts=listed)
