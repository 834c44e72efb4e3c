"""A seat changes hands. Whoever had it is left with a spectator's view."""

import attrs

from boardgames.web.limits import MAX_LINKS, HTTPError
from boardgames.web.links import FRIEND, INVITATION, Link, new_token
from boardgames.web.names import with_player
from boardgames.web.table import WebTable


def accept(table: WebTable, invitation: str, name: str | None) -> WebTable:
    """Exchange an invitation for a link of its own, which becomes the invitation's `sequel`."""
    token, invited = new_token(), table.links[invitation]
    own = Link(FRIEND, invited.seats, opened=True, lent=invited.lent)
    table = attrs.evolve(table, links={**table.links, token: own})
    table = table.with_link(invitation, opened=True, sequel=token, lent=())
    if not table.is_over:
        table = reclaim(table, token)
    if name is not None:
        for seat in table.links[token].seats:
            table = with_player(table, seat, name)
    return table


def lend(table: WebTable, seat: int, bot: str) -> WebTable:
    """A bot plays a person's seat until they take it back."""
    token, name = table.holder(seat), table.record.players[seat]
    table = _hand_over(table, seat, bot, bot)
    return table.with_link(token, lent=(*table.links[token].lent, (seat, name)))


def reclaim(table: WebTable, token: str) -> WebTable:
    """The seats that a link has lent to bots."""
    link = table.links[token]
    for seat, name in link.lent:
        table = _hand_over(table, seat, None, name)
    return table.with_link(token, seats=link.claims)


def invite(table: WebTable, seat: int, issuer: str) -> WebTable:
    """A new invitation takes the place of every earlier link to a seat."""
    if len(table.links) >= MAX_LINKS:
        raise HTTPError(409, f"a table may have {MAX_LINKS} links")
    name = table.record.players[seat] if (lender := table.lender(seat)) is None else lender
    table = _hand_over(table, seat, None, name)
    invitation = Link(INVITATION, [seat], issuer=issuer)
    return attrs.evolve(table, links={**table.links, new_token(): invitation})


def _hand_over(table: WebTable, seat: int, bot: str | None, name: str) -> WebTable:
    """Afterwards no link has the seat, or a claim to it."""
    links = {
        token: attrs.evolve(
            link,
            seats=[other for other in link.seats if other != seat],
            lent=[pair for pair in link.lent if pair[0] != seat],
        )
        for token, link in table.links.items()
    }
    bots = (*table.bots[:seat], bot, *table.bots[seat + 1 :])
    return with_player(attrs.evolve(table, links=links, bots=bots, proposal=None), seat, name)
