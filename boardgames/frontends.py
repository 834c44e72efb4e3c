"""What a game may offer to the terminal and the page. Each default serves any game."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Protocol, Self, cast

import attrs

from boardgames.analysis.analyst import Analyst
from boardgames.core.player import Player
from boardgames.core.protocol import Game, list_moves
from boardgames.core.rule import Rule
from boardgames.core.variant import Variant
from boardgames.live import LiveGame
from boardgames.options.building import Template, class_of, innermost, layers_of
from boardgames.options.registry import extra
from boardgames.records.record import Record, without_result

if TYPE_CHECKING:
    import click

__all__ = ["GameReader", "SavedGame", "Scene", "Screen", "Step", "Terminal"]


class Screen:
    """The base of the extra `screen`, which shows a game in the terminal.

    Its methods return a `str`, which is shown as it is, or anything that Rich can print. Under a
    variant they are given the base game's views.

    Attributes:
        game: The rules.
        names: What to call each seat.
        position_flag: Another name for `--position`, such as `"--tps"`.
    """

    position_flag: ClassVar[str | None] = None

    def __init__(self, game: Game[Any], names: Sequence[str]) -> None:
        self.game, self.names = game, names

    def notation(self) -> str:
        """How to type a move."""
        return "Type a move as `moves` lists it."

    def draw(self, view: Any, last_move: Any) -> object:
        """The position."""
        return str(view)

    def advice(self, view: Any, moves: Sequence[Any]) -> object:
        """What to say under the position to the person who must move, or `None`."""
        return f"You can play {list_moves(moves)}"

    def narrate(self, before: Any, move: Any, after: Any) -> Sequence[object]:
        """Lines that say what a move did, from one seat's views before and after it."""
        return [f"{self.names[before.player]} played {move}."]

    def place_in_log(self, view: Any) -> tuple[int, int] | None:
        """For moves that are numbered in pairs: the next move's number, and its column, 0 or 1."""
        return None


class Step(NamedTuple):
    """A move as one seat saw it.

    Attributes:
        before: That seat's view before the move.
        move: The move. One that a variant adds as text is a `str`.
        after: Its view after the move.
        names: Who had each seat at the time.
    """

    before: Any
    move: Any
    after: Any
    names: Sequence[str]


class Scene:
    """The base of the extra `scene`, which turns views into JSON for the page.

    A variant without a scene of its own uses its base's, which is given the base game's views.

    Attributes:
        script: The JavaScript module that draws it. A `.css` file of the same name is loaded too.
        bots: The players that the page offers, with their labels. Each must answer within seconds.
        default_bot: The one that the form starts with.
        adviser: The player that gives hints.
        solvable: Whether each move's solved value can be shown.
    """

    script: ClassVar[Path | None] = None
    bots: ClassVar[Mapping[str, str]] = {
        "minimax:time=0.5": "Minimax",
        "mcts:time=0.5": "Tree search",
        "random": "Random",
    }
    default_bot = adviser = "minimax:time=0.5"
    solvable = False

    def draw(self, view: Any, last_move: Any) -> dict[str, Any]:
        """The position, which the script gets as `scene`.

        An override is also given each of these that it has a parameter for: `names`, of the seats;
        `recent`, a `Step` for each move from the start of the viewer's last turn on; and
        `variant_view`, the view of the variant whose base is drawn, or `None`.
        """
        return {"text": str(view)}

    def describe_move(self, move: Any) -> dict[str, Any]:
        """What the script needs to know of a legal move, beside its `text`."""
        return {}

    def narrate(self, view: Any, names: Sequence[str]) -> str:
        """The move that led to a spectator's view, in words; `""` shows its notation.

        An override with a parameter `before` is also given the view before the move.
        """
        return ""

    def place_in_log(self, view: Any) -> tuple[int, int] | None:
        """For moves that are listed in pairs: the next move's number, and its column, 0 or 1."""
        return None

    def starts_new_round(self, before: Any, after: Any) -> bool:
        """Whether the clocks wait a while after this move, for people to read a round's result."""
        return False

    def illustrated_rules(self, game: Any) -> tuple[str, Mapping[str, str]] | None:
        """The rules for players in Markdown, and by name the SVG of each `![words](name)` in it.

        Without them, the page shows the extra `rules`.
        """
        return None


