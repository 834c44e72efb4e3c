"""Runs the AlphaZero example as it is, and draws the guide's curve. Needs PyTorch."""

import re
import subprocess
import sys
from pathlib import Path

from tests.benchmarks.measuring import report

ROOT = Path(__file__).parents[2]
LINE = re.compile(r"([\d.]+) min, .* score ([\d.]+)% \(([\d.]+)% to ([\d.]+)%\)")
MINUTES = 12


def x(minutes):
    return round(56 + 560 * minutes / MINUTES)


def y(percent):
    return round(240 - 2 * percent)


def picture(points):
    line = " ".join(f"{x(minutes)},{y(score)}" for minutes, score, _, _ in points)
    parts = [
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 290" width="640" role="img" '
        'font-family="Helvetica, Arial, sans-serif" font-size="14" fill="#2b2622">',
        '<rect width="640" height="290" rx="12" fill="#faf6ee"/>',
        '<text x="56" y="24">Score against plain mcts on 4x4 Tak, with 95% intervals</text>',
        '<text x="336" y="280" text-anchor="middle">Minutes from the start</text>',
        *(
            f'<path d="M{x(0)} {y(percent)}H{x(MINUTES)}" stroke="#ddd3c2"/>'
            f'<text x="48" y="{y(percent) + 5}" text-anchor="end">{percent}%</text>'
            for percent in range(0, 101, 20)
        ),
        *(
            f'<text x="{x(minutes)}" y="260" text-anchor="middle">{minutes}</text>'
            for minutes in range(0, MINUTES + 1, 2)
        ),
        f'<polyline points="{line}" fill="none" stroke="#2f6690" stroke-width="2"/>',
        *(
            f'<path d="M{x(minutes)} {y(low)}V{y(high)}" stroke="#2f6690"/>'
            f'<circle cx="{x(minutes)}" cy="{y(score)}" r="4" fill="#2f6690">'
            f"<title>{score}% after {minutes} minutes</title></circle>"
            for minutes, score, low, high in points
        ),
        "</svg>\n",
    ]
    return "\n".join(parts)


if __name__ == "__main__":
    command, points = [sys.executable, ROOT / "examples" / "alphazero.py"], []
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as example:
        for printed in example.stdout:
            print(printed, end="", flush=True)
            points.append(tuple(map(float, LINE.search(printed).groups())))
    if example.returncode:
        sys.exit(example.returncode)
    report("Minutes in all", points[-1][0], at_most=15)
    report("The last score, in percent", points[-1][1], at_least=80)
    (ROOT / "docs" / "pictures" / "alphazero.svg").write_text(picture(points), encoding="utf-8")
