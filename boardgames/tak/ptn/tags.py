"""What PTN's tags say about the rules, the start, the players and the result."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from boardgames.core.configurable import chosen_values
from boardgames.core.messages import quote
from boardgames.core.outcome import AGREED, STOPPED, Outcome
from boardgames.options.building import within_caps
from boardgames.options.fields import own_options
from boardgames.records.source import RecordError
from boardgames.tak.game import Tak
from boardgames.tak.options import for_seat
from boardgames.tak.ptn.tokens import RESULT
from boardgames.tak.state import TakState
from boardgames.tak.tps import read_tps

_OPTIONS = {
    "Size": "size",
    "Komi": "komi",
    "Opening": "opening",
    "Repetitions": "repetitions",
    "NoProgress": "no_progress",
}
RESERVE_TAGS = {"Flats": "stones", "Caps": "capstones"}
START_TAGS = frozenset(
    name.lower()
    for name in [*_OPTIONS, "TPS", *(tag + seat for tag in RESERVE_TAGS for seat in ("", "1", "2"))]
)
# Endings that a `Termination` tag can name. Other programs' values stay mere text.
_NOT_BY_RULE = ("resignation", "forfeit", "move-limit")
_ONLY_FOR_DRAWS = (AGREED, STOPPED)
# PGN's word for a game that goes on. With it, a result that the file states does not count.
UNTERMINATED = "unterminated"
OWN_TERMINATIONS = (*_NOT_BY_RULE, UNTERMINATED)


def tag_values(tags: Iterable[tuple[str, str]]) -> dict[str, str]:
    """The last value of each tag that has one, by its name in lower case."""
    values: dict[str, str] = {}
    for name, text in tags:
        key = name.lower()
        if text.strip() not in ("", "?"):
            if key in START_TAGS and values.get(key, text).strip() != text.strip():
                raise RecordError(f"the tag {name} is both {quote(values[key])} and {quote(text)}")
            values[key] = text
    return values


def parse_option(name: str, text: str) -> Any:
    """An option's value as files write it: `Double Black Stack`, or `2,5` for a komi."""
    text = "-".join(text.lower().split()) if name == "opening" else text.replace(",", ".")
    if re.fullmatch("[0-9]{1,4000}", text.strip()):
        text = str(within_caps(Tak, {name: int(text)})[name])
    return own_options(Tak)[name].parse(text)


def start_of(tags: Mapping[str, str], defaults: Mapping[str, Any]) -> TakState:
    stated = tuple(item for item in tags.items() if item[0] in START_TAGS)
    return _start_of(stated, tuple(defaults.items()))


@lru_cache(maxsize=64)
def _start_of(stated: tuple[tuple[str, str], ...], defaults: tuple[Any, ...]) -> TakState:
    tags, values, options = dict(stated), dict(defaults), own_options(Tak)
    if "tps" in tags:
        values["size"] = len(read_tps(tags["tps"]).rows)
    for tag, name in _OPTIONS.items():
        if text := tags.get(tag.lower()):
            values[name] = parse_option(name, text)
    if "size" not in values:
        raise RecordError("no Size or TPS tag tells the size; give it with --size, or as size=")
    standard = Tak(**values)
    for tag, name in RESERVE_TAGS.items():
        texts = [tags.get(f"{tag.lower()}{seat}") or tags.get(tag.lower()) for seat in (1, 2)]
        values[name] = [
            for_seat(options[name].parse(text) if text else getattr(standard, name), seat)
            for seat, text in enumerate(texts)
        ]
    game = Tak(**values)
    return game.read_position(tags["tps"]) if "tps" in tags else game.start()


def tags_for(start: TakState) -> list[tuple[str, str]]:
    """The tags that `start_of` needs."""
    game = start.game
    values = {"size": game.size} | chosen_values(game)
    if game.opening == "double-black-stack":
        values["opening"] = "double black stack"
    tags = [(tag, str(values[name])) for tag, name in _OPTIONS.items() if name in values]
    for tag, name in RESERVE_TAGS.items():
        if isinstance(count := values.get(name), tuple):
            tags += [(f"{tag}{seat}", str(each)) for seat, each in enumerate(count, 1)]
        elif count is not None:
            tags.append((tag, str(count)))
    return tags if start == game.start() else [*tags, ("TPS", start.tps())]


def scores_in(result: str) -> tuple[float, float] | None:
    """The scores that a result stands for, or `None` if it is unfinished or no result."""
    result = result.strip()
    if not RESULT.fullmatch(result) or result == "*":
        return None
    if len(result) > 3 or result[1] == "/" or "½" in result:
        return (0.5, 0.5)
    white, black = int(result[0] != "0"), int(result[2] != "0")
    return (white, black) if white != black else None


def declared_outcome(result: str, tags: Mapping[str, str]) -> Outcome | None:
    scores, reason = scores_in(result), tags.get("termination", "").lower()
    if reason == UNTERMINATED:
        return None
    fits = reason in _NOT_BY_RULE or (reason in _ONLY_FOR_DRAWS and scores == (0.5, 0.5))
    return scores and Outcome(scores, reason if fits else "declared")


def result_of(outcome: Outcome | None) -> str:
    if outcome is None or not outcome.winners:
        return "1/2-1/2" if outcome else ""
    win = {"road": "R", "flats": "F"}.get(outcome.reason, "1")
    return f"0-{win}" if outcome.winners[0] else f"{win}-0"


def termination_of(outcome: Outcome | None) -> str:
    return outcome.reason if outcome and outcome.reason in _NOT_BY_RULE + _ONLY_FOR_DRAWS else ""


def whole_number(text: str | None) -> int | None:
    return int(text) if text and re.fullmatch(r"-?[0-9]{1,4000}", text) else None
