"""Games with one deliberate fault each."""

import random
from itertools import count
from types import MappingProxyType

import attrs

import boardgames as bg
from boardgames.tak import Tak
from boardgames.taki import Taki, TakiState
from boardgames.tapatan import Tapatan, TapatanState


@attrs.frozen
class Race(bg.Game):
    """Sound. The seats take turns to add 1, 2 or 3, and whoever reaches the goal wins."""

    goal: int = bg.option(20, between=(10, 30))
    seats = 2

    def start(self, seed=None):
        return STATES[type(self)](self, 0, 0)


STATES = {}


def state_of(game):
    def register(cls):
        STATES[game] = cls
        return cls

    return register


@state_of(Race)
@attrs.frozen
class RaceState(bg.State):
    game: Race
    player: int
    total: int

    def legal_moves(self):
        return () if self.total >= self.game.goal else (1, 2, 3)

    def apply_unchecked(self, move):
        return attrs.evolve(self, player=1 - self.player, total=self.total + move)

    def outcome(self):
        if self.total < self.game.goal:
            return None
        return bg.Outcome.shared_by([1 - self.player], 2, "goal")


class ListsAMoveTwice(Race):
    pass


@state_of(ListsAMoveTwice)
class _ListsAMoveTwice(RaceState):
    def legal_moves(self):
        return (1, 2, 3, 2) if self.total == 7 else super().legal_moves()


class GoesOnAfterTheEnd(Race):
    """Only when the goal is passed by two."""


@state_of(GoesOnAfterTheEnd)
class _GoesOnAfterTheEnd(RaceState):
    def legal_moves(self):
        return (1,) if self.total == self.game.goal + 2 else super().legal_moves()


class GetsStuck(Race):
    pass


@state_of(GetsStuck)
class _GetsStuck(RaceState):
    def legal_moves(self):
        return () if self.total == 9 else super().legal_moves()


class HasAThirdSeat(Race):
    pass


@state_of(HasAThirdSeat)
class _HasAThirdSeat(RaceState):
    def apply_unchecked(self, move):
        after = super().apply_unchecked(move)
        return attrs.evolve(after, player=2) if after.total == 8 else after


class ShufflesItsMoves(Race):
    pass


@state_of(ShufflesItsMoves)
class _ShufflesItsMoves(RaceState):
    def legal_moves(self):
        moves = super().legal_moves()
        return moves[::-1] if self.total > 3 and next(_CALLS) % 2 else moves


_CALLS = count()


class CrashesOnAMove(Race):
    pass


