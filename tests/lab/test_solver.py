from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boardgames as bg
from boardgames.analysis import UnsolvableError, Value, solve
from boardgames.players import MinimaxPlayer, PerfectPlayer, RandomPlayer
from boardgames.tak import Tak
from boardgames.taki import Taki
from boardgames.tapatan import Tapatan
from tests.games import Graph, Nim
from tests.tapatan.solved import OPTIONS, SOLVED


def game_of(row):
    return Tapatan(**dict(zip(OPTIONS, row, strict=False)))


@pytest.mark.parametrize("row", SOLVED, ids=str)
def test_solved_variants(row):
    solution = solve(game_of(row))
    assert (solution.positions, solution.value().winner, solution.value().plies) == row[5:]


@pytest.mark.parametrize("row", SOLVED[::3], ids=str)
def test_perfect_never_does_worse_than_the_solved_value(row):
    game, perfect, (winner, plies) = game_of(row), PerfectPlayer(), row[6:]
    for seat in range(2) if winner is None else [winner]:
        for seed, opponent in enumerate([*[RandomPlayer()] * 10, MinimaxPlayer(depth=4), perfect]):
            players = [opponent, perfect] if seat else [perfect, opponent]
            record = bg.play(game, players, seed=seed)
            assert record.outcome.scores[seat] >= (0.5 if winner is None else 1)
            assert winner is None or len(record.moves) <= plies
    assert winner is None or len(record.moves) == plies


@st.composite
def graphs(draw):
    size = draw(st.integers(1, 9))
    targets = st.lists(st.integers(0, size - 1), min_size=1, max_size=3, unique=True).map(tuple)
    endings = st.sampled_from([0, 0.25, 0.5, 0.75, 1]).map(lambda first: (None, (first, 1 - first)))
    node = st.tuples(st.integers(0, 1), targets) | endings
    return Graph(tuple(draw(node) for _ in range(size)))


def shares_by_horizon(game):
    """The first seat's share at node 0 if play is called a draw after 0, 1, 2... moves."""
    shares = [0.5 if seat is not None else rest[0] for seat, rest in game.nodes]
    for _ in range(len(game.nodes) + 1):
        yield shares[0]
        shares = [
            rest[0] if seat is None else (max, min)[seat](shares[target] for target in rest)
            for seat, rest in game.nodes
        ]


@settings(max_examples=10 * settings().max_examples)
@given(graphs())
def test_cycles_repeated_turns_and_shared_wins_agree_with_plain_minimax(game):
    shares, value = list(shares_by_horizon(game)), solve(game).value()
    assert value.scores[0] == shares[-1]
    assert value.plies == (None if shares[-1] == 0.5 else shares.index(shares[-1]))


@settings(max_examples=10 * settings().max_examples)
@given(graphs(), st.integers(1, 9), st.sampled_from([1, 3, 100]))
def test_a_bounded_search_agrees_with_plain_minimax_to_that_depth(game, bound, capacity):
    shares = list(shares_by_horizon(game))[: bound + 1]
    solution = solve(game, max_plies=bound, max_positions=capacity)
    value = solution.value()
    assert value.plies == (None if shares[-1] == 0.5 else shares.index(shares[-1]))
    assert value.scores[:1] in ((), (shares[-1],))
    if value.proved and value.winner is None:
        assert solve(game).value() == value
    assert solution.positions <= capacity


@pytest.mark.parametrize("row", SOLVED[::4], ids=str)
def test_a_bounded_search_finds_just_the_wins_within_its_bound(row):
    exact, bounded = solve(game_of(row)), solve(game_of(row), max_plies=9)
    for move, value in bounded.move_values().items():
        true = exact.move_values()[move]
        assert value == true if (true.plies or 10) <= 9 else not value.proved


def test_what_is_not_proved_is_no_draw():
    solution = solve(Tapatan(), max_plies=8)
    value = solution.value()
    assert (value.proved, value.winner, value.plies, value.scores) == (False, None, None, ())
    assert repr(solution) == "<Solution within 8 plies: no forced win>"
    assert solution.value(Tapatan().start().apply("b2")).plies == 8
    drawn = solve(Graph(((0, (1,)), (1, (2,)), (None, (0.5, 0.5)))), max_plies=200).value()
    assert (drawn.proved, drawn.scores) == (True, (0.5, 0.5))


def test_a_game_too_large_to_list_is_searched_in_a_small_table():
    state = Tak(size=3).start().apply("b2").apply("a1").apply("Sa2")
    large, small = (solve(state, max_plies=8, max_positions=limit) for limit in (10**6, 50))
    assert large.value() == small.value()
    assert small.positions <= 50 < large.positions
    road = solve(Tak(size=4).read_position("x4/x,2,2,x/1,1,1,x/2,x3 1 4"), max_plies=3)
    assert (road.value(), list(map(str, road.best_moves()))) == (Value((1, 0), 1), ["d2"])


def test_moves_come_best_first_with_their_values():
    solution = solve(Nim(stones=6))
    assert solution.best_moves() == (2,)
    assert list(solution.move_values().items()) == [
        (2, Value((1, 0), 3)),
        (1, Value((0, 1), 4)),
        (3, Value((0, 1), 2)),
    ]


def test_a_state_that_was_not_reached_is_refused():
    with pytest.raises(bg.BoardGamesError, match="cannot be reached"):
        solve(Nim(stones=6).start().apply(3)).value(Nim(stones=6).start())


def test_the_no_progress_rule_counts_in_a_position():
    start = "1,1,x/2,2S,1/x,2,x 1 9"
    waiting = Tak(size=3, stones=5, no_progress=2).read_position(start).apply("c2-")
    assert waiting.apply("b1<").without_history().outcome().reason == "no-progress"


@pytest.mark.parametrize(
    ("game", "cause"),
    [(Taki(seats=2), "hidden"), (Nim(seats=3), "two seats"), (Tak(), "more than 1,000 positions")],
)
def test_refusals(game, cause):
    with pytest.raises(UnsolvableError, match=cause):
        solve(game, max_positions=1000)
    with pytest.raises(UnsolvableError, match=cause):
        PerfectPlayer(max_positions=1000).choose(game.start(1).view(0), bg.Context(Random(0)))


def test_without_the_center_opening_tapatan_is_a_draw():
    assert solve(Tapatan(center_opening=False)).value().winner is None
