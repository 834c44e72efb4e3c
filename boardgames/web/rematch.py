"""A table has at most one rematch, to which each of its links leads on."""

import attrs

from boardgames.records.resuming import with_full_clocks
from boardgames.web.forms import new_record
from boardgames.web.links import INVITATION, SPECTATOR, Link, new_token
from boardgames.web.table import WebTable


def rematch_token(table: WebTable) -> str | None:
    """The host's token at the rematch, if there is one."""
    return table.links[table.host_token].sequel


def _rotated(link: Link, seats: int) -> Link:
    """Nobody has opened it yet, since somebody who played may not come again."""
    lent = [((seat + 1) % seats, name) for seat, name in link.lent]
    return Link(link.role, [(seat + 1) % seats for seat in link.seats], lent=lent)


def with_rematch(table: WebTable) -> tuple[WebTable, WebTable]:
    """This table with its links pointing to the rematch, and the rematch, seats rotated."""
    old, links, game = table, {}, table.record.game
    for token, link in table.links.items():
        if not link.is_spent:
            links[sequel := new_token()] = _rotated(link, game.seats)
            if link.role != INVITATION:
                old = old.with_link(token, sequel=sequel)
    start, names = None if game.has_chance else table.record.start, table.record.players
    record = with_full_clocks(new_record(game, start), table.clock)
    record = attrs.evolve(record, players=names[-1:] + names[:-1])
    bots, is_supplied = table.bots[-1:] + table.bots[:-1], table.is_supplied and start is not None
    return old, WebTable(record=record, bots=bots, links=links, is_supplied=is_supplied)


def without_rematch(table: WebTable) -> WebTable:
    for token, link in table.links.items():
        if link.role != INVITATION:
            table = table.with_link(token, sequel=None)
    return table


def token_for_latecomer(link: Link, rematch: WebTable) -> str:
    """For an invitation that was accepted after the rematch was set up: its twin there.

    If that has been replaced, the latecomer can only watch.
    """
    claims, links = _rotated(link, len(rematch.bots)).claims, rematch.links.items()
    twins = (
        token
        for token, other in links
        if other.role == INVITATION and not other.issuer and claims and other.claims == claims
    )
    return next(twins, None) or spectator_token(rematch)


def spectator_token(table: WebTable) -> str:
    return next(token for token, link in table.links.items() if link.role == SPECTATOR)
