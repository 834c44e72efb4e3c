"""Taki's options, and the ways to start a game."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import ClassVar

import attrs

from boardgames.core.chance import derive_seed, resolve_seed, shuffled
from boardgames.core.errors import BoardGamesError, NotationError, OptionError
from boardgames.core.messages import counted, quote
from boardgames.core.protocol import Game
from boardgames.options.domains import MAX_WORK, Boolean, Choice, Integer
from boardgames.options.fields import option, option_in
from boardgames.taki.cards import Card, CardType
from boardgames.taki.deck import Deck, deck_of
from boardgames.taki.edits import is_list, read_cards
from boardgames.taki.options import EDITIONS, CardPoints, PointsTable, by_edition
from boardgames.taki.standard_cards import STANDARD_CARDS
from boardgames.taki.state import TakiState, state_arguments
from boardgames.taki.transitions import MutableState

_MAX_HAND_SIZE = 51


# Without slots, so that the deck can be cached on the game.
@attrs.frozen(kw_only=True, repr=False, cache_hash=True, slots=False, getstate_setstate=True)
class Taki(Game[TakiState]):
    """Match colors and faces to be rid of your cards first.

    Attributes:
        cards: The types of card. A subclass may set others, as in `(*Taki.cards, CardType(...))`.
            A later one replaces an earlier one with the same face.
    """

    seats: int = option(4, "How many play.", between=(2, 10))
    edition: str = option(
        "house", "Which box's deck and rules to use.", choices=tuple(EDITIONS), headline=True
    )
    super_taki: str = by_edition(
        "super_taki", Choice(("choose", "inherit")), "How a Super Taki gets its color."
    )
    after_plus: str = by_edition(
        "after_plus", Choice(("same-color", "any-match")), "What may follow a Plus."
    )
    plus_three: str = by_edition(
        "plus_three",
        Choice(("off", "others", "everyone")),
        "Who draws three when a 3 is played on one's own Plus.",
    )
    free_draw: bool = by_edition("free_draw", Boolean(), "You may draw although you could play.")
    rounds: int = by_edition("rounds", Integer(1, cap=MAX_WORK), "Rounds in a game for points.")
    hand_size: int = option(8, "Cards dealt to each seat.", between=(1, _MAX_HAND_SIZE))
    last_card: str = option(
        "call", 'Whether a player must call "last card".', choices=("call", "auto")
    )
    scoring: str = option("points", "How the game is won.", choices=("points", "pyramid"))
    card_points: Mapping[str, int] = option_in(
        PointsTable(), CardPoints(), "What action cards left in a hand cost."
    )

    cards: ClassVar[Sequence[CardType]] = STANDARD_CARDS
    has_chance = True
    has_secrets = True
    extras: ClassVar[Mapping[str, str]] = {
        "rules": "boardgames.taki.text:rules",
        "laws": "boardgames.taki.laws:LAWS",
        "exchange": "boardgames.taki.laws:exchange",
        "coverage": "boardgames.taki.coverage:TakiCoverage",
        "players": "boardgames.taki.bots:PLAYERS",
        "variant_players": "boardgames.taki.bots:VARIANT_PLAYERS",
        "default_player": "boardgames.taki.bots:DEFAULT",
        "quick_player": "boardgames.taki.bots:QUICK",
        "encoding": "boardgames.taki.encoding:TakiEncoding",
        "ending": "boardgames.taki.text:ending",
        "picture": "boardgames.taki.picture:draw",
        "screen": "boardgames.taki.terminal:TakiScreen",
        "scene": "boardgames.taki.page:TakiScene",
    }

    def __attrs_post_init__(self) -> None:
        if self.seats * self.hand_size > (most := _max_dealt(self)):
            raise OptionError(
                f"at most {most} cards can be dealt, "
                f"so with {self.seats} seats hand_size is at most {most // self.seats}"
            )

    @cached_property
    def _declared_deck(self) -> Deck:
        return deck_of(self)

    @property
    def deck(self) -> tuple[Card, ...]:
        """All cards of this edition."""
        return self._declared_deck.contents

    @property
    def move_limit(self) -> int:
        # Random play with `free_draw` sometimes needs 25,000 moves to empty one hand.
        return 100_000 * (self.hand_size if self.scoring == "pyramid" else self.rounds)

    def start(self, seed: int | None = None) -> TakiState:
        mutable = MutableState.new(self, resolve_seed(seed))
        mutable.deal()
        return TakiState(*state_arguments(mutable))

    def arrange(
        self, hands: Sequence[Iterable[str]], top: str, draw: Iterable[str] = (), *, seed: int = 0
    ) -> TakiState:
        """Start from a given deal.

        Args:
            hands: Each seat's cards, by name.
            top: The leading card, which must have a color.
            draw: The next cards to be drawn, in order. The rest of the deck lies beneath.
            seed: Shuffles that rest, and deals the later rounds.
        """
        if not is_list(hands):
            raise OptionError(f"a deal is given as a list of hands, not as {quote(hands)}")
        dealt = [read_cards(self, hand) for hand in hands]
        leading, next_draws = self._declared_deck.read_card(top), read_cards(self, draw)
        if len(dealt) != self.seats:
            raise OptionError(
                f"the game has {self.seats} seats, but the deal has {counted(len(dealt), 'hand')}"
            )
        if not all(dealt):
            raise OptionError("every hand needs at least one card")
        if sum(map(len, dealt)) > _max_dealt(self):
            raise OptionError(f"at most {_max_dealt(self)} cards can be dealt")
        if leading.color is None:
            raise OptionError(f"the leading card must have a color, and {leading} has none")
        rest = self._deck_without(
            [leading, *next_draws, *(card for hand in dealt for card in hand)]
        )
        mutable = MutableState.new(self, resolve_seed(seed))
        beneath = shuffled(rest, Random(derive_seed(mutable.seed, "arrange")))
        mutable.open_round(dealt, leading, next_draws + beneath)
        return TakiState(*state_arguments(mutable))

    def _deck_without(self, cards: list[Card]) -> list[Card]:
        rest = Counter(self.deck)
        for card, wanted in Counter(cards).items():
            if wanted > rest[card]:
                raise OptionError(
                    f"the {self.edition} deck has {counted(rest[card], 'card')} named {card}, "
                    f"and the deal uses {wanted}"
                )
            rest[card] -= wanted
        return list(rest.elements())

    def read_position(self, text: str) -> TakiState:
        """The start for `hands | top | draw | seed`, such as `r5 king / g3 | r7 | b1 | 0`."""
        try:
            hands, top, draw, seed_text = text.split("|")
            seed = int(seed_text)
        except ValueError:
            raise NotationError(
                f"cannot read {quote(text)} as a deal such as 'r5 king / g3 | r7 | b1 | 0'"
            ) from None
        return self.arrange(
            [hand.split() for hand in hands.split("/")], top, draw.split(), seed=seed
        )

    def write_position(self, state: TakiState) -> str:
        hands = " / ".join(map(" ".join, state.hands))
        text = f"{hands} | {state.top} | {' '.join(state.pile)} | {state._seed}"
        if state.moves or len(state.discards) > 1 or self.read_position(text) != state:
            raise BoardGamesError("only a Taki game in which nobody has moved can be written")
        return text


def _max_dealt(game: Taki) -> int:
    """So that a colored card is left to lead."""
    return max(game._declared_deck.colored - 1, 0)
