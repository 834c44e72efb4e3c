"""Random play with observations and masks, beside peers. Needs the extra `bench`.

Every contender makes a new observation and a new mask for each move.
"""

import os
import random
import sys

import numpy as np
import pyspiel
from open_spiel.python.observation import make_observation

from boardgames.adapters.pettingzoo import GameEnv
from boardgames.learning import Encoder, VectorEnv
from boardgames.players import MCTSPlayer
from boardgames.tak import COMPILED, Tak
from boardgames.taki import Taki
from tests.benchmarks.measuring import rates, report
from tests.benchmarks.speed import uno

BATCH = 256
CHESS = pyspiel.load_game("chess")
choice = random.Random(1).choice


def chess_as_lists():
    """The usual calls."""
    state, moves = CHESS.new_initial_state(), 0
    while not state.is_terminal():
        state.observation_tensor(), state.legal_actions_mask()
        state.apply_action(choice(state.legal_actions()))
        moves += 1
    return moves


def chess_as_arrays():
    """The fastest way that we found, and so the one that the targets refer to."""
    observer, width = make_observation(CHESS), CHESS.num_distinct_actions()

    def play():
        state, moves = CHESS.new_initial_state(), 0
        while not state.is_terminal():
            observer.set_from(state, state.current_player())
            observer.tensor.copy()
            actions, mask = state.legal_actions(), np.zeros(width, bool)
            mask[actions] = True
            state.apply_action(choice(actions))
            moves += 1
        return moves

    return play


def game_env(game, layout=1):
    env = GameEnv(game, layout=layout)

    def play():
        env.reset()
        for moves, _ in enumerate(env.agent_iter()):
            observation, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                return moves
            env.step(choice(observation["action_mask"].view(bool).nonzero()[0]))
        raise AssertionError

    return play


def encoder_with_moves(game, *, one_by_one):
    """Encodes each position as it comes, or all of a game at its end."""
    encoder, start = Encoder(game), game.start()

    def play():
        state, states = start, []
        while moves := state.legal_moves():
            states.append(state)
            if one_by_one:
                encoder.encode([state])
            state = state.apply(choice(moves))
        if not one_by_one:
            encoder.encode(states)
        return len(states)

    return play


def vector_env(game):
    env = VectorEnv(game, BATCH, seed=1)

    def play():
        env.step(env.sample_actions())
        return BATCH

    return play


def pgx_contenders():
    """Compiled, with 256 games a step, reset as they end. Empty if pgx is missing."""
    try:
        import jax
        import pgx
        from pgx.experimental import act_randomly, auto_reset
    except ImportError:
        return {}

    def contender(name):
        env = pgx.make(name)

        @jax.jit
        def step(state, key):
            key, choosing, resetting = jax.random.split(key, 3)
            actions = act_randomly(choosing, state.legal_action_mask)
            keys = jax.random.split(resetting, BATCH)
            return jax.vmap(auto_reset(env.step, env.init))(state, actions, keys), key

        key = jax.random.PRNGKey(1)
        carried = step(jax.jit(jax.vmap(env.init))(jax.random.split(key, BATCH)), key)

        def play():
            nonlocal carried
            carried = jax.block_until_ready(step(*carried))
            return BATCH

        return play

    return {f"pgx {name}": contender(name) for name in ("chess", "go_9x9", "connect_four")}


def search(game, guided):
    """The evaluator is uniform, so this is the cost of the tree alone."""

    def uniform(views):
        return [[1] * len(view.legal_moves()) for view in views], [(0.5, 0.5)] * len(views)

    settings = {"evaluator": uniform, "batch": 32} if guided else {}
    player, state = MCTSPlayer(iterations=800, **settings), game.start().apply("a1").apply("e5")
    return lambda: sum(player.search(state).visits.values())


def main():
    tak, chess = Tak(size=5), "OpenSpiel chess, arrays"
    speed = rates(
        {
            chess: chess_as_arrays(),
            "OpenSpiel chess, lists": chess_as_lists,
            "Tak GameEnv": game_env(tak),
            "Tak Encoder, each position": encoder_with_moves(tak, one_by_one=True),
            "Tak Encoder, each game": encoder_with_moves(tak, one_by_one=False),
            "Tak VectorEnv": vector_env(tak),
            "RLCard Uno": uno(),
            "Taki GameEnv": game_env(Taki()),
            "Taki GameEnv, layout 2": game_env(Taki(), layout=2),
            "Taki VectorEnv": vector_env(Taki()),
            "Achi VectorEnv": vector_env("achi"),
            **pgx_contenders(),
        }
    )
    for name, rate in speed.items():
        report(f"Moves a second, {name}", rate)
    for name, peer, target in [
        ("Tak GameEnv", chess, 1),
        ("Tak Encoder, each position", chess, 2),
        ("Tak Encoder, each game", chess, 2),
        ("Tak VectorEnv", chess, 5),
        ("Taki GameEnv", "RLCard Uno", 0.5),
        ("Taki GameEnv, layout 2", "RLCard Uno", 0.5),
    ]:
        report(f"{name} / {peer}", speed[name] / speed[peer], at_least=target)
    for name, rate in rates({"plain": search(tak, False), "guided": search(tak, True)}).items():
        report(f"Iterations a second, {name} search", rate)


if __name__ == "__main__":
    if not COMPILED:
        sys.exit("This benchmark needs the compiled core.")
    # JAX would use every core.
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    main()
