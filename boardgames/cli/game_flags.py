"""Commands that take a GAME, whose options then become flags."""

from collections.abc import Iterator
from typing import Any

import attrs
import click

from boardgames.cli.additions import position_flags
from boardgames.core.building import Template, build, options_of
from boardgames.core.domains import Switch
from boardgames.core.options import Option
from boardgames.core.protocol import Game, State
from boardgames.core.registry import find_game, games, options_in
from boardgames.players.specs import available_players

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
        if "--position" in taken:
            yield from position_flags(template)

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
    flag = option.name.replace("_", "-")
    if f"--{flag}" in taken:
        flag = f"game-{flag}"
    text = f"{option.meaning} [default: {option.default_text}]".strip()
    if isinstance(option.domain, Switch):
        return click.Option(
            [f"--{flag}/--no-{flag}", _PREFIX + option.name], default=None, help=text
        )
    return click.Option([f"--{flag}", _PREFIX + option.name], metavar="VALUE", help=text)
