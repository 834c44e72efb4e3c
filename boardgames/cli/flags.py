"""Flags that several commands share, and those that a game's options become."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import attrs
import click

from boardgames.core.protocol import Game, State
from boardgames.frontends import screen_class
from boardgames.options.building import Template, build, options_of
from boardgames.options.domains import Boolean
from boardgames.options.fields import Option
from boardgames.options.players import available_players
from boardgames.options.registry import find_game, games, options_in

FILE = click.Path(path_type=Path, readable=False)

json_flag = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")

position_flag = click.option(
    "--position", metavar="TEXT", help="Start from this position, in the game's own notation."
)
seed_flag = click.option("--seed", type=int, help="Fixes the deal and the bots' choices.")

seat_flag = click.option(
    "--seat", type=int, help="Whose cards to show, from 0. [default: the one human's]"
)

max_moves_flag = click.option(
    "--max-moves", type=int, help="Call a draw after this many moves. [default: by game]"
)


clock_flag = click.option(
    "--clock", metavar="SECONDS[+GAIN]", help="Each seat's time and increment, such as 600+5."
)
move_timeout_flag = click.option(
    "--move-timeout", type=float, metavar="SECONDS", help="A bot forfeits if a move takes longer."
)


def players_flag(default: str, remark: str = "") -> Callable[[Any], Any]:
    return click.option(
        "-p",
        "--player",
        "specs",
        multiple=True,
        metavar="PLAYER",
        help="One for each seat, in order: human, random, minimax:depth=3, module:Class."
        f"{remark} [default: {default}]",
    )


def save_flag(default: str) -> Callable[[Any], Any]:
    text = f"Save to this new file after every move. [default: {default}]"
    return click.option("--save", type=FILE, metavar="FILE", help=text)


_CHOSEN = "boardgames.game"
_PREFIX = "game_option_"


@attrs.frozen
class GameArgument:
    """The game named on the command line, and the options that were typed for it."""

    name: str
    template: Template
    values: dict[str, Any]

    def build(self, **fallbacks: Any) -> Game[Any]:
        """The game. The fallbacks apply where it has such an option and none was typed."""
        options = options_of(self.template)
        usable = {name: value for name, value in fallbacks.items() if name in options}
        return build(self.template, usable | self.values)

    def set_up(self, position: str | None, **fallbacks: Any) -> tuple[Game[Any], State[Any] | None]:
        """The game, and the state that `--position` gives, if any."""
        if position is None:
            return self.build(**fallbacks), None
        game = self.build(**fallbacks | options_in(self.template, position))
        return game, game.read_position(position)


class GameCommand(click.Command):
    """Passes its callback a `GameArgument` as `game`."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.params.insert(0, click.Argument(["game"]))

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if (name := self._game_name(ctx, args)) is not None:
            template = find_game(name)
            ctx.meta[_CHOSEN] = template, list(self.game_flags(ctx, template))
        return super().parse_args(ctx, args)

    def _game_name(self, ctx: click.Context, args: list[str]) -> str | None:
        own = {
            flag: param
            for param in super().get_params(ctx)
            if isinstance(param, click.Option)
            for flag in param.opts
        }
        words = iter(args)
        for word in words:
            if not word.startswith("-"):
                return word
            flag = word.partition("=")[0] if word.startswith("--") else word[:2]
            if flag not in own:
                raise click.UsageError(f"Name the game before {flag!r}.", ctx)
            if flag == word and not own[flag].is_flag:
                next(words, None)
        return None

    def game_flags(self, ctx: click.Context, template: Template) -> Iterator[click.Option]:
        taken = {flag for param in super().get_params(ctx) for flag in param.opts}
        for option in options_of(template).values():
            yield _flag_for(option, taken)
        if "--position" in taken and (alias := screen_class(template).position_flag):
            text = "The same as --position."
            yield click.Option([alias, "game_position"], metavar=alias[2:].upper(), help=text)

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        _, flags = ctx.meta.get(_CHOSEN, (None, []))
        return [*super().get_params(ctx), *flags]

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        template, flags = ctx.meta.get(_CHOSEN, (None, []))
        for title, params in (("Options", super().get_params(ctx)), ("Game options", flags)):
            options = [param for param in params if isinstance(param, click.Option)]
            if rows := [row for option in options if (row := option.get_help_record(ctx))]:
                with formatter.section(title):
                    formatter.write_dl(rows)
        if template is None:
            formatter.write_paragraph()
            formatter.write_text(
                f"GAME is {', '.join(games())} or module:Class. "
                "Put it before --help to see its options too."
            )
        elif any("--player" in param.opts for param in self.params):
            formatter.write_paragraph()
            formatter.write_text(f"Bots: {', '.join(available_players(template))}.")

    def invoke(self, ctx: click.Context) -> Any:
        template, _ = ctx.meta[_CHOSEN]
        values = {}
        for name, option in options_of(template).items():
            if (given := ctx.params.pop(_PREFIX + name)) is not None:
                values[name] = option.parse(given) if isinstance(given, str) else given
        if (position := ctx.params.pop("game_position", None)) is not None:
            ctx.params["position"] = position
        ctx.params["game"] = GameArgument(ctx.params["game"], template, values)
        return super().invoke(ctx)


def _flag_for(option: Option, taken: set[str]) -> click.Option:
    flag, name = option.name.replace("_", "-"), _PREFIX + option.name
    if f"--{flag}" in taken:
        flag = f"game-{flag}"
    text = f"{option.meaning} [default: {option.default_text}]".strip()
    if isinstance(option.domain, Boolean):
        return click.Option([f"--{flag}/--no-{flag}", name], default=None, help=text)
    return click.Option([f"--{flag}", name], metavar="VALUE", help=text)
