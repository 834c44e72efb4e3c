"""Splitting PTN text into games, and those into tokens."""

import re
from collections.abc import Iterator

import attrs

from boardgames.records.source import NOT_UTF8, UNDECODED, Source

TAG, COMMENT, NUMBER, WORD, BROKEN_TAG, PROSE, FAULT = range(1, 8)
# What comes before a token.
SAME_LINE, LINE_BREAK, BLANK_LINE = range(3)
# Its kind, its text, its line, and what comes before it.
Token = tuple[int, str, int, int]

_QUOTES = "\"'\u2018\u2019\u201c\u201d\u201e\u05f4"
_VALUE = rf""" "(?:\\.|[^\\\n])*?"\s*\] | [{_QUOTES}].*?[{_QUOTES}]\s*\] """
_TAG = rf"\[\s*[\w-]++\s*+(?:{_VALUE})"
_NUMBER = r"(?:[0-9.-]{1,400}\.)?[0-9]{1,9}(?:\.+|…)"
# The groups are in the order of the kinds.
_TOKEN = re.compile(
    rf"({_TAG}) | (\{{[^}}]*+\}}?) | ({_NUMBER}) | ([^\s{{\[\ufeff]++) | (\[.*)", re.VERBOSE
)
_PLAIN_ROW = re.compile(r"([0-9]{1,9}\.) ([-+<>\w]+) ([-+<>\w]+)\n", re.ASCII)
_TAG_PARTS = re.compile(r"\[\s*([\w-]+)\s*.(.*).\]")
_TAG_LINE = re.compile(rf"[\s\ufeff]*{_TAG}", re.VERBOSE)
_RESULT = r"[RF1]-0|0-[RF10]|1/2-1/2|1/2|1-2-1-2|½-½|\*".replace("-", "[-\u2013\u2014\u2212]")
RESULT = re.compile(_RESULT, re.IGNORECASE)
_MOVE = r"[fsc1-8]?[a-h][1-8](?![a-z]{2})"
_NOT_PROSE = re.compile(
    rf"[\s\ufeff]*+(?:[\[{{]|{_NUMBER}|{_MOVE}|(?:{_RESULT}|--)(?!\S))", re.IGNORECASE
)
LOOKS_LIKE_PTN = re.compile(
    rf"^[ \t]*+(?:\[\s*[\w-]++\s*+[{_QUOTES}]|(?:{_NUMBER}\s*(?:--\s*)?)?{_MOVE})",
    re.IGNORECASE | re.MULTILINE,
)
NUMBERED_MOVE = re.compile(rf"^[ \t]*+{_NUMBER}\s*(?:--\s*)?{_MOVE}", re.IGNORECASE | re.MULTILINE)


def split_tag(text: str) -> tuple[str, str]:
    parts = _TAG_PARTS.fullmatch(text[:-1].rstrip() + "]")
    assert parts
    return parts[1], re.sub(r'\\(["\\])', r"\1", parts[2])


@attrs.define
class GameText:
    """One game's tokens."""

    line: int
    titles: list[Token] = attrs.Factory(list)
    tags: list[tuple[str, str]] = attrs.Factory(list)
    body: list[Token] = attrs.Factory(list)
    has_moves: bool = False
    has_board: bool = False
    size: int = 0


