"""What Tak's engine can say about positions and games."""

from boardgames.tak.engine.analyst import Line
from boardgames.tak.engine.review import Verdict, best_lines, review
from boardgames.tak.engine.tinue import Tinue, find_tinue

__all__ = ["Line", "Tinue", "Verdict", "best_lines", "find_tinue", "review"]
