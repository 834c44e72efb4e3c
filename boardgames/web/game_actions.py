"""What a page can do in the game: move, end it, ask the others, and get advice."""

import secrets
from collections.abc import Callable
from typing import Any, TypeVar

import attrs

from boardgames.arena.workers import portable
from boardgames.core.errors import ForfeitError, IllegalMoveError, NotationError
from boardgames.core.protocol import State
from boardgames.web import bot_pool
from boardgames.web.call import Call
from boardgames.web.limits import HTTPError
from boardgames.web.table import DRAW, TAKE_BACK, Proposal

T = TypeVar("T")

_NO_ADVICE = "advice is only for games without other people"


def move(call: Call) -> None:
    call.check_turn()
    call.room.presence.hear(call.token)
    table = call.table if call.link.opened else call.table.with_link(call.token, opened=True)
    call.commit(table.after_move(call.message.take("move", str)))


def explain(call: Call) -> dict[str, str | None]:
    """Why a move would be refused. The mover's view decides, so the reason holds no secret."""
    call.check_turn()
    return why_refused(call.table.record.state, call.message.take("move", str))


def why_refused(state: State[Any], notation: str) -> dict[str, str | None]:
    try:
        state.view(state.player).check_move(notation)
    except (IllegalMoveError, NotationError) as error:
        return {"reason": getattr(error, "reason", str(error))}
    return {"reason": None}


def undo(call: Call) -> None:
    call.check_seated()
    call.check_version()
    if not call.table.may_undo(call.link):
        raise HTTPError(403, "moves cannot be taken back at this table")
    call.commit(call.table.after_undo(call.link.seats))


def resign(call: Call) -> None:
    """Whatever was played meanwhile, if it is clear which seat is meant."""
    call.check_seated()
    if (seat := call.message.take("seat", int, None)) is None:
        if len(call.link.seats) > 1:
            call.check_version()
        seat = call.room.viewer(call.link, len(call.table.record.moves))
    if seat not in call.link.seats:
        raise HTTPError(403, "this link does not hold that seat")
    call.check_running()
    call.commit(call.table.after_loss(seat))


def propose(call: Call) -> None:
    if (kind := call.message.take("kind", str)) not in (TAKE_BACK, DRAW):
        raise HTTPError(400, f"you can propose a {TAKE_BACK} or a {DRAW}")
    call.check_running()
    if call.table.proposal:
        raise HTTPError(409, "another question is waiting for its answer")
    call.check_may(kind, f"you cannot ask for a {kind} now")
    if kind == TAKE_BACK:
        call.table.after_undo(call.link.seats)  # Raises if there is nothing to take back.
    proposal = Proposal(secrets.token_hex(4), kind, call.link.seats, call.link.seats)
    call.commit(attrs.evolve(call.table, proposal=proposal))


def _answered(call: Call) -> Proposal:
    call.check_seated()
    if (proposal := call.table.proposal) is None or proposal.id != call.message.take("id", str):
        raise HTTPError(409, "that question is no longer open")
    return proposal


def agree(call: Call) -> None:
    proposal, table = _answered(call), call.table
    agreed = sorted({*proposal.agreed, *call.link.seats})
    if agreed != table.people:
        call.commit(attrs.evolve(table, proposal=proposal._replace(agreed=agreed)))
    elif proposal.kind == DRAW:
        call.commit(table.after_draw())
    else:
        asker = call.room.name_of(table.links[table.holder(proposal.seats[0])])
        call.commit(table.after_undo(proposal.seats), f"The last move of {asker} was taken back.")


def decline(call: Call) -> None:
    """Or withdraw, if the question is one's own."""
    proposal = _answered(call)
    is_own = proposal.seats[0] in call.link.seats
    notice = None if is_own else f"{call.name} said no to the {proposal.kind}."
    call.commit(attrs.evolve(call.table, proposal=None), notice)


async def hint(call: Call) -> dict[str, str]:
    call.check_turn()
    call.check_may("hint", _NO_ADVICE)
    live, spec = call.table.live(), call.room.scene.adviser
    view, context = live.view(live.state.player), portable(live.context())
    try:
        return {"move": await _advise(call, bot_pool.hint, spec, view, context)}
    except ForfeitError as error:
        raise HTTPError(500, f"{spec} has no hint: {error}") from error


async def values(call: Call) -> dict[str, Any]:
    """Of the moves on offer, or of those that were after `at` moves."""
    states = call.room.states
    if (at := call.message.take("at", int, None)) is None:
        call.check_turn()
    else:
        call.check_version()
        if not 0 <= at < len(states):
            raise HTTPError(400, "the game has no such move")
    if not call.room.scene.solvable:
        raise HTTPError(400, "this game is not solved")
    call.check_may("values", _NO_ADVICE)
    return await _advise(call, bot_pool.move_values, states[-1 if at is None else at])


async def _advise(call: Call, work: Callable[..., T], *arguments: Any) -> T:
    if call.token in (advised := call.room.advised):
        raise HTTPError(429, "advice is already being worked out")
    advised.add(call.token)
    try:
        return await call.manager.bots.run(work, *arguments)
    finally:
        advised.remove(call.token)


ACTIONS = (move, explain, undo, resign, propose, agree, decline, hint, values)
