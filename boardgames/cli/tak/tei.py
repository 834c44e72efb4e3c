"""`boardgames tei`."""

import sys

import click


@click.command()
def tei() -> None:
    """Offer the Tak engine to other programs, over TEI."""
    from boardgames.tak.engine.tei import Server

    Server(click.echo).serve(sys.stdin)
