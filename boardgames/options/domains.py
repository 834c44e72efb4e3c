"""The kinds of value that an option can take."""

from collections.abc import Callable
from os import PathLike, fspath
from typing import Any

import attrs

from boardgames.core.clock import MAX_SECONDS
from boardgames.core.errors import OptionError
from boardgames.core.messages import quote

# Returns a whole number between two bounds, both included.
IntegerSource = Callable[[int, int], int]


class Domain:
    """The value type of an option: validation, parsing, formatting and generation.

    This base admits anything, and is what an option of an unknown type gets.
    """

    __slots__ = ()

    @property
    def summary(self) -> str:
        """The allowed values, in words that can follow "must be"."""
        return "a Python literal"

    def check(self, value: Any) -> Any:
        """Return the value in its normal form, or raise `ValueError`."""
        return value

    def parse(self, text: str) -> Any:
        """Read a value as typed on a command line, or raise `ValueError`."""
        from ast import literal_eval

        try:
            return literal_eval(text)
        except (SyntaxError, ValueError):
            return text

    def format(self, value: Any) -> str:
        """Write a value so that `parse` reads it back."""
        return str(value)

    def generate(self, integer: IntegerSource, default: Any) -> Any:
        """Generate a value for property tests. Smaller integers give simpler values."""
        values = self.example_values(default)
        return values[integer(0, len(values) - 1)]

    def example_values(self, default: Any) -> tuple[Any, ...]:
        """A few values that are worth comparing."""
        return (default,)

    def error_for(self, name: str, value: object) -> OptionError:
        """The error for a value outside this domain."""
        return OptionError(f"{name} must be {self.summary}, not {quote(value)}")


@attrs.frozen
class Text(Domain):
    @property
    def summary(self) -> str:
        return "text"

    def check(self, value: Any) -> str:
        if not isinstance(value, str):
            raise ValueError
        return value

    def parse(self, text: str) -> str:
        return text


@attrs.frozen
class FilePath(Text):
    """A file's path, kept as text; or `None` for "not set"."""

    @property
    def summary(self) -> str:
        return "the path of a file"

    def check(self, value: Any) -> Any:
        if value == "":
            raise ValueError
        is_path = isinstance(value, PathLike)
        return None if value is None else super().check(fspath(value) if is_path else value)


@attrs.frozen
class Function(Domain):
    """Something to call, or `None`. No text stands for one, so a record cannot have code run."""

    @property
    def summary(self) -> str:
        return "a function, which only Python can pass"

    def check(self, value: Any) -> Any:
        if isinstance(value, type) or not (value is None or callable(value)):
            raise ValueError
        return value

    def parse(self, text: str) -> Any:
        raise ValueError

    def format(self, value: Any) -> str:
        return str(getattr(value, "__name__", type(value).__name__))


@attrs.frozen
class Boolean(Domain):
    @property
    def summary(self) -> str:
        return "true or false"

    def check(self, value: Any) -> bool:
        if not isinstance(value, bool):
            raise ValueError
        return value

    def parse(self, text: str) -> bool:
        if text.lower() not in ("on", "true", "yes", "off", "false", "no"):
            raise ValueError
        return text.lower() in ("on", "true", "yes")

    def format(self, value: Any) -> str:
        return "on" if value else "off"

    def example_values(self, default: Any) -> tuple[bool, ...]:
        return (default, not default)


@attrs.frozen
class Choice(Domain):
    values: tuple[Any, ...]

    @property
    def summary(self) -> str:
        *most, last = map(str, self.values)
        return f"{', '.join(most)} or {last}" if most else last

    def check(self, value: Any) -> Any:
        return self.values[self.values.index(value)]

    def parse(self, text: str) -> Any:
        return self.values[[str(value).lower() for value in self.values].index(text.lower())]

    def example_values(self, default: Any) -> tuple[Any, ...]:
        return (default, *(value for value in self.values if value != default))


