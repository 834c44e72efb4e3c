"""Why a Taki move is refused, in words. `table.moves_for` decides; this only explains."""

from collections.abc import Sequence

from boardgames.core.errors import NotationError
from boardgames.taki.cards import COLOR_NAMES, FACE_NAMES, Card, card_in_words
from boardgames.taki.moves import TakiMove, read_move
from boardgames.taki.table import Table, choices_for, fits
from boardgames.taki.text import in_force


def explain(table: Table, hand: Sequence[Card], move: object) -> str:
    if not isinstance(move, TakiMove):
        return f"it is a {type(move).__name__}, not a Taki move"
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
