"""What `play` starts, one file holds, and `resume` goes on with. By default that is one game."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import Any, Self

import attrs
import click

from boardgames.cli.host import Host, emit_game
from boardgames.cli.output import console
from boardgames.cli.saving import Saver
from boardgames.core.player import Player
from boardgames.core.playing import Sitting
from boardgames.core.record import Record


@attrs.frozen
class Bout:
    """A saved bout, and how to start a new one.

    Attributes:
        record: Its latest game.
    """

    record: Record[Any]

    @classmethod
    def flags(cls) -> list[click.Option]:
        """Further flags of `play`. Their values go to `start`."""
        return []

    @classmethod
    def start(cls, first: Sitting[Any], saver: Saver, as_json: bool, **flags: Any) -> None:
        terminal = console(stderr=as_json)
        with closing(first):
            host = Host(first, terminal, saver)
            terminal.quiet = as_json and not host.humans
            ended = host.run()
        if as_json:
            emit_game(first.record())
        saver.take_leave(terminal, finished=ended)

    @classmethod
    def of_several(cls, first: Record[Any], others: Iterator[Record[Any]]) -> Self | None:
        """The bout that a file's games make together. If they make none, `others` is not read."""
        return None

    def is_over(self) -> bool:
        return self.record.outcome is not None and self.record.outcome.reason != "declared"

    def loses_nothing(self) -> bool:
        """Whether going on keeps all that the file says. It would replace a declared result."""
        return self.record.outcome is None

    def seated(self, players: Sequence[Player]) -> Sequence[Player]:
        """Players in the order in which `play` takes them, put in that of the record's."""
        return players

    def resume(self, players: Sequence[Player], saver: Saver, as_json: bool) -> None:
        """The players are in the order of the record's."""
        Bout.start(Sitting(self.record, players), saver, as_json)
