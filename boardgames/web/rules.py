"""The rules for players: those that differ from the usual, and the page that has them all."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token

from boardgames.core.protocol import Game
from boardgames.core.variant import Variant
from boardgames.options.building import (
    about,
    class_of,
    declaring_class,
    has_default,
    layers_of,
    options_of,
    values_of,
)
from boardgames.options.domains import Boolean
from boardgames.options.fields import Option
from boardgames.options.registry import games, name_of
from boardgames.render.wording import rules_prose
from boardgames.web.scenes import GameScene

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>How to play {name}</title>
<link rel="icon" href="../icon.svg">
<link rel="stylesheet" href="../style.css">
<header><a href="../"><img src="../icon.svg" alt="">← Back to the games</a></header>
<main class="panel rules">{rules}</main>
</html>
"""
_COMMON_CONTROLS = """
## At every table

- The arrows under the game step back and forth through its moves.
- Against bots, *Hint* suggests a move and *Undo* takes yours back.
- With friends, you can ask for a *take-back* or a *draw*. All the others must say yes.
- If a friend is away, you can wait, let a bot play for them, or stop the game with no winner.
- With a clock, you lose if your time runs out. Each move that you make adds a few seconds.
- Further down are the players, the list of moves, and ways to end or save the game.
"""


@lru_cache(maxsize=256, typed=True)  # Games of two classes can be equal.
def unusual_rules(game: Game[Any]) -> tuple[dict[str, str], ...]:
    """Each in `brief` and in `full`: what variants change, and options that are not at default."""
    changes = ({"brief": words, "full": words} for words in _variants_in_words(game))
    values = values_of(game)
    chosen = (
        _option_in_words(option, values[name])
        for name, option in options_of(game).items()
        if name != "seats" and not option.required and not has_default(game, name)
    )
    return (*changes, *chosen)


def _variants_in_words(game: Game[Any]) -> Iterator[str]:
    for layer in layers_of(game):
        cls = class_of(layer)
        # A subclass that has the rules page of a game says in its docstring what it changes.
        inherits = "rules" in cls.extras and "extras" not in vars(cls)
        if issubclass(cls, Variant) or (
            inherits and name_of(declaring_class(cls, "rules")) in games()
        ):
            words = about(layer).partition("\n\n")[0].replace("`", "")
            yield " ".join(words.split()) or f"{cls.__name__}."


def _option_in_words(option: Option, value: Any) -> dict[str, str]:
    setting = f"{option.name.replace('_', ' ').capitalize()}: {option.domain.format(value)}."
    if isinstance(option.domain, Boolean) and option.help:
        words = option.help if value else f"This does not hold: “{option.help}”"
        return {"brief": option.help if value else setting, "full": words}
    return {"brief": setting, "full": f"{setting} {option.help}".strip()}


def _draw_picture(renderer: Any, tokens: Sequence[Token], at: int, _: Any, pictures: Any) -> str:
    """Inline, since the page may load no image from elsewhere. One that is missing is left out."""
    if (picture := pictures.get(tokens[at].attrGet("src"))) is None:
        return ""
    words = escape(tokens[at].content)
    return f'<span class="picture" role="img" aria-label="{words}">{picture}</span>'


_MARKDOWN = MarkdownIt("js-default")  # This preset has tables, and leaves HTML as text.
_MARKDOWN.add_render_rule("image", _draw_picture)


def rules_html(game: Game[Any]) -> str:
    text: str
    pictures: Mapping[str, str]
    text, pictures = GameScene(game).illustrated_rules(game) or (rules_prose(game), {})
    title, _, body = text.partition("\n") if text.startswith("# ") else ("", "", text)
    items = "".join(f"<li>{escape(rule['full'])}</li>" for rule in unusual_rules(game))
    unusual = (
        items and f'<div class="unusual"><h2>Different in this game</h2><ul>{items}</ul></div>'
    )
    rest = _MARKDOWN.render(f"{body}\n{_COMMON_CONTROLS}", dict(pictures))
    return f"{_MARKDOWN.render(title)}{unusual}{rest}"


def rules_page(game: Game[Any], title: str) -> str:
    return _PAGE.format(name=escape(title), rules=rules_html(game))
