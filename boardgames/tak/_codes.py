"""The numbers that the compiled core and the Python around it agree on."""

# Kinds of placement. DOUBLE_FLAT is the first move under the double black stack opening.
FLAT, WALL, CAPSTONE, DOUBLE_FLAT = range(4)

# Phases of the game.
NORMAL_PLAY, SWAP, DOUBLE_SWAP = range(3)

# Endings.
GOING_ON, WHITE_ROAD, BLACK_ROAD, FLAT_COUNT = range(4)

# Faults of a move.
LEGAL, OFF_THE_BOARD, WRONG_OPENING, OCCUPIED, NO_STONES, NO_CAPSTONES = range(6)
NOT_YOURS, OVER_CARRY_LIMIT, TOO_FEW_PIECES, LEAVES_THE_BOARD, BLOCKED = range(6, 11)

# Eight squares westward from h8, which no board allows.
NO_MOVE = 0xFFFF

# Directions in the order of their codes, and how each changes the square.
DIRECTIONS = "+-><"
STEPS = (8, -8, 1, -1)


def zeros(length: int) -> list[int]:
    """What stands in for a C array when the core runs interpreted."""
    return [0] * length
