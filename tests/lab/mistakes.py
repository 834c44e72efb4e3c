"""Variants that keep the protocol, but whose rule is wrong or does nothing."""

import dataclasses
from types import MappingProxyType

import attrs
from tak_variants import PieRule

import boardgames as bg
from boardgames.tak import Tak
from boardgames.taki import CardType, Taki
from boardgames.tapatan import Tapatan
from tests.lab.broken import LosesACard, Peephole, Race, RaceState

SMALL = Tak(size=3)
SHORT = Taki(seats=2, rounds=1, hand_size=4)
BASE_SYMMETRIES = MappingProxyType({"symmetries": "boardgames.analysis:base_symmetries"})


@attrs.frozen
class ForgetsTrue(bg.Variant):
    base: bg.Game = SMALL

    def allows(self, state, move):
        if move.piece == "wall":
            return False
        return None


@attrs.frozen
class ForbidsNothing(bg.Variant):
    base: bg.Game = SMALL

    def allows(self, state, move):
        return move.piece != "Wall"


@attrs.frozen
class NeverDraw(bg.Variant):
    base: bg.Game = SHORT

    def allows(self, state, move):
        return move.action != "draw"


class LosesWhenStuck(NeverDraw):
    def outcome_when_blocked(self, state):
        return bg.Outcome.shared_by([1 - state.player], 2, "blocked")


@attrs.frozen
class IgnoresItsOption(bg.Variant):
    base: bg.Game = Tak(size=3, stones=3, no_progress=3)
    from_ply: int = bg.option(4, between=(2, 8))
    plain: int = 3
    piece: str = bg.option("wall", choices=("wall", "capstone"))

    def allows(self, state, move):
        return move.piece != self.piece


@attrs.frozen
class NeverEnds(bg.Rule):
    base: bg.Game = Tapatan(repetitions=None)

    def apply(self, state, move):
        return state.apply(move).resumed()

    breaks = ("position_round_trips",)


@attrs.frozen
class HookOfARule(bg.Variant):
    base: bg.Game = SMALL

    def restrict(self, state, moves):
        return moves[:1]


@attrs.frozen
class SwapsTwice(PieRule):
    """`sides` has moved the scores already."""

    base: bg.Game = SMALL

    def outcome(self, state):
        ending = state.outcome()
        return ending and attrs.evolve(
            ending, scores=ending.scores[:: -1 if state.memory[1] else 1]
        )


@attrs.frozen
class MiserePie(PieRule):
    """Sound."""

    base: bg.Game = SMALL

    def outcome(self, state):
        return (ending := state.outcome()) and bg.Outcome(ending.scores[::-1], ending.reason)


@attrs.frozen
class SwapsNothing(bg.Rule):
    base: bg.Game = SMALL
    memory = False

    def added_moves(self, state):
        return ["swap"] if state.player == 1 and not state.memory else []

    def remember(self, state, move, after):
        return state.memory or state.player == 1


@attrs.frozen
class PieByHand(bg.Game):
    """A wrapper that is no variant."""

    swaps_scores = False
    seats = 2

    def start(self, seed=None):
        return _PieState(self, SMALL.start(), None)


class SoundPieByHand(PieByHand):
    swaps_scores = True


@attrs.frozen
class _PieState(bg.State):
    game: PieByHand
    inner: bg.State
    swapped: bool | None

    @property
    def player(self):
        return self.inner.player ^ bool(self.swapped)

    def legal_moves(self):
        may_swap = self.swapped is None and self.inner.player == 1
        return (*self.inner.legal_moves(), *["swap"] * may_swap)

    def apply_unchecked(self, move):
        if move == "swap":
            return attrs.evolve(self, swapped=True)
        swapped = bool(self.swapped) if self.inner.player else self.swapped
        return _PieState(self.game, self.inner.apply(move), swapped)

    def outcome(self):
        ending = self.inner.outcome()
        if ending and self.swapped and self.game.swaps_scores:
            return bg.Outcome(ending.scores[::-1], ending.reason)
        return ending


class IdleCards(Taki):
    cards = (
        *Taki.cards,
        CardType("dud", effect=lambda state, _: state.with_debt(state.debt)),
        CardType("stuck", fits=lambda view, card: view.color == "red"),
        CardType("usual", fits=lambda view, card: view.matches(card)),
    )


