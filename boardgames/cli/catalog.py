"""`boardgames list` and `boardgames rules`."""

from typing import Any

import click
from rich.markdown import Markdown

from boardgames.cli.flags import json_flag
from boardgames.cli.game_flags import GameArgument, GameCommand
from boardgames.cli.output import console, emit, plain, printable, table
from boardgames.core.building import Template, about, base_of, class_of, options_of
from boardgames.core.errors import OptionError
from boardgames.core.registry import extra, find_game, games
from boardgames.players.specs import available_players


def rules_text(template: Template) -> str:
    """The rules in Markdown, with a table of the options."""
    rows = [
        f"| `{option.name}` | {option.default_text} | {option.meaning} |"
        for option in options_of(template).values()
    ]
    heading = ["", "## Options", "", "| Option | Default | Meaning |", "|---|---|---|"]
    return "\n".join([_prose(template), *(heading if rows else []), *rows, ""])


def _prose(template: Template) -> str:
    if (page := extra(template, "rules")) is not None:
        return str(page if isinstance(page, str) else page.read_text(encoding="utf-8"))
    own = f"# {class_of(template).__name__}\n\n{about(template)}\n"
    base = base_of(template)
    return own if base is None else f"{own}\nIt changes this game:\n\n{_prose(base)}"


def _entry(name: str) -> dict[str, Any]:
    template = find_game(name)
    seats = options_of(template).get("seats")
    return {
        "name": name,
        "seats": (
            seats.domain.summary.removeprefix("a whole number from ")
            if seats
            else str(GameArgument(name, template, {}).build().seats)
        ),
        "about": about(template).partition("\n")[0],
        "options": list(options_of(template)),
        "players": list(available_players(template)),
    }


@click.command("list")
@json_flag
def list_games(as_json: bool) -> None:
    """List the games."""
    entries = []
    for name in games():
        try:
            entries.append(_entry(name))
        except OptionError as error:  # One broken package must not hide the other games.
            console(stderr=True).print(plain(f"{name}: {error}"))
    if as_json:
        for entry in entries:
            emit(entry)
    else:
        rows = [(entry["name"], entry["seats"], entry["about"]) for entry in entries]
        console().print(table(["Game", "Seats", "Goal"], rows))


@click.command(cls=GameCommand)
@json_flag
def rules(game: GameArgument, as_json: bool) -> None:
    """Show a game's rules and options."""
    text = rules_text(game.template)
    if as_json:
        emit({"game": game.name, "rules": text})
    else:
        console().print(Markdown(printable(text), hyperlinks=False, inline_code_theme="ansi_dark"))
