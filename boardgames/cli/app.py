"""The command group, and the mapping of errors to exit statuses."""

import io
import os
import sys
from pathlib import Path
from typing import Any

import click

from boardgames import __version__
from boardgames.analysis import UnsolvableError
from boardgames.cli.commands.catalog import list_games, rules
from boardgames.cli.commands.check import check
from boardgames.cli.commands.convert import convert
from boardgames.cli.commands.diff import diff
from boardgames.cli.commands.match import match
from boardgames.cli.commands.perft import perft
from boardgames.cli.commands.play import play
from boardgames.cli.commands.practice import practice, puzzles
from boardgames.cli.commands.replay import replay
from boardgames.cli.commands.resume import resume
from boardgames.cli.commands.serve import serve
from boardgames.cli.commands.solve import solve
from boardgames.cli.commands.variants import variants
from boardgames.cli.reading import with_reader
from boardgames.core.errors import BoardGamesError, IllegalMoveError, NotationError, OptionError
from boardgames.core.signals import exit_on_signals
from boardgames.options.registry import extras_named
from boardgames.render.console import printable, stdout_reserved

_INTERRUPTED = 130


class _WrongUsage(click.ClickException):
    exit_code = 2


def _commands_of_games() -> dict[str, click.Command]:
    return {one.name: one for _, commands in extras_named("commands") for one in commands}


def _show_version(ctx: click.Context, param: click.Parameter, asked: bool) -> None:
    if asked:
        notes = dict.fromkeys(note for _, note in extras_named("version_note"))
        click.echo(f"boardgames {__version__} ({'; '.join(notes)})")
        ctx.exit()


class _Program(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted({*_commands_of_games(), *self.commands})

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        command = self.commands.get(cmd_name) or _commands_of_games().get(cmd_name)
        return command and with_reader(command)

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        # Before the arguments are parsed, since that can import a module that prints.
        if args[0] in self.commands and "--json" in args and not {"-h", "--help"} & {*args}:
            ctx.with_resource(stdout_reserved())
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdin, sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="replace")
        # For `module:Class`. It goes last, so that a stray file cannot shadow a real module.
        if (here := os.fspath(Path.cwd())) not in sys.path:
            sys.path.append(here)
        try:
            with exit_on_signals():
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


_FOR_PLAYERS = [list_games, rules, play, serve, resume, replay, practice, puzzles, convert]
_FOR_AUTHORS = [match, perft, check, diff, solve, variants]
_SETTINGS = {"help_option_names": ["-h", "--help"], "max_content_width": 100}


@click.group(cls=_Program, commands=_FOR_PLAYERS + _FOR_AUTHORS, context_settings=_SETTINGS)
@click.option(
    "--version", is_flag=True, expose_value=False, callback=_show_version, help="Show the version."
)
def main() -> None:
    """Play and study board and card games. Start with: boardgames play tak"""