class Terminal(Protocol):
    """What `play` and `resume` give a `SavedGame`."""

    def play(self, live: LiveGame[Any], earlier: Sequence[Record[Any]] = ()) -> bool:
        """Run a game, saved after the `earlier` ones in one file. Return whether it ended."""

    def print(self, *lines: object) -> None:
        """Show text, or anything that Rich can print."""

    def ask(self, question: str, completions: Sequence[str] = ()) -> str:
        """One typed line. Raises `EOFError` or `KeyboardInterrupt` if the person leaves."""

    def report(self, values: Mapping[str, Any]) -> None:
        """Print an object on stdout, if `--json` was given."""


class GameReader(Protocol):
    """What a command of the extra `commands` gets, if it has a parameter `reader`.

    Attributes:
        options: The game options that were given for files that leave them out.
    """

    options: dict[str, Any]

    def games(self, path: Path | str | None) -> Iterator[tuple[int, Record[Any]]]:
        """Each game of a file with its number, or the one that `--number` picks.

        `None` is the latest save. A `str` names a file, or is itself a position or a link.
        """

    def only_game(self, path: Path | str | None) -> Record[Any]:
        """Likewise, but a file of several games needs `--number`."""


@attrs.frozen
class SavedGame:
    """The base of the extra `saved_game`: what one save file holds, such as a game or a series.

    Attributes:
        record: Its latest game.
    """

    record: Record[Any]

    @classmethod
    def flags(cls) -> "list[click.Option]":
        """Further flags of `play`. Their values go to `start`."""
        return []

    @classmethod
    def start(cls, first: LiveGame[Any], terminal: Terminal, **flags: Any) -> bool:
        """Play from the game that `play` has set up. Return whether all was played to the end."""
        return terminal.play(first)

    @classmethod
    def from_records(cls, first: Record[Any], others: Iterator[Record[Any]]) -> Self | None:
        """What a file's games make together, or `None`, without reading `others`."""
        return None

    def is_over(self) -> bool:
        """Whether nothing is left to play. Play may go on past a declared result."""
        return self.record.outcome is not None and self.record.outcome.reason != "declared"

    def can_overwrite(self) -> bool:
        """Whether saving to the same file would lose nothing, such as a declared result."""
        return self.record.outcome is None

    def in_seat_order(self, players: Sequence[str | Player]) -> Sequence[str | Player]:
        """Players as `play` takes them, in the order of the record's seats."""
        return players

    def resume(self, players: Sequence[str | Player], terminal: Terminal) -> bool:
        """Play on with these players, in the order of the record's seats, as `start` does."""
        changes = without_result(self.record) if self.record.outcome else {}
        return terminal.play(LiveGame.resume(attrs.evolve(self.record, **changes), players))


def inherited_extra(template: Template, name: str, default: Any) -> Any:
    """A subclass that replaces `extras` keeps the front ends of its ancestors."""
    ancestors = (cls for cls in class_of(template).__mro__ if issubclass(cls, Game))
    return next((extra(cls, name) for cls in ancestors if name in cls.extras), default)


def nearest_extra(template: Template, name: str) -> tuple[Any, list[Template]]:
    """The outermost such extra or `None`, and the variants around the game that it is for."""
    layers = layers_of(template)
    offered = [inherited_extra(layer, name, None) for layer in layers]
    if (chosen := next(filter(None, offered), None)) is None:
        return None, []
    # A variant may have copied the extras of its base.
    return chosen, layers[: max(at for at, one in enumerate(offered) if one is chosen)]


def screen_class(template: Template) -> type[Screen]:
    return cast(type[Screen], inherited_extra(innermost(template), "screen", Screen))


def position_word(template: Template) -> str:
    """What a game calls its notation for positions, as a command or a suffix."""
    return (screen_class(template).position_flag or "position").lstrip("-")


def saved_game_class(template: Template) -> type[SavedGame]:
    return cast(type[SavedGame], inherited_extra(template, "saved_game", SavedGame))


def has_no_more_positions(variant: Template) -> bool:
    """Whether the solver is sure to manage the variant if it manages the base."""
    cls: Any = class_of(variant)
    return not issubclass(cls, Rule) and cls.without_history is Variant.without_history


def analyst_class(template: Template) -> type[Analyst] | None:
    """A variant keeps its base's only if that is the solver, which plays by any rules."""
    chosen, variants = nearest_extra(template, "analyst")
    suits = not variants or (chosen is Analyst and all(map(has_no_more_positions, variants)))
    return chosen if suits else None


@lru_cache(maxsize=2, typed=True)  # Few, since each may hold a large table.
def analyst_for(game: Game[Any]) -> Analyst | None:
    """One for each process and game, so it is for the main thread."""
    cls = analyst_class(game)
    return cls(game) if cls else None
