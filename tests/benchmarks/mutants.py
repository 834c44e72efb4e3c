"""Small mistakes to plant in the rules: which code gets them, and of which kinds."""

import ast
import copy
from collections import Counter
from hashlib import blake2b
from pathlib import Path

import attrs

ROOT = Path(__file__).parents[2]

# The definitions that decide the moves, the turn and the result, by file. A class stands for all
# that is in it, less `WORDING`.
RULES = {
    "tak": {
        "boardgames/tak/_board.py": "grow flood joins_edges room reach can_flatten play _place "
        "_spread _lift _drop has_road ending flats",
        "boardgames/tak/_movegen.py": "add_placements add_spreads",
        "boardgames/tak/state.py": "phase_at _history_after is_terminal outcome _win _draw",
        "boardgames/tak/game.py": "STONES CAPSTONES",
    },
    "tapatan": {
        "boardgames/tapatan/board.py": "threes_on_paths edges",
        "boardgames/tapatan/game.py": "start _line_tables _nine_points",
        "boardgames/tapatan/state.py": "apply_unchecked outcome owner line",
        "boardgames/tapatan/tables.py": "__init__ _routes_from _line _moves moves_ignoring_lines",
    },
    "taki": {
        "boardgames/taki/standard_cards.py": "_COLORLESS_COPIES _three_on_plus _add_two_to_debt "
        "_change_direction _cancel_debt _pass_hands _draw_three STANDARD_CARDS",
        "boardgames/taki/table.py": "others moves_for _matches choices_for _super_taki_chooses "
        "can_call _other_moves",
        "boardgames/taki/transitions.py": "WINNER_POINTS PENALTY_CARDS MutableState",
    },
    "examples": {
        "examples/house_rules.py": "NoCenterPlacement LowStacks MustPlay",
        "examples/line_games.py": "TantFant Shisima Tsoro Picaria",
        "examples/tak_variants.py": "NoWalls LayDown PieRule",
        "examples/taki_variants.py": "DrawUntilPlayable owe_four swap_hands NewCards PlayOn Teams",
    },
}
# Functions and arguments that only serve messages, pictures, training, edits or declarations.
WORDING = {
    *("why_illegal", "describe", "all_added_moves", "resume", "_add_event", "Event"),
    *("title", "sign", "option", "pinned", "frozen", "define"),
}
_OPERATORS = [
    *((ast.Lt, ast.LtE), (ast.Gt, ast.GtE), (ast.Eq, ast.NotEq), (ast.Is, ast.IsNot)),
    *((ast.In, ast.NotIn), (ast.And, ast.Or), (ast.Add, ast.Sub), (ast.BitAnd, ast.BitOr)),
    (ast.LShift, ast.RShift),
]
OPPOSITES = dict(_OPERATORS) | {second: first for first, second in _OPERATORS}
OTHER_NAMES = {"min": "max", "max": "min", "any": "all", "all": "any"}


@attrs.frozen
class Mutant:
    group: str
    path: str
    top: str  # The definition at the top level of the file.
    where: str
    old: str
    new: str
    repeat: int  # Tells apart equal changes in one function.
    node: ast.AST = attrs.field(eq=False)

    def __str__(self):
        repeat = f" ({self.repeat + 1})" * bool(self.repeat)
        return f"{self.path} {self.where}: {self.old} -> {self.new}{repeat}"

    def source(self):
        lines = (ROOT / self.path).read_bytes().splitlines(keepends=True)
        node = self.node
        before = b"".join(lines[: node.lineno - 1]) + lines[node.lineno - 1][: node.col_offset]
        after = lines[node.end_lineno - 1][node.end_col_offset :] + b"".join(
            lines[node.end_lineno :]
        )
        new = self.new if isinstance(node, ast.stmt) else f"({self.new})"
        return before.decode() + new + after.decode()


def chosen(group, count, seed):
    """A sample that stays the same when other parts of the files change."""
    mutants = [one for path in RULES[group] for one in _mutants_in(group, path)]
    return sorted(mutants, key=lambda one: blake2b(f"{seed} {one}".encode()).digest())[:count]


def _mutants_in(group, path):
    wanted, seen = RULES[group][path].split(), Counter()
    for top in ast.parse((ROOT / path).read_text(encoding="utf-8")).body:
        for where, node in _nodes(top, wanted, None):
            for new in _changes(node):
                key = where, " ".join(ast.unparse(node).split()), new
                yield Mutant(group, path, _name(top), *key, seen[key], node)
                seen[key] += 1


def _name(node):
    match node:
        case ast.Assign(targets=[ast.Name(id=name)]) | ast.keyword(arg=name):
            return name
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
            return name
        case ast.Expr(value=ast.Call() as call):
            return _name(call)
    return getattr(node, "name", None)


def _nodes(node, wanted, where):
    """The nodes inside the wanted definitions, each with the name of its function."""
    is_definition = isinstance(node, ast.FunctionDef | ast.ClassDef)
    is_text = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    is_drawing = _name(node) == "points" and isinstance(getattr(node, "value", None), ast.Dict)
    if (
        is_text
        or is_drawing
        or _name(node) in WORDING
        or isinstance(node, ast.Raise | ast.Assert | ast.arg)
    ):
        return
    is_wanted = _name(node) in wanted and (is_definition or getattr(node, "col_offset", 1) == 0)
    if is_wanted or (where and is_definition):
        where = f"{where}.{_name(node)}" if where else _name(node)
    if where:
        yield where, node
    if isinstance(node, ast.JoinedStr):  # Before Python 3.12, its parts have no places.
        return
    for field, value in ast.iter_fields(node):
        if field not in ("annotation", "returns", "bases", "pattern"):
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST):
                    yield from _nodes(child, wanted, where)


def _changes(node):
    """What a node may be replaced by, as source."""

    def changed(**fields):
        other = copy.copy(node)
        vars(other).update(fields)
        return ast.unparse(other)

    match node:
        case ast.Constant(value=bool(value)):
            yield repr(not value)
        case ast.Constant(value=int(value)):
            yield from (repr(value + 1), repr(value - 1))
        case ast.Constant(value=str(value)) if value.strip():
            yield repr(_with_typo(value))
        case ast.Compare(ops=[operator]) if type(operator) in OPPOSITES:
            yield changed(ops=[OPPOSITES[type(operator)]()])
        case ast.BinOp() | ast.AugAssign() | ast.BoolOp() if type(node.op) in OPPOSITES:
            yield changed(op=OPPOSITES[type(node.op)]())
        case ast.UnaryOp(op=ast.Not() | ast.Invert() | ast.USub()):
            yield ast.unparse(node.operand)
        case ast.IfExp():
            yield from map(ast.unparse, (node.body, node.orelse))
        case ast.Name(id=name) if name in OTHER_NAMES:
            yield OTHER_NAMES[name]
    match node:
        case ast.BoolOp():  # A condition is forgotten.
            for place in range(len(node.values)):
                yield changed(values=node.values[:place] + node.values[place + 1 :])
        case ast.AugAssign() | ast.Expr(value=ast.Call()):  # A step is forgotten.
            yield "pass"
        case ast.Assign(
            targets=[ast.Attribute() | ast.Subscript() | ast.Tuple([ast.Attribute(), *_])]
        ):
            yield "pass"


def _with_typo(text):
    """A list of points loses its last. In any other text, the last character is another."""
    words = text.split()
    if len(words) > 2:
        return " ".join(words[:-1])
    return text[:-1] + {"1": "2", "2": "1", "3": "2", "x": "y"}.get(text[-1], "x")
