"""No reply holds a card that its seat cannot see."""

import json
import re
from random import Random

import pytest

from boardgames.taki import Taki
from tests.records.helpers import read

# Two deals that differ in all that seat 0 cannot see, but for the card that seat 1 plays.
DEALS = [
    f"r5 r6 king / {secrets}"
    for secrets in ("g3 y8 b9 r4 / y3 y4 | r7 | b1 b4 | 1", "b5 g6 y1 r4 / g8 g9 | r7 | y4 y5 | 2")
]


def all_replies(server, token):
    """What a link can ask for, short of changing the table. Tokens and times are left out."""
    paths = ["", "?at=0", "?at=1", "/record", "/record?format=PTN", "/rules"]
    replies = [server.send(f"links/{token}{path}") for path in paths]
    version = server.look(token)["version"]
    for action in "preview", "hint", "values", "ping", "visit":
        replies.append(server.send(f"links/{token}/{action}", {"version": version}))
    for move in "g3", "b5", "y3", "draw":
        replies.append(server.send(f"links/{token}/explain", {"version": version, "move": move}))
    server.visit(token, token)
    replies.append(server.ask("home", Cookie=f"boardgames-visitor={token}")["earlier"])
    assert replies[3][0] == 403
    return scrubbed(replies)


def scrubbed(replies):
    return re.sub(r"(?<=[\"'])[\w-]{24}(?=[\"'])|\d{10}\.\d+", "", str(replies))


def test_nothing_that_is_sent_depends_on_hidden_cards_or_the_seed(server):
    sent = []
    for text in DEALS:
        host, friend, _, spectator = server.create(
            "taki", "me", "friend", "friend", text=text, seats="3"
        )
        server.play(host, "r5")
        server.play(friend, "r4")
        alone, _ = server.create("taki", "me", "planner", "planner", text=text, seats="3")
        replies = [all_replies(server, token) for token in (host, spectator, alone)]
        sent.append([*replies, scrubbed(next(server.snapshots(host)))])
    assert sent[0] == sent[1]
    server.act(host, "resign")
    start = read(server.send(f"links/{spectator}/record")[1]).start
    assert start == Taki(seats=3).read_position(text)


@pytest.mark.parametrize(("action", "message"), [("invite", {}), ("lend", {"bot": "random"})])
def test_nor_does_it_after_a_seat_has_changed_hands(server, action, message):
    """The link that had seat 2 is then told no more than a spectator, even of the past."""
    sent = []
    for text in DEALS:
        host, _, former, _ = server.create("taki", "me", "friend", "friend", text=text, seats="3")
        server.play(host, "r5")
        stream = server.snapshots(former)
        assert len(next(stream)["scene"]["hand"]) == 2
        assert server.act(host if action == "invite" else former, action, seat=2, **message) == 200
        sent.append([scrubbed(next(stream)), *(all_replies(server, one) for one in (former, host))])
    assert sent[0] == sent[1]


def cards_in(value):
    if isinstance(value, dict):
        return {value["name"]} if "face" in value else cards_in([*value, *value.values()])
    if isinstance(value, list):
        return set().union(*map(cards_in, value))
    return {value} & set(Taki().deck) if isinstance(value, str) else set()


def test_through_whole_rounds_a_snapshot_names_only_cards_that_its_seat_has_seen(server):
    text = "r5 wild r+2 / r3 y8 color / g1 rstop rtaki | r7 | | 4"
    tokens = server.create("taki", "me", "friend", "friend", text=text, seats="3", hand_size="3")
    state, rng = Taki(seats=3, hand_size=3).read_position(text), Random(1)
    seen = [set() for _ in tokens]
    while state.round < 3:
        for viewer, token in enumerate(tokens):
            seen[viewer] |= {*state.discards, *(state.hands[viewer] if viewer < 3 else ())}
            scene = server.look(token)["scene"]
            assert cards_in(scene) - {"color"} <= seen[viewer]
        move, before = rng.choice(state.legal_moves()), state
        server.play(tokens[state.player], str(move))
        state = state.apply(move)
        if state.round != before.round:  # All hands are counted in the open.
            seen = [cards.union(*before.hands) for cards in seen]


def test_a_shared_link_gets_the_past_from_the_seat_to_move(server):
    host, _ = server.create("taki", "me", "me", text="r5 r6 king / r3 y8 | r7 | b1 | 0", seats="2")
    server.act(host, "move", move="r5")
    past = server.ask(f"links/{host}?at=0")
    assert [card["name"] for card in past["scene"]["hand"]] == ["r3", "y8"]


def test_the_host_cannot_see_a_hand_through_the_invitation(server):
    host = server.create_alone("taki", "me", "friend", seats="2")
    token = server.look(host)["invitations"][0]["token"]
    invitation = f"links/{token}"
    assert server.send(invitation)[0] == server.send(f"{invitation}/events")[0] == 403
    assert not cards_in(server.ask(f"{invitation}/preview", {}))
    friend = server.visit(token, "friend")
    assert server.visit(token, "friend") == friend
    assert server.send(invitation)[0] == server.send(f"{invitation}/visit", {})[0] == 403
    assert friend not in json.dumps([server.look(host), server.ask(f"{invitation}/preview", {})])
    server.act(host, "resign")
    host, friend = (server.ask(f"links/{one}/rematch", {})["token"] for one in (host, friend))
    assert server.look(friend)["seats"] == [0]
    assert friend not in json.dumps(server.look(host))


def test_a_game_whose_secrets_are_out_cannot_be_reopened(server):
    host, _ = server.create("taki", "me", "me", seats="2")
    server.act(host, "move", move=server.look(host)["moves"][0]["text"])
    server.act(host, "resign")
    assert server.act(host, "undo") == 403
    host, friend, _ = server.create("taki", "me", "friend", seats="2")
    server.act(host, "move", move=server.look(host)["moves"][0]["text"])
    server.act(host, "propose", kind="take-back")
    question = server.look(friend)["proposal"]["id"]
    server.act(friend, "resign")
    assert server.act(friend, "agree", id=question) == 409
    assert server.act(host, "propose", kind="take-back") == 409


def test_a_game_that_cannot_be_opened_keeps_its_secrets_until_it_is_stopped(start_server, examples):
    server = start_server("--game=taki_variants:NewCards")
    host, friend, spectator = server.create("taki_variants:NewCards", "me", "friend", seats="2")
    server.restart("--game=tak")
    assert server.send(f"links/{host}/record")[0] == 403
    assert [server.send(f"links/{one}/stop", {})[0] for one in (spectator, friend)] == [403, 200]
    assert server.ask(f"links/{host}/record")["outcome"]["reason"] == "stopped"
    server.restart("--game=taki_variants:NewCards")
    assert server.look(host)["result"] == "The game was stopped, with no winner."
