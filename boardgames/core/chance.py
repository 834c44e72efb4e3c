"""Randomness that a seed fixes on every Python version.

Of the `random` module only `Random(int).random()` carries that promise, so all is built on it.
"""

from collections.abc import Iterable, Sequence
from hashlib import blake2b
from random import Random, SystemRandom
from typing import TypeVar

from boardgames.core.errors import OptionError
from boardgames.core.messages import quote

T = TypeVar("T")

# The largest seed that survives a JSON reader whose numbers are doubles.
_SEED_BITS = 53


def resolve_seed(seed: int | None) -> int:
    """Check a seed, or draw a fresh one."""
    if seed is None:
        return SystemRandom().getrandbits(_SEED_BITS)
    if not isinstance(seed, int) or isinstance(seed, bool):
        raise OptionError(f"a seed must be a whole number, not {quote(seed)}")
    return seed


def derive_seed(seed: int, *purpose: int | str) -> int:
    """A seed for one purpose, which tells nothing about the seeds for other purposes."""
    digest = blake2b(repr((seed, *purpose)).encode(), digest_size=8).digest()
    return int.from_bytes(digest, "big") >> (64 - _SEED_BITS)


def next_seed(rng: Random) -> int:
    """A seed drawn from a generator."""
    return int(rng.random() * (1 << _SEED_BITS))


def pick(items: Sequence[T], rng: Random) -> T:
    """One of the items, each as likely as the next."""
    return items[int(rng.random() * len(items))]


def shuffled(items: Iterable[T], rng: Random) -> list[T]:
    """The items in random order."""
    uniform = rng.random
    return sorted(items, key=lambda _: uniform())
