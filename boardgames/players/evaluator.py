"""Calling a user's evaluator, and checking what it gives."""

from collections.abc import Callable, Sequence
from math import inf
from random import Random
from typing import Any

from boardgames.core.chance import pick
from boardgames.core.errors import BoardGamesError
from boardgames.core.messages import counted, quote
from boardgames.core.protocol import Game, View

Evaluator = Callable[[list[Any]], tuple[Any, Any]]

# A network's rounding may pass the bounds of a share by a little.
_TOLERANCE = 1e-3
_SAMPLED_POSITIONS = 8


def evaluate(
    evaluator: Evaluator, views: list[View[Any]], moves: Sequence[Sequence[Any]]
) -> list[tuple[list[float], list[float]]]:
    """For each view, the priors of its moves, which sum to 1, and the value for each seat."""
    answer = evaluator(views)
    try:
        priors, values = answer
        fits = len(priors) == len(values) == len(views)
    except (TypeError, ValueError):
        fits = False
    if not fits:
        raise BoardGamesError(
            f"the evaluator must give (priors, values), each with one row for each of its "
            f"{counted(len(views), 'view')}, and gave {quote(answer)}"
        )
    seats = views[0].game.seats
    rows = zip(priors, _listed(values), moves, strict=True)
    return [(_priors(prior, legal), _values(value, seats)) for prior, value, legal in rows]


def sample_answers(evaluator: Evaluator, game: Game[Any]) -> list[str]:
    """What it says of the first positions of a seeded game, rounded. That tells networks apart."""
    state, rng = game.start(0), Random(0)
    answers: list[str] = []
    while len(answers) < _SAMPLED_POSITIONS and (moves := state.legal_moves()):
        ((priors, values),) = evaluate(evaluator, [state.view(state.player)], [moves])
        answers.append(" ".join(f"{number:.3f}" for number in (max(priors), *values)))
        state = state.apply_unchecked(pick(moves, rng))
    return answers


def _listed(numbers: Any) -> Any:
    """Single numbers of an array or a tensor are slow to read."""
    return numbers.tolist() if hasattr(numbers, "tolist") else numbers


def _numbers(row: Any, length: int, what: str) -> list[float]:
    try:
        numbers = list(map(float, _listed(row)))
    except (TypeError, ValueError):
        raise BoardGamesError(f"the evaluator must give {what}, and gave {quote(row)}") from None
    if len(numbers) != length:
        raise BoardGamesError(f"the evaluator must give {what}: {length:,}, not {len(numbers):,}")
    return numbers


def _priors(row: Any, moves: Sequence[Any]) -> list[float]:
    if hasattr(row, "keys"):
        if row and not any(move in row for move in moves):
            raise BoardGamesError(
                f"the evaluator's priors name no legal move (text is not one): {quote(row)}"
            )
        row = [row.get(move, 0) for move in moves]
    priors = _numbers(
        row, len(moves), "a prior for each legal move, as in policy[encoder.actions(view)]"
    )
    total = sum(priors)
    if not (min(priors) >= 0 and total < inf):
        raise BoardGamesError(
            f"the evaluator's priors must be finite and not negative, such as the softmax of "
            f"logits, and were {quote(priors)}"
        )
    # A softmax over all actions can round every legal one to zero.
    return [prior / total for prior in priors] if total else [1 / len(moves)] * len(moves)


def _values(row: Any, seats: int) -> list[float]:
    if hasattr(row, "keys"):
        row = [row[seat] for seat in range(seats) if seat in row]
    values = _numbers(row, seats, "a value for each seat")
    for value in values:
        if not -_TOLERANCE <= value <= 1 + _TOLERANCE:
            raise BoardGamesError(
                f"the evaluator's values are each seat's share of the win, from 0 to 1, "
                f"and were {quote(values)}"
            )
    return values
