"""Counting what games have met, and steering them toward what they have not."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from random import Random
from typing import Any

from boardgames.core.added_move import AddedMove
from boardgames.core.chance import pick, shuffled
from boardgames.core.protocol import Game, State
from boardgames.core.seating import base_view
from boardgames.options.building import owner_of, starts_as_declared
from boardgames.options.registry import extra
from boardgames.testing import hooks
from boardgames.testing.trace import Trace

# A group and a name. Those of the group `None` only steer, and are not reported.
Feature = tuple[str | None, Hashable]

_CANDIDATES = 8
# What a feature that is reported weighs, beside one that only steers.
_NAMED = 8
_KEPT_IN_A_FAMILY = 100
_FAMILIES_COMPARED = 3
_TAKEN_BACK = (0, 0, 0, 1, 2, 4, 8)
# Numbers of legal moves up to this are told apart, which leads toward a seat that has none.
_FEW_MOVES = 4


class Coverage:
    """Count-based exploration: a move is worth more the more seldom its features were met."""

    def __init__(self) -> None:
        self.counts: Counter[Feature] = Counter()
        # By family of features, a game that has just met each.
        self._archive: dict[Hashable, dict[Feature, Trace]] = {}
        self._resumed: Counter[Feature] = Counter()
        self._extras: dict[Game[Any], Any] = {}

    def _extra_of(self, game: Game[Any]) -> Any:
        if game not in self._extras:
            fits = starts_as_declared(game, "coverage") and owner_of(game, "coverage") is game
            make = fits and extra(game, "coverage")
            self._extras[game] = make and make(game)
        return self._extras[game]

    def features(self, before: State[Any], move: Any, after: State[Any]) -> Iterator[Feature]:
        old, new = base_view(before), base_view(after)
        own = self._extra_of(old.game)
        if own and not isinstance(move, AddedMove) and (old is before or move in old.legal_moves()):
            # What the base itself would have done, since its extra knows no other result.
            yield from own.met(old, move, new if old is before else old.apply_unchecked(move))
        else:
            yield "moves", "added" if own and not isinstance(move, str) else _first_word(move)
        if old is not before:
            yield from (("hooks", name) for name in hooks.effects_of_move(before, move, after))
            yield from (("hooks", name) for name in hooks.effects_in_play(after))
            memories = [one.memory for one in hooks.variant_layers(after) if hooks.is_rule(one)]
            yield from ((None, ("memory", *pair)) for pair in enumerate(memories))
        if outcome := after.outcome():
            won = before.player in outcome.winners
            yield None, ("ending", outcome.reason, won, min(len(outcome.winners), 2))
        else:
            choices = min(len(after.legal_moves()), _FEW_MOVES)
            yield None, ("choices", choices, after.player == before.player)

    def record(self, trace: Trace) -> None:
        """Count the last move of a trace."""
        if not trace.moves:
            return
        for feature in self.features(trace.states[-2], trace.moves[-1], trace.state):
            count = self.counts[feature] = self.counts[feature] + 1
            if count.bit_count() == 1:
                kept = self._archive.setdefault(_family(feature), {})
                kept[feature] = trace
                if len(kept) > _KEPT_IN_A_FAMILY:
                    del kept[max(kept, key=self.counts.__getitem__)]

    def rare_game(self, rng: Random) -> Trace | None:
        """A game at a rare feature of any family, or a few moves before it."""
        if not self._archive:
            return None
        # Of a few families, so that a large one does not take all the turns.
        families = [pick(list(self._archive.values()), rng) for _ in range(_FAMILIES_COMPARED)]
        kept = {feature: trace for family in families for feature, trace in family.items()}
        feature = min(
            kept, key=lambda one: (self.counts[one] + self._resumed[one]) * (0.3 + rng.random())
        )
        self._resumed[feature] += 1
        trace = kept[feature]
        return trace.taken_back(max(pick(_TAKEN_BACK, rng), trace.state.is_terminal()))

    def rarest_move(self, state: State[Any], rng: Random) -> list[Any]:
        """Of some moves, the one with the rarest features; none if all end as was seen before."""
        best, most = [], 0.0
        for move in _candidates(state.legal_moves(), rng):
            after = state.apply_unchecked(move)
            counts = {one: self.counts[one] for one in self.features(state, move, after)}
            if after.is_terminal() and all(counts.values()):
                continue
            worth = sum([(_NAMED if one[0] else 1) / (1 + count) for one, count in counts.items()])
            if worth > most:
                best, most = [move], worth
        return best


def _candidates(moves: Sequence[Any], rng: Random) -> list[Any]:
    """A sample that does not miss the few moves which a rule adds: of another type, or last."""
    if len(moves) == 1:
        return []
    mixed = shuffled(moves, rng)
    of_each_type = {type(move): move for move in mixed}
    return list(dict.fromkeys([*mixed[:_CANDIDATES], *of_each_type.values(), moves[-1]]))


def _family(feature: Feature) -> Hashable:
    group, name = feature
    return name[0] if group is None and isinstance(name, tuple) and name else group


def _first_word(move: object) -> str:
    return str(move).strip().partition(" ")[0]


class RuleCoverage(Coverage):
    """Also counts the hooks that do not decide the play, and knows what ought to be met."""

    def __init__(self) -> None:
        super().__init__()
        self.expected: dict[Feature, None] = {}
        # For each `allows` that has returned `None`, the move.
        self.answered_none: dict[str, Any] = {}

    def record(self, trace: Trace) -> None:
        super().record(trace)
        state = trace.state
        effects = list(hooks.effects_beside_play(state))
        if not trace.moves:
            effects += [*hooks.effects_at_start(state, trace.seed), *hooks.effects_in_play(state)]
            self.expected |= dict.fromkeys(self._expected(state))
        self.counts.update(("hooks", name) for name in effects)
        for layer in hooks.variant_layers(state):
            for move in (
                hooks.answered_none(layer) if "allows" in hooks.hooks_of(layer.game) else ()
            ):
                self.answered_none.setdefault(hooks.hook_name(layer, "allows"), move)

    def _expected(self, start: State[Any]) -> Iterator[Feature]:
        layers, own = hooks.variant_layers(start), self._extra_of(base_view(start).game)
        for layer in layers:
            for hook in hooks.hooks_of(layer.game):
                if hook != "all_added_moves":  # A declaration, which a law checks.
                    yield "hooks", hooks.hook_name(layer, hook)
        # A variant may well forbid what its base expects, such as a card.
        yield from (one for one in (own.expected if own else ()) if one[0] == "hooks" or not layers)

    def unmet(self) -> list[Feature]:
        return [feature for feature in self.expected if not self.counts[feature]]

    def by_group(self) -> dict[str, dict[str, int]]:
        """What is expected in the order of its declaration, then the rest by count."""
        groups: dict[str, dict[str, int]] = {"moves": {}}
        for feature in [*self.expected, *dict(self.counts.most_common())]:
            if (group := feature[0]) is not None:
                groups.setdefault(group, {})[str(feature[1])] = self.counts[feature]
        return {group: counts for group, counts in groups.items() if counts}
