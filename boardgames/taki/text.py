"""Taki in words: the table, what a move did, and why a move is refused."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from boardgames.core.errors import NotationError
from boardgames.core.messages import counted
from boardgames.core.outcome import Outcome
from boardgames.taki.cards import COLOR_NAMES, FACE_NAMES, Card, card_in_words
from boardgames.taki.moves import TakiMove, read_move
from boardgames.taki.table import Event, Table, choices_for, fits

if TYPE_CHECKING:
    from boardgames.taki.game import Taki
    from boardgames.taki.state import TakiState, TakiView


def describe_state(state: "TakiState") -> str:
    return _describe(state, [" ".join(hand) or "no cards" for hand in state.hands], len(state.pile))


def describe_view(view: "TakiView") -> str:
    holdings = [
        " ".join(view.hand) if seat == view.seat and count else counted(count, "card")
        for seat, count in enumerate(view.counts)
    ]
    return _describe(view, holdings, view.pile_size)


def _describe(table: Table, holdings: Sequence[str], pile_size: int) -> str:
    lines = [heading(table, pile_size), f"Top card {table.top}. {situation(table)}".rstrip()]
    for seat, holding in enumerate(holdings):
        arrow = ">" if seat == table.player and not table.is_terminal() else " "
        lines.append(f"{arrow} {table.game.seat_name(seat)} ({standing(table, seat)}): {holding}")
    return "\n".join(lines)


def heading(table: Table, pile_size: int) -> str:
    game = table.game
    stage = "Pyramid" if game.scoring == "pyramid" else f"Round {table.round} of {game.rounds}"
    way = f", play goes {'up' if table.direction > 0 else 'down'} the seats" * (game.seats > 2)
    return f"{stage}{way}, {counted(pile_size, 'card')} to draw."


def standing(table: Table, seat: int) -> str:
    if table.game.scoring == "pyramid":
        return f"hand of {table.deals[seat]}"
    return counted(table.points()[seat], "point")


def in_force(table: Table) -> str:
    """What a card has to match: `red or 5`."""
    if table.color is None:
        return "nothing"
    color = COLOR_NAMES[table.color]
    return f"{color} or {FACE_NAMES[table.face]}" if table.face else color


def situation(table: Table) -> str:
    """What the seat to move faces."""
    color = COLOR_NAMES.get(table.color or "")
    if table.phase == "over":
        return ""
    if table.attacker is not None:
        return f"The +3 of {table.game.seat_name(table.attacker)} wants a Breaker or a pass."
    if table.phase == "run":
        return f"A {color} run is being played."
    if table.debt:
        return f"A debt of {table.debt} cards: add a +2, play a King, or draw."
    if table.phase == "plus" and table.game.after_plus == "same-color":
        return f"After the Plus, only {color} may follow."
    if table.color is None:
        return "Nothing is in force: any card may follow."
    return f"In force: {in_force(table)}." + f" A {color} run is open." * (table.run is not None)


def narrate(table: Table, names: Sequence[str]) -> list[str]:
    """The move that led to this table and what came of it, in the past tense."""
    if not table.moves:
        return []
    seat, move = table.moves[-1]
    events = list(table._events)
    if move.action == "draw":
        first = _event_in_words(events.pop(0), names)
    else:
        went_out = any(event.kind == "won-round" for event in events)
        first = f"{names[seat]} {_move_in_words(move, went_out)}."
    return [first, *(_event_in_words(event, names) for event in events)]


def _move_in_words(move: TakiMove, went_out: bool) -> str:
    if move.card is None:
        return {"pass": "passed", "close": "closed the run", "leave": "left the run open"}[
            move.action
        ]
    words = f"played {card_in_words(move.card)}"
    if went_out:
        # The last card does not act, so its side or color came to nothing.
        return words
    if move.card == "wild":
        words += f", sending each hand one seat {'up' if move.choice == 'left' else 'down'}"
    elif move.choice:
        words += f" and chose {COLOR_NAMES[move.choice]}"
    return words + ', calling "last card"' * move.call


def _event_in_words(event: Event, names: Sequence[str]) -> str:
    name, cards = names[event.seat], counted(event.cards, "card")
    return {
        "drew": f"{name} drew {cards}." if event.cards else f"{name} found nothing to draw.",
        "penalty": f'{name} did not call "last card", and drew {cards}.',
        "skipped": f"{name} missed a turn.",
        "new-hand": f"{name} finished a hand, and drew a new one of {cards}.",
        "won-round": f"{name} went out and won the round.",
    }[event.kind]


def ending(game: "Taki", outcome: Outcome) -> str:
    if outcome.reason == "points" and outcome.points:
        return f"with the lowest total, {min(outcome.points)} points"
    return "the pyramid" if outcome.reason == "pyramid" else ""


def explain(table: Table, hand: Sequence[Card], move: object) -> str:
    if not isinstance(move, TakiMove):
        return f"it is of type {type(move).__name__}, not a Taki move"
    if not _is_well_formed(move):
        return f"Taki has no move {move!r}"
    if table.phase == "answer" and move.card != "breaker":
        return "a +3 is answered with breaker or pass"
    if move.card is None:
        return _why_not(table, move.action)
    if move.card not in hand:
        return f"you hold no {card_in_words(move.card)}"
    if not fits(table, move.card):
        return _misfit(table, move.card)
    choices = choices_for(table, move.card)
    if move.choice not in choices:
        if choices == (None,):
            return f"here it keeps the color in force, so play just {move.card}"
        return f"choose one of {', '.join(f'{move.card}:{choice}' for choice in choices)}"
    if table.game.last_card == "auto":
        return "in this game the last card is not called"
    if len(hand) != 2:
        return "the call goes only with a play that leaves you one card"
    return f"there is no call on a {card_in_words(move.card)} here"


def _is_well_formed(move: TakiMove) -> bool:
    try:
        return read_move(str(move)) == move
    except NotationError:
        return False


def _misfit(table: Table, card: Card) -> str:
    color = COLOR_NAMES.get(table.color or "")
    if table.phase == "run":
        return f"a {color} run takes only {color} cards, a Super Taki or a Color"
    if table.debt:
        return f"you owe {table.debt} cards: play a +2 or a King, or draw them"
    if table.phase == "plus" and table.game.after_plus == "same-color":
        return f"only a {color} card may follow your Plus"
    return f"{card_in_words(card)} does not match {in_force(table)}"


def _why_not(table: Table, action: str) -> str:
    if table.phase == "run":
        face = FACE_NAMES[table.face or "taki"]
        if action == "close":
            return "a run cannot be closed on a Taki: play on, or leave it open"
        if action == "leave":
            return f"a run cannot be left open on a {face}: play on, or close it"
        return f"you cannot {action} inside a run"
    if action in ("close", "leave"):
        return "you are not playing a run"
    if action == "pass":
        return "you may pass only after your King, or to answer a +3"
    if table.phase == "king":
        return "after a King you play any card or pass"
    if table.game.free_draw:
        return "there is nothing to draw, and you have a card to play"
    return "you may draw only when you have nothing to play"