@state_of(CrashesOnAMove)
class _CrashesOnAMove(RaceState):
    def apply_unchecked(self, move):
        return super().apply_unchecked(move + 0 // (self.total + move - 9))


class AcceptsAnyMove(Race):
    pass


@state_of(AcceptsAnyMove)
class _AcceptsAnyMove(RaceState):
    def apply(self, move):
        return self.apply_unchecked(move if move in (1, 2, 3) else 1)


class RollsHiddenDice(Race):
    pass


@state_of(RollsHiddenDice)
@attrs.frozen
class _RollsHiddenDice(RaceState):
    luck: float = 0

    def apply_unchecked(self, move):
        after = super().apply_unchecked(move)
        return attrs.evolve(after, luck=random.random()) if move == 3 else after


class ChangesTheOldState(Race):
    pass


@state_of(ChangesTheOldState)
@attrs.frozen
class _ChangesTheOldState(RaceState):
    threes: list = attrs.field(factory=list, hash=False)

    def apply_unchecked(self, move):
        if move == 3 and self.total >= 4:
            self.threes.append(self.total)
        return super().apply_unchecked(move)


class ComparesTooLittle(Race):
    """A 3 may not follow a 3, but equality ignores the last move."""


@state_of(ComparesTooLittle)
@attrs.frozen
class _ComparesTooLittle(RaceState):
    last: int = attrs.field(default=0, eq=False)

    def legal_moves(self):
        return tuple(move for move in super().legal_moves() if (move, self.last) != (3, 3))

    def apply_unchecked(self, move):
        return attrs.evolve(super().apply_unchecked(move), last=move)


class OrdersByHash(Race):
    pass


WORDS = {"one": 1, "two": 2, "three": 3, "uno": 1, "due": 2, "tre": 3}


@state_of(OrdersByHash)
class _OrdersByHash(RaceState):
    def legal_moves(self):
        return tuple(set(WORDS)) if super().legal_moves() else ()

    def apply_unchecked(self, move):
        return super().apply_unchecked(WORDS[move])


@attrs.frozen
class Step:
    length: int

    def __str__(self):
        return "short" if self.length == 1 else "long"


class WritesTwoMovesAlike(Race):
    pass


@state_of(WritesTwoMovesAlike)
class _WritesTwoMovesAlike(RaceState):
    def legal_moves(self):
        return tuple(map(Step, super().legal_moves()))

    def apply_unchecked(self, move):
        return super().apply_unchecked(move.length)


class StartsBySeed(Race):
    """It does not declare that it has chance."""

    def start(self, seed=None):
        return RaceState(self, 0, seed % 2)


class DuplicatesAToken(Tapatan):
    """A slide into the center leaves its token behind too."""

    def start(self, seed=None):
        return _DuplicatesAToken(self, 0, 0, 0)

    def read_position(self, text):
        return _DuplicatesAToken(*attrs.astuple(super().read_position(text), recurse=False))


class _DuplicatesAToken(TapatanState):
    def apply_unchecked(self, move):
        copies = move.origin and move.target == "b2"
        return super().apply_unchecked(attrs.evolve(move, origin=None) if copies else move)


class _ChangedTaki(Taki):
    def start(self, seed=None):
        return STATES[type(self)](*attrs.astuple(super().start(seed), recurse=False))


class LeaksAHand(_ChangedTaki):
    """While a debt is owed, a spectator sees the mover's hand."""

    # Without Taki's own laws, so that the shared one has to find it.
    extras = MappingProxyType({})


@state_of(LeaksAHand)
class _LeaksAHand(TakiState):
    def view(self, seat):
        view = super().view(seat)
        return Peephole(view, self.hands[self.player]) if self.debt and seat is None else view


@attrs.frozen
class Peephole(bg.View):
    inner: bg.View
    hand: tuple
    game = property(lambda self: self.inner.game)
    seat = property(lambda self: self.inner.seat)
    player = property(lambda self: self.inner.player)

    def legal_moves(self):
        return ()

    def sample(self, rng):
        return _LeaksAHand(*attrs.astuple(self.inner.sample(rng), recurse=False))


class LosesACard(_ChangedTaki):
    """A King vanishes from the discards."""


@state_of(LosesACard)
class _LosesACard(TakiState):
    def apply_unchecked(self, move):
        after = super().apply_unchecked(move)
        lost = move.card == "king" and after.round == self.round
        return attrs.evolve(after, discards=after.discards[1:]) if lost else after


@attrs.frozen
class FaultAfterMove60(bg.Variant):
    base: Tak = Tak(size=4)

    def outcome(self, state):
        return bg.Outcome((1, 1), "late") if state.ply >= 60 else None

    def without_history(self, state):
        return state


@attrs.frozen
class FaultInOneEnding(bg.Variant):
    """Only a draw on flats has the wrong scores."""

    base: Tak = Tak(size=4)

    def outcome(self, state):
        ending = state.outcome()
        tied = ending and ending.reason == "flats" and not ending.winners
        return bg.Outcome((0, 0), "flats") if tied else None


@attrs.frozen
class FaultAtARepetition(bg.Variant):
    base: Tapatan = Tapatan()

    def outcome(self, state):
        ending = state.outcome()
        return bg.Outcome((0.5,), "again") if ending and ending.reason == "repetition" else None


@attrs.frozen
class LooksAtForgottenHistory(bg.Variant):
    base: Tak = Tak(size=3)

    def allows(self, state, move):
        return state.ply >= 6 or move.piece != "wall"
