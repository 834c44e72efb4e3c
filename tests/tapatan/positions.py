"""Shorthands for the tests of Tapatan and Achi."""

from boardgames.tapatan import Tapatan


def position(text, **options):
    return Tapatan(**options).read_position(text)


def written(state):
    return state.game.write_position(state)


def after(state, moves):
    for move in moves.split():
        state = state.apply(move)
    return state


def spelled(state):
    return {str(move) for move in state.legal_moves()}
