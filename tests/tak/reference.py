"""A naive Tak, written from the rule book, for the real one to be compared with.

It imports nothing from the library. A square is `(file, rank)`, counted from 0. A stack is a list
of `(seat, kind)` from the bottom up, and a kind is its PTN letter: "", "S" or "C".
"""

import re
from functools import cache

FLAT, WALL, CAPSTONE = "", "S", "C"
RESERVES = {3: (10, 0), 4: (15, 0), 5: (21, 1), 6: (30, 1), 7: (40, 2), 8: (50, 2)}
DIRECTIONS = {"+": (0, 1), "-": (0, -1), "<": (-1, 0), ">": (1, 0)}


def name(square):
    return "abcdefgh"[square[0]] + str(square[1] + 1)


def per_seat(value, default):
    value = default if value is None else value
    return list(value) if isinstance(value, tuple) else [value, value]


@cache
def ways_to_drop(pieces):
    if pieces == 0:
        return [()]
    return [
        (first, *rest) for first in range(1, pieces + 1) for rest in ways_to_drop(pieces - first)
    ]


def spread(board, origin, direction, drops):
    """The squares that a spread changes, with their new stacks, or `None` if it is not allowed."""
    file, rank = origin
    hand = board[origin][-sum(drops) :]
    changes = {origin: board[origin][: -sum(drops)]}
    for dropped in drops:
        file, rank = file + DIRECTIONS[direction][0], rank + DIRECTIONS[direction][1]
        if (file, rank) not in board:
            return None
        stack = board[file, rank]
        if stack and stack[-1][1] != FLAT:
            lone_capstone = len(hand) == 1 and hand[0][1] == CAPSTONE
            if not (lone_capstone and stack[-1][1] == WALL):
                return None
            stack = [*stack[:-1], (stack[-1][0], FLAT)]
        changes[file, rank] = stack + hand[:dropped]
        hand = hand[dropped:]
    return changes


def has_road(board, size, seat):
    paved = {
        square
        for square, stack in board.items()
        if stack and stack[-1][0] == seat and stack[-1][1] != WALL
    }
    for axis in range(2):
        reached = [square for square in paved if square[axis] == 0]
        for file, rank in reached:
            for step in ((file + 1, rank), (file - 1, rank), (file, rank + 1), (file, rank - 1)):
                if step in paved and step not in reached:
                    reached.append(step)
        if any(square[axis] == size - 1 for square in reached):
            return True
    return False


class Reference:
    """A game in progress. `play` changes it."""

    def __init__(
        self,
        tps,
        komi=0,
        stones=None,
        capstones=None,
        opening="swap",
        repetitions=None,
        no_progress=None,
    ):
        rows, player, number = tps.split()
        rows = re.sub(r"x(\d)", lambda gap: ",".join("x" * int(gap[1])), rows).split("/")
        self.size, self.player, self.number = len(rows), int(player) - 1, int(number)
        self.komi, self.opening = komi, opening
        self.repetitions, self.no_progress = repetitions, no_progress
        self.stones = per_seat(stones, RESERVES[self.size][0])
        self.capstones = per_seat(capstones, RESERVES[self.size][1])
        self.board = {}
        for rank, row in enumerate(reversed(rows)):
            for file, cell in enumerate(row.split(",")):
                stack = [(int(digit) - 1, FLAT) for digit in cell if digit in "12"]
                if cell[-1] in (WALL, CAPSTONE):
                    stack[-1] = (stack[-1][0], cell[-1])
                self.board[file, rank] = stack
        self.quiet_plies = 0
        self.seen = [(self.board, self.player, self.in_opening())]

    def in_opening(self):
        return self.number == 1 and self.opening != "no-swap"

    def pieces(self):
        return [piece for stack in self.board.values() for piece in stack]

    def reserve(self, seat):
        kinds = [kind for owner, kind in self.pieces() if owner == seat]
        capstones = kinds.count(CAPSTONE)
        return self.stones[seat] - (len(kinds) - capstones), self.capstones[seat] - capstones

    def flats(self):
        tops = [stack[-1] for stack in self.board.values() if stack]
        return tops.count((0, FLAT)), tops.count((1, FLAT))

    def moves(self):
        """Each legal move's shortest PTN, with the squares that it changes and their new stacks."""
        if self.outcome():
            return {}
        if not self.in_opening():
            return self.placements(self.player) | self.spreads(self.player)
        double = self.opening == "double-black-stack" and self.player == 0
        prefix, stack = ("2", [(1, FLAT)] * 2) if double else ("", [(1 - self.player, FLAT)])
        return {prefix + name(square): {square: stack} for square in self.empty_squares()}

    def empty_squares(self):
        return [square for square, stack in self.board.items() if not stack]

    def placements(self, seat):
        stones, capstones = self.reserve(seat)
        kinds = ([FLAT, WALL] if stones else []) + ([CAPSTONE] if capstones else [])
        return {
            kind + name(square): {square: [(seat, kind)]}
            for square in self.empty_squares()
            for kind in kinds
        }

    def spreads(self, seat):
        moves = {}
        for square, stack in self.board.items():
            if not stack or stack[-1][0] != seat:
                continue
            for lifted in range(1, min(len(stack), self.size) + 1):
                start = (str(lifted) if lifted > 1 else "") + name(square)
                for direction in DIRECTIONS:
                    for drops in ways_to_drop(lifted):
                        if changes := spread(self.board, square, direction, drops):
                            end = "".join(map(str, drops)) if len(drops) > 1 else ""
                            moves[start + direction + end] = changes
        return moves

    def play(self, changes):
        """Make one of `moves()`."""
        before = sorted(self.pieces())
        self.board = self.board | changes
        # Only a placement or a flattening changes which pieces are on the board.
        self.quiet_plies = self.quiet_plies + 1 if sorted(self.pieces()) == before else 0
        if self.player == 1:
            self.number += 1
        self.player = 1 - self.player
        self.seen = [*self.seen, (self.board, self.player, self.in_opening())]

    def outcome(self):
        """`None`, or the scores, the reason and the points."""
        for seat in (1 - self.player, self.player):
            if has_road(self.board, self.size, seat):
                return self.win(seat, "road")
        if not self.empty_squares() or (0, 0) in (self.reserve(0), self.reserve(1)):
            white, black = self.flats()
            if white == black + self.komi:
                return (0.5, 0.5), "flats", (0, 0)
            return self.win(0 if white > black + self.komi else 1, "flats")
        if self.repetitions and self.seen.count(self.seen[-1]) >= self.repetitions:
            return (0.5, 0.5), "repetition", (0, 0)
        if self.no_progress and self.quiet_plies >= self.no_progress:
            return (0.5, 0.5), "no-progress", (0, 0)
        return None

    def win(self, seat, reason):
        points = self.size * self.size + sum(self.reserve(seat))
        return ((1, 0), reason, (points, 0)) if seat == 0 else ((0, 1), reason, (0, points))

    def is_tak(self):
        if self.outcome():
            return False
        seat = 1 - self.player
        moves = self.placements(seat) | self.spreads(seat)
        return any(has_road(self.board | changes, self.size, seat) for changes in moves.values())

    def tps(self):
        rows = []
        for rank in reversed(range(self.size)):
            stacks = [self.board[file, rank] for file in range(self.size)]
            cells = ["".join(f"{seat + 1}{kind}" for seat, kind in stack) for stack in stacks]
            row = ",".join(cell or "x" for cell in cells)
            rows.append(re.sub(r"x(,x)+", lambda gap: f"x{gap[0].count('x')}", row))
        return f"{'/'.join(rows)} {self.player + 1} {self.number}"
