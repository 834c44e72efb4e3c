"""Who has a table open."""

import asyncio
from time import monotonic

import attrs

from boardgames.web import limits

HERE, ABSENT, AWAY = "here", "absent", "away"


@attrs.define(eq=False)
class Listener:
    """An open event stream.

    Attributes:
        is_page: Whether it sends heartbeats, and is told when people come and go.
        changed: Set when it is due a snapshot.
    """

    token: str
    is_page: bool
    changed: asyncio.Event = attrs.Factory(asyncio.Event)


class Presence:
    """A link is here while it has a stream, absent once it has none, and in the end away."""

    def __init__(self) -> None:
        self.listeners: set[Listener] = set()
        self._created = monotonic()
        self._heard: dict[str, float] = {}

    def hear(self, token: str) -> None:
        """The link has shown a sign of life."""
        self._heard[token] = monotonic()

    def add(self, listener: Listener) -> None:
        self.listeners.add(listener)
        self.hear(listener.token)

    def remove(self, listener: Listener) -> None:
        if self.of(listener.token) == HERE:
            self.hear(listener.token)
        self.listeners.remove(listener)

    def of(self, token: str) -> str:
        silence = monotonic() - self._heard.get(token, self._created)
        is_alive = silence < limits.SILENT_SECONDS
        if any(one.token == token and (is_alive or not one.is_page) for one in self.listeners):
            return HERE
        return ABSENT if silence < limits.AWAY_SECONDS else AWAY
