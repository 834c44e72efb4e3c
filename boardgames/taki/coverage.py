"""The moves and cards that a check of Taki counts, and the situations that it steers toward."""

from collections.abc import Hashable, Iterator

from boardgames.taki.cards import CardType
from boardgames.taki.game import Taki
from boardgames.taki.moves import TakiMove
from boardgames.taki.standard_cards import STANDARD_CARDS
from boardgames.taki.state import TakiState, _Mutable, _mutable_arguments
from boardgames.taki.table import fits

_STANDARD_EFFECTS = [kind.effect for kind in STANDARD_CARDS]
_FEW = 3


class TakiCoverage:
    """The functions of a declared card count as hooks."""

    def __init__(self, game: Taki) -> None:
        self._deck = deck = game._declared_deck
        kinds = [kind for kind in deck.kinds.values() if deck.copies[kind.face]]
        self._with_effect = {kind for kind in kinds if kind.effect not in _STANDARD_EFFECTS}
        self._with_fits = {kind for kind in kinds if kind.fits}
        self.expected = [
            *(("cards", kind.face) for kind in kinds),
            *(_hook(kind, "effect") for kind in kinds if kind in self._with_effect),
            *(_hook(kind, "fits") for kind in kinds if kind.fits),
        ]

    def met(
        self, before: TakiState, move: TakiMove, after: TakiState
    ) -> Iterator[tuple[str | None, Hashable]]:
        what = move.card.face if move.card else move.action
        yield "moves", "call" if move.call else move.action
        if move.card:
            yield "cards", move.card.face
        yield from self._hooks(before, move)
        held = min(len(before.hands[before.player]), _FEW)
        situation = before.phase, bool(before.debt), bool(before.run), before.color is None
        yield None, ("situation", what, *situation)
        yield None, ("hand", what, held, move.call, before.phase, before.game.scoring)
        yield None, ("events", what, *(event.kind for event in after._events[:2]))
        yield None, ("pile", min(len(after.pile), _FEW), min(len(after.discards), _FEW))
        yield None, ("held", max(map(len, after.hands)))
        yield None, ("debt", after.debt)
        hand = after.hands[after.player]
        last = hand[0].face if len(hand) == 1 else min(len(hand), _FEW)
        yield None, ("next", last, after.phase, after.uncalled, bool(after.debt))
        if after.run:
            yield None, ("run", what, len(after.run.seats), after.phase)

    def _hooks(self, before: TakiState, move: TakiMove) -> Iterator[tuple[str, str]]:
        kind_of = self._deck.kind_of
        for card in dict.fromkeys(before.hands[before.player]) if self._with_fits else ():
            if fits(before, card, kind_of[card]) != before.matches(card):
                yield _hook(kind_of[card], "fits")
        acting = move.card or (move.action == "close" and before.top)
        if acting and kind_of[acting] in self._with_effect:
            try:
                _EffectProbe(*_mutable_arguments(before)).make(move, could_call=False)
            except _HadEffect:
                yield _hook(kind_of[acting], "effect")


def _hook(kind: CardType, name: str) -> tuple[str, str]:
    return "hooks", f"{kind.face}.{name}"


class _HadEffect(Exception):  # noqa: N818
    pass


class _EffectProbe(_Mutable):
    __slots__ = ()

    def _apply_effect(self, kind: CardType, choice: object) -> None:
        before = self._as_state()
        super()._apply_effect(kind, choice)
        if self._as_state() != before:
            raise _HadEffect
