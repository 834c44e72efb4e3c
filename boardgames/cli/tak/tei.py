"""`boardgames tei`."""

import sys

import click


@click.command()
def tei() -> None:
    """Run the Tak engine for other programs, by the Tak Engine Interface."""
    from boardgames.tak.engine.tei import Server

    Server(click.echo).serve(sys.stdin)
