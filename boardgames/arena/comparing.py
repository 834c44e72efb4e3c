"""Comparing variants: by solving each that is small, and by games between bots."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import product
from math import prod
from typing import Any

import attrs

from boardgames.analysis import UnsolvableError, solve
from boardgames.arena.comparison import Comparison, VariantRow
from boardgames.arena.sampling import sample
from boardgames.core.chance import resolve_seed
from boardgames.core.configurable import check_names
from boardgames.core.errors import OptionError
from boardgames.core.messages import quote
from boardgames.options.building import (
    Template,
    build,
    class_of,
    has_default,
    options_of,
    values_of,
)
from boardgames.options.domains import MAX_COUNT, Integer
from boardgames.options.fields import Option
from boardgames.options.players import quick_bot
from boardgames.options.registry import template_for

MAX_VARIANTS = 1_024
MAX_POSITIONS = 50_000
_GAMES = Option("games", Integer(2, MAX_COUNT, can_be_off=True))

Varied = Mapping[str, Sequence[Any] | None]
# A game, and the options that were given for it.
Entry = tuple[Template, Mapping[str, Any]]


def compare_variants(
    game: Template | str,
    /,
    *others: Template | str,
    vary: Varied | Iterable[str] = (),
    player: str | None = None,
    games: int = 200,
    seed: int | None = 0,
    max_positions: int = MAX_POSITIONS,
    progress: Callable[[int, int], object] | None = None,
) -> Comparison:
    """How fair, how long and how wide each of several variants is.

    Args:
        game: A game, its class or its name.
        others: Further games, such as variants of the first.
        vary: Options to give several values: names, or a mapping from names to the values. The
            default for a single game is its headline options.
        player: The bot in every seat, such as `"minimax:depth=3"`. The default is a quick one that
            plays sensibly, the same for all. With `"random"`, a solved variant gets no games.
        games: How many games each variant gets. 0 only solves.
        seed: Fixes the games. `None` draws a fresh one.
        max_positions: Where to give up solving a variant.
        progress: Called with the number of variants that are done, and their total.
    """
    entries: list[Entry] = [(template_for(one), {}) for one in (game, *others)]
    names = [vary] if isinstance(vary, str) else vary
    varied = names if isinstance(names, Mapping) else dict.fromkeys(names)
    return compare(entries, varied, player, games, resolve_seed(seed), max_positions, progress)


def compare(
    entries: Sequence[Entry],
    varied: Varied,
    player: str | None,
    games: int,
    seed: int,
    max_positions: int,
    progress: Callable[[int, int], object] | None,
) -> Comparison:
    _GAMES.check(games)
    player = quick_bot([template for template, _ in entries]) if player is None else player
    chosen = list(_combinations(entries, varied))

    def measure(row: VariantRow) -> VariantRow:
        if (game := row.game) is None:
            return row
        with suppress(UnsolvableError):
            solution = solve(game, max_positions=max_positions)
            row = attrs.evolve(row, value=solution.value(), positions=solution.positions)
        if not games or (row.value and player == "random"):
            return row
        return attrs.evolve(row, sample=sample(game, player, games, seed))

    rows: list[VariantRow] = []
    for row in chosen:
        if progress:
            progress(len(rows), len(chosen))
        rows.append(measure(row))
    return Comparison(tuple(rows), player)


def _combinations(entries: Sequence[Entry], varied: Varied) -> Iterator[VariantRow]:
    check_names(varied, {name: None for template, _ in entries for name in options_of(template)})
    if len(entries) == 1 and not varied:
        varied = _headline(*entries[0])
    values = [_values(template, fixed, varied) for template, fixed in entries]
    if (count := sum(prod(map(len, one.values())) for one in values)) > MAX_VARIANTS:
        raise OptionError(f"that makes {count:,} variants, and the limit is {MAX_VARIANTS:,}")
    for (template, fixed), own, name in zip(entries, values, _names(entries), strict=True):
        for chosen in product(*own.values()):
            options = dict(zip(own, chosen, strict=True))
            texts = {key: options_of(template)[key].domain.format(options[key]) for key in own}
            label = ({"game": name} if len(entries) > 1 or not own else {}) | texts
            try:
                yield VariantRow(build(template, {**fixed, **options}), options, label)
            except OptionError as error:
                yield VariantRow(None, options, label, invalid=str(error))


def _headline(template: Template, fixed: Mapping[str, Any]) -> Varied:
    """All options if there is no headline. Not those for which the game was given a value."""
    options = options_of(template)
    names = [name for name, option in options.items() if option.headline]
    names = names or [name for name, option in options.items() if option.is_varied]
    free = (name for name in names if isinstance(template, type) or has_default(template, name))
    return dict.fromkeys(name for name in free if name not in fixed)


def _values(template: Template, fixed: Mapping[str, Any], varied: Varied) -> dict[str, list[Any]]:
    """The values of each varied option that the game has. `None` stands for example values."""
    options, defaults, values = options_of(template), values_of(build(template, fixed)), {}
    for name, given in varied.items():
        if name in fixed:
            raise OptionError(f"{name} is given a value, so it cannot be varied too")
        if given is not None and (isinstance(given, str) or not isinstance(given, Iterable)):
            raise OptionError(f"the values of {name} must be a list, not {quote(given)}")
        if name in options:
            listed = given or options[name].domain.example_values(defaults[name])
            values[name] = list(map(options[name].check, listed))
    return values


def _names(entries: Sequence[Entry]) -> list[str]:
    """The classes' names, if they tell the games apart."""
    names = [class_of(template).__name__ for template, _ in entries]
    return names if len({*names}) == len(names) else [repr(build(*entry)) for entry in entries]