class Splitter:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._lines = source.lines()
        self._put_back: list[tuple[int, str]] = []
        self._within_line = False
        self._game = GameText(1)

    def games(self) -> Iterator[GameText]:
        gap = BLANK_LINE
        while numbered := self._next_line():
            number, line = numbered
            if row := _PLAIN_ROW.fullmatch(line):  # Most lines, so they get a shortcut.
                self._game.has_moves = True
                self._game.body += (
                    (NUMBER, row[1], number, gap),
                    (WORD, row[2], number, SAME_LINE),
                    (WORD, row[3], number, SAME_LINE),
                )
                gap = LINE_BREAK
                continue
            if line.isspace():
                gap = BLANK_LINE
                continue
            if self._could_be_a_title(gap) and not _NOT_PROSE.match(line):
                self._game.body.append((PROSE, line.strip(), number, gap))
            else:
                yield from self._scan(line, number, gap)
            self._check_decoded(line, number)
            gap = SAME_LINE if self._within_line else LINE_BREAK
            self._within_line = False
        yield self._game

    def _next_line(self) -> tuple[int, str] | None:
        numbered = self._put_back.pop() if self._put_back else next(self._lines, None)
        if numbered:
            self._game.size += len(numbered[1])
            self._source.check_size(self._game.size, self._game.line)
        return numbered

    def _check_decoded(self, line: str, number: int) -> None:
        if not line.isascii() and UNDECODED.search(line):
            self._game.body.insert(0, (FAULT, NOT_UTF8, number, SAME_LINE))

    def _could_be_a_title(self, gap: int) -> bool:
        if gap != LINE_BREAK or not self._game.has_moves:
            return gap != SAME_LINE
        kind, text, _, _ = self._game.body[-1]
        return kind == PROSE or bool(RESULT.fullmatch(text))

    def _scan(self, line: str, number: int, gap: int) -> Iterator[GameText]:
        game = self._game
        for match in _TOKEN.finditer(line):
            kind, text = match.lastindex or 0, match[0]
            if kind in (WORD, NUMBER):
                game.has_moves = True
            elif kind == COMMENT:
                text = text[1:-1] if text[-1] == "}" else self._rest_of_comment(text[1:], number)
            else:
                name, value = split_tag(text) if kind == TAG else ("", "")
                if game.has_moves or self._follows_an_empty_game(name, gap):
                    self._game = GameText(number, titles=self._take_titles(), size=len(line))
                    yield game
                    game = self._game
                elif not game.tags:
                    game.line = number
                    game.titles += self._take_titles()
                if kind == TAG:
                    game.tags.append((name, value))
                    game.has_board |= name.lower() in ("size", "tps")
                    gap = SAME_LINE
                    continue
            game.body.append((kind, text, number, gap))
            gap = SAME_LINE

    def _follows_an_empty_game(self, name: str, gap: int) -> bool:
        game = self._game
        return gap == BLANK_LINE and game.has_board and name.lower() == game.tags[0][0].lower()

    def _take_titles(self) -> list[Token]:
        body, titles = self._game.body, []
        while body and body[-1][0] == PROSE:
            titles.append(body.pop())
        return titles[::-1]

    def _rest_of_comment(self, start: str, first: int) -> str:
        """A comment that spans lines. If it is never closed, it ends before the next game."""
        lines: list[tuple[int, str]] = []
        next_game = None
        while numbered := self._next_line():
            number, line = numbered
            inside, brace, after = line.partition("}")
            if next_game is None and _TAG_LINE.match(line):
                next_game = len(lines)
            lines.append(numbered)
            if next_game is not None and "{" in inside:
                break
            if brace:
                if after.strip():
                    self._put_back.append((number, after))
                    self._within_line = True
                text = "".join([start, *(line for _, line in lines[:-1]), inside])
                self._check_decoded(text, first)
                return text
        self._game.body.append((FAULT, "a comment is never closed with }", first, SAME_LINE))
        self._game.has_moves = True
        if next_game is not None:
            self._put_back += reversed(lines[next_game:])
        return ""


# PTN cannot hold some characters, so they become numeric references, as in HTML.
_UNSAFE = "\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff"
_STOOD_FOR = re.compile(f"[{_UNSAFE}\n&/{{}}]")
_REFERENCE = re.compile(r"&#([0-9]{1,5});")


def escape(text: str, also: str) -> str:
    """Text without control characters or those in `also`, such that `unescape` restores it."""
    text = _REFERENCE.sub(lambda m: f"&#38;{m[0][1:]}" if _character(m) != m[0] else m[0], text)
    return re.sub(f"[{_UNSAFE}{also}]", lambda match: f"&#{ord(match[0])};", text)


def unescape(text: str) -> str:
    return _REFERENCE.sub(_character, text) if "&#" in text else text


def _character(reference: re.Match[str]) -> str:
    character = chr(int(reference[1]))
    return character if _STOOD_FOR.match(character) else reference[0]
