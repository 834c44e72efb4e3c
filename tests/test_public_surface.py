"""All that is public is pinned. Running this module adds what is new, and removes nothing."""

import inspect
import os
import re
import shlex
import tempfile
import textwrap
import tomllib
from contextlib import chdir, closing
from importlib import import_module
from pathlib import Path

import attrs
import click
import pytest

import boardgames as bg
from boardgames.cli.app import main
from boardgames.core.optional import require_extra
from boardgames.options.players import available_players
from boardgames.options.registry import ENTRY_POINT_GROUP
from tests.cli.running import reports, run

ROOT = Path(__file__).parent.parent
PINNED = Path(__file__).with_name("public_surface.txt")
MODULES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for path in sorted((ROOT / "boardgames").rglob("*.py"))
    if "\n__all__" in path.read_text(encoding="utf-8")
]
# Only the library makes these, so their constructors may change.
HANDED_OUT = {
    *("TakState", "TapatanState", "TakiState", "TakiView", "VariantState", "Solution", "Auction"),
    *("CheckReport", "LawError", "MatchResult", "Standing", "Line", "Tinue", "Verdict", "Player"),
    *(
        "Terminal",
        "GameReader",
        "Source",
        "RuleState",
        "ArraySymmetry",
        "SearchResult",
        "VectorStep",
    ),
    *("Agreement", "Difference", "Comparison", "VariantRow", "Sample"),
}
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
EXTRAS = sorted(PROJECT["optional-dependencies"].keys() - {"test", "dev", "bench"})
GAMES = ("tak", "tapatan", "achi", "taki")
TPS = "'x3/x,2,x/1,x2 1 2'"
REPORTING = [
    "list",
    "rules tak",
    "play tak --size 3 -p random -p random --series 1",
    "play tak --size 3 -p random -p random --save game.json",
    "resume --list",
    "replay game.json",
    "match achi -p random -p random --games 2",
    f"analyze {TPS} --tinue",
    f"analyze {TPS} --depth 1",
    "analyze game.json --depth 1",
    "perft tak --depth 1",
    "check achi --games 1",
    "diff achi achi --games 1",
    "diff achi tapatan",
    "solve achi",
    "variants achi --vary jump=on",
    "variants achi --vary jump=on --max-positions 1 --games 2",
]


def signature(function):
    """Names, kinds and defaults, without what differs between Python versions."""

    def bare(parameter):
        default = parameter.default
        plain = default is parameter.empty or isinstance(default, int | float | str | tuple | None)
        return parameter.replace(annotation=parameter.empty, default=default if plain else ...)

    parameters = inspect.signature(function).parameters.values()
    public = [bare(one) for one in parameters if not re.match("self$|_", one.name)]
    return str(inspect.Signature(public))


def members(cls):
    ours = [base for base in cls.__mro__ if base.__module__.startswith("boardgames")]
    fields = {field.name for field in attrs.fields(cls)} if attrs.has(cls) else set()
    sections = ((base.__doc__ or "").partition("Attributes:\n")[2] for base in ours)
    documented = (re.findall(r"(?m)^(\w+)\b.*?:", textwrap.dedent(one)) for one in sections)
    for name in sorted(fields.union(*map(vars, ours), *documented)):
        member = getattr(cls, name, None)
        if not name.startswith("_"):
            yield f".{name}{signature(member) if callable(member) else ''}"


def python_surface():
    yield "boardgames.__version__"
    for module in map(import_module, MODULES):
        for name in module.__all__:
            value, full = getattr(module, name), f"{module.__name__}.{name}"
            if not inspect.isclass(value):
                yield f"{full}{signature(value) if callable(value) else ''}"
                continue
            is_built = inspect.isfunction(value.__init__) and name not in HANDED_OUT
            yield f"{full}{signature(value.__init__) if is_built else ''}"
            yield from (f"{full}{member}" for member in members(value))
            for base in value.__mro__[1:]:
                if base.__name__ in (*bg.__all__, "ValueError", "AssertionError", "UserWarning"):
                    yield f"{full} derives from {base.__name__}"


def flags_of(parameters):
    for one in parameters:
        if isinstance(one, click.Argument):
            yield one.name.upper() if one.required else f"[{one.name.upper()}]"
        else:
            has_default = type(one.default) in (int, float, str) and one.default != ""
            yield " ".join(one.opts + one.secondary_opts) + f" = {one.default}" * has_default