@attrs.frozen
class ListsTooFew(PieRule):
    base: bg.Game = SMALL

    def all_added_moves(self):
        return ["swop"]


@attrs.frozen
class CannotExplain(bg.Variant):
    base: bg.Game = SMALL

    def allows(self, state, move):
        return move.piece != "wall"

    def why_illegal(self, state, move):
        return f"no {move.kind}"


@attrs.frozen
class AllCornersButOne(bg.Variant):
    base: bg.Game = Tapatan()
    extras = BASE_SYMMETRIES

    def allows(self, state, move):
        return move.origin or move.target not in ("a1", "a3", "c1")


class NotSaidToBeSymmetric(AllCornersButOne):
    extras = MappingProxyType({})


@attrs.frozen
class PeeksAtTheNextHand(bg.Rule):
    base: bg.Game = SHORT
    memory = ()

    def remember(self, state, move, after):
        return after.hands[after.player][:1] if move.card and move.card.face == "7" else ()


class ShowsAllHands(Taki):
    """Its samples keep what its views show, so it is consistent."""

    def start(self, seed=None):
        return _OpenState(*attrs.astuple(super().start(seed), recurse=False))


class _OpenState(type(SHORT.start(0))):
    def view(self, seat):
        return _OpenView(super().view(seat), self.hands)


class _OpenView(Peephole):
    def legal_moves(self):
        return self.inner.legal_moves()

    def sample(self, rng):
        state = _OpenState(*attrs.astuple(self.inner.sample(rng), recurse=False))
        return attrs.evolve(state, hands=self.hand)


class LosesACardWithoutTakisLaws(LosesACard):
    extras = MappingProxyType({})

    def start(self, seed=None):
        return attrs.evolve(LosesACard(seats=self.seats).start(seed), game=self)


@attrs.frozen
class CannotBeSaved(bg.Variant):
    base: bg.Game = Tapatan()
    barred: frozenset = frozenset({"b2"})

    def allows(self, state, move):
        return move.origin or move.target not in self.barred


@attrs.frozen
class ForgetsItsHandicap(Race):
    """The option does not count for equality, nor is it an argument, so no record holds it."""

    handicap: list = attrs.field(factory=lambda: [0], init=False, eq=False)

    def start(self, seed=None):
        return RaceState(self, 0, self.handicap[0])


@attrs.frozen
class EightUpward(bg.Rule):
    """Sound, but random play hardly ever spreads upward eight times in a row."""

    base: bg.Game = Tak(size=5)
    memory = 0

    def remember(self, state, move, after):
        return state.memory + 1 if move.direction == "+" else 0

    def outcome(self, state):
        return bg.Outcome.shared_by([state.player], 2, "upward") if state.memory == 8 else None


@attrs.frozen
class ForgetsTheSpreads(bg.Variant):
    base: bg.Game = SMALL

    def allows(self, state, move):
        return move.piece and move.piece != "wall"


@attrs.frozen
class ExplainsOneRefusal(bg.Variant):
    """Sound, with a helper that has the name of a rule's hook."""

    base: bg.Game = Tapatan()

    def describe(self):
        return "a1", "b2"

    def allows(self, state, move):
        return not any(state.reserve(0) == 3 and move.target == one for one in self.describe())

    def why_illegal(self, state, move):
        return "too strong" if move.target == "b2" else super().why_illegal(state, move)


@attrs.frozen
class EvenRace(Race):
    """Sound, and it refuses other values in its own way."""

    step: int = 2

    def __attrs_post_init__(self):
        assert self.step == 2

    def start(self, seed=None):
        return RaceState(self, 0, self.step)


@dataclasses.dataclass(frozen=True)
class NoAttrs(bg.Game):
    goal: int = 12
    seats = 2

    def start(self, seed=None):
        return RaceState(self, 0, 0)


class MisspeltExtra(NotSaidToBeSymmetric):
    extras = MappingProxyType({"symetries": BASE_SYMMETRIES["symmetries"]})


@attrs.frozen
class StrictRace(bg.Variant):
    """Its option has the name of one of the flags of `check`."""

    base: bg.Game = Race(goal=10)
    strict: bool = bg.option(False)

    def allows(self, state, move):
        return not self.strict or move < 4
