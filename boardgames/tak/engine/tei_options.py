"""The options that TEI sets, for its server and its client."""

from collections.abc import Mapping

from boardgames.core.errors import NotationError
from boardgames.core.messages import quote
from boardgames.options.domains import Integer
from boardgames.options.fields import Option
from boardgames.tak.engine.parallel import MAX_THREADS
from boardgames.tak.engine.searcher import TABLE_MEGABYTES
from boardgames.tak.game import Tak
from boardgames.tak.options import for_seat
from boardgames.tak.ptn.tags import RESERVE_TAGS
from boardgames.tak.state import MAX_CAPSTONES, MAX_STONES

_STANDARD = -1
# Each option's default, lowest and highest value.
OPTIONS = {
    "HalfKomi": (0, -128, 128),
    "Hash": (TABLE_MEGABYTES, 1, 16_384),
    "MultiPV": (1, 1, 32),
    "Threads": (1, 1, MAX_THREADS),
    **{f"Flats{seat}": (_STANDARD, _STANDARD, MAX_STONES) for seat in ("", "1", "2")},
    **{f"Caps{seat}": (_STANDARD, _STANDARD, MAX_CAPSTONES) for seat in ("", "1", "2")},
}


def parse_option(typed: str, value: str) -> tuple[str, int]:
    name = next((name for name in OPTIONS if name.lower() == typed.lower()), None)
    if name is None:
        raise NotationError(f"there is no option {quote(typed)}")
    return name, Option(name, Integer(*OPTIONS[name][1:])).parse(value)


def game_with(size: int, options: Mapping[str, int]) -> Tak:
    standard = Tak(size=size)

    def reserve(tag: str, seat: int) -> int:
        usual = for_seat(getattr(standard, RESERVE_TAGS[tag]), seat)
        counts = options[f"{tag}{seat + 1}"], options[tag], usual
        return next(count for count in counts if count != _STANDARD)

    stones, capstones = ((reserve(tag, 0), reserve(tag, 1)) for tag in RESERVE_TAGS)
    return Tak(size=size, komi=options["HalfKomi"] / 2, stones=stones, capstones=capstones)


def reserve_options(game: Tak) -> dict[str, int]:
    """The options for the reserves that are not standard."""
    options, standard = dict[str, int](), Tak(size=game.size)
    for tag, name in RESERVE_TAGS.items():
        if isinstance(count := getattr(game, name), tuple):
            options |= {f"{tag}{seat}": each for seat, each in enumerate(count, 1)}
        elif count != getattr(standard, name):
            options[tag] = count
    return options
