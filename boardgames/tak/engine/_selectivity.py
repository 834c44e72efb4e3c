"""Which moves the search prunes or reduces. Compiled like `_board`."""

from math import log

from boardgames.tak._codes import NO_MOVE
from boardgames.tak._movegen import MAX_MOVES
from boardgames.tak.engine._node import Node
from boardgames.tak.engine._ordering import ANY_GAIN
from boardgames.tak.engine._parameters import Parameters

_LOG = [round(32 * log(max(number, 1))) for number in range(64)]
_RFP_MAX_DEPTH = 7
_MOST_ABOVE_ALPHA, _MOST_BELOW_ALPHA = 150, 250


def is_far_above(params: Parameters, node: Node, depth: int, beta: int) -> bool:
    """Reverse futility pruning: whether the static evaluation makes a search needless."""
    if node.threat != NO_MOVE or depth > _RFP_MAX_DEPTH:
        return False
    return node.static - params.rfp_margin - params.rfp_per_ply * depth >= beta


def late_move_limit(params: Parameters, node: Node, depth: int, alpha: int) -> int:
    """Late-move pruning: how many moves to search, or half as many if that seems futile."""
    if node.ply == 0:
        return MAX_MOVES
    move_limit = (params.lmp_base + params.lmp_per_square * depth * depth) >> 4
    is_futile = node.static + params.futility_per_ply * (depth + 1) <= alpha
    return max(move_limit >> (is_futile and node.threat == NO_MOVE), 1)


def is_rated_too_low(params: Parameters, node: Node, depth: int) -> bool:
    return node.ply > 0 and node.rating < -params.rating_margin - params.rating_per_ply * depth


def least_gain(params: Parameters, node: Node, depth: int) -> int:
    """The flats that a spread must gain to be rated at all."""
    if node.ply == 0 or node.threat != NO_MOVE:
        return ANY_GAIN
    return (params.gain_base - params.gain_per_ply * depth) >> 4


def late_move_reduction(
    params: Parameters, node: Node, depth: int, alpha: int, tried: int, is_pv: bool, is_cut: bool
) -> int:
    """The plies to take from `depth` for the node's child, which must have been evaluated."""
    log_product = _LOG[min(depth + 1, 63)] * _LOG[min(tried + 1, 63)]
    scaled = params.lmr_base + ((log_product * params.lmr_per_log) >> 10)
    scaled += params.lmr_cut_node * is_cut - params.lmr_pv * is_pv
    scaled -= params.lmr_threat * (node.child.threat != NO_MOVE)
    scaled -= params.lmr_defense * (node.threat != NO_MOVE)
    scaled -= (node.rating * params.lmr_rating) >> 10
    below_alpha = max(-_MOST_ABOVE_ALPHA, min(alpha + node.child.static, _MOST_BELOW_ALPHA))
    scaled += params.lmr_static * below_alpha
    return max(0, min(scaled >> 10, depth))
