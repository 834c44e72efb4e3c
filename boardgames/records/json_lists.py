"""Reading the objects of long JSON lists one by one, whatever their layout."""

import json
import re
from collections.abc import Iterator
from typing import Any

from boardgames.records.source import NOT_UTF8, UNDECODED, RecordError, Source

_SCALAR = r'(?:"(?:[^"\\]|\\.)*+"|[-+.\w]++)'
_FIELD = rf'\s*"\w+"\s*:\s*{_SCALAR}\s*'
# A list, or a page of one: an object with the list as `items`, beside plain values.
LIST_START = re.compile(rf'[\s\ufeff]*+(?:(\{{(?:{_FIELD},)*+\s*"items"\s*:\s*)?\[)(?=\s*[{{\]])')
_PAGE_END = re.compile(rf"\s*(?:,{_FIELD})*+\}}")
_BLANKS, _AFTER_ITEM = re.compile(r"\s*"), re.compile(r"\s*([,\]])")
_LOOKAHEAD, _MAX_ITEM_CHARS = 1 << 16, 1 << 20


class _Window:
    """The unread part of a source, as far as it has been fetched."""

    def __init__(self, source: Source) -> None:
        self._source, self._lines = source, source.lines()
        self.text, self.at, self.line = "", 0, 1

    def fetch(self, characters: int) -> bool:
        """Have so many unread characters. Return whether the source had them."""
        if (missing := characters - len(self.text) + self.at) <= 0:
            return True
        parts = [self.text[self.at :]]
        while missing > -_LOOKAHEAD and (numbered := next(self._lines, None)):
            parts.append(numbered[1])
            missing -= len(numbered[1])
        self.text, self.at = "".join(parts), 0
        return missing <= 0

    def skip_to(self, end: int) -> None:
        self.line += self.text.count("\n", self.at, end)
        self.at = end

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        self.fetch(_LOOKAHEAD)
        if found := pattern.match(self.text, self.at):
            self.skip_to(found.end())
        return found

    def take_value(self) -> Any:
        wanted = _LOOKAHEAD
        while True:
            has_more = self.fetch(wanted)
            try:
                value, end = json.JSONDecoder().raw_decode(self.text, self.at)
            except (ValueError, RecursionError) as error:
                # Only more text tells a broken value from a long one.
                if not has_more or len(self.text) - self.at > _MAX_ITEM_CHARS:
                    self.skip_to(getattr(error, "pos", self.at))
                    raise self.error(str(getattr(error, "msg", error))) from None
                wanted = 2 * (len(self.text) - self.at)
            else:
                if UNDECODED.search(self.text, self.at, end):
                    raise self.error(NOT_UTF8)
                self.skip_to(end)
                return value

    def error(self, reason: str) -> RecordError:
        source = self._source
        return RecordError(
            f"cannot read the JSON: {reason}", source.path, self.line, source.game + 1
        )


def list_items(source: Source) -> Iterator[tuple[int, Any]]:
    """Each item with its line. Several lists or pages may follow each other."""
    window = _Window(source)
    while start := window.take(LIST_START):
        separator = window.take(_AFTER_ITEM)
        while separator is None or separator[1] == ",":
            window.take(_BLANKS)
            yield window.line, window.take_value()
            if (separator := window.take(_AFTER_ITEM)) is None:
                raise window.error("a , or ] is missing, as if the list was cut short")
        if start[1] and not window.take(_PAGE_END):
            raise window.error("a page must end in plain values and a }")
    window.take(_BLANKS)
    if window.fetch(1):
        raise window.error("only another list may follow a list")
