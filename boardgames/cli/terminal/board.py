"""The analysis board of `replay`: what each key does to one game."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import attrs
from rich.console import Console, Group, RenderableType

from boardgames.analysis import Analyst, Evaluation
from boardgames.analysis.reviewing import Judgment, annotated, is_mistake, review_moves
from boardgames.cli.terminal import keys
from boardgames.cli.terminal.replay import ReplayView, choices_at, remarks_at
from boardgames.core.errors import BoardGamesError
from boardgames.core.messages import as_sentence, counted
from boardgames.records.cursor import Cursor
from boardgames.records.record import Record, shown_ply
from boardgames.render.console import plain

_HELP = "←/→ step  m move  e engine  [/] mistakes  ? more keys  q quit"
_MORE_HELP = """\
←/→       one move back or on; ↑/↓ ten; Home/End all
1-9       enter a branch that is on offer
b         back to the game
m         make a move of your own, as a branch
x         delete a branch from this move on
c, C      add a comment; delete the comments here
v         view the comments here in full
u         undo an edit
e         the engine's best lines, on or off
a         review the whole game
[, ]      previous and next mistake
t         this position as text
r         play on from here against a bot
n, p      next and previous game of the file
q         quit"""
_TO_THE_END = 10**9
_STEPS = {
    key: step
    for step, names in {
        1: [keys.RIGHT, keys.ENTER, " ", "l"],
        -1: [keys.LEFT, keys.BACKSPACE, "h"],
        10: [keys.DOWN, "j"],
        -10: [keys.UP, "k"],
        _TO_THE_END: [keys.END, "G"],
        -_TO_THE_END: [keys.HOME, "g"],
    }.items()
    for key in names
}
_LINES, _SECONDS_OF_EACH_PASS = 3, (0.1, 0.4, 1.5, 6, 20)
_MOVE, _COMMENT = "Move", "Comment"


class AnalysisBoard:
    """`work` does what takes time, in steps, so that a key is always answered at once.

    Attributes:
        is_edited: Whether the person has added or deleted something.
        typing: What is being typed, if anything.
    """

    def __init__(self, record: Record[Any], view: ReplayView, analyst: Analyst | None) -> None:
        self.cursor, self.is_edited = Cursor(record, (), shown_ply(record) or 0), False
        self.typing: str | None = None
        self.message, self._text, self._shows_engine = "", "", False
        self._cover: Sequence[RenderableType] = []  # What is shown instead of the board.
        self._view, self._analyst, self._undone = view, analyst, list[Cursor]()
        self._lines: tuple[object, Sequence[Evaluation], int] = None, (), 0
        self._review: Iterator[Judgment] | None = None
        self._judgments: list[Judgment] = []
        self._is_reviewed, self._pending_jump = False, 0

    def page(self, terminal: Console) -> RenderableType:
        """Long comments are cut if they would push the board off the screen."""
        if self._cover:
            return Group(*self._cover, "", plain("Any other key goes back to the board.", "dim"))
        whole = self._page(is_brief=False)
        fits = len(terminal.render_lines(whole)) <= terminal.height
        return whole if fits else self._page(is_brief=True)

    def _page(self, *, is_brief: bool) -> RenderableType:
        cursor = self.cursor
        parts = self._view.page(cursor, is_moving=self.typing == _MOVE, is_brief=is_brief)
        if self._shows_engine and self._lines[0] == cursor.state and self._lines[1]:
            parts += self._view.evaluation(cursor.state, self._lines[1])
        if self._review:
            total = len(cursor.record.moves)
            parts.append(
                plain(
                    f"Reviewing: {len(self._judgments)} of {total} plies. Esc stops it.", "yellow"
                )
            )
        parts += [plain(self.message, "yellow")] * bool(self.message)
        if self.typing:
            return Group(*parts, plain(f"{self.typing} (Esc cancels)> {self._text}█"))
        return Group(*parts, plain(_HELP, "dim"))

    @property
    def takes_escape(self) -> bool:
        """Whether there is something that Esc ends, short of the program."""
        return bool(self._review or self._cover)

    def press(self, key: str) -> None:
        self.message, self._pending_jump, self._cover = "", 0, []
        try:
            self._type(key) if self.typing else self._command(key)
        except BoardGamesError as error:
            self.message = as_sentence(error)

    def _command(self, key: str) -> None:
        cursor = self.cursor
        match key:
            case _ if key in _STEPS:
                self.cursor = cursor.step(_STEPS[key])
            case _ if key in list("123456789"):
                self.cursor = next(iter(choices_at(cursor)[int(key) - 1 :]), cursor)
            case "b":
                self.cursor = Cursor(cursor.record, (), cursor.main_at)
            case "m":
                cursor.check_playable()
                self.typing = _MOVE
            case "r":  # It comes here only if there is no move to make.
                cursor.check_playable()
            case "c":
                self.typing = _COMMENT
            case "C":
                self._edit(cursor.with_note(attrs.evolve(cursor.note, comments=())))
            case "x":
                self._edit(cursor.cut())
                self.message = "Deleted. Press u to undo that."
            case "u":
                if not self._undone:
                    raise BoardGamesError("there is no edit to undo")
                self.cursor = self._undone.pop()
            case "e":
                self._needed_analyst()
                self._shows_engine = not self._shows_engine
            case "a":
                self._start_review()
            case "[" | "]":
                self._jump(1 if key == "]" else -1)
            case "t":
                self.message = cursor.record.game.write_position(cursor.state)
            case "?":
                self._cover = [plain(_MORE_HELP)]
            case "v":
                self._cover = remarks_at(cursor)
            case keys.ESCAPE:
                self._review, self._judgments = None, []

    def _type(self, key: str) -> None:
        if key == keys.BACKSPACE:
            self._text = self._text[:-1]
        elif key in (keys.ENTER, keys.ESCAPE):
            cursor, text = self.cursor, self._text.strip()
            if key == keys.ENTER and text:
                note = attrs.evolve(cursor.note, comments=(*cursor.note.comments, text))
                self._edit(cursor.play(text) if self.typing == _MOVE else cursor.with_note(note))
            self.typing, self._text = None, ""
        elif len(key) == 1 and key.isprintable():
            self._text += key

    def _edit(self, edited: Cursor) -> None:
        if edited.record != self.cursor.record:
            self._undone.append(self.cursor)
            self.is_edited = True
        self.cursor = edited

    def _needed_analyst(self) -> Analyst:
        if self._analyst is None:
            raise BoardGamesError("this game has no engine")
        return self._analyst

    def _start_review(self) -> None:
        if self._is_reviewed:
            raise BoardGamesError("the game has been reviewed; ] goes to the next mistake")
        self._review = self._review or review_moves(self._needed_analyst(), self.cursor.record)

    def _jump(self, direction: int) -> None:
        """To a move that is marked. If none is, the game is reviewed first."""
        cursor = self.cursor
        marked = [at for at, note in sorted(cursor.record.notes.items()) if is_mistake(note)]
        if not (marked or self._is_reviewed):
            self._start_review()
            self._pending_jump = direction
        elif beyond := [at for at in marked[::direction] if (at - cursor.main_at) * direction > 0]:
            self.cursor = Cursor(cursor.record, (), beyond[0])
        else:
            where = f" {'after' if direction > 0 else 'before'} this" * bool(marked)
            self.message = f"There is no mistake{where}."

    def work(self, should_stop: Callable[[], bool]) -> bool:
        """Do one step. Return whether there was anything to do."""
        try:
            if self._review:
                self._review_a_move(self._review)
                return True
            return self._shows_engine and self._deepen(should_stop)
        except BoardGamesError as error:
            self.message, self._review, self._shows_engine = as_sentence(error), None, False
            return True

    def _review_a_move(self, review: Iterator[Judgment]) -> None:
        if judgment := next(review, None):
            self._judgments.append(judgment)
            return
        self._review, self._is_reviewed = None, True

        def with_review(cursor: Cursor) -> Cursor:
            record = annotated(self._needed_analyst(), cursor.record, self._judgments)
            return attrs.evolve(cursor, record=record)

        self.cursor, *self._undone = map(with_review, [self.cursor, *self._undone])
        mistakes = counted(sum(bool(one.mark) for one in self._judgments), "mistake")
        self.message = f"The review found {mistakes}."
        if self._pending_jump:
            self._jump(self._pending_jump)

    def _deepen(self, should_stop: Callable[[], bool]) -> bool:
        state = self.cursor.state
        _, shown, passes = self._lines if self._lines[0] == state else (state, (), 0)
        is_settled = shown and all(line.proved for line in shown)
        if state.is_terminal() or is_settled or passes == len(_SECONDS_OF_EACH_PASS):
            return False
        seconds = _SECONDS_OF_EACH_PASS[passes]
        lines = self._needed_analyst().best_lines(state, _LINES, seconds, should_stop)
        if not should_stop():
            self._lines = state, lines, passes + 1
        return True
