"""Answers by trying everything, through the public rules alone."""


def makes_road(state, seat):
    outcome = state.outcome()
    return outcome is not None and outcome.reason == "road" and outcome.winners == (seat,)


def forces_road(state, plies, seat=None):
    seat = state.player if seat is None else seat
    if state.is_terminal() or plies <= 0:
        return makes_road(state, seat)
    after = (forces_road(state.apply(move), plies - 1, seat) for move in state.legal_moves())
    return any(after) if state.player == seat else all(after)
