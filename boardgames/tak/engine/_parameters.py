"""The search's constants, which `training.tuning` sets. Compiled like `_board`."""

from collections.abc import Mapping


class Parameters:
    """The tuned values, with any changes. A move's rating is in the units of a history score."""

    def __init__(self, changes: Mapping[str, int]) -> None:
        # Reverse futility pruning's margin, and the margin that halves the moves to try.
        self.rfp_margin = 10
        self.rfp_per_ply = 25
        self.rfp_improving = 0
        self.futility_per_ply = 350
        # Late-move pruning: the moves to try, in sixteenths, by the square of the depth.
        self.lmp_base = 80
        self.lmp_per_square = 24
        self.lmp_improving = 0
        # A move that is rated this far below the prior's favorite is pruned.
        self.rating_margin = 6000
        self.rating_per_ply = 2500
        # So is a spread that gains fewer flats than this, in sixteenths.
        self.gain_base = 32
        self.gain_per_ply = 8
        # Late-move reductions, in 1,024ths of a ply.
        self.lmr_base = 1024
        self.lmr_per_log = 750
        self.lmr_pv = 1024
        self.lmr_threat = 2048
        self.lmr_defense = 0
        self.lmr_cut_node = 0
        self.lmr_improving = 0
        self.lmr_rating = 100
        self.lmr_static = 0
        # Move ordering. The malus is in 64ths of the bonus.
        self.prior_weight = 32
        self.killer_bonus = 3000
        self.history_per_ply = 250
        self.history_malus = 32
        # The weights of correction history.
        self.correction_weight = 64
        self.move_correction = 0
        self.killer_first = 0
        self.table_estimate = 0
        for name in changes:
            setattr(self, name, changes[name])
