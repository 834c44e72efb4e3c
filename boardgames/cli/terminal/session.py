"""One run of `play` or `resume`: its players, its console and its save file."""

from collections.abc import Mapping, Sequence
from typing import Any

from boardgames.arena.workers import IsolatedPlayer, can_isolate
from boardgames.cli.saves import Saver
from boardgames.cli.terminal import prompt
from boardgames.cli.terminal.loop import TerminalLoop
from boardgames.core.player import Player, close_quietly
from boardgames.core.protocol import Game
from boardgames.live import LiveGame
from boardgames.options.building import values_of
from boardgames.options.players import HUMAN, describe, is_human, make_player
from boardgames.options.registry import name_of
from boardgames.records.record import Record
from boardgames.render.console import console, emit, printable, renderable


def build_players(specs: Sequence[str], game: Game[Any], *, timed: bool) -> list[str | Player]:
    """Under a time limit, a user's own bot gets a process, so that it can be killed."""
    players: list[str | Player] = []
    for spec in specs:
        player = HUMAN if is_human(spec) else make_player(spec, game)
        if timed and not isinstance(player, str) and can_isolate(spec, game):
            close_quietly(player)
            player = IsolatedPlayer(spec, game, describe(player))
        players.append(player)
    return players


class TerminalSession:
    """The `Terminal` of one run of `play` or `resume`."""

    def __init__(self, saver: Saver, players: Sequence[str | Player], as_json: bool) -> None:
        self._saver, self._as_json, self._console = saver, as_json, console(stderr=as_json)
        self._console.quiet = as_json and not any(map(is_human, players))

    def play(self, live: LiveGame[Any], earlier: Sequence[Record[Any]] = ()) -> bool:
        with live:
            ended = TerminalLoop(live, self._console, self._saver, earlier).run()
        record, game, outcome = live.record, live.game, live.outcome
        seating = {"players": record.players, "seed": record.seed}
        self.report({"game": name_of(game), "options": values_of(game), **seating})
        ending = {"scores": outcome and outcome.scores, "reason": outcome and outcome.reason}
        self.report({"moves": list(map(str, record.moves)), **ending})
        return ended

    def print(self, *lines: object) -> None:
        for line in lines:
            self._console.print(renderable(line))

    def ask(self, question: str, completions: Sequence[str] = ()) -> str:
        return prompt.ask(self._console, printable(question), completions)

    def report(self, values: Mapping[str, Any]) -> None:
        if self._as_json:
            emit(values)

    def finish(self, ended: bool) -> None:
        self._saver.report_location(self._console, finished=ended)
