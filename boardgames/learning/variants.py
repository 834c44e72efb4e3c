"""The encoding of any game, with what the variants around it add."""

from collections.abc import Iterable, Iterator, Sequence
from math import prod
from typing import Any

import numpy as np

from boardgames.analysis.symmetry import keeps_base_symmetries, lifted_move
from boardgames.core.added_move import AddedMove
from boardgames.core.configurable import call_with_optional
from boardgames.core.encoding import Encoding, MoveImage
from boardgames.core.errors import OptionError
from boardgames.core.protocol import Game, View
from boardgames.core.rule import Rule, rule_views
from boardgames.core.rule_state import all_added_moves
from boardgames.core.seating import base_view
from boardgames.core.variant import Variant, unwrapped
from boardgames.learning.symmetry import places_of_numbers
from boardgames.options.building import layers_of
from boardgames.options.registry import extra, name_of


def encoding_of(game: Game[Any], layout: int) -> Encoding:
    base = unwrapped(game)
    if (make := extra(base, "encoding")) is None:
        raise OptionError(f"{name_of(game)} needs the extra 'encoding' to be an environment")
    is_subclass = isinstance(make, type) and issubclass(make, Encoding)
    made = call_with_optional(make, base, layout=layout) if is_subclass else make(base)
    if not (isinstance(getattr(made, "shape", None), Iterable) and hasattr(made, "moves")):
        raise OptionError(f"{type(made).__name__} needs `moves`, and a tuple as its `shape`")
    encoding: Encoding = made if is_subclass else _PlainEncoding(base, made)
    return VariantEncoding(game, encoding) if isinstance(game, Variant) else encoding


class _PlainEncoding(Encoding):
    """Any class with `moves`, `shape` and `observe`. Its other methods are not taken for hooks."""

    def __init__(self, game: Game[Any], plain: Any) -> None:
        super().__init__(game)
        self._plain, self.moves, self.shape = plain, tuple(plain.moves), tuple(plain.shape)

    def observe(self, view: Any) -> Iterable[float]:
        numbers: Iterable[float] = self._plain.observe(view)
        return numbers


class VariantEncoding(Encoding):
    """Added moves follow the base's. Each number of a memory lengthens the last axis by one."""

    def __init__(self, game: Variant[Any], base: Encoding) -> None:
        super().__init__(game)
        self._base = base
        rules = [layer for layer in reversed(layers_of(game)) if isinstance(layer, Rule)]
        self.moves = list(dict.fromkeys([*base.moves, *(m for r in rules for m in _added(r))]))
        self._has_rules = bool(rules)
        self._memory_size = len(_memory(game.start(0).view(0)))
        self.shape = (*base.shape[:-1], base.shape[-1] + self._memory_size)

    def fill(self, views: list[Any], observations: Any) -> None:
        bases = list(map(base_view, views))
        if not self._has_rules:
            self._base.fill(bases, observations)
            return
        planes, depth = np.zeros((len(views), *self._base.shape), np.float32), self._base.shape[-1]
        self._base.fill(bases, planes)
        # An edit can pass the largest count that the base expects.
        np.minimum(planes, 1, out=observations[..., :depth])
        for row, view in enumerate(views):
            memory = _memory(view)
            if len(memory) != self._memory_size or not all(0 <= number <= 1 for number in memory):
                raise OptionError(
                    f"the hook `encode` must always give {self._memory_size} numbers from 0 to 1, "
                    f"and gave {memory}"
                )
            observations[row, ..., depth:] = memory

    def symmetries(self) -> Iterator[tuple[Sequence[int], MoveImage]]:
        if not all(map(keeps_base_symmetries, layers_of(self.game)[:-1])):
            return
        unmoved = np.arange(prod(self.shape)).reshape(self.shape)
        of_base = unmoved[..., : self._base.shape[-1]].ravel()
        for parts, move in self._base.symmetries():
            places = unmoved.flatten()
            places[of_base] = of_base[places_of_numbers(parts, self._base.shape)]
            yield places.tolist(), lifted_move(move)


def _added(rule: Rule) -> list[Any]:
    if rule._overrides("added_moves") and not rule._overrides("all_added_moves"):
        name = type(rule).__name__
        raise OptionError(f"{name} adds moves, so it needs `all_added_moves` to be an environment")
    return [AddedMove(move) if isinstance(move, str) else move for move in all_added_moves(rule)]


def _memory(view: View[Any]) -> list[float]:
    return [float(number) for rule, seen in rule_views(view) for number in rule.encode(seen)]
