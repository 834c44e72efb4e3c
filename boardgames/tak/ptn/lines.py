"""Turning a game's tokens into its main line and branches."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NoReturn

import attrs

from boardgames.core.errors import BoardGamesError, NotationError
from boardgames.core.messages import quote
from boardgames.records.record import Branch, Note
from boardgames.records.source import MAX_BRANCH_DEPTH, TOO_DEEP, RecordError, Source
from boardgames.tak.moves import MARKS, TakMove
from boardgames.tak.ptn.tokens import (
    BLANK_LINE,
    BROKEN_TAG,
    COMMENT,
    NUMBER,
    PROSE,
    RESULT,
    SAME_LINE,
    WORD,
    Token,
    unescape,
)
from boardgames.tak.state import TakState

_STRAIGHT = str.maketrans("\u2018\u2019\u2032\u201c\u201d\u2033", "'''\"\"\"")
_EMPTY_SLOT = re.compile(r"--|[\u2013\u2014…]|\.\.+")
_MOVE, _MARKS, _RESULT, _SLOT = range(4)


@lru_cache(maxsize=1 << 14)
def _classify(word: str) -> tuple[int, str, str]:
    """A word's role, its text without marks, and the marks."""
    if RESULT.fullmatch(word):
        return _RESULT, word, ""
    if _EMPTY_SLOT.fullmatch(word):
        return _SLOT, word, ""
    bare = word.rstrip(MARKS)
    return _MOVE if bare else _MARKS, bare, word[len(bare) :].translate(_STRAIGHT)


@lru_cache(maxsize=1 << 10)
def _split_number(text: str) -> tuple[str, int]:
    """The label that is glued to a move number, and the ply that the number stands for."""
    bare = text.rstrip(".…")
    label, _, number = bare.rpartition(".")
    return label.replace(".", "/"), 2 * (int(number) - 1) + (text[len(bare) :] != ".")


@attrs.define(eq=False)
class Line:
    """A line of play that is being read."""

    states: list[TakState]
    parent: "Line | None" = None
    path: str = ""
    label: str = ""
    depth: int = 0
    moves: list[TakMove] = attrs.Factory(list)
    comments: dict[int, list[str]] = attrs.Factory(dict)
    marks: dict[int, str] = attrs.Factory(dict)
    children: list["Line"] = attrs.Factory(list)
    declared: str = ""

    def notes(self) -> dict[int, Note]:
        places = sorted(self.comments.keys() | self.marks.keys())
        return {at: Note(self.comments.get(at, ()), self.marks.get(at, "")) for at in places}

    def branches(self) -> tuple[Branch, ...]:
        return tuple(
            Branch(
                at=child.states[0].ply - self.states[0].ply,
                moves=tuple(child.moves),
                label=child.label,
                notes=child.notes(),
                branches=child.branches(),
                declared=child.declared,
            )
            for child in self.children
        )

    def state_at(self, ply: int) -> TakState | None:
        index = ply - self.states[0].ply
        return self.states[index] if 0 <= index < len(self.states) else None

    def lineage(self) -> list["Line"]:
        return [self, *(self.parent.lineage() if self.parent else ())]


