"""A mkdocs hook that fills each `<!-- kind argument -->` line from the code, so it stays true."""

import re
from pathlib import Path

from click.testing import CliRunner

from boardgames.cli import main
from boardgames.cli.catalog import rules_text
from boardgames.core.registry import find_game

ROOT = Path(__file__).parent.parent


def rules(name):
    return rules_text(find_game(name))


def include(path):
    return f"```python\n{(ROOT / path).read_text(encoding='utf-8')}```"


def output(command):
    result = CliRunner().invoke(
        main, command.split(), env={"COLUMNS": "88"}, prog_name="boardgames", catch_exceptions=False
    )
    if result.exit_code:
        raise RuntimeError(result.output)
    return f"```text\n$ boardgames {command}\n{result.stdout}```"


KINDS = {"rules": rules, "include": include, "output": output}


def on_page_markdown(markdown, **_):
    return re.sub(r"(?m)^<!-- (\w+) (.+) -->$", lambda line: KINDS[line[1]](line[2]), markdown)
