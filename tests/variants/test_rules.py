"""The hooks of a rule: moves, memory, secrets, seats, and what a designer can get wrong."""

import pickle
from random import Random

import pytest
from tak_variants import LayDown, NoWalls, PieRule
from taki_variants import DrawUntilPlayable

import boardgames as bg
from boardgames.analysis import solve
from boardgames.tak import Tak
from boardgames.taki import Taki
from boardgames.tapatan import Tapatan
from tests.variants import rules
from tests.variants.rules import Pass, SecretPoint, after, deal, legal

SMALL = Tak(size=3)


def rule(base=SMALL, **members):
    return type("Mine", (bg.Rule,), members)(base)


def test_two_passes_in_a_row_end_the_game():
    start = after(Pass().start(), "a1 d4")
    assert after(start, "pass pass").outcome().reason == "passed"
    assert not after(start, "pass b2 pass").is_terminal()


def test_a_higher_carry_is_a_move_of_the_base_s_own_type():
    state = rules.HigherCarry().read_position("x3/x3/2121,x2 1 5")
    assert state.apply("4a1>13").tps() == "x3/x3/x,2,121 2 5"
    with pytest.raises(bg.IllegalMoveError, match="at most 3 pieces; HigherCarry also allows 4a1"):
        state.apply("5a1>")


def test_a_capture():
    state = after(rules.Custodial().start(), "b1 a1 c1")
    assert (state.stack("b1"), state.reserve(1).stones) == ((), 14)


def test_a_capture_as_a_second_move_of_the_turn():
    state = after(rules.Morris().start(), "a1 a2 b1 b2 c1")
    assert (state.player, legal(state)) == (0, ["take a2", "take b2"])
    taken = state.apply("take a2")
    assert (taken.player, taken.owner("a2"), taken.reserve(1)) == (1, None, 2)


def test_a_forced_move():
    state = rules.MustSpread().read_position("x4/x4/x4/121,x3 1 5")
    assert {move.square for move in state.legal_moves()} == {"a1"}
    with pytest.raises(bg.IllegalMoveError, match="MustSpread does not allow it"):
        state.apply("d4")


def test_hands_are_passed_along():
    state = deal(rules.SevensPassHands(Taki(seats=3)), "g7 g1 g3", "b1", "y1").apply("g7")
    assert state.hands == (("y1",), ("g1", "g3"), ("b1",))


def test_play_goes_on_past_a_road():
    state = after(rules.FlatsOnly().start(), "d4 a1 b1 c4 c1 b4 d1")
    assert state.road()
    assert after(state, "b2 c2").outcome() is None


def test_set_up_edits_the_start():
    game = rule(set_up=lambda self, state: state.with_stack("b2", "2S"))
    assert game.start().tps() == "x3/x,2S,x/x3 1 1"


def test_the_memory_tells_equal_boards_apart():
    placed = after(LayDown(SMALL).start(), "a1 c3 b2 a3")
    laid = after(LayDown(SMALL).start(), "a1,c3,Sb2,a3,lay b2").with_turn(0)
    bare = [state.without_history() for state in (placed, laid)]
    assert bare[0].base == bare[1].base
    assert len({*bare, pickle.loads(pickle.dumps(bare[0]))}) == 2


@pytest.mark.parametrize(("limit", "winner"), [(9, 1), (10, 0)])
def test_the_solver_keys_on_the_memory(limit, winner):
    """Tapatan's quickest win takes nine plies, and the same boards also occur later."""

    class Deadline(bg.Rule):
        memory = 0

        def remember(self, state, move, after):
            return state.memory + 1

        def outcome(self, state):
            return bg.Outcome.shared_by([1], 2, "late") if state.memory == limit else None

    assert solve(Deadline(Tapatan())).value().winner == winner


def test_minimax_finds_a_win_by_an_added_move():
    state = after(LayDown(SMALL).start(), "c3 a1 Sb1 b3 c1 Sb2")
    assert bg.best_move(state, "minimax:depth=2") == "lay b1"


def test_a_rule_sees_the_same_sides_above_and_beneath_a_swap():
    for game in LayDown(PieRule(SMALL)), PieRule(LayDown(SMALL)):
        state = after(game.start(), "a1,swap,c3,Sb2,b1")
        assert (state.player, state.sides) == (1, (1, 0))
        assert "May still lay a wall flat: Black." in str(state.apply("lay b2"))


def test_a_rule_remembers_the_moves_of_a_rule_above_it():
    assert "swap" not in legal(after(Pass(NoWalls(PieRule(SMALL))).start(), "a1 pass b2"))
    assert not after(LayDown(Pass()).start(), "a1,d4,Sb2,pass,lay b2,pass").is_terminal()
    drawing = deal(DrawUntilPlayable(PieRule(Taki())), "r1 r3 r4", "g5 g6", draw="b8 b9")
    assert legal(after(drawing, "r1 draw")) == ["draw"]


def test_a_rule_remembers_each_move_once():
    counter = rule(memory=0, remember=lambda self, state, move, after: state.memory + 1)
    assert after(Pass(LayDown(counter)).start(), "a1,c3,Sb2,pass,lay b2").base.base.memory == 5


