"""Taki in words: the table, what a move did, and why a move is refused."""

from collections.abc import Iterable, Mapping, Sequence
from inspect import cleandoc, isfunction
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

from boardgames.core.errors import NotationError
from boardgames.core.messages import counted
from boardgames.core.outcome import Outcome
from boardgames.core.protocol import seat_names
from boardgames.taki.cards import COLOR_NAMES, Card, CardType, cards_of
from boardgames.taki.deck import Deck
from boardgames.taki.moves import TakiMove, play
from boardgames.taki.standard_cards import STANDARD_CARDS, WILD, wild_receiver
from boardgames.taki.table import Event, Table, choices_for, fits

if TYPE_CHECKING:
    from boardgames.taki.game import Taki
    from boardgames.taki.state import TakiState, TakiView

_RULES = Path(__file__).with_name("rules.md")
YOU = "you"  # In place of the reader's name.
PAST_TENSE = {"pass": "passed", "close": "closed the run", "leave": "left the run open"}


def rules(game: "Taki") -> str:
    """The rules page, with a table of the cards that a subclass declares."""
    deck, page = game._declared_deck, _RULES.read_text(encoding="utf-8")
    rows = [
        f"| {kind.title} | `{sample_move(deck, kind)}` | {deck.copies[kind.face]}"
        f"{' of each color' * kind.colored} | {deck.points[kind.face]} | {card_help(kind)} |\n"
        for kind in new_cards(deck)
    ]
    head = "## Its own cards\n\n| Card | Move | Copies | Points | Effect |\n|---|---|---|---|---|\n"
    return f"{head}{''.join(rows)}\n{page}" if rows else page


def new_cards(deck: Deck) -> list[CardType]:
    return [kind for kind in deck.kinds.values() if kind not in STANDARD_CARDS]


def sample_move(deck: Deck, kind: CardType) -> TakiMove:
    return play(cards_of(kind)[0], deck.all_choices(kind)[-1], False)


def card_help(kind: CardType) -> str:
    """The first paragraph of its effect's docstring."""
    text = cleandoc(kind.effect.__doc__ or "") if isfunction(kind.effect) else ""
    return " ".join(text.partition("\n\n")[0].split())


def describe_state(state: "TakiState") -> str:
    return _describe(state, [" ".join(hand) or "no cards" for hand in state.hands], len(state.pile))


def describe_view(view: "TakiView") -> str:
    holdings = [
        " ".join(view.hand) if seat == view.seat and count else counted(count, "card")
        for seat, count in enumerate(view.counts)
    ]
    return _describe(view, holdings, view.pile_size)


def _describe(table: Table, holdings: Sequence[str], pile_size: int) -> str:
    lines = [heading(table, pile_size), f"Top card {table.top}. {situation(table)}".rstrip()]
    for seat, holding in enumerate(holdings):
        arrow = ">" if seat == table.player and not table.is_terminal() else " "
        lines.append(f"{arrow} {table.game.seat_name(seat)} ({standing(table, seat)}): {holding}")
    return "\n".join(lines)


def heading(table: Table, pile_size: int) -> str:
    game = table.game
    stage = "Pyramid" if game.scoring == "pyramid" else f"Round {table.round} of {game.rounds}"
    way = f", play goes {'up' if table.direction > 0 else 'down'} the seats" * (game.seats > 2)
    return f"{stage}{way}, {counted(pile_size, 'card')} to draw."


def standing(table: Table, seat: int) -> str:
    if seat in table.out:
        return f"place {table.out.index(seat) + 1}"
    if table.game.scoring == "pyramid":
        return f"hand of {table.deals[seat]}"
    return counted(table.points()[seat], "point")


def _in_force(table: Table) -> str:
    """What a card has to match: `red or 5`."""
    if table.color is None:
        return "nothing"
    color = COLOR_NAMES[table.color]
    return f"{color} or {table.game._declared_deck.title(table.face)}" if table.face else color


