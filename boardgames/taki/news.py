"""What has happened since a seat's last move, for the page. It all comes from that seat's views."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import attrs

from boardgames.frontends import Step
from boardgames.taki import Card, TakiMove, TakiView
from boardgames.taki.table import Event
from boardgames.taki.text import (
    PAST_TENSE,
    as_addressed,
    choice_and_call,
    event_in_words,
    merged_events,
    new_events,
    subject,
)
from boardgames.taki.transitions import hand_points


@attrs.define
class Line:
    """Words, then cards, then more words. `hit` says that it was done to the viewer."""

    words: str
    cards: list[Card] = attrs.Factory(list)
    rest: str = ""
    hit: bool = False


def news(steps: Sequence[Step], names: Sequence[str]) -> list[Line]:
    """A line for each turn and for each thing that came of it."""
    lines: list[Line] = []
    for step in steps:
        viewer = step.after.seat
        # Before the seat changed hands, its moves were somebody else's.
        is_own = viewer is not None and step.names[viewer] == names[viewer]
        then = as_addressed(step.names, viewer if is_own else None)
        _add_move(lines, step, then)
        lines += _consequences(step, then)
    return lines


def _add_move(lines: list[Line], step: Step, names: Sequence[str]) -> None:
    """The cards of one run share a line."""
    mover, move = subject(names[step.before.player]), _base_move(step)
    played = f"{mover} played"
    goes_on = bool(lines) and lines[-1].words == played and not lines[-1].rest
    if move is None:
        if not (isinstance(step.move, TakiMove) and _events(step)):
            lines.append(Line(f"{played} {step.move}."))
    elif move.card:
        if not goes_on:
            lines.append(Line(played))
        lines[-1].cards.append(move.card)
        lines[-1].rest = choice_and_call(step.after, names)
    elif move.action != "draw":
        words = "did not break the +3" if step.before.phase == "answer" else PAST_TENSE[move.action]
        if goes_on:
            lines[-1].rest = f" and {words}"
        else:
            lines.append(Line(f"{mover} {words}."))


def _consequences(step: Step, names: Sequence[str]) -> Iterator[Line]:
    viewer, gained = step.after.seat, _gained(step)
    events = merged_events(_events(step))
    own_draws = [event for event in events if event.seat == viewer and event.cards]
    for event in events:
        line = Line(event_in_words(event, names), hit=_hits(event, step))
        if own_draws and event is own_draws[-1] and gained:
            line.words, line.cards = f"{line.words.removesuffix('.')}:", gained
        yield line
    if gained and not own_draws:
        yield Line(f"{subject(names[viewer])} got other cards:", gained, hit=True)
    if step.after.round != step.before.round:
        yield Line(f"Round {step.after.round} began.")


def _hits(event: Event, step: Step) -> bool:
    is_usual_draw = getattr(step.move, "action", "") == "draw" and not step.before.debt
    harms = event.kind in ("penalty", "skipped") or (event.kind == "drew" and not is_usual_draw)
    return harms and event.seat == step.after.seat


def _events(step: Step) -> tuple[Event, ...]:
    return new_events(step.before, step.after)


def _base_move(step: Step) -> TakiMove | None:
    """The move that Taki's own rules carried out. A variant may make one of edits alone."""
    after: TakiView = step.after
    return after.moves[-1][1] if len(after.moves) > len(step.before.moves) else None


def _played(step: Step) -> list[Card]:
    move = _base_move(step)
    return [move.card] if move and move.card else []


def _played_by_viewer(step: Step) -> Counter[Card]:
    return Counter(_played(step) if step.before.player == step.before.seat else [])


def _gained(step: Step) -> list[Card]:
    before, after = step.before, step.after
    kept = Counter(before.hand) - _played_by_viewer(step)
    return list((Counter(after.hand) - kept).elements()) if after.round == before.round else []


def new_cards(steps: Sequence[Step]) -> Counter[Card]:
    """The cards that came into the viewer's hand in this round."""
    this_round = (step for step in steps if step.after.round == steps[-1].after.round)
    fresh: Counter[Card] = Counter()
    for step in this_round:
        fresh -= _played_by_viewer(step)
        fresh += Counter(_gained(step))
    return fresh


def motion(step: Step) -> dict[str, Any]:
    """Where cards went in one move: from a seat to the discards, and from the pile to seats."""
    played, is_same_round = _played(step), step.after.round == step.before.round
    return {
        "from": step.before.player if played and is_same_round else None,
        "drawn": [(event.seat, event.cards) for event in _events(step) if event.cards],
    }


def round_result(steps: Sequence[Step]) -> dict[str, Any] | None:
    """How the latest round that ended in these moves was scored."""
    for ago, step in enumerate(reversed(steps)):
        for event in (event for event in _events(step) if event.hands):
            game, totals = step.after.game, step.after.points()
            return {
                "movesAgo": ago,
                "round": step.before.round,
                "isLast": step.after.is_terminal(),
                "winner": event.seat,
                "names": step.names,
                "lastCard": _played(step),
                "hands": event.hands,
                "points": [
                    new - old for old, new in zip(step.before.points(), totals, strict=True)
                ],
                "worth": {card: hand_points(game, [card]) for hand in event.hands for card in hand},
                "totals": totals,
            }
    return None