class LineReader:
    """Plays the main line, and attaches each branch where its number and label say."""

    def __init__(self, source: Source, start: TakState, tokens: list[Token]) -> None:
        self._source, self._tokens = source, tokens
        self.main = self._line = Line([start])
        self._by_path = {"": self.main}
        # Puzzles are often numbered from 1, whatever their TPS says.
        self._shift = 0
        self._numbered = self._misnumbered = False

    def read(self) -> Line:
        for index, (kind, text, number, _) in enumerate(self._tokens):
            line = self._line
            if kind == WORD:
                role, bare, marks = _classify(text)
                if role == _MOVE:
                    self._play(line, bare, number)
                elif role != _MARKS or not line.moves:
                    self._take_other_word(line, role, text, number)
                if marks:
                    line.marks[len(line.moves)] = line.marks.get(len(line.moves), "") + marks
            elif kind == NUMBER:
                self._take_number(index)
            elif kind == COMMENT:
                if "{" in text:
                    self._source.warn("a comment holds a {, so a } may be missing", number)
                line.comments.setdefault(len(line.moves), []).append(unescape(text))
            else:
                reject_token(self._tokens[index])
        return self.main

    def _play(self, line: Line, text: str, number: int) -> None:
        self._source.check_length(len(line.moves) + 1)
        state = line.states[-1]
        try:
            move = state.parse_move(text)
            line.states.append(state.apply(move))
            if line.declared:
                raise NotationError(f"{quote(text)} comes after the result")
        except BoardGamesError as error:
            where = f"in the branch {quote(line.path)}, " if line.parent else ""
            turn = f"{state.game.seat_name(state.player)}'s move {state.ply // 2 + 1}"
            ply = state.ply - self.main.states[0].ply + 1
            raise RecordError(f"{where}{turn}: {error}", line=number, move=ply) from None
        line.moves.append(move)

    def _take_other_word(self, line: Line, role: int, text: str, number: int) -> None:
        if role == _MARKS:
            raise RecordError(f"the marks {quote(text)} follow no move", line=number)
        if role == _RESULT:
            if line.declared not in ("", text):
                raise RecordError(f"{text} follows the result {line.declared}", line=number)
            line.declared = text

    def _take_number(self, index: int) -> None:
        _, text, number, gap = self._tokens[index]
        glued, ply = _split_number(text)
        line = self._line
        expected = line.states[-1].ply
        ply += self._shift
        unlabeled = gap == SAME_LINE or (line.moves and self._tokens[index - 1][0] != COMMENT)
        if ply == expected and unlabeled and not (glued or line.declared):
            self._numbered = True
            return
        first_word = next(self._words_after(index), None)
        if first_word is None:
            return
        ply |= _classify(first_word)[0] == _SLOT
        if self._numbered or line.moves:
            if self._branch_off(index, glued, ply):
                return
            wrong = ply // 2 != expected // 2
        else:
            self._shift = 2 * (expected // 2 - ply // 2)
            wrong = bool(self._shift)
        self._numbered = True
        if wrong and not self._misnumbered:
            self._misnumbered = True
            self._source.warn(f"move {expected // 2 + 1} is numbered {text}", number)

    def _words_after(self, index: int) -> Iterator[str]:
        """The words up to the next move number."""
        for later in range(index + 1, len(self._tokens)):
            kind, text, _, _ = self._tokens[later]
            if kind == NUMBER:
                return
            if kind == WORD:
                yield text

    def _branch_off(self, index: int, glued: str, ply: int) -> bool:
        """Start a branch at this move number, if that is what it means."""
        line, (_, text, number, gap) = self._line, self._tokens[index]
        before_kind, before, _, before_gap = self._tokens[index - 1]
        labeled = before_kind == COMMENT and before_gap != SAME_LINE and not glued
        path = glued or (before if labeled else "")
        expected = line.states[-1].ply
        if line.declared or (glued and glued != line.path):
            is_branch = True
        elif labeled:
            is_branch = ply < expected or (before_gap == BLANK_LINE and self._was_played(ply))
        else:
            is_branch = gap == BLANK_LINE and ply // 2 < expected // 2
        if not is_branch:
            return False
        if labeled:
            line.comments[len(line.moves)].pop()
            if not line.comments[len(line.moves)]:
                del line.comments[len(line.moves)]
        elif not glued:
            self._source.warn(
                f"the moves from {text} have no label, and are read as a branch", number
            )
        self._line = self._attach_branch(path, ply, index)
        return True

    def _was_played(self, ply: int) -> bool:
        return any(line.state_at(ply + 1) for line in self._line.lineage())

    def _attach_branch(self, path: str, ply: int, index: int) -> Line:
        number = self._tokens[index][2]
        prefix, _, label = path.rpartition("/")
        if (named := self._by_path.get(prefix)) is None:
            named, label = self.main, path
        forks = [
            (line, state)
            for line in [named, *self._line.lineage()]
            if (state := line.state_at(ply))
        ]
        if not forks:
            raise RecordError(f"no line reaches the start of the branch {quote(path)}", line=number)
        parent, state = next((fork for fork in forks if self._fits(fork[1], index)), forks[0])
        if parent is not named and named is not self.main:
            self._source.warn(
                f"the branch {quote(path)} does not fit under {quote(prefix)}, "
                f"so it is put under {quote(parent.path or 'the main line')}",
                number,
            )
        if parent.depth == MAX_BRANCH_DEPTH:
            raise RecordError(TOO_DEEP, line=number)
        branch = Line([state], parent, path, unescape(label), parent.depth + 1)
        parent.children.append(branch)
        if path:
            self._by_path[path] = branch
        return branch

    def _fits(self, state: TakState, index: int) -> bool:
        """Whether the moves from this number on can be played here, while the numbers run on."""
        try:
            for later in range(index + 1, len(self._tokens)):
                kind, text, _, _ = self._tokens[later]
                if kind == NUMBER and self._could_start_a_branch(later, state):
                    break
                if kind == WORD and (word := _classify(text))[0] == _MOVE:
                    state = state.apply(word[1])
        except BoardGamesError:
            return False
        return True

    def _could_start_a_branch(self, index: int, state: TakState) -> bool:
        ply = _split_number(self._tokens[index][1])[1] + self._shift
        before_kind, _, _, before_gap = self._tokens[index - 1]
        return ply != state.ply or (before_kind == COMMENT and before_gap != SAME_LINE)


def reject_token(token: Token) -> NoReturn:
    """Refuse a token that has no place in a game."""
    kind, text, number, _ = token
    reasons = {
        BROKEN_TAG: f'cannot read {quote(text)} as a tag such as [Size "5"]',
        PROSE: f"cannot read {quote(text)} as moves; comments go in braces",
    }
    raise RecordError(reasons.get(kind, text), line=number)
