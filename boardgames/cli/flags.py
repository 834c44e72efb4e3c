"""Flags that several commands share, and those that a game's options become."""

import os
import re
from collections.abc import Callable, Iterator
from copy import copy
from itertools import islice
from pathlib import Path
from typing import Any

import attrs
import click

from boardgames.core.configurable import check_names, chosen_values
from boardgames.core.errors import BoardGamesError, NotationError, OptionError
from boardgames.core.messages import quote
from boardgames.core.protocol import Game, State
from boardgames.frontends import screen_class
from boardgames.options.building import Template, build, class_of, innermost, options_of
from boardgames.options.domains import Boolean
from boardgames.options.fields import Option
from boardgames.options.players import available_players
from boardgames.options.registry import find_game, games, name_of, options_in
from boardgames.records.atomic import has_content
from boardgames.records.formats import is_inline, only_record, open_text, text_source
from boardgames.records.record import Record, shown_ply, state_after
from boardgames.records.source import RecordError, Source

FILE = click.Path(path_type=Path, readable=False)


def _file_or_text(text: str) -> Path | str:
    return text if is_inline(text) else Path(text)


# A file, or else a game or position itself.
FILE_OR_TEXT = _file_or_text

json_flag = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")

position_flag = click.option(
    "--position",
    metavar="TEXT",
    help="Start from this position, in the game's own notation. A file or a link works too.",
)
seed_flag = click.option("--seed", type=int, help="Fixes the deal and the bots' choices.")

seat_flag = click.option(
    "--seat", type=int, help="Whose cards to show, from 0. [default: the one human's]"
)

max_moves_flag = click.option(
    "--max-moves", type=int, help="Call a draw after this many moves. [default: by game]"
)


class LaterFlag(click.Option):
    """A flag that its command did not always have, so a game's option of that name keeps it.

    The command's is then `--COMMAND-flag`.
    """


def clock_flag(cls: type[click.Option] = click.Option) -> Callable[[Any], Any]:
    text = "Each seat's time and increment, such as 600+5."
    return click.option("--clock", cls=cls, metavar="SECONDS[+GAIN]", help=text)


