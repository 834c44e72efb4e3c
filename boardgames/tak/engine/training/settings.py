"""What a generation of training is made with."""

import attrs

from boardgames.core.errors import OptionError
from boardgames.options.domains import MAX_COUNT, Integer, Real
from boardgames.options.fields import option_in
from boardgames.tak.engine._network import MAX_WIDTH, WIDTH_STEP

_COUNT = Integer(0, MAX_COUNT)
_SHARE = Real(low=0, high=1)


@attrs.frozen(kw_only=True)
class Settings:
    """Each field is a flag of the command."""

    games: int = option_in(_COUNT, 10_000, "in each generation")
    nodes: int = option_in(_COUNT, 500, "for each move, roughly")
    window: int = option_in(_COUNT, 8, "fit to the games of this many generations, or with 0 all")
    passes: float = option_in(Real(low=0, high=MAX_COUNT), 3, "over those games")
    rate: float = option_in(_SHARE, 0.0015, "the peak learning rate")
    td_lambda: float = option_in(_SHARE, 0.85, "the lambda of TD(lambda) targets")
    units: int | None = option_in(
        Integer(WIDTH_STEP, MAX_WIDTH, optional=True),
        None,
        "change the first layer's width to this",
    )
    test_games: int = option_in(Integer(2, 1_000_000), 4000, "the most games of a test")
    test_nodes: int | None = option_in(
        Integer(1, MAX_COUNT, optional=True), None, "for each move of a test, if not --nodes"
    )
    seed: int = option_in(Integer(), 0, "fixes the games and the fitting")
    sprt: tuple[float, float] = (0, 15)

    def __attrs_post_init__(self) -> None:
        if (self.units or 0) % WIDTH_STEP:
            raise OptionError(f"units must be a multiple of {WIDTH_STEP}, not {self.units}")
