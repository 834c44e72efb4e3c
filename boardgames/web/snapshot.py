"""All that the holder of a link is sent about a table. It is made from one seat's views."""

import json
from typing import Any

from boardgames.core.bot_runner import OUT_OF_TIME
from boardgames.core.protocol import seat_names
from boardgames.render.wording import describe_forfeit, describe_outcome, who_won
from boardgames.web.catalog import title_of
from boardgames.web.links import FRIEND, HOST, SPECTATOR
from boardgames.web.permissions import may_invite, may_lend, permissions
from boardgames.web.position import position_facts
from boardgames.web.rematch import rematch_token
from boardgames.web.room import Room
from boardgames.web.rules import unusual_rules


def snapshot(room: Room, token: str, at: int | None = None) -> str:
    """As JSON, the table now or as it was after `at` moves."""
    table, record = room.table, room.table.record
    link, total = table.links[token], len(record.moves)
    at = total if at is None else max(0, min(at, total))
    may = permissions(room, link)
    facts = {
        **_position(room, token, at, may["values"]),
        "version": table.version,
        "revision": room.revision,
        "game": room.game_name,
        "title": title_of(room.game_name),
        "table": room.script_name,
        "unusualRules": unusual_rules(record.game),
        "seatNames": seat_names(record.game),
        "bots": [bot is not None for bot in table.bots],
        "role": link.role,
        "seats": link.seats,
        "secrets": table.has_secrets,
        "isSupplied": table.is_supplied,
        "log": [entry[:3] for entry in room.log],
        "captions": [entry[3:] for entry in room.log],
        "result": _result(room),
        "may": may | {"hint": may["hint"] and at == total},
        "hasEngine": room.scene.has_engine,
        "formats": list(room.formats) if table.may_download() else [],
        "people": _people(room, token),
        "standIns": sorted(
            room.scene.bots.items(), key=lambda bot: bot[0] != room.scene.default_bot
        ),
        "clocks": _clocks(room),
        "proposal": table.proposal and table.proposal._asdict(),
        "notices": [notice._asdict() for notice in table.notices],
        "invitations": _invitations(room, token),
        "rematchWaits": rematch_token(table) is not None,
    }
    return json.dumps(facts, separators=(",", ":"))


def _position(room: Room, token: str, at: int, has_values: bool) -> dict[str, Any]:
    table, link, moves = room.table, room.table.links[token], room.table.record.moves
    # Until the end, people who share a screen see the past only from the current seat.
    viewer = room.viewer(link, at if table.is_over else len(moves))
    return position_facts(
        room.scene,
        room.states,
        moves,
        room.names,
        at=at,
        viewer=viewer,
        may_move=at == len(moves) and table.is_turn_of(link),
        has_values=has_values,
    )


def _result(room: Room) -> str | None:
    record, names = room.table.record, room.names(len(room.log))
    if record.outcome is None:
        return None
    if (record.tag("Forfeit") or "").endswith(OUT_OF_TIME):
        return f"{who_won(record.outcome, names)}: {names[record.state.player]} {OUT_OF_TIME}."
    words = describe_outcome(record.game, record.outcome, names)
    return " ".join(filter(None, [words, describe_forfeit(record, names)]))


def _people(room: Room, token: str) -> list[dict[str, Any]]:
    link = room.table.links[token]
    return [
        {
            "name": name,
            "status": room.statuses[seat],
            "standsInFor": room.table.lender(seat),
            "mayLend": may_lend(room, link, seat),
            "mayInvite": may_invite(room, link, seat),
        }
        for seat, name in enumerate(room.names())
    ]


def _clocks(room: Room) -> dict[str, Any] | None:
    if (left := room.table_now().time_left) is None:
        return None
    shown = [None if bot else seconds for bot, seconds in zip(room.table.bots, left, strict=True)]
    return {"left": shown, "running": room.table.timed_seat, "pause": room.pause_left}


def _invitations(room: Room, own: str) -> list[dict[str, Any]]:
    """The links that this one may pass on. A friend's own stays hidden if it shows secrets."""
    table, is_host = room.table, room.table.links[own].role == HOST
    return [
        {"seats": link.seats, "opened": link.opened}
        | ({} if table.has_secrets and link.role == FRIEND else {"token": token})
        for token, link in table.links.items()
        if (is_host or link.issuer == own)
        and (link.role == SPECTATOR or (link.seats and link.role != HOST and not link.is_spent))
    ]
