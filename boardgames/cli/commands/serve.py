"""`boardgames serve`."""

import webbrowser
from pathlib import Path
from threading import Thread
from typing import Any
from urllib.parse import urlsplit

import click

from boardgames.cli import saves
from boardgames.cli.flags import FILE


def _check_url(ctx: click.Context, param: click.Parameter, url: str | None) -> str | None:
    try:
        if url is None or (urlsplit(url).scheme in ("http", "https") and urlsplit(url).hostname):
            return url and f"{url.rstrip('/')}/"
    except ValueError:
        pass
    raise click.BadParameter("write it as https://games.example.org")


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8642,
    help="0 picks a free one.",
    show_default=True,
)
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--public-url", metavar="URL", callback=_check_url, help="Where friends reach you.")
@click.option("--database", type=FILE, metavar="FILE", help="[default: one in your data folder]")
@click.option(
    "--pace",
    type=click.FloatRange(0, 60),
    default=0.6,
    show_default=True,
    help="The least seconds that a bot takes.",
)
@click.option(
    "--game",
    "games",
    multiple=True,
    metavar="MODULE:CLASS",
    help="Also offer this game of your own. Repeatable.",
)
@click.option("--browser/--no-browser", default=True, help="Whether to open the page.")
def serve(database: Path | None, browser: bool, **settings: Any) -> None:
    """Play in the browser, against bots or with friends."""
    from boardgames.web.server import run_server

    def announce(url: str) -> None:
        click.echo(f"Serving at {url} until Ctrl-C")
        if browser:
            Thread(target=webbrowser.open, args=[url], daemon=True).start()

    run_server(database=database or saves.folder() / "tables.sqlite", announce=announce, **settings)
