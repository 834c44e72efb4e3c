"""Slow encoders that follow the guide's tables number by number, through public attributes."""

from collections import Counter
from itertools import pairwise
from math import tanh
from random import Random

from boardgames.tak import Tak
from boardgames.taki import Taki
from boardgames.taki.cards import COLORS
from boardgames.tapatan.board import grid_shape


def observe(states, seat, layout):
    """What a seat sees of the last state of a game."""
    view = states[-1].view(seat)
    if isinstance(view.game, Tak):
        return list(tak(view, layout))
    if isinstance(view.game, Taki):
        return [*taki(view), *(taki_recent(states, seat) if layout == 2 else ())]
    return list(line_game(view))


def tak(view, layout):
    state, seat, game = view.sample(Random(0)), view.seat, view.game
    shared = [state.player == seat, seat, state.ply < 2 and game.opening != "no-swap"]
    for owner in (seat, 1 - seat):
        for left, full in zip(state.reserve(owner), (game.stones, game.capstones), strict=True):
            shared.append(left / max(full[owner] if isinstance(full, tuple) else full, 1))
    for owner in (seat, 1 - seat) if layout == 2 else ():
        bonus = max(game.komi if owner == 1 else -game.komi, 0)
        shared.append(bonus / (bonus + 4))
    for square in game.squares:
        downward, owners = state.stack(square)[::-1], (seat, 1 - seat)
        for kind in ("flat", "wall", "capstone"):
            yield from (downward[:1] == ((owner, kind),) for owner in owners)
        for depth in range(1, 2 * game.size + 1):
            yield from (downward[depth : depth + 1] == ((owner, "flat"),) for owner in owners)
        yield from shared


def line_game(view):
    board = view.game._line_tables.board
    by_rank = sorted(board.points, key=lambda point: board.points[point][::-1])
    for point in by_rank if grid_shape(board) else board.points:
        owner = view.owner(point)
        yield from (owner == view.seat, owner == 1 - view.seat, view.player == view.seat)


def one_hot(value, values):
    return [value == candidate for candidate in values]


def taki(view):
    game, run, deck = view.game, view.run, view.game._declared_deck
    for cards in (Counter(view.hand), Counter(view.discards)):
        yield from (cards[card] / max(deck.copies[card.face], 4) for card in deck.cards.values())
    yield from one_hot(view.color, COLORS)
    yield from one_hot(view.face, deck.kinds)
    yield from one_hot(view.phase, ("turn", "plus", "king", "run", "answer"))
    yield from one_hot(run and run.color, COLORS)
    yield from (view.direction == 1, view.uncalled, min(view.debt / 16, 1))
    yield from (view.pile_size / len(game.deck), view.round / game.rounds)
    for distance in range(game.seats):
        seat = (view.seat + distance) % game.seats
        yield from (seat == view.player, seat == view.attacker, bool(run and seat in run.seats))
        yield from (view.counts[seat] / len(game.deck), view.deals[seat] / game.hand_size)
        yield (1 + tanh(view.points()[seat] / 300)) / 2


def taki_recent(states, observer):
    """From what a spectator saw in this round."""
    views = [state.view(None) for state in states if state.round == states[-1].round]
    game, deck = views[0].game, views[0].game._declared_deck
    for distance in range(game.seats):
        seat = (observer + distance) % game.seats
        turns = [(one, then.moves[-1][1]) for one, then in pairwise(views) if one.player == seat]
        shown = [set(shown_by(view, move)) for view, move in reversed(turns[-8:])]
        parts = {"card": deck.cards, "chosen": COLORS, "color": COLORS, "face": deck.kinds}
        for fact in ((part, value) for part, values in parts.items() for value in values):
            yield next((1 - age / 8 for age, facts in enumerate(shown) if fact in facts), 0)


def shown_by(view, move):
    if move.card:
        yield from (("card", move.card), ("chosen", move.choice))
    elif view.phase == "answer":
        yield "face", "breaker"
    elif move.action == "draw" and view.debt:
        yield "face", "+2"
    elif move.action == "draw":
        yield "color", view.color
        if view.phase != "plus" or view.game.after_plus == "any-match":
            yield "face", view.face
