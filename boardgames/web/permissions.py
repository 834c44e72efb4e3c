"""What a link may do at a table now. The page offers just this, and the server checks it again."""

from boardgames.web.links import HOST, Link
from boardgames.web.presence import AWAY
from boardgames.web.rematch import rematch_token
from boardgames.web.room import IDLE, INVITED, Room


def _other_people(room: Room, link: Link) -> list[int]:
    return [seat for seat in room.table.people if seat not in link.seats]


def _is_missing(room: Room, link: Link, seat: int) -> bool:
    return seat not in link.seats and room.statuses[seat] in (AWAY, IDLE, INVITED)


def _is_vacant(room: Room, link: Link, seat: int) -> bool:
    return _is_missing(room, link, seat) or room.table.lender(seat) is not None


def _decides(room: Room, link: Link) -> bool:
    return link.has_a_say and not room.table.is_over


def may_lend(room: Room, link: Link, seat: int) -> bool:
    """To a bot: the seat of somebody who is missing, or one's own so that others can play on."""
    is_leaving = seat in link.seats and bool(_other_people(room, link))
    return _decides(room, link) and (is_leaving or _is_missing(room, link, seat))


def may_invite(room: Room, link: Link, seat: int) -> bool:
    """The host need not wait where an invitation works once, since the wrong person may have it."""
    is_a_guests = link.role == HOST and seat in _other_people(room, link) and room.table.has_secrets
    return _decides(room, link) and (is_a_guests or _is_vacant(room, link, seat))


def permissions(room: Room, link: Link) -> dict[str, bool]:
    table, others = room.table, _other_people(room, link)
    alone, plays = table.is_alone(link), bool(link.seats) and not table.is_over
    has_moved = any(entry.seat in link.seats for entry in room.log)
    may_propose = plays and bool(others) and table.proposal is None
    foreign = (seat for seat in range(len(table.bots)) if seat not in link.claims)
    return {
        "hint": alone and table.is_turn_of(link),
        "values": room.scene.solvable and (alone or table.is_over),
        "study": table.is_over or (alone and not table.has_secrets),
        "undo": table.may_undo(link) and has_moved and all(table.time_left or ()),
        "resign": plays,
        "rematch": table.is_over and bool(link.has_a_say or link.lent or rematch_token(table)),
        "take-back": may_propose and has_moved,
        "draw": may_propose,
        "stop": _decides(room, link) and any(_is_vacant(room, link, seat) for seat in foreign),
        "reclaim": bool(link.lent) and not table.is_over,
    }
