"""The examples, and further rules that try the hooks where the examples do not."""

import attrs
from tak_variants import PieRule

import boardgames as bg
from boardgames.tak import Tak
from boardgames.taki import CardType, Taki
from boardgames.tapatan import Achi, Board, LineGame, Tapatan

NAMES = {
    "tak_variants": ["NoWalls", "LayDown", "PieRule"],
    "taki_variants": ["DrawUntilPlayable", "NewCards", "PlayOn", "Teams"],
    "line_games": ["Shisima", "Tsoro", "TantFant", "Picaria"],
}
EXAMPLES = [f"{module}:{name}" for module, names in NAMES.items() for name in names]
STEPS = {"+": (0, 1), "-": (0, -1), ">": (1, 0), "<": (-1, 0)}


def after(state, moves):
    for move in moves.split(",") if "," in moves else moves.split():
        state = state.apply(move)
    return state


def legal(state):
    return [str(move) for move in state.legal_moves()]


def deal(game, *hands, top="r7", draw=""):
    return game.arrange([hand.split() for hand in hands], top, draw.split())


def beside(square, direction, distance=1):
    across, up = STEPS[direction]
    return chr(ord(square[0]) + across * distance) + str(int(square[1]) + up * distance)


@attrs.frozen
class Pass(bg.Rule):
    """A player may pass, and two passes in a row draw."""

    base: bg.Game = Tak(size=4)
    memory = 0

    def added_moves(self, state):
        return ["pass"]

    def apply_added(self, state, move):
        return state.with_turn((state.player + 1) % self.seats)

    def remember(self, state, move, after):
        return state.memory + 1 if str(move) == "pass" else 0

    def outcome(self, state):
        if state.memory == 2:
            return bg.Outcome.shared_by(range(self.seats), self.seats, "passed")
        return None


@attrs.frozen
class LinePass(Pass):
    base: bg.Game = Tapatan()
    breaks = ("position_round_trips",)


@attrs.frozen
class HigherCarry(bg.Rule):
    base: bg.Game = Tak(size=3)

    def added_moves(self, state):
        return state.spreads(min(state.game.size + 1, 8))

    def apply_added(self, state, move):
        return state.after_spread(move)


@attrs.frozen
class SecretPoint(bg.Rule):
    """Each side is dealt a corner. Holding it with all tokens placed wins."""

    base: bg.Game = Tapatan()
    CORNERS = ("a1", "c1", "a3", "c3")

    def deal(self, state, rng):
        return tuple(rng.choice(self.CORNERS) for _ in range(2))

    def hide(self, memory, side):
        return tuple(corner if owner == side else None for owner, corner in enumerate(memory))

    def guess(self, state, rng):
        return tuple(corner or rng.choice(self.CORNERS) for corner in state.memory)

    def outcome(self, state):
        for side in (1 - state.player, state.player):
            if state.owner(state.memory[side]) == side and not state.reserve(side):
                return bg.Outcome.shared_by([side], 2, "corner")
        return None


@attrs.frozen
class Custodial(bg.Rule):
    """A placement captures a stack that it encloses against another of the mover's."""

    base: bg.Game = Tak(size=4)
    breaks = ("pieces_are_conserved", "tps_round_trips")

    def apply(self, state, move):
        result = state.apply(move)
        for direction in STEPS if move.piece else ():
            pair = [beside(move.square, direction, distance) for distance in (1, 2)]
            tops = [result.top(square) for square in pair if square in state.game.squares]
            if [top and top.seat for top in tops] == [1 - state.player, state.player]:
                result = result.with_stack(pair[0], ())
        return result


@attrs.frozen
class Morris(bg.Rule):
    """A new line lets its maker take a token for good. With two left, you lose."""

    base: bg.Game = Achi()
    memory = False  # Whether the side to move must take.
    breaks = ("position_round_trips",)

    def _lines(self, state, side):
        lines = self.base.board.lines
        return {line for line in lines if all(state.owner(point) == side for point in line)}

    def _closes(self, state, after):
        return bool(self._lines(after, state.player) - self._lines(state, state.player))

    def allows(self, state, move):
        return not state.memory

    def added_moves(self, state):
        theirs = state.tokens(1 - state.player)
        return [f"take {point}" for point in theirs] if state.memory else []

    def apply(self, state, move):
        result = state.apply(move)
        return (result.with_turn(state.player) if self._closes(state, result) else result).resumed()

    def apply_added(self, state, move):
        rival = 1 - state.player
        taken = state.with_token(move.split()[1], None).with_reserve(rival, state.reserve(rival))
        return taken.with_turn(rival).resumed()

    def remember(self, state, move, after):
        return self._closes(state, after)

    def outcome(self, state):
        if len(state.tokens(state.player)) + state.reserve(state.player) < 3:
            return bg.Outcome.shared_by([1 - state.player], 2, "captures")
        return None


