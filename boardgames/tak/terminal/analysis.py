"""Printing the engine's analysis."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

import attrs
from rich.console import Group

from boardgames.analysis.analyst import is_win
from boardgames.analysis.reviewing import annotated, explain, punishment, shown_moves
from boardgames.core.messages import counted
from boardgames.records.atomic import write_atomically
from boardgames.records.record import Record
from boardgames.render.console import console, emit, plain, progress, table
from boardgames.render.wording import describe_outcome, move_number
from boardgames.tak import TakMove, TakState
from boardgames.tak.analysis import Line, Tinue, Verdict, best_lines, find_tinue, review
from boardgames.tak.engine.analyst import TakAnalyst, proved_line, ranked
from boardgames.tak.engine.graph import draw_graph
from boardgames.tak.terminal.screen import TakScreen

_SEATS = ("White", "Black")
_PLIES_SHOWN = 9
_CHART_ROWS, _CHART_COLUMNS = 8, 70
_BLOCKS = " ▁▂▃▄▅▆▇█"


def _written(moves: Iterable[TakMove]) -> str:
    return " ".join(map(str, moves))


def _tinue_json(tinue: Tinue) -> dict[str, Any]:
    line = list(map(str, tinue.line))
    return {
        "tinue": tinue.found,
        "plies": tinue.plies,
        "line": line,
        "none_within": tinue.none_within,
    }


def _tinue_text(tinue: Tinue, state: TakState) -> str:
    mover = _SEATS[state.player]
    if tinue.plies:
        doubt = "" if tinue.none_within >= tinue.plies - 2 else " A shorter one is not ruled out."
        length = counted(tinue.plies, "ply")
        return f"{mover} forces a road in {length}: {_written(tinue.line)}.{doubt}"
    ruled_out = f"{mover} has no forced road within {counted(tinue.none_within, 'ply')}."
    if tinue.found is None:
        return f"{ruled_out} " * bool(tinue.none_within) + "The time ran out; --time gives more."
    return ruled_out


def _line_json(line: Line) -> dict[str, Any]:
    return {
        "move": str(line.moves[0]),
        "flats": line.flats,
        "chance": round(line.chance, 3),
        "ends_in": line.ends_in,
        "proved": line.proved,
        "depth": line.depth,
        "line": list(map(str, line.moves)),
    }


def show_tinue(state: TakState, plies: int | None, time: float | None, as_json: bool) -> None:
    tinue = find_tinue(state, max_plies=plies, time=10 if time is None else time)
    if as_json:
        emit(_tinue_json(tinue))
    else:
        console().print(plain(_tinue_text(tinue, state)))


def show_position(
    state: TakState, count: int, plies: int | None, limits: dict[str, Any], as_json: bool
) -> None:
    lines = best_lines(state, count, **limits)
    tinue = find_tinue(state, max_plies=plies, time=(limits["time"] or 2) / 2)
    roads = (line for line in lines if line.proved and is_win(line))
    if tinue:  # Either of the two may have looked further.
        lines = ranked([proved_line(tinue.line, wins=True), *lines], count)
    elif (road := next(roads, None)) and (plies is None or len(road.moves) <= plies):
        tinue = attrs.evolve(tinue, found=True, plies=road.ends_in, line=road.moves)
    if as_json:
        emit({"position": state.tps(), "lines": [*map(_line_json, lines)], **_tinue_json(tinue)})
        return
    terminal, screen = console(), TakScreen(state.game, _SEATS)
    terminal.print(Group(screen.draw(state, None), ""))
    if outcome := state.outcome():
        terminal.print(plain(describe_outcome(state.game, outcome, _SEATS), "bold"))
        return
    rows = [
        (_written(line.moves[:_PLIES_SHOWN]), line.in_words(), f"{line.chance:.0%}", line.depth)
        for line in lines
    ]
    headers = [f"Best for {_SEATS[state.player]}", "Flats", "Chance", "Depth"]
    words = _tinue_text(tinue, state)
    if not tinue and lines[0].flats > 0 and 0 < (lines[0].ends_in or 0) <= tinue.none_within:
        words += " A win on flats does not count as one."
    terminal.print(Group(table(headers, rows, numbers=3), "", plain(words)))


def show_game(
    record: Record[Any], limits: dict[str, Any], graph: Path | None, as_json: bool
) -> Record[Any]:
    """Return the annotated game."""
    with progress() as bars:
        verdicts = list(
            bars.track(review(record, **limits), len(record.moves), description="Moves")
        )
    if as_json:
        for ply, one in enumerate(verdicts, 1):
            played = {"ply": ply, "move": str(one.move), "mark": one.mark, "signs": one.signs}
            lines = {"best": _line_json(one.best), "reply": one.reply and _line_json(one.reply)}
            emit(played | {"reason": one.reason, "chance": round(one.chance, 3), **lines})
    else:
        _show_verdicts(verdicts)
    if graph:
        write_atomically(graph, [draw_graph(verdicts)], overwrite=False)
    return annotated(TakAnalyst(record.game), record, verdicts, chances=True)


def _show_verdicts(verdicts: Sequence[Verdict]) -> None:
    terminal = console()
    terminal.print("White's chance after each move", style="bold")
    terminal.print("\n".join(_chart(verdicts)), end="\n\n", soft_wrap=True)
    mistakes = [one for one in verdicts if one.mark]
    for one in mistakes:
        number = move_number((one.state.ply // 2 + 1, one.state.player))
        terminal.print(plain(f"{number} {one.move}{one.mark}", "bold") + plain(f"  {explain(one)}"))
        terminal.print(plain(f"  Better: {_written(shown_moves(one.best))}"))
        if line := punishment(one):
            terminal.print(plain(f"  Punishment: {_written(shown_moves(line))}"))
    if not mistakes:
        terminal.print("The engine found no mistake.")


def _chart(verdicts: Sequence[Verdict]) -> Iterator[str]:
    per_column = -(-len(verdicts) // _CHART_COLUMNS)
    groups = [verdicts[first : first + per_column] for first in range(0, len(verdicts), per_column)]
    heights = [round(8 * _CHART_ROWS * fmean(v.white_chance for v in group)) for group in groups]
    labels = {_CHART_ROWS - 1: "100%", _CHART_ROWS // 2 - 1: "50%", 0: "0%"}
    for row in reversed(range(_CHART_ROWS)):
        blocks = "".join(_BLOCKS[max(0, min(height - 8 * row, 8))] for height in heights)
        yield f"{labels.get(row, ''):>4} │{blocks}".rstrip()
    yield "     └" + "".join("?" if any(v.mark for v in group) else "─" for group in groups)
    numbers = (f"{group[0].state.ply // 2 + 1:<10}" for group in groups[::10])
    yield f"move  {''.join(numbers)}".rstrip()
