"""A mkdocs hook that fills pages in from the code, so that they stay true.

A line that is only a link to a file outside the docs becomes that file, or the definitions that are
named after a `#`. A `console` block gains its command's output.
"""

import ast
import re
import shlex
from contextlib import chdir
from pathlib import Path

from click.testing import CliRunner

import boardgames as bg
from boardgames.cli.app import main
from boardgames.options.registry import find_game
from boardgames.render.wording import rules_text
from boardgames.testing.laws import laws_for

ROOT = Path(__file__).parent.parent


def include(path):
    file = ROOT / path
    if file.name == "rules.md":
        return rules_text(find_game(file.parent.name))
    return f"```{file.suffix[1:]}\n{file.read_text(encoding='utf-8')}```"


def definitions(path_and_names):
    path, _, names = path_and_names.partition("#")
    source = (ROOT / path).read_text(encoding="utf-8")
    nodes = {getattr(node, "name", None): node for node in ast.parse(source).body}
    lines = source.splitlines()

    def text(node):
        return "\n".join(lines[(node.decorator_list or [node])[0].lineno - 1 : node.end_lineno])

    return "```py\n" + "\n\n\n".join(text(nodes[name]) for name in names.split(",")) + "\n```"


def laws(names):
    rows = {law.name: (["All"], law) for law in laws_for(bg.Game)}
    for name in names.split():
        for law in laws_for(find_game(name)):
            if (games := rows.setdefault(law.name, ([], law))[0]) != ["All"]:
                games.append(name.title())
    lines = [
        f"| {', '.join(games)} | `{law.name}` | {law.summary} |" for games, law in rows.values()
    ]
    return "\n".join(["| Games | Law | What must hold |", "|---|---|---|", *lines])


def output(command):
    runner = CliRunner(env={"COLUMNS": "88"}, catch_exceptions=False)
    with chdir(ROOT / "examples"):
        result = runner.invoke(main, shlex.split(command), prog_name="boardgames")
    if result.exit_code > command.startswith("diff "):  # A difference has the status 1.
        raise RuntimeError(result.output)
    return f"```text\n$ boardgames {command}\n{result.stdout}```"


FILLERS = {
    r"\[([\w/.-]+)\]\((?:\.\./)+\1\)": include,
    r"\[(examples/\w+\.py#[\w,]+)\]\([./]+examples/\w+\.py\)": definitions,
    r"<!-- laws (.+) -->": laws,
    r"```console\n\$ boardgames (.+)\n```": output,
}


def on_page_markdown(markdown, **_):
    for pattern, fill in FILLERS.items():
        markdown = re.sub(f"(?m)^{pattern}$", lambda found, fill=fill: fill(found[1]), markdown)
    return markdown