def situation(table: Table, names: Sequence[str] | None = None) -> str:
    """What the seat to move faces."""
    names, color = names or seat_names(table.game), COLOR_NAMES.get(table.color or "")
    mover = names[table.player]
    if table.phase == "over":
        return ""
    if table.attacker is not None:
        attack = f"{subject(names[table.attacker])} played a +3."
        return f"{attack} Everyone else draws 3 cards, unless someone has a Breaker."
    if table.phase == "run":
        return f"A {color} run: {mover} can play many {color} cards in a row."
    if table.debt:
        way_out = f", or play {cards}" if (cards := _cards_on_debt(table)) else ""
        return f"{subject(mover)} must draw {counted(table.debt, 'card')}{way_out}."
    if table.phase == "plus" and table.game.after_plus == "same-color" and color:
        return f"After a Plus, {mover} must play another {color} card, or draw."
    if table.color is None:
        return "Any card can be played."
    face = f" or {_either([table.game._declared_deck.title(table.face)])}" if table.face else ""
    open_run = f" The run is still open, so many {color} cards can follow." * bool(table.run)
    return f"Next comes a {color} card{face}.{open_run}"


def as_addressed(names: Sequence[str], viewer: int | None) -> list[str]:
    return [YOU if seat == viewer else name for seat, name in enumerate(names)]


def subject(name: str) -> str:
    """A name at the start of a sentence."""
    return "You" if name == YOU else name


def _cards_on_debt(table: Table) -> str:
    return _either(kind.title for kind in _in_deck(table.game._declared_deck) if kind.on_debt)


def _in_deck(deck: Deck) -> list[CardType]:
    return [kind for kind in deck.kinds.values() if deck.copies[kind.face]]


def _either(titles: Iterable[str]) -> str:
    """`a +2, a King or an Ace`."""
    *most, last = [f"{'an' if title[:1] in 'AEIO8' else 'a'} {title}" for title in titles] or [""]
    return f"{', '.join(most)} or {last}" if most else last


def new_events(before: Table, after: Table) -> tuple[Event, ...]:
    """A rule may make a move of edits alone, which add to the events of the move before."""
    is_base_move = len(after.moves) != len(before.moves)
    return after._events if is_base_move else after._events[len(before._events) :]


def merged_events(events: Iterable[Event]) -> list[Event]:
    """A seat's draws in a row count as one."""
    return [
        Event(kind, seat, sum(event.cards for event in alike))
        for (kind, seat), alike in groupby(events, lambda event: (event.kind, event.seat))
    ]


def narrate(table: Table, names: Sequence[str], before: Table | None = None) -> list[str]:
    """The move that led to this table and what came of it, in the past tense."""
    events = table._events if before is None else new_events(before, table)
    sentences = [event_in_words(event, names) for event in merged_events(events)]
    if not table.moves or (before and len(before.moves) == len(table.moves)):
        return sentences
    seat, move = table.moves[-1]
    if move.action == "draw":
        return sentences
    if move.card is None:
        return [f"{names[seat]} {PAST_TENSE[move.action]}.", *sentences]
    card = table.game._declared_deck.in_words(move.card)
    return [f"{names[seat]} played {card}{choice_and_call(table, names)}.", *sentences]


def choice_and_call(table: Table, names: Sequence[str]) -> str:
    """What went with the card that was just played, as the end of a sentence."""
    seat, move = table.moves[-1]
    # The last card does not act, so its choice came to nothing.
    if not move.card or any(event.kind in ("won-round", "went-out") for event in table._events):
        return ""
    kind = table.game._declared_deck.kind_of[move.card]
    if not move.choice:
        choice = ""
    elif kind is WILD:
        choice = f" and passed the hands toward {names[wild_receiver(table, seat, move.choice)]}"
    else:
        choice = f" and chose {_choice_in_words(kind, move.choice, names)}"
    return choice + ', calling "last card"' * move.call


