"""A game's rules as Markdown."""

from boardgames.core.building import Template, about, base_of, class_of, options_of
from boardgames.core.registry import extra


def rules_text(template: Template) -> str:
    """The rules in Markdown, with a table of the options."""
    rows = [
        f"| `{option.name}` | {option.default_text} | {option.meaning} |"
        for option in options_of(template).values()
    ]
    heading = ["", "## Options", "", "| Option | Default | Meaning |", "|---|---|---|"]
    return "\n".join([_prose(template), *(heading if rows else []), *rows, ""])


def _prose(template: Template) -> str:
    if (page := extra(template, "rules")) is not None:
        return str(page if isinstance(page, str) else page.read_text(encoding="utf-8"))
    own = f"# {class_of(template).__name__}\n\n{about(template)}\n"
    base = base_of(template)
    return own if base is None else f"{own}\nIt changes this game:\n\n{_prose(base)}"
