"""The trainer's command line."""

from argparse import ArgumentDefaultsHelpFormatter, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any

from boardgames.arena.executors import MAX_JOBS
from boardgames.arena.sprt import read_bounds
from boardgames.core.errors import OptionError
from boardgames.core.messages import quote
from boardgames.options.domains import MAX_COUNT, Integer, Real
from boardgames.options.fields import Option, own_options
from boardgames.tak.engine.training.settings import Settings

_SIZE = Option("size", Integer(3, 8))
_SHARE = Option("a size's share", Real(positive=True, high=MAX_COUNT))
_DESCRIPTION = """
Adds generations to a folder: games by the last network kept, a network fitted to them, and a
sequential test that decides whether it is kept. After a stop, the same command goes on.
"""


def parser() -> ArgumentParser:
    made = ArgumentParser(
        f"python -m {__package__}",
        description=_DESCRIPTION,
        formatter_class=ArgumentDefaultsHelpFormatter,
    )
    add = made.add_argument
    add("folder", type=Path, help="for one board size; with --mix, it gets a folder for each")
    sizes = made.add_mutually_exclusive_group(required=True).add_argument
    sizes("--size", type=_flag(_SIZE.parse), help="of the board, from 3 to 8")
    sizes("--mix", type=_flag(_shares), help="sizes and their shares of the hours, as 6:3,5:1")
    generations = Option("generations", Integer(0, MAX_COUNT))
    add(
        "--generations",
        type=_flag(generations.parse),
        default=1,
        help="how many to add or finish; 0 only prints the table",
    )
    for name, option in own_options(Settings).items():
        if option.help:
            flag = "--hindsight" if name == "td_lambda" else f"--{name.replace('_', '-')}"
            add(flag, dest=name, type=_flag(option.parse), default=option.default, help=option.help)
    add(
        "--sprt",
        type=_flag(read_bounds),
        default="{:g},{:g}".format(*Settings().sprt),
        metavar="ELO0,ELO1",
        help="the leads that the test tells apart; write a negative one as --sprt=-10,0",
    )
    starts = made.add_mutually_exclusive_group().add_argument
    starts(
        "--from-scratch",
        action="store_true",
        help="start an empty folder without the shipped network",
    )
    starts(
        "--start",
        type=Path,
        metavar="FILE",
        help="start an empty folder from this network, which may be for another size",
    )
    add(
        "--jobs",
        type=_flag(Option("jobs", Integer(1, MAX_JOBS)).parse),
        help="processes to play in",
    )
    add("--scheduler", metavar="ADDRESS", help="play on the cluster of this Dask scheduler")
    return made


def settings_from(asked: Namespace) -> Settings:
    return Settings(**{name: getattr(asked, name) for name in own_options(Settings)})


def _flag(read: Callable[[str], Any]) -> Callable[[str], Any]:
    """argparse shows the message of no other kind of error."""

    def convert(text: str) -> Any:
        try:
            return read(text)
        except OptionError as error:
            raise ArgumentTypeError(str(error)) from None

    return convert


def _shares(text: str) -> dict[int, float]:
    parts = [part.partition(":") for part in text.split(",")]
    shares = {_SIZE.parse(size): _SHARE.parse(share or "1") for size, _, share in parts}
    if len(shares) < len(parts):
        raise OptionError(f"{quote(text)} names a size twice")
    return shares