def command_surface():
    yield from (f"$ {flag}" for flag in flags_of(main.params))
    context = click.Context(main)
    for name in main.list_commands(context):
        command = main.get_command(context, name)
        yield f"$ {name}"
        yield from (f"$ {name} {flag}" for flag in flags_of(command.params))
    play = main.commands["play"]
    for name in GAMES:
        flags = play.game_flags(click.Context(play), bg.load(name))
        yield from (f"$ play {name} {flag}" for flag in flags_of(flags))
        yield from (f"$ play {name} -p {player}" for player in available_players(bg.load(name)))
    for option in re.findall(r"option name (.*)", run("tei", "tei\n").stdout):
        yield f"$ tei: {option}"


def keys_in(value, prefix=""):
    for one in value if isinstance(value, list) else [value]:
        for key in one if isinstance(one, dict) else ():
            yield prefix + key
            if key not in ("options", "endings", "coverage", "option_effects", "skipped"):
                yield from keys_in(one[key], f"{prefix}{key}.")


def json_surface():
    for command in REPORTING:
        keys = keys_in(reports(f"{command} --json", status=int(command == "diff achi tapatan")))
        yield from (f"$ {command.split()[0]} --json: {key}" for key in keys)


def web_surface():
    from boardgames.web.manager import TableManager
    from boardgames.web.routes import _ACTIONS, make_app
    from boardgames.web.store import Store
    from boardgames.web.studies.routes import ACTIONS

    with closing(Store(Path("db"))) as store, closing(TableManager(store, 0)) as manager:
        paths = [route.path or "/" for route in make_app(manager, (), None).routes]
    yield from (f"route {path}" for path in paths)
    yield from (f"route action {name}" for name in _ACTIONS)
    yield from (f"route study action {name}" for name in ACTIONS)


def surface():
    packaging = [f"entry points {ENTRY_POINT_GROUP}", *(f"extra {name}" for name in EXTRAS)]
    return {*python_surface(), *command_surface(), *json_surface(), *web_surface(), *packaging}


def pinned():
    return set(PINNED.read_text(encoding="utf-8").splitlines())


def test_the_surface_is_as_pinned(tmp_path, monkeypatch):
    for module in ("pettingzoo", "starlette"):
        pytest.importorskip(module)
    monkeypatch.chdir(tmp_path)
    today = surface()
    assert today - pinned() == set()
    assert [old for old in pinned() - today if not any(extends(new, old) for new in today)] == []


def extends(new, old):
    """Whether a signature differs from an older one only by optional arguments at its end."""
    added = r"(, |(?<=\())(\*, )?\w+=[^,]+(, \w+=[^,]+)*\)"
    return old.endswith(")") and bool(re.fullmatch(re.escape(old[:-1]) + added, new))


@pytest.mark.parametrize(
    ("new", "is_compatible"),
    [
        ("f(a, b=1, c=2)", True),
        ("f(a, b=1, *, c=None, d=2)", True),
        ("f(a, b=1, *, c)", False),
        ("f(a, b=12, c=2)", False),
        ("f(a, c=2, b=1)", False),
        ("f(a)", False),
    ],
)
def test_only_optional_arguments_may_be_added(new, is_compatible):
    assert extends(new, "f(a, b=1)") == is_compatible


def test_the_api_page_has_the_public_names_and_no_others():
    page = (ROOT / "docs" / "reference" / "api.md").read_text(encoding="utf-8")
    paths = re.findall(r"(?m)^boardgames[\w.]*", "\n".join(pinned()))
    names = {path for path in paths if path.rpartition(".")[0] in MODULES and "__" not in path}
    assert names == set(re.findall(r"(?m)^::: (\S+)$(?!\n +options)", page))


@pytest.mark.parametrize("extra", EXTRAS)
def test_the_advice_on_an_extra_names_what_it_installs(extra):
    with pytest.raises(ModuleNotFoundError, match=f"needs the extra '{extra}'") as caught:
        require_extra("This", extra, "no_such_module")
    advised = shlex.split(str(caught.value).partition("pip install")[2])
    assert advised == PROJECT["optional-dependencies"][extra]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.environ["BOARDGAMES_DATA"] = folder + "/data"
        lines = sorted(surface() | pinned())
    PINNED.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
