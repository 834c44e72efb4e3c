"""Reading PTN."""

from collections.abc import Iterator, Mapping

from boardgames.core.messages import quote
from boardgames.core.outcome import Outcome
from boardgames.records.record import REPLAYED, Record
from boardgames.records.source import RecordError, Source
from boardgames.tak.ptn.lines import LineReader, reject_token
from boardgames.tak.ptn.tags import (
    declared_outcome,
    result_of,
    scores_in,
    start_of,
    tag_values,
    whole_number,
)
from boardgames.tak.ptn.tokens import BROKEN_TAG, FAULT, GameText, Splitter, unescape
from boardgames.tak.state import TakState


def read_ptn(source: Source) -> Iterator[Record[TakState] | RecordError]:
    for text in Splitter(source).games():
        if text.has_board or text.body:
            yield source.attempt(text.line, _read_game, source, text)
        elif text.tags:
            source.warn(f"the tag {text.tags[0][0]} belongs to no game, and is left out", text.line)


def _read_game(source: Source, text: GameText) -> Record[TakState]:
    for token in text.body:
        if token[0] in (FAULT, BROKEN_TAG):
            reject_token(token)
    tags = tuple((name, unescape(value)) for name, value in text.tags)
    values = tag_values(tags)
    start = start_of(values, source.options)
    reader = LineReader(source, start, text.body)
    for _, title, line, _ in text.titles:
        source.warn(f"{quote(title)} is read as a title, and kept as a comment", line)
        reader.main.comments.setdefault(0, []).append(title)
    main = reader.read()
    return Record(
        start=start,
        players=(values.get("player1", ""), values.get("player2", "")),
        moves=tuple(main.moves),
        state=main.states[-1],
        outcome=resolve_outcome(source, text.line, main.states[-1], values, main.declared),
        seed=whole_number(values.get("botseed")),
        max_moves=whole_number(values.get("movelimit")),
        tags=tags,
        notes=main.notes(),
        branches=main.branches(),
        declared=main.declared,
        _origin=REPLAYED,
    )


def resolve_outcome(
    source: Source, line: int, state: TakState, tags: Mapping[str, str], declared: str = ""
) -> Outcome | None:
    """The board's result, or else the one that the file declares."""
    board = state.outcome()
    results = [result_of(board), tags.get("result", ""), declared]
    stated = [result for result in results if scores_in(result)]
    if len(set(map(scores_in, stated))) > 1:
        who = "the board's" if board else "the first"
        source.warn(
            f"the results {' and '.join(stated)} disagree; {who}, {stated[0]}, counts", line
        )
    return board or (declared_outcome(stated[0], tags) if stated else None)