def _choice_in_words(kind: CardType, choice: str, names: Sequence[str]) -> str:
    if kind.choices == "color":
        return COLOR_NAMES[choice]
    if kind.choices == "seat":
        return names[int(choice)]
    return f"to {kind.choices[choice]}" if isinstance(kind.choices, Mapping) else choice


def event_in_words(event: Event, names: Sequence[str]) -> str:
    name, cards = subject(names[event.seat]), counted(event.cards, "card")
    return {
        "drew": f"{name} drew {cards}." if event.cards else f"{name} found nothing to draw.",
        "penalty": f'{name} did not call "last card", and drew {cards}.',
        "skipped": f"{name} missed a turn.",
        "new-hand": f"{name} finished a hand, and drew a new one of {cards}.",
        "went-out": f"{name} went out.",
        "won-round": f"{name} went out and won the round.",
    }[event.kind]


def ending(game: "Taki", outcome: Outcome) -> str:
    if outcome.reason == "points" and outcome.points:
        return f"with the lowest total, {min(outcome.points)} points"
    return "the pyramid" if outcome.reason == "pyramid" else ""


def explain(table: Table, hand: Sequence[Card], move: object) -> str:
    if not isinstance(move, TakiMove):
        return f"it is of type {type(move).__name__}, not a Taki move"
    deck = table.game._declared_deck
    if not _is_well_formed(deck, move):
        return f"Taki has no move {move!r}"
    if table.phase == "answer" and not (move.card and deck.kind_of[move.card].answers):
        return "only a Breaker stops a +3; without one, pass"
    if move.card is None:
        return _why_not(table, move.action)
    if move.card not in hand:
        return f"you hold no {deck.in_words(move.card)}"
    kind = deck.kind_of[move.card]
    if not fits(table, move.card, kind):
        return _misfit(table, move.card)
    choices = choices_for(table, kind)
    if move.choice not in choices:
        if choices == (None,):
            return f"here it keeps the color in force, so play just {move.card}"
        return f"choose one of {', '.join(f'{move.card}:{choice}' for choice in choices)}"
    if table.game.last_card == "auto":
        return "in this game the last card is not called"
    if len(hand) != 2:
        return "the call goes only with a play that leaves you one card"
    return f"there is no call on a {deck.in_words(move.card)} here"


def _is_well_formed(deck: Deck, move: TakiMove) -> bool:
    try:
        return deck.read_move(str(move)) == move
    except NotationError:
        return False


def _misfit(table: Table, card: Card) -> str:
    deck, color = table.game._declared_deck, COLOR_NAMES.get(table.color or "")
    if table.matches(card):
        return f"{deck.in_words(card)} may not be played now, by its own rule"
    if table.phase == "run":
        others = _either(kind.title for kind in reversed(_in_deck(deck)) if kind.in_run)
        return f"a {color} run takes only {color} cards, {others}".removesuffix(", ")
    if table.debt:
        way_out = f"play {cards}, or " if (cards := _cards_on_debt(table)) else ""
        return f"you owe {counted(table.debt, 'card')}: {way_out}draw them"
    if table.phase == "plus" and table.game.after_plus == "same-color":
        return f"only a {color} card may follow your Plus"
    return f"{deck.in_words(card)} does not match {_in_force(table)}"


def _why_not(table: Table, action: str) -> str:
    if table.phase == "run":
        face = table.game._declared_deck.title(table.face or "taki")
        if action == "close":
            return "a run cannot be closed on a Taki: play on, or leave it open"
        if action == "leave":
            return f"a run cannot be left open on a {face}: play on, or close it"
        return f"you cannot {action} inside a run"
    if action in ("close", "leave"):
        return "you are not playing a run"
    if action == "pass":
        return "you may pass only after your King, or to answer a +3"
    if table.phase == "king":
        return "after a King you play any card or pass"
    if table.game.free_draw:
        return "there is nothing to draw, and you have a card to play"
    return "you may draw only when you have nothing to play"
