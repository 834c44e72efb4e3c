"""A game's evaluation graph as SVG."""

from collections.abc import Sequence

from boardgames.render.svg import ACCENT, INK, MUTED, box, canvas, label, shape
from boardgames.tak.engine.review import Verdict

_LEFT, _TOP, _WIDTH, _HEIGHT = 52, 40, 640, 220


def draw_graph(verdicts: Sequence[Verdict]) -> str:
    """White's chance after each move, with the mistakes marked."""
    step, floor = _WIDTH / max(len(verdicts) - 1, 1), _TOP + _HEIGHT
    places = [
        (_LEFT + index * step, floor - _HEIGHT * verdict.white_chance)
        for index, verdict in enumerate(verdicts)
    ]
    move_index = [(_LEFT, floor), *places, (_LEFT + _WIDTH, floor)]
    parts = [
        label("White's chance after each move", _LEFT, 20, 14, "start", font_weight="bold"),
        box(_LEFT, _TOP, _WIDTH, _HEIGHT, 0, fill="#57514c"),
        shape("polygon", points=" ".join(f"{x:.1f},{y:.1f}" for x, y in move_index), fill="#fff"),
        box(_LEFT, _TOP + _HEIGHT / 2, _WIDTH, 1, 0, fill="#a59a8d"),
        box(_LEFT, _TOP, _WIDTH, _HEIGHT, 0, fill="none", stroke=INK),
    ]
    for share in (0, 0.5, 1):
        parts.append(
            label(f"{share:.0%}", _LEFT - 8, floor - _HEIGHT * share, 12, "end", fill=MUTED)
        )
    labeled_every = 10 * (len(verdicts) // 200 + 1)
    for (x, y), verdict in zip(places, verdicts, strict=True):
        if (verdict.state.ply + 2) % labeled_every == 0:
            parts.append(label(verdict.state.ply // 2 + 1, x, floor + 14, 12, fill=MUTED))
        if verdict.mark:
            tip = shape("title", f"{verdict.move}{verdict.mark}".replace("<", "&lt;"))
            parts.append(shape("circle", tip, cx=x, cy=y, r=2 + 2 * len(verdict.mark), fill=ACCENT))
    return canvas(_LEFT + _WIDTH + 24, floor + 32, "White's chance after each move", parts)
