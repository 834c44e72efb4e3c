"""What a check has covered, and its wording."""

from collections.abc import Iterator, Mapping, Sequence

import attrs

from boardgames.core.messages import counted

MOVE_LIMIT = "move-limit"
_KINDS_LISTED = 24


@attrs.frozen
class CheckReport:
    """What a check has covered. `str` gives it in words.

    Attributes:
        laws: The names of the laws, invariants and transitions that were checked.
        games: How many games were played.
        variants: How many different sets of options they had.
        states: How many states they passed through.
        longest: The most moves in one game.
        endings: The final states by reason: the games' own, and those one move off their paths.
        coverage: Counts by group and name. `"games"` has how they ended, `"hooks"` how often each
            changed something, and `"moves"` the kinds of move. A game may add groups, such as
            `"cards"`.
        option_effects: Whether each of the variant's own options was seen to make a difference.
        skipped: The laws that apply but were not checked, each with the reason.
        warnings: Signs that a rule is wrong or was not exercised, each as a sentence.
    """

    laws: tuple[str, ...]
    games: int
    variants: int
    states: int
    longest: int
    endings: Mapping[str, int]
    coverage: Mapping[str, Mapping[str, int]]
    option_effects: Mapping[str, bool]
    skipped: Mapping[str, str]
    warnings: tuple[str, ...]

    def __str__(self) -> str:
        return "\n".join(_lines(self))


def _lines(report: CheckReport) -> Iterator[str]:
    games, groups = counted(report.games, "game"), dict(report.coverage)
    mixed = f", under {report.variants:,} sets of options" if report.variants > 1 else ""
    but = f", but see the {counted(len(report.warnings), 'warning')}" if report.warnings else ""
    yield f"All {len(report.laws)} laws hold in {games}{mixed}{but}."
    yield ""
    moves = counted(report.states - report.games, "move")
    yield f"The games had {moves} in all, and the longest had {report.longest:,}."
    own = groups.pop("games")
    yield f"Of {games}, {_and([_ending(*pair) for pair in own.items()])}."
    nearby = {reason: count - own.get(reason, 0) for reason, count in report.endings.items()}
    if listed := [f"{count:,} by {reason}" for reason, count in nearby.items() if count]:
        yield f"Moves that were tried but not played gave more endings to check: {_and(listed)}."
    hooks = groups.pop("hooks", {})
    for group, counts in groups.items():
        kinds = [f"{name} ({count:,})" for name, count in counts.items()]
        if len(kinds) > _KINDS_LISTED:
            kinds[_KINDS_LISTED:] = [f"{len(kinds) - _KINDS_LISTED:,} more"]
        yield f"{group.capitalize()} that were met: {_and(kinds)}."
    for hook, count in hooks.items():
        yield f"{hook} changed something {counted(count, 'time')}."
    for name in filter(report.option_effects.get, report.option_effects):
        yield f"The option {name} makes a difference."
    for law, reason in report.skipped.items():
        if not any(law in warning for warning in report.warnings):
            yield f"{law} was not checked, since {reason}."
    for warning in report.warnings:
        yield f"\nWarning: {warning}"


def _ending(reason: str, count: int) -> str:
    return f"{count:,} {'reached the move limit' if reason == MOVE_LIMIT else f'ended by {reason}'}"


def _and(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
