"""The public names, signatures and flags are pinned. Running this module writes them anew."""

import inspect
import re
from importlib import import_module
from pathlib import Path

import attrs
import click
import pytest

import boardgames as bg
from boardgames.cli.app import main
from boardgames.players.specs import available_players

ROOT = Path(__file__).parent.parent
PINNED = Path(__file__).with_name("public_surface.txt")
MODULES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for path in sorted((ROOT / "boardgames").rglob("*.py"))
    if "\n__all__" in path.read_text(encoding="utf-8") and path.parent.name != "cli"
]


def signature(function):
    """Names, kinds and defaults, without what differs between Python versions."""

    def bare(parameter):
        default = parameter.default
        plain = default is parameter.empty or isinstance(default, int | float | str | tuple | None)
        return parameter.replace(annotation=parameter.empty, default=default if plain else ...)

    parameters = inspect.signature(function).parameters.values()
    return str(inspect.Signature([bare(one) for one in parameters if one.name != "self"]))


def members(cls):
    ours = [base for base in cls.__mro__ if base.__module__.startswith("boardgames")]
    fields = {field.name for field in attrs.fields(cls)} if attrs.has(cls) else set()
    for name in sorted(fields.union(*map(vars, ours))):
        member = getattr(cls, name, None)
        if not name.startswith("_"):
            yield f".{name}{signature(member) if callable(member) else ''}"


def python_surface():
    for module in map(import_module, MODULES):
        for name in module.__all__:
            value, full = getattr(module, name), f"{module.__name__}.{name}"
            if not inspect.isclass(value):
                yield f"{full}{signature(value) if callable(value) else ''}"
                continue
            is_ours = inspect.isfunction(value.__init__) and value is not bg.Player
            yield f"{full}{signature(value.__init__) if is_ours else ''}"
            yield from (f"{full}{member}" for member in members(value))


def command_surface():
    for name, command in sorted(main.commands.items()):
        for parameter in command.params:
            is_flag = isinstance(parameter, click.Option)
            words = (
                parameter.opts + parameter.secondary_opts if is_flag else [parameter.name.upper()]
            )
            yield f"$ {name} {' '.join(words)}"
        yield f"$ {name}"
    for name in ("tak", "tapatan", "achi", "taki"):
        yield f"players of {name}: {' '.join(available_players(bg.load(name)))}"


def surface():
    return [*python_surface(), *command_surface()]


def test_the_surface_is_as_pinned():
    pytest.importorskip("pettingzoo")
    assert surface() == PINNED.read_text(encoding="utf-8").splitlines()


def test_the_api_page_has_every_public_name():
    page = (ROOT / "docs" / "reference" / "api.md").read_text(encoding="utf-8")
    pinned = re.findall(r"(?m)^boardgames[\w.]*", PINNED.read_text(encoding="utf-8"))
    names = {name for name in pinned if name.rpartition(".")[0] in MODULES}
    assert names <= set(re.findall(r"::: (\S+)", page))


if __name__ == "__main__":
    PINNED.write_text("".join(f"{line}\n" for line in surface()), encoding="utf-8")
