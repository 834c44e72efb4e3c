from functools import reduce

import attrs
import pytest
from hypothesis import given
from tak_variants import NoWalls, PieRule

import boardgames as bg
from boardgames.analysis import solve
from boardgames.tak import Tak
from boardgames.taki import Taki
from boardgames.tapatan import Achi, Tapatan
from boardgames.testing import first_difference
from tests.cli.running import reports, run, words
from tests.games import Nim
from tests.lab import broken
from tests.lab.test_solver import graphs


def reached(game, difference):
    return reduce(
        lambda state, move: state.apply(move), difference.moves, game.start(difference.seed)
    )


@pytest.mark.parametrize(
    ("first", "second", "length", "how"),
    [
        (PieRule(), Tak(), 1, "only the first allows swap"),
        (NoWalls(Tak(size=3)), Tak(size=3), 2, "only the second allows Sc1, Sa2"),
        (Tapatan(), Tapatan(center_opening=False), 0, "only the first allows b2"),
        (Tapatan(), Achi(), 6, "only the second allows a3"),
        (Tapatan(), Tapatan(misere=True), 5, "in the first X won by line, but in the second O won"),
        (Tapatan(), Tapatan(repetitions=2), 10, "second the game was drawn by repetition"),
        (Nim(), Nim(seats=3), 0, "the first has 2 seats, and the second 3"),
        (broken.Race(), broken.HasAThirdSeat(), 3, "Seat 1 (seat 1) is to move, but"),
        (broken.Race(), broken.CrashesOnAMove(), 3, "the second raises ZeroDivisionError"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_the_shortest_difference(first, second, length, how):
    difference = first_difference(first, second)
    assert (len(difference.moves), difference.shortest) == (length, True)
    assert how in difference.how
    assert difference.how in str(difference)
    if "raises" not in how:
        assert difference.states == (reached(first, difference), reached(second, difference))


def facts(state):
    return state.outcome() or (state.player, {*map(str, state.legal_moves())})


@given(graphs(), graphs())
def test_it_agrees_with_trying_every_sequence(first, second):
    level, length = {(first.start(), second.start())}, None
    for depth in range(100):
        if any(facts(one) != facts(other) for one, other in level):
            length = depth
            break
        level = {(a.apply(move), b.apply(move)) for a, b in level for move in a.legal_moves()}
    difference = first_difference(first, second)
    assert (difference and len(difference.moves)) == length


def agreement(*games, **settings):
    said = []
    assert first_difference(*games, agreed=said.append, **settings) is None
    return said[0]


def test_none_is_a_proof_or_a_sample():
    plain = agreement(Tapatan(repetitions=None), bg.Variant(Tapatan(repetitions=None)))
    assert (plain.proof, plain.positions, plain.games) == (True, 5390, 0)
    assert str(plain) == "No difference. That is a proof for all 5,390 positions."
    with_history = agreement(Achi, Tapatan(tokens=4), games=5)
    assert (with_history.proof, with_history.complete) == (False, True)
    assert "repetition, was only sampled in 5 games" in str(with_history)
    for game, settings in [(Tak, {}), (Taki(rounds=1), {}), (Nim, {"vary": True})]:
        sampled = agreement(game, game, games=3, max_positions=500, **settings)
        assert (sampled.proof, sampled.games) == (False, 3)
        assert "only a sample" in str(sampled)
    assert not agreement(broken.Race(), broken.Race(goal=21), max_moves=4).proof


@attrs.frozen
class WordRace(bg.Game):
    """Shares no code and no type of move with `Race`."""

    seats = 2

    def start(self, seed=None):
        return WordRaceState(self, 0, 20)


@attrs.frozen
class WordRaceState(bg.State):
    game: WordRace
    player: int
    left: int

    def legal_moves(self):
        return ("3", "2", "1") if self.left > 0 else ()

    def apply_unchecked(self, move):
        return WordRaceState(self.game, 1 - self.player, self.left - int(move))

    def outcome(self):
        return None if self.left > 0 else bg.Outcome((self.player, 1 - self.player), "goal")


def test_another_implementation_is_matched_by_notation():
    assert agreement(broken.Race, WordRace).proof
    assert len(first_difference(broken.Race(goal=21), WordRace).moves) == 7


def test_a_late_difference_is_sampled_and_shrunk():
    games = Tak(size=4), Tak(size=4, komi=0.5)
    difference = first_difference(*games, max_positions=1000)
    assert not difference.shortest
    assert len(difference.moves) < 30
    assert [reached(game, difference).outcome().winners for game in games] == [(), (1,)]


def test_games_with_chance_get_the_same_deal():
    games = Taki(rounds=1), Taki(rounds=1, plus_three="off")
    difference = first_difference(*games)
    assert "3" in {move[1:].rstrip("!") for move in difference.moves}
    assert facts(reached(games[0], difference)) != facts(reached(games[1], difference))


@attrs.frozen
class NoJumpFromTheCorner(bg.Variant):
    base: bg.Game = Tapatan()

    def allows(self, state, move):
        return not (self.jump and str(move) == "a1-c1")


def test_shared_options_can_be_varied():
    assert agreement(Tapatan, NoJumpFromTheCorner, games=5).complete
    difference = first_difference(Tapatan, NoJumpFromTheCorner, vary=True, max_positions=6000)
    assert difference.how == "only the first allows a1-c1"
    assert difference.states[0].game == Tapatan(jump=True)
    assert not agreement(Tapatan, NoJumpFromTheCorner, vary=["misere"], games=5).complete
    with pytest.raises(bg.OptionError, match="did you mean 'jump'"):
        first_difference(Tapatan, Achi, vary=["jmup"])


def test_the_command():
    shown = words(run("diff tak_variants:PieRule tak --size 3", status=1).stdout)
    assert "After a1: only the first allows swap. That takes 1 move. No shorter" in shown
    assert "Player A plays White" in shown
    (found,) = reports("diff tak:stones=3,4,komi=1 tak --size 3 --komi 2 --json", status=1)
    assert [(one["stones"], one["komi"]) for one in found["options"]] == [([3, 4], 1), (10, 2)]
    assert found["differ"]
    same = reports("diff achi tapatan:tokens=4 --repetitions off --json")
    assert same == [
        {
            "differ": False,
            "proof": True,
            "complete": True,
            "positions": solve(Achi()).positions,
            "games": 0,
        }
    ]
    assert "write achi:option=value" in words(run("diff achi achi --games 1").stdout)
    pinned = (
        f"diff tapatan {__name__}:NoJumpFromTheCorner --vary all --games 10 --max-positions 100"
    )
    assert "jump=True" in run(pinned, status=1).stdout
    assert "only a sample" in words(run(f"{pinned} --no-jump").stdout)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("tak", "Missing argument 'B'"),
        ("tak --komi 1 tak", "write it as GAME:option=value"),
        ("tak 'tak --komi 1'", "write a game's options as in GAME:option=value"),
        ("tak tak:kommi=1", "did you mean 'komi'"),
        ("tak tak:size=3,kommi=1", "did you mean 'komi'"),
        ("tak tak:size=9", "from 3 to 8"),
        ("tak tak --vary kommi", "did you mean 'komi'"),
        ("tak tac", "did you mean 'tak'"),
        ("tak tak --games 0", "games must be"),
    ],
)
def test_wrong_usage(arguments, cause):
    assert cause in words(run(f"diff {arguments}", status=2).stderr)
