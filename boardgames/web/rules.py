"""A game's rules as a page."""

from html import escape

from markdown_it import MarkdownIt

from boardgames.core.registry import find_game, games
from boardgames.core.rulebook import rules_text
from boardgames.web.limits import RefusalError

_MARKDOWN = MarkdownIt("js-default")  # This preset has tables, and leaves HTML as text.
_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>The rules of {name}</title>
<link rel="icon" href="../icon.svg">
<link rel="stylesheet" href="../style.css">
<main class="panel rules">{rules}</main>
</html>
"""


def rules_page(name: str) -> str:
    if name not in games():  # Never `module:Class`.
        raise RefusalError(404, "there is no such game")
    rules = _MARKDOWN.render(rules_text(find_game(name)))
    return _PAGE.format(name=escape(name.capitalize()), rules=rules)
