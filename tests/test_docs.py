"""The code in the README, the docs and the examples runs."""

import doctest
import re
import shlex
import subprocess
import sys
from pathlib import Path
from types import ModuleType

import click
import pytest

from boardgames.cli.app import main
from boardgames.options import registry
from boardgames.tak.engine.weights import pack, shipped_network
from tests.cli.running import run

ROOT = Path(__file__).parent.parent
SESSION = re.compile(r"^```pycon\n(.*?)^```", re.DOTALL | re.MULTILINE)
TEXTS = {
    page: page.read_text(encoding="utf-8")
    for page in [
        ROOT / "README.md",
        *ROOT.glob("docs/**/*.md"),
        *ROOT.glob("boardgames/*/rules.md"),
    ]
}
PAGES = sorted(page for page, text in TEXTS.items() if SESSION.search(text))
# In a line of a block, or between backticks.
COMMAND = re.compile(r"(?:^(?:\$ )?|`|bin/)boardgames ([a-z-][^`&\n]*)", re.MULTILINE)
COMMANDS = sorted({command.strip() for text in TEXTS.values() for command in COMMAND.findall(text)})
NEEDS_MORE = re.compile(r"^serve|--scheduler|tei:command")
# tests/learning runs a tiny version of AlphaZero.
EXAMPLES = sorted(path for path in ROOT.glob("examples/*.py") if path.stem != "alphazero")
ONLY_A_MENTION = {"diff", "match", "rules", "solve", "variants", "play"}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_shows_what_its_code_prints(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(ROOT / "examples")
    code = "\n".join(SESSION.findall(page.read_text(encoding="utf-8")))
    test = doctest.DocTestParser().get_doctest(code, {}, page.name, str(page), 0)
    if "boardgames.learning" in code:
        pytest.importorskip("pettingzoo")
        # That page names one of its classes as an extra, which needs a module.
        monkeypatch.setitem(sys.modules, "page", module := ModuleType("page"))
        test.globs = vars(module)
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    # Blank lines end an expected output, so the pages leave them out.
    failed, attempted = doctest.DocTestRunner(optionflags=flags).run(test)
    assert attempted
    assert not failed


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda p: p.name)
def test_an_example_runs(example, tmp_path):
    if "pettingzoo" in example.read_text():
        pytest.importorskip("pettingzoo")
    runner = ["-m", "pytest"] if example.name.startswith("test_") else []
    assert subprocess.check_output([sys.executable, "-W", "error", *runner, example], cwd=tmp_path)


@pytest.mark.parametrize("command", [one for one in COMMANDS if one not in ONLY_A_MENTION])
def test_a_command_works(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(ROOT / "examples")
    monkeypatch.setitem(registry.BUILT_IN, "kalah", "kalah:Kalah")
    name, *arguments = shlex.split(command.replace("GAME", "achi"))
    if NEEDS_MORE.search(command) and "--help" not in arguments:
        assert main.commands[name].make_context(name, arguments, click.Context(main)).params
        return
    # Long enough for any ply that a page names.
    Path("game.ptn").write_text(
        '[Size "3"] 1. c3 a1 2. a1+ c3- 3. a2- c2+ 4. a1+ c3- 5. a2- c2+ 6. a1+ c3-\n'
        "7. a2- c2+ 8. a1+ c3- 9. a2- c2+ 10. a1+ c3-"
    )
    Path("runs/6x6").mkdir(parents=True)
    Path("runs/6x6/best.weights").write_bytes(pack(shipped_network(6)))
    run("play tak --size 3 -p human -p human", "a1\n")
    run([name, *arguments], "", status=int(name == "diff" and "--help" not in arguments))


def test_ci_runs_the_readmes_test_command():
    (command,) = re.findall(r".*bin/pytest", TEXTS[ROOT / "README.md"])
    assert command in (ROOT / ".ci" / "run").read_text(encoding="utf-8")
