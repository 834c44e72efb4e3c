"""What a page can do about the table: join it, give seats away, and go on from it."""

from typing import Any

from boardgames.core.messages import quote
from boardgames.web import seats
from boardgames.web.call import Call
from boardgames.web.limits import HTTPError
from boardgames.web.links import HOST, INVITATION, Link
from boardgames.web.manager import BrokenTableError
from boardgames.web.names import bot_name, checked_name
from boardgames.web.permissions import may_invite, may_lend
from boardgames.web.rematch import (
    rematch_token,
    spectator_token,
    token_for_latecomer,
    with_rematch,
)
from boardgames.web.room import Room
from boardgames.web.summary import summary

_STILL_HERE = "a seat can be given away only while its player is away"


def preview(call: Call) -> dict[str, Any]:
    """What a link leads to. Unlike `visit`, this does not spend an invitation."""
    stored = call.manager.stored(call.token)
    link, facts = stored.links[call.token], summary(stored, call.token, call.manager.catalog)
    try:
        room = call.manager.room_of_any(call.token)
    except BrokenTableError as error:
        may = {"download": stored.may_download(), "stop": link.has_a_say}
        return facts | {"problem": str(error), "may": may}
    if link.role != INVITATION or link.opened:
        return facts
    _check_not_replaced(link)
    name = link.lent[0][1] if link.lent else room.table.record.players[link.seats[0]]
    return facts | {"isInvitation": True, "name": name, "ownToken": _seated_token(call, room)}


def _check_not_replaced(invitation: Link) -> None:
    if invitation.is_spent:
        raise HTTPError(403, "this invitation has been replaced by a newer one")


def _seated_token(call: Call, room: Room) -> str | None:
    """A link with which this browser already plays at the table."""
    playing = (token for token, link in room.table.links.items() if link.seats)
    return next((one for one in playing if call.manager.store.has_visited(call.visitor, one)), None)


def visit(call: Call) -> dict[str, str]:
    """The token to go on with: this one, or the one that an invitation is exchanged for."""
    room, token = call.manager.room_of_any(call.token), call.token
    if (link := room.table.links[token]).role == INVITATION:
        typed = call.message.take("name", str, None)
        token = _exchange(call, room, token, typed and checked_name(typed))
    elif not link.opened:
        call.manager.commit(room, room.table_now().with_link(token, opened=True))
    room.presence.hear(token)
    call.manager.store.note_visit(call.visitor, token)
    return {"token": token}


def _exchange(call: Call, room: Room, invitation: str, name: str | None) -> str:
    if (link := room.table.links[invitation]).sequel:
        if not call.manager.store.has_visited(call.visitor, link.sequel):
            raise HTTPError(
                403, "this invitation has been used in another browser; ask for a new one"
            )
        return link.sequel
    _check_not_replaced(link)
    table = seats.accept(room.table_now(), invitation, name)
    other = _seated_token(call, room)
    if not table.is_over and (other or link.issuer or link.lent):
        seat, side = link.claims[0], table.record.game.seat_name(link.claims[0])
        who = table.record.players[seat] or "Somebody"
        where = f", in the same browser as {room.name_of(table.links[other])}" if other else ""
        table = table.with_notice(f"{who} has taken a seat{where}: {side}.", link.claims)
    call.manager.commit(room, table)
    return table.links[invitation].sequel or ""


def ping(call: Call) -> dict[str, int]:
    """A page's heartbeat. One that is hidden only asks for news."""
    if not call.message.rest.get("hidden"):
        call.room.presence.hear(call.token)
        call.room.update_presence()
    return {"revision": call.room.revision}


def lend(call: Call) -> None:
    call.check_running()
    seat, bots = call.take_seat(), call.room.scene.bots
    if not may_lend(call.room, call.link, seat):
        raise HTTPError(403, _STILL_HERE)
    if (bot := call.message.take("bot", str, call.room.scene.default_bot)) not in bots:
        raise HTTPError(400, f"{quote(bot)} cannot take a seat in this game")
    whom = "them" if seat in call.link.seats else call.room.names()[seat]
    notice = f"{call.name} let a bot play for {whom}: {bot_name(bots[bot])}."
    call.commit(seats.lend(call.table, seat, bot), notice)


def reclaim(call: Call) -> None:
    call.check_may("reclaim", "no bot is playing for this link")
    table = seats.reclaim(call.table, call.token)
    seat, name = call.link.lent[0]
    words = f"{name or table.record.game.seat_name(seat)} is playing again."
    call.manager.commit(call.room, table.with_notice(words, call.link.claims))


def invite(call: Call) -> None:
    call.check_running()
    if not may_invite(call.room, call.link, seat := call.take_seat()):
        raise HTTPError(403, _STILL_HERE)
    notice = (
        f"{call.name} made a new link for {call.room.names()[seat]}. The old one lost the seat."
    )
    call.commit(seats.invite(call.table, seat, call.token), notice)


def stop(call: Call) -> None:
    """End with no winner a game that cannot go on: somebody is missing, or it no longer opens."""
    try:
        call.check_running()
    except BrokenTableError:
        stored = call.manager.stored(call.token)
        if stored.is_over or not stored.links[call.token].has_a_say:
            raise HTTPError(403, "only a player can stop a game, before its end") from None
        return call.manager.store.save(stored.stopped())
    call.check_may("stop", "a game can be stopped only while somebody is away; offer a draw")
    return call.commit(call.table.after_draw(stopped=True), f"{call.name} stopped the game.")


def rematch(call: Call) -> dict[str, str]:
    """The link's token at the rematch, which the first request creates."""
    call.check_may("rematch", "only a player can ask for a rematch, after the game")
    if (host := rematch_token(table := call.table)) is None:
        table, new = with_rematch(
            table.with_notice(f"{call.name} set up a rematch.", call.link.seats)
        )
        call.manager.add(new, table)
        call.room.show(table)
    elif call.link.sequel is None:
        table = table.with_link(call.token, sequel=_join_late(call, call.manager.room(host)))
        call.commit(table)
    return {"token": table.links[call.token].sequel or ""}


def _join_late(call: Call, room: Room) -> str:
    if room.table.links[token := token_for_latecomer(call.link, room.table)].role != INVITATION:
        return token
    own = call.link.seats
    try:
        return _exchange(call, room, token, call.table.record.players[own[0]] if own else None)
    except HTTPError:  # Somebody else has accepted it.
        return spectator_token(room.table)


def forget(call: Call) -> None:
    call.manager.store.unlist(call.visitor, call.token)


def delete(call: Call) -> None:
    if (stored := call.manager.stored(call.token)).links[call.token].role != HOST:
        raise HTTPError(403, "only whoever created a table can delete it")
    call.manager.delete(stored)


ACTIONS = (preview, visit, ping, lend, reclaim, invite, stop, rematch, forget, delete)
