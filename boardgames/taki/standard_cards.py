"""The cards of Taki's editions, declared as any other card is."""

from typing import TYPE_CHECKING, Any

from boardgames.taki.cards import CardType

if TYPE_CHECKING:
    from boardgames.taki.state import TakiState
    from boardgames.taki.table import Table

_COLORLESS_COPIES = {
    "house": {"color": 2, "super": 2, "king": 2, "wild": 2},
    "shafir112": {"color": 4, "super": 2, "king": 2},
    "shafir116": {"color": 4, "super": 2, "king": 2, "+3": 2, "breaker": 2},
}


def _three_on_plus(state: "TakiState", _: None) -> "TakiState":
    if state.phase != "plus" or state.game.plus_three == "off":
        return state
    for seat in state.others():
        state = state.after_drawing(seat, 3)
    return state.after_drawing(state.player, 3) if state.game.plus_three == "everyone" else state


def _add_two_to_debt(state: "TakiState", _: None) -> "TakiState":
    return state.with_debt(state.debt + 2)


def _change_direction(state: "TakiState", _: None) -> "TakiState":
    return state.with_direction(-state.direction) if state.game.seats > 2 else state


def _cancel_debt(state: "TakiState", _: None) -> "TakiState":
    return state.with_debt(0) if state.debt else state


def wild_receiver(table: "Table", seat: int, side: str) -> int:
    """Who gets a seat's hand when a Wild passes the hands to this side."""
    seats = sorted({seat, table.player, *table.others()})
    return seats[(seats.index(seat) + (1 if side == "left" else -1)) % len(seats)]


def _pass_hands(state: "TakiState", side: str) -> "TakiState":
    hands = list(state.hands)
    for seat in (state.player, *state.others()):
        hands[wild_receiver(state, seat, side)] = state.hands[seat]
    return state.with_cards(hands=hands)


def _draw_three(state: "TakiState", _: None) -> "TakiState":
    return state.after_drawing(state.player, 3)


def _number(value: int, **rules: Any) -> CardType:
    return CardType(str(value), colored=True, points=value, **rules)


def _action(face: str, **rules: Any) -> CardType:
    return CardType(face, points=lambda game: game.card_points[face], **rules)


def _colorless(face: str, **rules: Any) -> CardType:
    return _action(face, copies=lambda game: _COLORLESS_COPIES[game.edition].get(face, 0), **rules)


_SIDES = {"left": "pass hands to the next seat up", "right": "pass hands to the next seat down"}
WILD = _colorless("wild", choices=_SIDES, effect=_pass_hands, call=False)

# Their order is that of a sorted hand and of the deck before the shuffle, so seeds depend on it.
STANDARD_CARDS = (
    _number(1),
    _number(3, effect=_three_on_plus),
    *map(_number, range(4, 10)),
    _action("+2", colored=True, on_debt=True, effect=_add_two_to_debt),
    _action("stop", colored=True, then="skip"),
    _action("dir", colored=True, effect=_change_direction, title="Change Direction", sign="⇄"),
    _action("+", colored=True, then="plus", title="Plus"),
    _action("taki", colored=True, then="run"),
    _colorless("color", choices="color", in_run=True),
    _colorless(
        "super", choices="color", in_run=True, then="run", title="Super Taki", sign="SUPER TAKI"
    ),
    _colorless("king", on_debt=True, effect=_cancel_debt, then="king"),
    WILD,
    _colorless("+3", keeps_color=True, then="answer"),
    _colorless(
        "breaker",
        answers=True,
        keeps_color=True,
        effect=_draw_three,
        call=False,
        finishes=False,
        sign="BREAK",
    ),
)
STANDARD_FACES = tuple(kind.face for kind in STANDARD_CARDS)
