"""The checks behind a state's public edits, and the edits that need more than an assignment."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain
from typing import TYPE_CHECKING, Any

from boardgames.core.errors import EditError, NotationError, OptionError
from boardgames.core.messages import counted, quote
from boardgames.core.protocol import check_seat
from boardgames.taki.cards import COLORS, Card
from boardgames.taki.transitions import MutableState

if TYPE_CHECKING:
    from boardgames.taki.game import Taki

MAX_CARDS = 1_000_000


def is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str)


def read_cards(game: "Taki", names: Iterable[str]) -> list[Card]:
    if not is_list(names):
        raise OptionError(f"cards are given as a list of names, not as {quote(names)}")
    return list(map(game._declared_deck.read_card, names))


def check_in_round(state: MutableState, seat: int) -> None:
    check_seat(state.game, seat, EditError)
    if seat in state.out:
        raise EditError(f"seat {seat} has left the round")


def move_cards(state: MutableState, hands: Any, pile: Any, discards: Any) -> None:
    before, top, held = _all_cards(state), state.discards[-1], state.hands
    try:
        _set_cards(state, hands, pile, discards)
    except (NotationError, OptionError) as error:
        raise EditError(str(error)) from None
    if (after := _all_cards(state)) != before:
        extra, missing = ([*cards.elements()] for cards in (after - before, before - after))
        problem = f"has {quote(extra)} too many" if extra else f"lacks {quote(missing)}"
        raise EditError(f"every card must lie in one place, and this {problem}")
    if not state.discards:
        raise EditError("the discards need a top card")
    for seat in state.out:
        if state.hands[seat]:
            check_in_round(state, seat)
    if (new_top := state.discards[-1]) != top:
        _check_no_run(state, "the top card")
        if new_top.color:
            put_in_force(state, new_top.color, new_top.face)
    if emptied := [seat for seat, hand in enumerate(state.hands) if held[seat] and not hand]:
        _finish_emptied_hand(state, emptied)


def _all_cards(state: MutableState) -> Counter[Card]:
    return Counter(chain(*state.hands, state.pile, state.discards))


def _set_cards(state: MutableState, hands: Any, pile: Any, discards: Any) -> None:
    game = state.game
    if hands is not None:
        if not is_list(hands):
            raise EditError(f"hands are given as a list, not as {quote(hands)}")
        state.hands = tuple(game._declared_deck.in_order(read_cards(game, one)) for one in hands)
        if len(state.hands) != game.seats:
            raise EditError(f"{counted(len(state.hands), 'hand')} for {game.seats} seats")
    if pile is not None:
        state.pile = tuple(read_cards(game, pile))
    if discards is not None:
        state.discards = tuple(read_cards(game, discards))


def _finish_emptied_hand(state: MutableState, emptied: list[int]) -> None:
    if len(emptied) > 1:
        raise EditError("only one hand can be emptied at a time, since its seat goes out")
    player, state.player = state.player, emptied[0]
    if not state.go_out():
        state.player = player


def _check_no_run(state: MutableState, what: str) -> None:
    if state.phase == "run":
        raise EditError(f"{what} cannot be changed inside a run")


def put_in_force(state: MutableState, color: str | None, face: str | None) -> None:
    _check_no_run(state, "the color in force")
    if color not in (*COLORS, None):
        raise EditError(f"a color is one of {' '.join(COLORS)}, or None, not {quote(color)}")
    if face is not None and (color is None or face not in tuple(state.game._declared_deck.kinds)):
        raise EditError(f"a face in force is a card's, and needs a color; {quote(face)} is not so")
    state.color, state.face = color, face
    if state.run and state.run.color != color:
        state.run = None


def read_points(game: "Taki", points: Any) -> tuple[int, ...]:
    totals = tuple(points) if is_list(points) else ()
    if len(totals) != game.seats or not all(type(total) is int for total in totals):
        raise EditError(f"points are {game.seats} whole numbers, not {quote(points)}")
    return totals


def give_turn(state: MutableState, seat: int) -> None:
    check_in_round(state, seat)
    if state.attacker is not None:
        state.player, state.attacker = state.attacker, None
    if state.phase == "run":
        state.run = None
    if seat == state.player:
        state.phase = "turn"
    else:
        state.give_turn(seat)
