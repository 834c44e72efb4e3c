"""Writing PTN."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from boardgames.core.errors import BoardGamesError
from boardgames.core.messages import quote
from boardgames.records.json_format import start_position
from boardgames.records.record import Branch, Note, Record, with_date
from boardgames.records.source import MAX_BRANCH_DEPTH, TOO_DEEP, RecordError
from boardgames.tak.game import Tak
from boardgames.tak.ptn.tags import (
    OWN_TERMINATIONS,
    START_TAGS,
    UNTERMINATED,
    result_of,
    scores_in,
    start_of,
    tag_values,
    tags_for,
    termination_of,
    whole_number,
)
from boardgames.tak.ptn.tokens import RESULT, escape

_NO_NOTE = Note()


def write_ptn(record: Record[Any]) -> str:
    if type(record.game) is not Tak:
        raise RecordError("PTN cannot hold this game; use a .json file")
    start_position(record)
    if record.outcome and scores_in(result_of(record.outcome)) != record.outcome.scores:
        raise RecordError(f"PTN has no result for the scores {record.outcome.scores}; use JSON")
    result = record.declared or _closing_result(record)
    tags = "\n".join(_tag(name, value) for name, value in _tags(with_date(record)))
    lines = list(_lines(record, record.start.ply, "", ()))
    next_plies = [spans[-1].start for _, _, spans in lines[1:]] + [-1]
    parts = [tags]
    for (heading, line, spans), next_ply in zip(lines, next_plies, strict=True):
        # Without a result, a branch from a ply not yet played would read as more of this line.
        runs_on = next_ply >= spans[-1].stop and not any(next_ply in span for span in spans)
        is_empty_branch = line is not record and not line.moves
        ending = (result if line is record else line.declared) or "*" * (runs_on or is_empty_branch)
        parts.append(heading + _moves(line, spans[-1].start, ending))
    return "\n\n".join(parts) + "\n\n"


def _closing_result(record: Record[Any]) -> str:
    """Of a game that stops before its end, the tag may know how it was won."""
    stated, outcome = (record.tag("Result") or "").strip(), record.outcome
    is_declared = outcome and outcome.reason == "declared" and scores_in(stated) == outcome.scores
    return stated if is_declared else result_of(outcome)


def _tags(record: Record[Any]) -> list[tuple[str, str]]:
    """The record's tags, with those replaced that contradict its other fields."""
    tags = list(record.tags)
    if not _describe_the_start(record):
        tags = [tag for tag in tags if tag[0].lower() not in START_TAGS] + tags_for(record.start)
    stated, outcome = tag_values(tags), record.outcome
    wanted = {"Player1": record.players[0], "Player2": record.players[1]}
    for name, number in ("BotSeed", record.seed), ("MoveLimit", record.max_moves):
        if whole_number(stated.get(name.lower())) != number:
            wanted[name] = "" if number is None else str(number)
    claimed = scores_in(stated.get("result", "")) or scores_in(record.declared)
    termination = stated.get("termination", "").lower()
    if outcome is None and scores_in(record.declared):
        wanted["Termination"] = UNTERMINATED
    elif termination_of(outcome) or (
        termination in OWN_TERMINATIONS and _is_decided_by_tags(record)
    ):
        wanted["Termination"] = termination_of(outcome)
    # A file's own claim about a finished board is kept, even if it is wrong.
    is_void = wanted.get("Termination", termination) == UNTERMINATED and outcome is None
    if claimed != (outcome and outcome.scores) and not (
        is_void or (claimed and record.state.is_terminal())
    ):
        wanted["Result"] = result_of(outcome)
    for name, value in wanted.items():
        if stated.get(name.lower(), "") != tag_values([(name, value)]).get(name.lower(), ""):
            tags = [tag for tag in tags if tag[0].lower() != name.lower()]
            tags += [(name, value)] if value else []
    return tags


def _is_decided_by_tags(record: Record[Any]) -> bool:
    return record.outcome is not None and not record.state.is_terminal()


def _describe_the_start(record: Record[Any]) -> bool:
    with suppress(BoardGamesError):
        return bool(start_of(tag_values(record.tags), {}) == record.start)
    return False


def _tag(name: str, value: str) -> str:
    if not re.fullmatch(r"[\w-]+", name):
        raise RecordError(f"a PTN tag's name is one word, and {quote(name)} is not")
    quoted = re.sub(r'["\\]', r"\\\g<0>", escape(value, also="\n"))
    return f'[{name} "{quoted}"]'


def _comments(note: Note) -> list[str]:
    return ["{" + escape(comment, also="{}") + "}" for comment in note.comments]


def _moves(line: Record[Any] | Branch, first_ply: int, result: str) -> str:
    if result and not RESULT.fullmatch(result):
        raise RecordError(f"{quote(result)} is not a result in PTN")
    opening = line.notes.get(0, _NO_NOTE)
    if opening.marks or any(not 0 <= after <= len(line.moves) for after in line.notes):
        raise RecordError("PTN cannot hold marks or notes that follow no move")
    rows = [[f"{first_ply // 2 + 1}.", *["--"] * (first_ply % 2)]]
    if isinstance(line, Branch):
        rows[0] += _comments(opening)
    elif opening.comments:
        rows.insert(0, _comments(opening))
    for count, move in enumerate(line.moves, 1):
        ply, note = first_ply + count - 1, line.notes.get(count, _NO_NOTE)
        if count > 1 and ply % 2 == 0:
            rows.append([f"{ply // 2 + 1}."])
        rows[-1] += [f"{move}{note.marks}", *_comments(note)]
    if result:
        rows[-1].append(result)
    return "\n".join(map(" ".join, rows))


def _lines(
    line: Record[Any] | Branch, first_ply: int, path: str, above: tuple[range, ...]
) -> Iterator[tuple[str, Record[Any] | Branch, tuple[range, ...]]]:
    """A line and all its branches: each with its heading, its ancestors' plies and its own."""
    if len(above) > MAX_BRANCH_DEPTH:
        raise RecordError(TOO_DEEP)
    spans = (*above, range(first_ply, first_ply + len(line.moves)))
    yield f"{{{path[:-1]}}}\n" if path else "", line, spans
    counts: Counter[int] = Counter()
    for branch in line.branches:
        ply = first_ply + branch.at
        counts[ply] += 1
        label = escape(branch.label, also="{}/\n") or f"{ply // 2 + 1}{'wb'[ply % 2]}{counts[ply]}"
        yield from _lines(branch, ply, f"{path}{label}/", spans)
