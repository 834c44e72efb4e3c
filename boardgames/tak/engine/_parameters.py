"""The search's constants, which `training.tuning` sets. Compiled like `_board`."""

from collections.abc import Mapping


class Parameters:
    """The tuned values, with any changes. A move's rating is in the units of a history score."""

    def __init__(self, changes: Mapping[str, int]) -> None:
        # Reverse futility pruning's margin, and the margin that halves the moves to try.
        self.rfp_margin = 23
        self.rfp_per_ply = 19
        self.futility_per_ply = 132
        # Late-move pruning: the moves to try, in sixteenths, by the square of the depth.
        self.lmp_base = 52
        self.lmp_per_square = 34
        # A move that is rated this far below the prior's favorite is pruned.
        self.rating_margin = 7453
        self.rating_per_ply = 2588
        # So is a spread that gains fewer flats than this, in sixteenths.
        self.gain_base = 41
        self.gain_per_ply = 17
        # Late-move reductions, in 1,024ths of a ply.
        self.lmr_base = 1256
        self.lmr_per_log = 418
        self.lmr_pv = 1425
        self.lmr_threat = 2328
        self.lmr_defense = 351
        self.lmr_cut_node = 379
        self.lmr_rating = 69
        self.lmr_static = 11
        # Move ordering. The malus is in 64ths of the bonus.
        self.prior_weight = 62
        self.killer_bonus = 4129
        self.history_per_ply = 345
        self.history_malus = 42
        # The weight of correction history, in 4,096ths.
        self.correction_weight = 87
        for name in changes:
            setattr(self, name, changes[name])
