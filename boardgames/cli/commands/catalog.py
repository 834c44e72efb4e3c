"""`boardgames list` and `boardgames rules`."""

from typing import Any

import click

from boardgames.cli.flags import GameArgument, GameCommand, json_flag
from boardgames.core.errors import OptionError
from boardgames.options.building import about, options_of
from boardgames.options.players import available_players
from boardgames.options.registry import find_game, games
from boardgames.render.console import console, emit, markdown, plain, table
from boardgames.render.wording import rules_text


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
        console().print(markdown(text))