@attrs.frozen
class MustSpread(bg.Rule):
    """A stack of three that can move must."""

    base: bg.Game = Tak(size=4)

    def restrict(self, state, moves):
        return [one for one in moves if one.direction and len(state.stack(one.square)) > 2] or moves


@attrs.frozen
class SevensPassHands(bg.Rule):
    base: bg.Game = Taki(rounds=1)

    def apply(self, state, move):
        result = state.apply(move)
        if move.card and move.card.face == "7" and len(state.hands[state.player]) > 1:
            return result.with_cards(hands=result.hands[-1:] + result.hands[:-1])
        return result


@attrs.frozen
class FlatsOnly(bg.Rule):
    """Roads do not end the game."""

    base: bg.Game = Tak(size=4)

    def apply(self, state, move):
        result = state.apply(move)
        is_full = all(map(result.top, state.game.squares))
        is_spent = not all(any(result.reserve(side)) for side in (0, 1))
        return result.resumed() if result.road() and not (is_full or is_spent) else result


@attrs.frozen
class FirstToTwo(bg.Rule):
    """Any game is played again until a side has two wins, or three games are over."""

    base: bg.Game = Tapatan()
    memory = ()

    def apply(self, state, move):
        result = state.apply(move)
        return self.base.start(len(state.memory)) if result.is_terminal() else result

    def remember(self, state, move, after):
        outcome = state.apply(move).outcome()
        return (*state.memory, outcome.scores) if outcome else state.memory

    def outcome(self, state):
        totals = [sum(scores) for scores in zip(*state.memory, strict=True)]
        if len(state.memory) == 3 or 2 in totals:
            winners = [side for side, total in enumerate(totals) if total == max(totals)]
            return bg.Outcome.shared_by(winners, self.seats, "match")
        return None

    def without_history(self, state):
        return state


def shed_color(state, _):
    """Discard all your cards of this color."""
    hands, hand = list(state.hands), state.hands[state.player]
    hands[state.player] = [card for card in hand if card.color != state.color]
    shed = [card for card in hand if card.color == state.color]
    return state.with_cards(hands=hands, discards=[*shed, *state.discards])


def has_no_match(view, card):
    return view.matches(card) and not any(one.color == view.color for one in view.hand)


class OddCards(Taki):
    """One card for each way in which a declaration can differ from the standard ones."""

    cards = (
        *(kind for kind in Taki.cards if kind.face != "9"),
        attrs.evolve(next(kind for kind in Taki.cards if kind.face == "king"), copies=9),
        CardType("all", colored=True, copies=1, effect=shed_color),
        CardType("2", colored=True, copies=3, points=2),
        CardType("bomb", fits=has_no_match, then="skip", keeps_color=True),
        CardType("gift", colored=True, choices="seat", effect=lambda s, to: s.after_drawing(to, 2)),
        CardType("jump", choices="seat", effect=lambda state, seat: state.with_turn(seat)),
        CardType("more", then="again", copies=lambda game: game.seats),
        CardType("extra", then="plus", choices=["up", "down"], in_run=True),
        CardType("shield", answers=True, on_debt=True, finishes=False),
        CardType("paint", colored=True, choices="color"),
    )


@attrs.frozen(kw_only=True)
class FourInARow(LineGame):
    tokens: int = bg.option(4, between=(4, 6))
    board = Board(
        points={f"{file}{y + 1}": (x, y) for y in range(3) for x, file in enumerate("abcd")},
        paths=[
            *([f"{file}{rank}" for file in "abcd"] for rank in "123"),
            *([f"{file}{rank}" for rank in "123"] for file in "abcd"),
        ],
        lines=[[f"{file}{rank}" for file in "abcd"] for rank in "123"],
        start=("a1", ""),
    )


SwappedAchi = PieRule(Achi())
