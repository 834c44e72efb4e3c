"""How soon a move reaches the other player, with 200 tables that each get a move a second."""

import asyncio
import json
import random
import tempfile
import time
from pathlib import Path
from statistics import quantiles

from tests.benchmarks.measuring import report
from tests.web.serving import Server

TABLES = 200
SECONDS = 25
# Games that random play seldom ends in that time.
GAMES = [("tak", {}), ("taki", {"seats": "2"}), ("tak", {"size": "6"}), ("tak", {"size": "8"})]


async def request(port, method, path, body="", connection=None):
    reader, writer = connection or await asyncio.open_connection("127.0.0.1", port, limit=1 << 22)
    head = f"{method} /api/links/{path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}"
    writer.write(f"{head}\r\n\r\n{body}".encode())
    assert b" 200 " in await reader.readline()
    return reader, writer


async def next_snapshot(stream):
    while not (line := await stream.readline()).startswith(b"data:"):
        assert line
    return json.loads(line[5:])


async def play(port, tokens, delays):
    connections = [await request(port, "GET", f"{token}/events") for token in tokens]
    snapshots = [await next_snapshot(reader) for reader, _ in connections]
    posting = None  # Kept open, as a browser does.
    due = time.perf_counter() + 2 + random.random()
    for turn in range(SECONDS):
        await asyncio.sleep(due + turn - time.perf_counter())
        seat = snapshots[0]["player"]
        if not (moves := snapshots[seat]["moves"]):
            break
        message = {"version": snapshots[seat]["version"], "move": random.choice(moves)["text"]}
        posting = await request(port, "POST", f"{tokens[seat]}/move", json.dumps(message), posting)
        await posting[0].readuntil(b"\r\n\r\n{}")
        snapshots = [await next_snapshot(reader) for reader, _ in connections]
        # From when the move was due, so that a backlog in this client counts too.
        delays.append(time.perf_counter() - due - turn)
    for _, writer in [*connections, posting]:
        writer.close()


async def main(server):
    tables = [
        server.create(game, "me", "friend", **options)[:2]
        for game, options in GAMES * (TABLES // 4)
    ]
    delays = []
    await asyncio.gather(*(play(server.port, tokens, delays) for tokens in tables))
    percentiles = quantiles(delays, n=100)
    report("Moves", len(delays))
    report("Median delay, ms", 1000 * percentiles[49])
    report("99th percentile, ms", 1000 * percentiles[98], at_most=100)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        running = Server(Path(folder) / "tables.sqlite")
        try:
            asyncio.run(main(running))
        finally:
            running.kill()
