"""The kinds of option value that only Tak has."""

from typing import Any

import attrs

from boardgames.options.domains import Domain, Integer, IntegerSource, Real

_MAX_KOMI = 64


@attrs.frozen
class Komi(Domain):
    @property
    def summary(self) -> str:
        return f"a whole or half number from -{_MAX_KOMI} to {_MAX_KOMI}"

    def check(self, value: Any) -> float:
        komi = Real().check(value)
        if komi is None or abs(komi) > _MAX_KOMI or (2 * komi) % 1:
            raise ValueError
        return komi if komi % 1 else int(komi)

    def parse(self, text: str) -> float:
        return float(text)

    def generate(self, integer: IntegerSource, default: Any) -> float:
        return integer(-8, 8) / 2

    def example_values(self, default: Any) -> tuple[float, ...]:
        return (0, 1, 2)


@attrs.frozen
class PerSeat(Domain):
    """One number for both seats, or a pair."""

    each: Integer

    @property
    def summary(self) -> str:
        return f"{self.each.summary}, or two of them (White's, Black's)"

    def check(self, value: Any) -> Any:
        white, black = map(
            self.each.check, value if isinstance(value, tuple | list) else [value] * 2
        )
        return white if white == black else (white, black)

    def parse(self, text: str) -> Any:
        return [int(number) for number in text.split(",")] if "," in text else int(text)

    def format(self, value: Any) -> str:
        return ",".join(map(str, value)) if isinstance(value, tuple) else str(value)

    def generate(self, integer: IntegerSource, default: Any) -> Any:
        white = self.each.generate(integer, None)
        return (white, self.each.generate(integer, None)) if integer(0, 1) else white

    def example_values(self, default: Any) -> tuple[Any, ...]:
        return self.each.example_values(for_seat(default, 0))


def for_seat(value: int | tuple[int, int], seat: int) -> int:
    return value[seat] if isinstance(value, tuple) else value