move_timeout_flag = click.option(
    "--move-timeout",
    cls=LaterFlag,
    type=float,
    metavar="SECONDS",
    help="A bot forfeits if a move takes longer.",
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


def option_name(typed: str) -> str:
    """An option's name, also if it was typed as its flag."""
    return typed.strip().lstrip("-").replace("-", "_")


def check_replaceable(path: Path, force: bool) -> None:
    if has_content(path) and not force:
        raise BoardGamesError(f"{path} exists; add --force to replace it")


_CHOSEN = "boardgames.game"
_PREFIX = "game_option_"
_SPEC_EXAMPLE = "GAME:option=value,option=value"


@attrs.frozen
class GameArgument:
    """The game named on the command line, and the options that were typed for it."""

    name: str
    template: Template
    values: dict[str, Any]

    @classmethod
    def from_spec(cls, spec: str) -> "GameArgument":
        """`name`, or `name:option=value,option=value` as for a player."""
        name, *settings = re.split(r":(?=[\w-]+=)", spec.strip(), maxsplit=1)
        if re.search(r"[\s=]", name):
            raise OptionError(f"write a game's options as in {_SPEC_EXAMPLE}, not {quote(spec)}")
        template, texts = find_game(name), dict[str, str]()
        options = options_of(template)
        for part in settings[0].split(",") if settings else ():
            key, equals, text = part.partition("=")
            key = key.strip().replace("-", "_")
            last = next(reversed(texts), "")
            # A value may itself have commas, and even pairs.
            if last and key not in options and (not equals or "=" in texts[last]):
                texts[last] += f",{part}"
            else:
                check_names([key], options)
                texts[key] = text
        return cls(name, template, {key: options[key].parse(text) for key, text in texts.items()})

    def with_shared(self, values: dict[str, Any]) -> "GameArgument":
        """With those of the values for which it has an option and no value of its own."""
        options = options_of(self.template)
        usable = {name: value for name, value in values.items() if name in options}
        return attrs.evolve(self, values=usable | self.values)

    def build(self, **fallbacks: Any) -> Game[Any]:
        """The game. The fallbacks apply where it has such an option and none was typed."""
        return build(self.template, self.with_shared(fallbacks).values)

    def set_up(self, position: str | None, **fallbacks: Any) -> tuple[Game[Any], State[Any] | None]:
        """The game, and the state that `--position` gives, if any."""
        if position is None:
            return self.build(**fallbacks), None
        if os.path.isfile(position):  # noqa: PTH113
            with open_text(position) as stream:
                source = Source(stream, position, self.template, self.values)
                return self._after(only_record(source), fallbacks)
        try:
            game = self.build(**fallbacks | options_in(self.template, position))
            return game, game.read_position(position)
        except NotationError:
            if not is_inline(position, self.template):
                raise
        try:
            record = only_record(text_source(position, self.template, self.values))
        except RecordError as error:
            raise NotationError(error.reason) from None
        return self._after(record, fallbacks)

    def _after(
        self, record: Record[Any], fallbacks: dict[str, Any]
    ) -> tuple[Game[Any], State[Any]]:
        """The record's position, under its options unless others were typed."""
        if not issubclass(class_of(innermost(self.template)), type(innermost(record.game))):
            raise OptionError(
                f"--position has a game of {name_of(record.game)}, not of {self.name}"
            )
        position = record.game.write_position(state_after(record, shown_ply(record)))
        stated = chosen_values(innermost(record.game)) | options_in(self.template, position)
        game = self.build(**fallbacks | stated)
        return game, game.read_position(position)


class GameCommand(click.Command):
    """Passes its callback a `GameArgument` as `game`."""

    _arguments: tuple[str, ...] = ("game",)
    _naming = "Name the game before {flag!r}."
    _explained = "GAME is {names} or module:Class. Put it before --help to see its options too."

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.params[:0] = [click.Argument([name]) for name in self._arguments]

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        names = islice(self._game_names(ctx, args), len(self._arguments))
        chosen = list(map(self._read_game, names))
        flags = {flag.name: flag for one in chosen for flag in self.game_flags(ctx, one.template)}
        ctx.meta[_CHOSEN] = chosen, list(flags.values())
        return super().parse_args(ctx, args)

    def _read_game(self, name: str) -> GameArgument:
        return GameArgument(name, find_game(name), {})

    def _game_names(self, ctx: click.Context, args: list[str]) -> Iterator[str]:
        own = {
            flag: param
            for param in super().get_params(ctx)
            if isinstance(param, click.Option)
            for flag in param.opts
        }
        words = iter(args)
        for word in words:
            if not word.startswith("-"):
                yield word
                continue
            flag = word.partition("=")[0] if word.startswith("--") else word[:2]
            if flag not in own:
                raise click.UsageError(self._naming.format(flag=flag), ctx)
            if flag == word and not own[flag].is_flag:
                next(words, None)

    def game_flags(self, ctx: click.Context, template: Template) -> Iterator[click.Option]:
        own = (param for param in super().get_params(ctx) if not isinstance(param, LaterFlag))
        taken = {flag for param in own for flag in param.opts}
        for option in options_of(template).values():
            yield _flag_for(option, taken)
        if "--position" in taken and (alias := screen_class(template).position_flag):
            text = "The same as --position."
            yield click.Option([alias, "game_position"], metavar=alias[2:].upper(), help=text)

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        _, flags = ctx.meta.get(_CHOSEN, ([], []))
        return [*self._own_params(ctx, flags), *flags]

    def _own_params(self, ctx: click.Context, flags: list[click.Option]) -> list[click.Parameter]:
        taken, params = {name for flag in flags for name in flag.opts}, []
        for param in super().get_params(ctx):
            if isinstance(param, LaterFlag) and param.opts[0] in taken:
                param = copy(param)
                param.opts = [f"--{self.name}{param.opts[0][1:]}"]
            params.append(param)
        return params

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        chosen, flags = ctx.meta.get(_CHOSEN, ([], []))
        for title, params in (("Options", self._own_params(ctx, flags)), ("Game options", flags)):
            options = [param for param in params if isinstance(param, click.Option)]
            if rows := [row for option in options if (row := option.get_help_record(ctx))]:
                with formatter.section(title):
                    formatter.write_dl(rows)
        if not chosen:
            formatter.write_paragraph()
            formatter.write_text(self._explained.format(names=", ".join(games())))
        elif any("--player" in param.opts for param in self.params):
            formatter.write_paragraph()
            formatter.write_text(f"Bots: {', '.join(available_players(chosen[0].template))}.")

    def invoke(self, ctx: click.Context) -> Any:
        chosen, _ = ctx.meta[_CHOSEN]
        names = dict.fromkeys(name for one in chosen for name in options_of(one.template))
        typed = {name: ctx.params.pop(_PREFIX + name) for name in names}
        for argument, one in zip(self._arguments, chosen, strict=True):
            values = {
                name: option.parse(given) if isinstance(given, str) else given
                for name, option in options_of(one.template).items()
                if (given := typed[name]) is not None
            }
            ctx.params[argument] = one.with_shared(values)
        if (position := ctx.params.pop("game_position", None)) is not None:
            ctx.params["position"] = position
        return super().invoke(ctx)


class TwoGamesCommand(GameCommand):
    """Passes its callback two `GameArgument`s, `a` and `b`."""

    _arguments = ("a", "b")
    _naming = (
        "Name both games before {flag!r}, which is for both. "
        f"To give an option to one alone, write it as {_SPEC_EXAMPLE}."
    )
    _explained = (
        "A and B are {names} or module:Class, and may have options, as in "
        f"{_SPEC_EXAMPLE}. A game's flags after them are for both."
    )

    def _read_game(self, name: str) -> GameArgument:
        return GameArgument.from_spec(name)


def _flag_for(option: Option, taken: set[str]) -> click.Option:
    flag, name = option.name.replace("_", "-"), _PREFIX + option.name
    if f"--{flag}" in taken:
        flag = f"game-{flag}"
    text = f"{option.meaning} [default: {option.default_text}]".strip()
    if isinstance(option.domain, Boolean):
        return click.Option([f"--{flag}/--no-{flag}", name], default=None, help=text)
    return click.Option([f"--{flag}", name], metavar="VALUE", help=text)
