"""The features and logistic model with which the planner evaluates the end of a turn."""

import json
from collections import Counter
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from itertools import islice

from boardgames.taki.cards import COLORS, Card
from boardgames.taki.state import TakiView

# Hands of more cards than this differ only by their number.
_LARGE = 9
_KEPT = ("king", "super", "color", "wild", "+2", "stop", "+", "taki", "+3", "breaker")


def table_kind(seats: int) -> str:
    return "two seats" if seats == 2 else "more seats"


@cache
def shipped_weights(kind: str) -> dict[str, float]:
    tables = json.loads((files(__package__) / "weights.json").read_text(encoding="utf-8"))
    return dict(tables[kind])


def log_odds(view: TakiView, weights: dict[str, float]) -> float:
    """The log odds of winning the round."""
    return sum(weights.get(name, 0) * amount for name, amount in features(view))


def features(view: TakiView) -> Iterator[tuple[str, float]]:
    """Feature values by name. Most recur scaled by how near each seat is to winning."""
    assert view.seat is not None
    hand, seats = view.hand, view.game.seats
    rivals = (seat for seat in range(seats) if seat != view.seat and seat not in view.out)
    others = [max(view.counts[seat], 1) for seat in rivals] or [1]
    turns, nearest = _turns_needed(hand, seats), min(others)
    yield f"cards {min(len(hand), _LARGE)}", 1
    yield "cards beyond", max(len(hand) - _LARGE, 0) ** 0.5
    yield f"turns {min(turns, _LARGE)}", 1
    yield f"nearest rival {min(nearest, _LARGE)}", 1
    yield "rivals' nearness", sum(1 / (count + 1) for count in others)
    for name, amount in (*_hand_features(view), *_next_player_features(view)):
        if amount:
            yield name, amount
            yield f"{name}, by own nearness", amount / turns
            yield f"{name}, by rival's nearness", amount / nearest


def _turns_needed(hand: tuple[Card, ...], seats: int) -> int:
    """How many turns would empty the hand if every card fitted."""
    supers, needed = hand.count("super"), []
    for color in COLORS:
        faces = [card.face for card in hand if card.color == color]
        free = faces.count("+") + (faces.count("stop") if seats == 2 else 0)
        needed.append(1 if "taki" in faces else max(len(faces) - free, bool(faces)))
    needed.sort(reverse=True)
    colorless = sum(card.color is None and card not in ("king", "super") for card in hand)
    return max(sum(needed[supers:]) + sum(map(bool, needed[:supers])) + colorless, 1)


def _hand_features(view: TakiView) -> Iterator[tuple[str, float]]:
    hand = view.hand
    faces = Counter(card.face for card in hand)
    lengths = Counter(card.color for card in hand if card.color)
    for face in _KEPT:
        yield f"holds {face}", faces[face] ** 0.5
    yield "colors", len(lengths)
    yield "faces", len(faces) ** 0.5
    yield "holds a colorless card", lengths.total() < len(hand)
    yield (
        "lone pluses",
        sum(card.face == "+" and lengths[card.color] == 1 for card in hand if card.color),
    )
    yield "plus and three", any(f"{color}+" in hand and f"{color}3" in hand for color in lengths)
    yield (
        "cards behind a taki",
        sum(n - 1 for color, n in lengths.items() if f"{color}taki" in hand),
    )
    yield "cards behind a super", max(lengths.values(), default=0) * bool(faces["super"])
    yield "cards to pass on", min(len(hand), 15) * bool(faces["wild"])
    in_force = lengths[view.color] if view.color else 0
    yield "holds the color in force", bool(in_force)
    yield "cards of the color in force", in_force**0.5
    yield "holds the face in force", bool(view.face and faces[view.face])
    yield "holds its taki", in_force * (f"{view.color}taki" in hand or bool(faces["super"]))


def _next_player_features(view: TakiView) -> Iterator[tuple[str, float]]:
    """What the next player faces."""
    assert view.seat is not None
    if view.player == view.seat:
        yield "moves again", 1
        yield "moves again and can play", any(move.card for move in view.legal_moves())
        return
    nearness = 1 / max(view.counts[view.player], 1)
    yield "wait", (view.seat - view.player) * view.direction % view.game.seats / view.game.seats
    yield "next player's nearness", nearness
    yield "debt", view.debt**0.5
    yield "debt of a near winner", bool(view.debt) * nearness
    yield (
        "debt that may come back",
        view.debt * ("king" not in view.hand and not _holds(view, "+2")),
    )
    yield "plus three", view.attacker == view.seat
    yield "open run", view.run is not None
    yield "nothing in force", view.color is None
    if view.color and not view.debt:
        seen = sum(card.color == view.color for card in view.hand + view.discards)
        of_each_color = view.game._declared_deck.colored // len(COLORS)
        share = (of_each_color - seen) / (
            len(view.game.deck) - len(view.hand) - len(view.discards) + 1
        )
        yield "next player may lack the color", (1 - share) ** view.counts[view.player]
        yield "next player drew on this color", _color_last_drawn_on(view) == view.color


def _holds(view: TakiView, face: str) -> bool:
    return any(card.face == face for card in view.hand)


def _color_last_drawn_on(view: TakiView) -> str | None:
    """The color that the seat to move could not follow, if that was a short while ago."""
    drew = False
    for seat, move in islice(reversed(view.moves), 4 * view.game.seats):
        if move.card == "wild" or (drew and move.card and move.card.face == "+2"):
            break
        if drew and move.card:
            return move.card.color or move.choice
        drew |= seat == view.player and move.action == "draw"
    return None