@pytest.mark.parametrize("hook", ["allows", "apply", "remember"])
def test_a_hook_that_fails_on_an_added_move_says_so(hook):
    def reads_drops(self, state, move, *more):
        len(move.drops)
        return getattr(bg.Rule, hook)(self, state, move, *more)

    with pytest.raises(bg.BoardGamesError, match=f"Mine.{hook} failed on 'swap', a move that"):
        after(rule(PieRule(SMALL), **{hook: reads_drops}).start(), "a1 swap")


def test_a_record_that_ends_with_an_added_move_is_drawn():
    live = bg.LiveGame(rules.Morris(), players=["human"] * 2)
    for move in ["a1", "a2", "b1", "b2", "c1", "take a2"]:
        live.play(move)
    assert bg.svg(live.record) == bg.svg(live.state, names=live.record.players)


def test_a_view_with_secrets_cannot_be_played_on():
    for game in SecretPoint(), PieRule(SecretPoint()):
        assert not hasattr(game.start(1).view(0), "apply")


def test_a_plain_variant_that_adds_moves_is_warned():
    with pytest.warns(UserWarning, match="a hook only in a subclass of boardgames.Rule"):
        type("Mine", (bg.Variant,), {"added_moves": lambda self, state: ["pass"]})


def test_two_swaps_cancel():
    game = rule(PieRule(SMALL), sides=lambda self, state: (1, 0))
    assert (game.start().sides, after(game.start(), "a1 swap").sides) == ((1, 0), (0, 1))


def test_undo_and_resignation_follow_the_seats():
    live = bg.LiveGame(PieRule(SMALL), players=["human", "human"])
    for move in ("a1", "swap", "c3"):
        live.play(move)
    live.undo(0)
    assert (list(map(str, live.record.moves)), live.state.player) == (["a1", "swap"], 0)
    live.resign(0)
    assert live.outcome.winners == (1,)


def test_a_view_holds_nothing_of_another_side_s_secret():
    states = {state.memory: state for state in map(SecretPoint().start, range(200))}
    one, other = states["a1", "c1"], states["a1", "c3"]
    assert one != other
    for seat in (0, None):
        for show in (lambda view: view, hash, repr, str, pickle.dumps, bg.svg, bg.View.to_dict):
            assert show(one.view(seat)) == show(other.view(seat))
        assert one.view(seat).to_dict() == other.view(seat).to_dict()
    assert one.view(1) != other.view(1)


def test_samples_keep_what_is_known_and_vary_the_rest():
    view = SecretPoint().start(3).view(0)
    guesses = {view.sample(Random(seed)).memory for seed in range(60)}
    assert guesses == {(view.memory[0], corner) for corner in SecretPoint.CORNERS}


def test_a_sample_never_holds_a_secret_that_would_have_ended_the_game():
    start = next(one for one in map(SecretPoint().start, range(99)) if one.memory == ("a1", "a1"))
    view = after(start, "c1 b1 a3 b2 b3 a2").view(1)
    assert {view.sample(Random(seed)).memory[0] for seed in range(60)} == {"a1", "c3"}


def test_hands_stay_hidden_under_a_rule():
    one, other = (deal(Pass(Taki(seats=2)), "r1 r3", hand) for hand in ("b1 b3", "y1 y3"))
    assert pickle.dumps(one.view(0)) == pickle.dumps(other.view(0))
    assert not hasattr(one.view(0), "hands")


@pytest.mark.parametrize(
    ("members", "complaint"),
    [
        ({"memory": []}, "must be hashable"),
        ({"remember": lambda *_: {}}, "must be hashable"),
        ({"apply": lambda *_: None}, r"Mine.apply gave None, not a state of Tak\(size=3\)"),
        ({"apply": lambda *_: Tak().start()}, "Mine.apply gave"),
        ({"set_up": lambda *_: None}, "Mine.set_up gave None"),
        ({"added_moves": lambda *_: None}, "Mine.added_moves gave None, not a list"),
        ({"added_moves": lambda *_: "pass"}, "Mine.added_moves gave 'pass', not a list"),
        ({"added_moves": lambda *_: [7]}, "gave 7, which is neither"),
        ({"added_moves": lambda *_: ["a\nb"]}, "which is neither"),
        ({"restrict": lambda *_: None}, "Mine.restrict gave None"),
        ({"restrict": lambda *_: ["a1"]}, "gave 'a1', which is not one of the moves"),
        ({"all_added_moves": lambda *_: "pass"}, "Mine.all_added_moves gave 'pass', not a list"),
        ({"sides": lambda *_: (0, 0)}, "not the numbers 0 to 1"),
        ({"hide": lambda *_: None}, "both hide and guess"),
        ({"outcome": lambda *_: 1}, "not an Outcome"),
    ],
)
def test_a_hook_s_mistake_is_named(members, complaint):
    with pytest.raises(bg.BoardGamesError, match=complaint):
        after(rule(**members).start(), "a1 pass")


def test_a_refusal_names_the_added_moves():
    start = NoWalls(PieRule(SMALL)).start()
    assert start.apply("a1").apply(" SWAP ").sides == (1, 0)
    with pytest.raises(bg.NotationError, match="here you can also play swap"):
        after(start, "a1 swpa")
    with pytest.raises(bg.IllegalMoveError, match="PieRule does not allow it"):
        start.apply("swap")
