"""Lists a position's features for training. Compiled like `_board`."""

import boardgames.tak._primitives as primitives
import boardgames.tak.engine._inputs as inputs
from boardgames.tak.engine._node import Node
from boardgames.tak.engine._tactical_inputs import MAX_TACTICAL_FEATURES, TacticalFeatures

_MOST_FEATURES = 2 * 64 + 5 + MAX_TACTICAL_FEATURES


class FeatureList:
    def __init__(self) -> None:
        self.tactical = TacticalFeatures()
        self.memory = bytearray(2 * _MOST_FEATURES)
        self.features = primitives.vector_in(self.memory, _MOST_FEATURES)
        self.length = 0

    def of(self, node: Node, threatened: bool) -> bytearray:
        """All features of an unfinished position, as 16-bit numbers."""
        self.length, board = 0, node.board
        for square in range(64):
            if board.heights[square]:
                self._add(inputs.stack_feature(board, square))
            if inputs.is_deep(board, square):
                self._add(inputs.deep_feature(board, square))
        for seat in range(2):
            self._add(inputs.reserve_feature(board, seat))
            self._add(
                inputs.road_feature(board, node.info, seat, threatened and seat != board.side)
            )
        self._add(inputs.lead_feature(board, node.half_komi))
        self.tactical.find(board, node.info)
        for index in range(self.tactical.length):
            self._add(inputs.BASIC_FEATURES + self.tactical.features[index])
        return self.memory[: 2 * self.length]

    def _add(self, feature: int) -> None:
        self.features[self.length] = feature
        self.length += 1
