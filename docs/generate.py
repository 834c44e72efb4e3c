"""A mkdocs hook that fills each `<!-- kind argument -->` line from the code, so it stays true."""

import re
import shlex
from contextlib import chdir
from pathlib import Path

from click.testing import CliRunner

import boardgames as bg
from boardgames.cli.app import main
from boardgames.core.registry import find_game
from boardgames.core.rulebook import rules_text
from boardgames.testing.laws import laws_for

ROOT = Path(__file__).parent.parent


def rules(name):
    return rules_text(find_game(name))


def include(path):
    file = ROOT / path
    return f"```{file.suffix[1:]}\n{file.read_text(encoding='utf-8')}```"


def laws(names):
    shared = laws_for(bg.Game)
    rows = [("All", law) for law in shared]
    for name in names.split():
        rows += [(name.title(), law) for law in laws_for(find_game(name)) if law not in shared]
    lines = [f"| {games} | `{law.name}` | {law.summary} |" for games, law in rows]
    return "\n".join(["| Games | Law | What must hold |", "|---|---|---|", *lines])


def output(command):
    runner = CliRunner(env={"COLUMNS": "88"}, catch_exceptions=False)
    with chdir(ROOT / "examples"):
        result = runner.invoke(main, shlex.split(command), prog_name="boardgames")
    if result.exit_code:
        raise RuntimeError(result.output)
    return f"```text\n$ boardgames {command}\n{result.stdout}```"


KINDS = {"rules": rules, "include": include, "laws": laws, "output": output}


def on_page_markdown(markdown, **_):
    return re.sub(r"(?m)^<!-- (\w+) (.+) -->$", lambda line: KINDS[line[1]](line[2]), markdown)
