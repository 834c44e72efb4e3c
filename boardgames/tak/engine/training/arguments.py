"""The trainer's command line, and what the tuner's shares with it."""

import sys
from argparse import ArgumentDefaultsHelpFormatter, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any

from boardgames.arena.executors import MAX_JOBS
from boardgames.arena.sprt import read_bounds
from boardgames.core.errors import BoardGamesError, OptionError
from boardgames.core.messages import quote
from boardgames.core.optional import MissingExtraError
from boardgames.options.domains import MAX_COUNT, Integer, Real
from boardgames.options.fields import Option, own_options
from boardgames.tak.engine.training.settings import Settings

SIZE = Option("size", Integer(3, 8))
_SHARE = Option("a size's share", Real(positive=True, high=MAX_COUNT))
_INTERRUPTED = 130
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
    sizes("--size", type=flag(SIZE.parse), help="of the board, from 3 to 8")
    sizes("--mix", type=flag(_shares), help="sizes and their shares of the hours, as 6:3,5:1")
    generations = Option("generations", Integer(0, MAX_COUNT))
    add(
        "--generations",
        type=flag(generations.parse),
        default=1,
        help="how many to add or finish; 0 only prints the table",
    )
    for name, option in own_options(Settings).items():
        if option.help:
            text = "--hindsight" if name == "td_lambda" else f"--{name.replace('_', '-')}"
            add(text, dest=name, type=flag(option.parse), default=option.default, help=option.help)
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
    add_match_flags(made)
    return made


def add_match_flags(made: ArgumentParser) -> None:
    add = made.add_argument
    add(
        "--sprt",
        type=flag(read_bounds),
        default="{:g},{:g}".format(*Settings().sprt),
        metavar="ELO0,ELO1",
        help="the leads that the test tells apart; write a negative one as --sprt=-10,0",
    )
    add(
        "--jobs",
        type=flag(Option("jobs", Integer(1, MAX_JOBS)).parse),
        help="processes to play in",
    )
    add("--scheduler", metavar="ADDRESS", help="play on the cluster of this Dask scheduler")


def run(
    made: ArgumentParser,
    arguments: list[str] | None,
    command: Callable[[Namespace], None],
    how_to_go_on: str,
) -> None:
    asked = made.parse_args(arguments)
    try:
        command(asked)
    except (OptionError, MissingExtraError) as error:
        made.error(str(error))
    except BoardGamesError as error:
        sys.exit(f"Error: {error}")
    except OSError as error:
        place = error.filename or getattr(asked, "folder", None)
        sys.exit(f"Error: {place}: {error.strerror}" if place else f"Error: {error}")
    except KeyboardInterrupt:
        made.exit(_INTERRUPTED, f"Interrupted. {how_to_go_on}\n")


def notify(text: str) -> None:
    print(text, file=sys.stderr)


def settings_from(asked: Namespace) -> Settings:
    return Settings(**{name: getattr(asked, name) for name in own_options(Settings)})


def flag(read: Callable[[str], Any]) -> Callable[[str], Any]:
    """argparse shows the message of no other kind of error."""

    def convert(text: str) -> Any:
        try:
            return read(text)
        except OptionError as error:
            raise ArgumentTypeError(str(error)) from None

    return convert


def _shares(text: str) -> dict[int, float]:
    parts = [part.partition(":") for part in text.split(",")]
    shares = {SIZE.parse(size): _SHARE.parse(share or "1") for size, _, share in parts}
    if len(shares) < len(parts):
        raise OptionError(f"{quote(text)} names a size twice")
    return shares
