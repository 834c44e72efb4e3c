"""The command group, and what becomes of errors."""

import io
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from boardgames import __version__
from boardgames.analysis import UnsolvableError
from boardgames.arena.workers import ENDING_SIGNALS
from boardgames.cli.catalog import list_games, rules
from boardgames.cli.check import check
from boardgames.cli.convert import convert
from boardgames.cli.match import match
from boardgames.cli.output import printable
from boardgames.cli.perft import perft
from boardgames.cli.play import play
from boardgames.cli.replay import replay
from boardgames.cli.resume import resume
from boardgames.cli.serve import serve
from boardgames.cli.solve import solve
from boardgames.cli.tak.analyze import analyze
from boardgames.cli.tak.tei import tei
from boardgames.cli.variants import variants
from boardgames.core.errors import BoardGamesError, IllegalMoveError, NotationError, OptionError
from boardgames.tak import COMPILED

_INTERRUPTED = 130
_CORE = f"Tak core {'compiled' if COMPILED else 'interpreted'}"


class _WrongUsage(click.ClickException):
    exit_code = 2


@contextmanager
def _leaving_in_order() -> Iterator[None]:
    """Makes a request to end run the clean-up too, so that no outside engine stays behind."""
    # Under nohup, the hang-up stays ignored.
    heeded = [one for one in ENDING_SIGNALS if signal.getsignal(one) == signal.SIG_DFL]
    earlier = {one: signal.signal(one, lambda number, _: sys.exit(128 + number)) for one in heeded}
    try:
        yield
    finally:
        for one, handler in earlier.items():
            signal.signal(one, handler)


class _Program(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdin, sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="replace")
        # For `module:Class`. It goes last, so that a stray file cannot shadow a real module.
        if (here := os.fspath(Path.cwd())) not in sys.path:
            sys.path.append(here)
        try:
            with _leaving_in_order():
                return super().invoke(ctx)
        except (OptionError, NotationError, IllegalMoveError, UnsolvableError) as error:
            raise _WrongUsage(printable(str(error))) from error
        except BoardGamesError as error:
            raise click.ClickException(printable(str(error))) from error
        except BrokenPipeError:
            raise
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(printable(f"{place}{error.strerror or error}")) from error
        except KeyboardInterrupt:
            click.echo("\nInterrupted.", err=True)
            ctx.exit(_INTERRUPTED)


@click.group(
    cls=_Program,
    commands=[
        list_games,
        rules,
        play,
        serve,
        resume,
        replay,
        convert,
        match,
        analyze,
        perft,
        check,
        solve,
        variants,
        tei,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, message=f"boardgames %(version)s ({_CORE})")
def main() -> None:
    """Play and study board and card games. Start with: boardgames play tak"""
