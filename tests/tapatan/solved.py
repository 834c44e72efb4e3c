"""Every reachable position of 32 variants, against figures from two independent solvers.

The 5,390 positions of plain Tapatan are also GamesCrafters' figure. That it is a first-player win,
and a draw without the center opening, is in Wikipedia's "Three men's morris".
"""

OPTIONS = ("tokens", "jump", "center_required", "diagonal_wins", "blocked")
# The options, then the positions (finished ones included), the winning seat and the plies it takes.
SOLVED = [
    (3, False, False, True, "pass", 5390, 0, 9),
    (3, False, False, True, "lose", 5390, 0, 9),
    (3, False, False, False, "pass", 5470, None, None),
    (3, False, False, False, "lose", 5466, None, None),
    (3, False, True, True, "pass", 5550, None, None),
    (3, False, True, True, "lose", 5550, None, None),
    (3, False, True, False, "pass", 5630, None, None),
    (3, False, True, False, "lose", 5626, None, None),
    (3, True, False, True, "pass", 5390, 0, 9),
    (3, True, False, True, "lose", 5390, 0, 9),
    (3, True, False, False, "pass", 5470, None, None),
    (3, True, False, False, "lose", 5470, None, None),
    (3, True, True, True, "pass", 5550, None, None),
    (3, True, True, True, "lose", 5550, None, None),
    (3, True, True, False, "pass", 5630, None, None),
    (3, True, True, False, "lose", 5630, None, None),
    (4, False, False, True, "pass", 5724, 0, 11),
    (4, False, False, True, "lose", 5716, 0, 11),
    (4, False, False, False, "pass", 5935, 0, 13),
    (4, False, False, False, "lose", 5919, 0, 15),
    (4, False, True, True, "pass", 6164, 0, 11),
    (4, False, True, True, "lose", 6140, 0, 9),
    (4, False, True, False, "pass", 6359, None, None),
    (4, False, True, False, "lose", 6327, 1, 14),
    (4, True, False, True, "pass", 5768, None, None),
    (4, True, False, True, "lose", 5764, None, None),
    (4, True, False, False, "pass", 5971, None, None),
    (4, True, False, False, "lose", 5967, None, None),
    (4, True, True, True, "pass", 6164, None, None),
    (4, True, True, True, "lose", 6160, None, None),
    (4, True, True, False, "pass", 6359, None, None),
    (4, True, True, False, "lose", 6355, None, None),
]
