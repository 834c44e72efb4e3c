"""The server's bots, in their worker processes."""

import asyncio
from contextlib import closing

import pytest

import boardgames as bg
from boardgames.core.errors import ForfeitError
from boardgames.tak import Tak

pytest.importorskip("starlette")
limits = pytest.importorskip("boardgames.web.limits")
BotPool = pytest.importorskip("boardgames.web.bot_pool").BotPool

BOTS = "tests.arena.bots"
LIVE = bg.LiveGame(Tak())


def with_a_pool(test):
    async def main():
        with closing(BotPool()) as pool:
            await test(pool)

    return lambda: asyncio.run(main())


async def times_asked(pool, table):
    return LIVE.state.legal_moves().index(await pool.move(table, f"{BOTS}:Remembers", LIVE))


@with_a_pool
async def test_a_bot_lives_until_its_table_releases_it(pool):
    assert [await times_asked(pool, table) for table in "aabab"] == [1, 2, 1, 3, 2]
    pool.release("a")
    assert [await times_asked(pool, table) for table in "ab"] == [1, 3]


@with_a_pool
async def test_past_the_limit_the_longest_idle_bot_is_built_anew(pool):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(limits, "MAX_BOTS", 2)
        assert [await times_asked(pool, table) for table in "abacab"] == [1, 1, 2, 1, 3, 1]


@with_a_pool
async def test_a_bot_that_fails_or_never_returns_forfeits_and_the_pool_goes_on(pool):
    for bot, cause in ("Raises:error=SystemExit", "SystemExit"), ("Dies", "its process died"):
        with pytest.raises(ForfeitError, match=cause):
            await pool.move("a", f"{BOTS}:{bot}", LIVE)
        pool.release("a")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(limits, "BOT_SECONDS", 1)
        with pytest.raises(ForfeitError, match="took more than 1 s"):
            await pool.move("a", f"{BOTS}:NeverReturns:how=lock", LIVE)
    pool.release("a")
    assert await times_asked(pool, "a") == 1
