"""The encoding of any game, with what the rules around it add."""

from collections.abc import Iterator
from itertools import islice
from math import prod
from typing import Any

from boardgames.core.added_move import AddedMove
from boardgames.core.encoding import Encoding
from boardgames.core.errors import OptionError
from boardgames.core.protocol import Game, View
from boardgames.core.rule import Rule, rule_views
from boardgames.core.rule_state import all_added_moves
from boardgames.core.seating import base_view
from boardgames.core.variant import Variant, unwrapped
from boardgames.options.building import layers_of
from boardgames.options.registry import extra, name_of


def encoding_of(game: Game[Any]) -> Encoding:
    if (make := extra(unwrapped(game), "encoding")) is None:
        raise OptionError(f"{name_of(game)} needs the extra 'encoding' to be an environment")
    encoding: Encoding = make(unwrapped(game))
    return VariantEncoding(game, encoding) if isinstance(game, Variant) else encoding


class VariantEncoding:
    """Added moves follow the base's. Each number of a memory lengthens the last axis by one."""

    def __init__(self, game: Variant[Any], base: Encoding) -> None:
        self._base = base
        rules = [layer for layer in reversed(layers_of(game)) if isinstance(layer, Rule)]
        self.moves: Any = list(dict.fromkeys([*base.moves, *(m for r in rules for m in _added(r))]))
        self._has_rules = bool(rules)
        self._memory_size = len(_memory(game.start(0).view(0)))
        self.shape: tuple[int, ...] = (*base.shape[:-1], base.shape[-1] + self._memory_size)

    def observe(self, view: View[Any]) -> Iterator[float]:
        numbers = iter(self._base.observe(base_view(view)))
        if not self._has_rules:
            yield from numbers
            return
        memory, (*cells, depth) = _memory(view), self._base.shape
        if len(memory) != self._memory_size or not all(0 <= number <= 1 for number in memory):
            raise OptionError(
                f"the hook `encode` must always give {self._memory_size} numbers from 0 to 1, "
                f"and gave {memory}"
            )
        for _ in range(prod(cells)):
            # An edit can pass the largest count that the base expects.
            yield from (min(number, 1) for number in islice(numbers, depth))
            yield from memory


def _added(rule: Rule) -> list[Any]:
    if rule._overrides("added_moves") and not rule._overrides("all_added_moves"):
        name = type(rule).__name__
        raise OptionError(f"{name} adds moves, so it needs `all_added_moves` to be an environment")
    return [AddedMove(move) if isinstance(move, str) else move for move in all_added_moves(rule)]


def _memory(view: View[Any]) -> list[float]:
    return [float(number) for rule, seen in rule_views(view) for number in rule.encode(seen)]