@attrs.frozen
class Integer(Domain):
    """Whole numbers within bounds.

    With `optional`, also `None` for "not set". With `can_be_off`, also `None` for "off", and 0 too
    if that is below the bounds. `cap` is the upper limit where no value near it makes sense, so
    that, unlike `high`, it does not widen the values that are generated.
    """

    low: int | None = None
    high: int | None = None
    can_be_off: bool = False
    optional: bool = False
    cap: int | None = None

    @property
    def summary(self) -> str:
        if self.low is not None and self.high == self.low + 1 and not self.can_be_off:
            return f"{self.low} or {self.high}"
        bounds = _bounds(self.low, self.high)
        return f"a whole number{bounds}{', or off' if self.can_be_off else ''}"

    @property
    def is_small(self) -> bool:
        """Whether all its values are worth listing."""
        return self.low is not None and self.high is not None and self.high - self.low <= 8

    def check(self, value: Any) -> int | None:
        if value is None and (self.can_be_off or self.optional):
            return None
        if self.can_be_off and value == 0 and (self.low or 0) > 0:
            return None
        if not isinstance(value, int) or isinstance(value, bool):
            raise ValueError
        _check_bounds(value, self.low, self.cap or self.high)
        return value

    def error_for(self, name: str, value: object) -> OptionError:
        """The cap is named only to someone who has passed it."""
        if self.cap and _is_above(value, self.cap):
            return Integer(self.low, self.cap, self.can_be_off).error_for(name, value)
        return super().error_for(name, value)

    def parse(self, text: str) -> int | None:
        return None if self.can_be_off and text.lower() in ("off", "none") else int(text)

    def format(self, value: Any) -> str:
        return "off" if value is None else str(value)

    def generate(self, integer: IntegerSource, default: Any) -> int | None:
        if self.low is None:
            return super().generate(integer, default)  # type: ignore[no-any-return]
        if self.can_be_off and integer(0, 1) == 0:
            return None
        return integer(
            self.low, max(default or 0, self.low + 6) if self.high is None else self.high
        )

    def example_values(self, default: Any) -> tuple[int | None, ...]:
        if self.low is None:
            # With no bounds declared, no other value is known to make sense.
            return (default,)
        if self.high is not None and self.is_small:
            values = set(range(self.low, self.high + 1))
        else:
            middle = self.low + 1 if default is None else default
            nearby = (middle - 1, middle, middle + 1)
            values = {n for n in nearby if self.low <= n and (self.high is None or n <= self.high)}
        return (*([None] if self.can_be_off else []), *sorted(values))


@attrs.frozen
class Real(Domain):
    """Finite numbers. With `positive`, only those above zero, and `None` for "not set"."""

    positive: bool = False
    low: float | None = None
    high: float | None = None

    @property
    def summary(self) -> str:
        low = None if self.positive else self.low
        return f"a number{' above 0' * self.positive}{_bounds(low, self.high)}"

    def check(self, value: Any) -> float | None:
        if value is None and self.positive:
            return None
        if not isinstance(value, int | float) or isinstance(value, bool):
            raise ValueError
        if not (0 if self.positive else float("-inf")) < value < float("inf"):
            raise ValueError
        _check_bounds(value, self.low, self.high)
        return value

    def parse(self, text: str) -> float:
        return float(text)

    def example_values(self, default: Any) -> tuple[Any, ...]:
        ends = (end for end in (self.low, self.high) if end is not None)
        return tuple(dict.fromkeys([default, *ends]))


SECONDS = Real(positive=True, high=MAX_SECONDS)
# For counts that reach compiled code: more moves than a file can hold, and within a C int.
MAX_COUNT = 10**9
# For other counts: `sys.maxsize`, which programs pass for no limit.
MAX_WORK = (1 << 63) - 1


def _is_above(value: object, limit: int) -> bool:
    try:
        return isinstance(value, int | str) and int(value) > limit
    except ValueError:
        return False


def _bounds(low: float | None, high: float | None) -> str:
    words = "" if low is None else f" from {low}"
    return words if high is None else f"{words or ' up'} to {high:,}"


def _check_bounds(value: float, low: float | None, high: float | None) -> None:
    if (low is not None and value < low) or (high is not None and value > high):
        raise ValueError


def domain_of(default: object) -> Domain:
    """The domain that a default value implies."""
    by_type: dict[type, Domain] = {bool: Boolean(), int: Integer(), float: Real(), str: Text()}
    return by_type.get(type(default), Domain())
