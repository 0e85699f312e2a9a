"""A round of Two Some in rulebook order: draw, pick, reveal, score, and look for a winner."""

from itertools import zip_longest

from msgspec.structs import replace

from host.core.kit import Cards, shuffled
from host.games.two_some import banter, commentary, line, screens, seating
from host.games.two_some.state import QUIRK, Outcome, Result, State, Team


def bold_first(state: State) -> State:
    """Bolder Quirks are few, so each round gets one while they last. The owner's still lead."""
    stock = state.pile.stock
    ours = max((at for at, card in enumerate(stock, 1) if card.own), default=0)
    stock = _paired(stock[:ours], state.seed) + _paired(stock[ours:], state.seed)
    return state.with_pile(QUIRK, replace(state.pile, stock=stock))


def _paired(cards: Cards, seed: str) -> Cards:
    """Puts each bold card beside a mild one, in either order."""
    bold = [card for card in cards if card.rating != "green"]
    mild = [card for card in cards if card.rating == "green"]
    rounds = (shuffled(pair, f"{seed}:{at}") for at, pair in enumerate(zip_longest(bold, mild)))
    return tuple(card for pair in rounds for card in pair if card)


def draw(state: State) -> State:
    """Turns up two Quirks that differ in theme, and starts the thinking time."""
    state = state.show(QUIRK)
    (blue,) = state.showing
    yellow, pile = state.pile.draw_one(lambda card: not card.theme or card.theme != blue.theme)
    return state.with_pile(QUIRK, pile).but(showing=(blue, yellow), phase="think", votes={})


def fewest_rounds_left(state: State) -> int:
    """The rounds that are sure to follow this one. A team may gain two points in each."""
    if state.cooperative:
        return state.rounds - state.round
    to_go = 0 if state.deciding else state.goal - state.leading_score
    fewest = max(0, (to_go + 1) // 2 - (state.phase != "floor"))
    return min(fewest, state.rounds - state.round) if state.rounds else fewest


def vote(state: State, name: str, colour: str) -> State:
    return state.but(votes={**state.votes, name: colour})


def reveal(state: State, team: Team, outcome: Outcome, colours: tuple[str, ...] = ()) -> State:
    quirks = tuple(quirk.text for quirk in state.quirks)
    result = Result(team.id, state.pair(team), outcome, colours, quirks=quirks)
    state = state.but(results=(*state.results, result), nudged=False)
    return state.saying(commentary.read_back(result).showing(screens.reveal(result)))


def reveal_votes(state: State, team: Team) -> State:
    one, other = (state.votes[name] for name in state.pair(team))
    return reveal(state, team, "same" if one == other else "different", (one, other))


def settle(state: State) -> State:
    """Moves on as far as the game can go without another answer."""
    if not state.table.players:
        return end(state)
    if state.held:
        # Whoever comes back to an untouched round gets to hear it from the start.
        return state.but(phase="think") if state.phase != "floor" and not state.results else state
    state = state.but(hold="asking", alone=state.alone and len(state.active) == 1)
    if state.phase == "floor":
        return state
    if not any(map(state.yet_to_vote, state.unrevealed)):
        return score(_tell_votes(state))
    if state.phase == "vote" and not any(map(state.awaited_on_devices, state.unrevealed)):
        return state.but(phase="reveal", nudged=False).saying(line("show"))
    return state


def score(state: State) -> State:
    results = state.results
    if len(results) > 1 and sum(result.points for result in results) == 1:
        results = tuple(replace(result, bonus=bool(result.points)) for result in results)
    state = state.but(past=(*state.past, results), results=(), votes={})
    if len(state.past) == state.rounds or (state.lead_wins and len(state.leaders) == 1):
        return end(state.saying(*commentary.bonus(state)))
    if state.lead_wins:
        return next_round(play_on(state.saying(*commentary.after_round(state, remark=False))))

    spotlight = banter.spotlight(state)
    state = state.saying(*commentary.after_round(state, remark=spotlight is None))
    if spotlight is None:
        return next_round(state)
    state = state.saying(*banter.remarks(state, spotlight))
    state = state.but(spotlights=(*state.spotlights, spotlight))
    # Only a microphone can tell when they have had their say.
    return state.but(phase="floor") if state.table.reach.microphone else next_round(state)


def next_round(state: State) -> State:
    return draw(seating.seat_arrivals(state.but(round=state.round + 1)))


def play_on(state: State) -> State:
    """Starts or continues a tie-break, in which only the leading teams play."""
    leaders = state.leaders
    dropped = [name for team in state.playing if team not in leaders for name in team.players]
    teams = tuple(replace(team, out=team not in leaders) for team in state.teams)
    news = [line("tie_break"), *([line("drop_out", dropped)] if dropped else [])]
    return state.but(teams=teams).saying(*news)


def end(state: State) -> State:
    """The team that is ahead wins, teams that are level share it, and a couple gets its verdict.

    That takes a whole round. A game that broke up before anyone scored has no winner either.
    """
    contested = state.past and (state.top or not state.held)
    winners = tuple(name for team in state.leaders for name in team.players) if contested else ()
    unfinished = [line("unfinished")] if state.results else []
    return state.but(phase="over", winners=winners, votes={}, results=()).saying(*unfinished)


def reopen(state: State) -> State | None:
    """A shared win becomes a tie-break, if the teams that share it are all here."""
    if not state.is_over or not state.winners or len(state.leaders) < 2:
        return None
    state = state.but(winners=(), deciding=True, last_round=0, round=len(state.past), alone=False)
    state = next_round(play_on(state))
    return None if state.held else state


def _tell_votes(state: State) -> State:
    """Votes on devices are told last, when no fingers are left to be swayed by them."""
    for team in state.unrevealed:
        key = "announce_alone" if state.cooperative else "announce"
        state = reveal_votes(state.saying(line(key, state.pair(team))), team)
    return state
