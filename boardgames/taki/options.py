"""Taki's editions, and the table of what action cards cost."""

from collections.abc import Iterator, Mapping
from typing import Any

import attrs

from boardgames.options.domains import Domain, Integer, IntegerSource
from boardgames.options.fields import dependent_option
from boardgames.taki.deck import MAX_POINTS
from boardgames.taki.standard_cards import STANDARD_FACES

_SHAFIR = {
    "super_taki": "inherit",
    "after_plus": "any-match",
    "plus_three": "off",
    "free_draw": True,
    "rounds": 1,
}
EDITIONS: dict[str, dict[str, Any]] = {
    "house": {
        "super_taki": "choose",
        "after_plus": "same-color",
        "plus_three": "others",
        "free_draw": False,
        "rounds": 6,
    },
    "shafir112": _SHAFIR,
    "shafir116": _SHAFIR,
}
ACTIONS = tuple(face for face in STANDARD_FACES if not face.isdigit())
_USUAL_POINTS = 10


def by_edition(name: str, domain: Domain, help: str) -> Any:
    house, shafir = (domain.format(defaults[name]) for defaults in (EDITIONS["house"], _SHAFIR))
    help = f"{help} House: {house}; Shafir: {shafir}."
    return dependent_option("edition", domain, lambda edition: EDITIONS[edition][name], help)


@attrs.frozen(repr=False, eq=False)
class CardPoints(Mapping[str, int]):
    """A hashable table of points by face."""

    _points: tuple[int, ...] = (_USUAL_POINTS,) * len(ACTIONS)

    def __getitem__(self, face: str) -> int:
        if face not in ACTIONS:
            raise KeyError(face)
        return self._points[ACTIONS.index(face)]

    def __iter__(self) -> Iterator[str]:
        return iter(ACTIONS)

    def __len__(self) -> int:
        return len(ACTIONS)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, CardPoints):
            return self._points == other._points
        return super().__eq__(other)

    def __hash__(self) -> int:
        return hash(self._points)

    def unusual(self) -> dict[str, int]:
        return {face: points for face, points in self.items() if points != _USUAL_POINTS}

    def __repr__(self) -> str:
        return repr(self.unusual())


@attrs.frozen
class PointsTable(Domain):
    @property
    def summary(self) -> str:
        return f"pairs like king=50,stop=20, with 0 to {MAX_POINTS} for {' '.join(ACTIONS)}"

    def check(self, value: Any) -> CardPoints:
        if not isinstance(value, Mapping) or not set(value) <= set(ACTIONS):
            raise ValueError
        points = (Integer(0, MAX_POINTS).check(value.get(face, _USUAL_POINTS)) for face in ACTIONS)
        return CardPoints(tuple(number or 0 for number in points))

    def parse(self, text: str) -> dict[str, int]:
        if text.endswith(" each"):
            return dict.fromkeys(ACTIONS, int(text.removesuffix(" each")))
        pairs = (pair.split("=") for pair in text.lower().split(","))
        return {face.strip(): int(points) for face, points in pairs}

    def format(self, value: Any) -> str:
        pairs = ",".join(f"{face}={points}" for face, points in value.unusual().items())
        return pairs or f"{_USUAL_POINTS} each"

    def generate(self, integer: IntegerSource, default: Any) -> dict[str, int]:
        return {ACTIONS[integer(0, len(ACTIONS) - 1)]: integer(0, 50) for _ in range(integer(0, 3))}
