"""The moves of a line game."""

from functools import cache

import attrs


@attrs.frozen
class TapatanMove:
    """A placement (`b2`), a slide or jump (`a1-b2`), or `pass`, in any line game.

    Attributes:
        origin: The point that a token leaves; `None` for a placement or a pass.
        target: The point that it reaches; `None` for a pass.
    """

    origin: str | None
    target: str | None

    def __str__(self) -> str:
        return f"{self.origin}-{self.target}" if self.origin else self.target or "pass"


# Sharing equal moves lets `apply` recognize most of them by identity.
shared_move = cache(TapatanMove)
PASS = shared_move(None, None)
