"""Presence, seats that change hands, proposals, clocks and rematches, through the routes."""

from itertools import islice
from time import sleep

import pytest

import boardgames as bg

DEAL = "r5 r6 r8 / r3 y8 y9 / r1 g3 g4 | r7 | | 0"
NAMES = ["Ada", "Bea", "Cy"]


def statuses(table):
    return [person["status"] for person in table["people"]]


def three_at_taki(server, **settings):
    takers = "me", "friend", "friend"
    return server.create("taki", *takers, text=DEAL, seats="3", names=NAMES, **settings)


def rematch(server, token):
    return server.ask(f"links/{token}/rematch", {})["token"]


def test_nobody_who_is_here_or_has_only_just_left_loses_a_seat(server):
    ada, bea, cy, spectator = three_at_taki(server)
    next(stream := server.snapshots(ada))
    assert statuses(server.look(bea)) == ["here", "absent", "absent"]
    for token, seat in (bea, 0), (bea, 2), (spectator, 1):
        assert {server.act(token, action, seat=seat) for action in ("lend", "invite", "stop")} == {
            403
        }
    assert server.act(ada, "lend", seat=1) == server.act(cy, "reclaim") == 403
    assert (
        server.act(ada, "invite", seat=3) == server.act(cy, "lend", seat=2, bot="os:system") == 400
    )
    stream.close()


def test_a_page_whose_network_has_died_is_away_although_its_stream_is_open(start_server):
    server = start_server(before="limits.SILENT_SECONDS, limits.AWAY_SECONDS = 1, 2")
    host, friend, _ = server.create("achi", "me", "friend")
    page, program = server.snapshots(host, "?presence"), server.snapshots(friend)
    next(page), next(program)
    seen = (statuses(table) for table in page)
    assert ["away", "here"] in seen
    server.ask(f"links/{host}/ping", {"hidden": True})
    assert statuses(server.look(friend))[0] == "away"
    server.ask(f"links/{host}/ping", {})
    assert next(seen) == ["here", "here"]


def test_a_page_is_told_when_a_friend_has_had_time_to_come(start_server):
    server = start_server(before="limits.AWAY_SECONDS = 2")
    page = server.snapshots(server.create_alone("achi", "me", "friend"), "?presence")
    assert any(table["people"][1]["mayLend"] for table in islice(page, 2))


def test_a_player_who_leaves_a_page_open_and_never_moves_can_be_replaced(start_server):
    server = start_server(before="limits.IDLE_SECONDS = 1")
    host, friend, _ = server.create("achi", "me", "friend")
    next(stream := server.snapshots(host))
    server.wait_for(friend, lambda table: statuses(table)[0] == "idle")
    assert server.act(friend, "lend", seat=0) == 200
    assert next(stream)["seats"] == []


def test_a_bot_stands_in_across_a_restart_and_brings_no_hints(own_server):
    host, friend, _ = own_server.create("achi", "me", "friend", names=NAMES[:2])
    own_server.play(host, "b2")
    own_server.play(friend, "a1")
    assert own_server.act(friend, "lend", seat=1, bot="random") == 200
    own_server.restart()
    assert own_server.act(host, "hint") == own_server.act(host, "undo") == 403
    own_server.play(host, "c3")
    own_server.wait_for(host, lambda table: table["at"] == 4)
    assert own_server.act(friend, "reclaim") == 200
    table = own_server.look(friend)
    assert (table["seats"], table["names"], table["bots"]) == ([1], NAMES[:2], [False, False])
    assert [name for name, _ in table["captions"]] == ["Ada", "Bea", "Ada", "Random"]


def test_a_bot_that_is_thinking_does_not_move_for_somebody_who_is_back(start_server):
    server = start_server("--pace", "1")
    host, _, _ = server.create("achi", "me", "friend")
    assert server.act(host, "lend", seat=0, bot="random") == server.act(host, "reclaim") == 200
    witness, _ = server.create("achi", "random", "me")
    next(table for table in server.snapshots(witness) if table["log"])
    assert server.look(host)["log"] == []


def test_a_friend_can_invite_somebody_to_the_seat_of_a_host_who_left(impatient_server):
    server = impatient_server
    ada, bea, cy, _ = three_at_taki(server)
    assert server.act(bea, "invite", seat=0) == 200
    assert server.look(cy)["invitations"] == []
    first = server.look(bea)["invitations"][0]["token"]
    assert server.act(bea, "invite", seat=0) == 200
    assert "replaced" in server.send(f"links/{first}/visit", {})[1]
    server.visit(bea, "bea")
    dan = server.visit(server.look(bea)["invitations"][0]["token"], "bea", name="Dan")
    words = "Dan has taken a seat, in the same browser as Bea: Seat 0."
    assert server.look(cy)["notices"][-1]["words"] == words
    assert [server.act(token, "move", move="r5") for token in (ada, dan)] == [403, 200]
    assert server.act(ada, "reclaim") == 403
    assert server.act(ada, "delete") == 200


def test_an_invitation_still_works_after_a_bot_has_stood_in(server):
    host = server.create_alone("taki", "me", "friend", seats="2")
    invitation = server.look(host)["invitations"][0]["token"]
    assert server.act(host, "lend", seat=1) == 200
    assert server.ask(f"links/{invitation}/preview", {})["isInvitation"]
    table = server.look(server.visit(invitation, name="Bea"))
    assert (table["seats"], table["names"][1], table["bots"]) == ([1], "Bea", [False, False])


def test_a_host_who_is_losing_cannot_stop_the_game(server):
    host, friend, _ = server.create("tapatan", "me", "friend", clock="100+50")
    server.play(host, "b2")
    server.play(friend, "a1")
    assert server.act(host, "invite", seat=1) == 403
    assert [server.act(host, action, seat=0) for action in ("lend", "stop")] == [200, 403]
    server.wait_for(friend, lambda table: table["moves"])
    server.act(host, "reclaim")
    assert server.look(host)["clocks"]["left"][0] <= 150  # The bot's move earned no increment.


def test_a_newcomer_who_gives_no_name_does_not_keep_the_old_one(server):
    ada, *_ = three_at_taki(server)
    server.act(ada, "invite", seat=1)
    server.visit(server.look(ada)["invitations"][-1]["token"], name="")
    assert server.look(ada)["names"] == ["Ada", "Seat 1", "Cy"]


def test_clocks_wait_between_rounds(server):
    text = "r5 / y1 y3 | r7 | | 3"
    host, friend, _ = server.create("taki", "me", "friend", text=text, seats="2", clock="0.2")
    server.play(host, "r5")
    sleep(0.3)
    clocks = server.look(friend)["clocks"]
    assert (clocks["left"], clocks["running"], 0 < clocks["pause"] < 20) == ([0.2, 0.2], 1, True)


def test_the_limit_on_links(start_server):
    server = start_server(before="limits.MAX_LINKS = 4")
    host = server.create_alone("taki", "me", "friend", seats="2")
    assert [server.act(host, "invite", seat=1) for _ in range(2)] == [200, 409]


@pytest.mark.parametrize("form", ["JSON", "PTN"])
def test_a_stopped_game_is_saved_with_no_winner(impatient_server, form):
    host, _, _ = impatient_server.create("tak", "me", "friend")
    assert impatient_server.act(host, "stop") == 200
    outcome = bg.loads(impatient_server.send(f"links/{host}/record?format={form}")[1]).outcome
    assert (outcome.winners, outcome.reason) == ((), "stopped")


def test_a_resignation_needs_no_current_version_if_its_seat_is_clear(server):
    host, friend, _ = server.create("achi", "me", "friend")
    server.play(host, "b2")
    assert server.act(friend, "resign", seat=0) == 403
    assert [server.act(friend, "resign", version=0) for _ in range(2)] == [200, 409]
    both, _ = server.create("achi", "me", "me")
    server.play(both, "b2")
    assert server.act(both, "resign", version=0) == 409
    assert server.act(both, "resign", version=0, seat=0) == 200
    assert server.look(both)["result"] == "O won by resignation."


def test_a_take_back_needs_everyone(server):
    ada, bea, cy, spectator = three_at_taki(server)
    assert server.act(ada, "propose", kind="take-back") == 403
    server.play(ada, "r5")
    server.play(bea, "r3")
    assert server.act(ada, "propose", kind="take-back") == 200
    assert server.act(bea, "propose", kind="draw") == 409
    question = server.look(cy)["proposal"]["id"]
    assert server.act(spectator, "agree", id=question) == 403
    assert server.act(bea, "agree", id="another") == 409
    for token in ada, bea, bea:
        assert server.act(token, "agree", id=question) == 200
    assert server.look(ada)["at"] == 2
    assert server.act(cy, "agree", id=question) == 200
    assert (server.look(ada)["at"], server.look(ada)["proposal"]) == (0, None)


@pytest.mark.parametrize(("kind", "outlasts_own_move"), [("draw", True), ("take-back", False)])
def test_a_move_declines_a_proposal(server, kind, outlasts_own_move):
    host, friend, _ = server.create("achi", "me", "friend")
    server.play(host, "b2")
    server.play(friend, "a1")
    server.act(host, "propose", kind=kind)
    assert server.act(host, "move", move="c3", version=2) == 200
    assert bool(server.look(friend)["proposal"]) == outlasts_own_move
    server.play(friend, "a3")
    assert server.look(friend)["proposal"] is None


def test_clocks_wait_for_the_first_move_and_for_everyone(server):
    host = server.create_alone("achi", "me", "friend", clock="100+5")
    server.play(host, "b2")
    assert server.look(host)["clocks"] == {"left": [105, 100], "running": None, "pause": 0}
    friend = server.visit(server.look(host)["invitations"][0]["token"])
    sleep(0.2)
    server.act(host, "propose", kind="draw")  # No other change gives time back.
    server.play(friend, "a1")
    clocks = server.look(host)["clocks"]
    assert (clocks["running"], 70 < clocks["left"][1] <= 104.8) == (0, True)
    server.act(host, "resign")
    assert server.look(rematch(server, host))["clocks"]["left"] == [100, 100]


def test_time_runs_out_without_a_request_but_never_for_a_bot(start_server):
    server = start_server("--pace", "1")
    host, _ = server.create("achi", "me", "random", clock="0.5")
    server.play(host, "b2")
    table = next(table for table in server.snapshots(host) if table["result"])
    assert (table["result"], table["clocks"]["left"]) == (
        "Random won: X ran out of time.",
        [0, None],
    )
    assert not table["may"]["undo"]
    assert server.act(host, "undo") == 409


def test_a_rematch_turns_the_seats_and_every_link_leads_on(server):
    tokens = server.create("achi", "me", "friend", text="XO./.../... X")
    server.act(tokens[1], "resign")
    assert server.look(tokens[2])["result"] == "X won by resignation."
    sequels = [rematch(server, token) for token in tokens]
    assert [server.look(token)["seats"] for token in sequels] == [[1], [0], []]
    assert statuses(server.look(sequels[0])) == ["expected", "expected"]
    assert server.act(sequels[0], "lend", seat=0) == 403  # They have had no time to come.
    server.act(sequels[1], "move", move="b2")
    owners = server.look(sequels[2])["scene"]["owners"]
    assert [owners[point] for point in ("a3", "b3", "b2")] == [0, 1, 0]


@pytest.mark.parametrize(("meanwhile", "seats"), [(None, [0]), ("visit", []), ("invite", [])])
def test_a_friend_who_first_comes_after_the_rematch_joins_that_one(server, meanwhile, seats):
    host = server.create_alone("taki", "me", "friend", seats="2")
    invitation = server.look(host)["invitations"][0]["token"]
    server.act(host, "resign")
    second = rematch(server, host)
    if meanwhile == "visit":
        server.visit(server.look(second)["invitations"][0]["token"])
    elif meanwhile == "invite":
        server.act(second, "invite", seat=0)
    late = rematch(server, server.visit(invitation, name="Bea"))
    assert ("Bea" in server.look(late)["names"]) == bool(seats)
    assert (server.look(late)["seats"], rematch(server, host)) == (seats, second)
    server.act(second, "resign")
    assert server.look(late)["result"]


@pytest.mark.parametrize("restarts", [False, True])
def test_a_deleted_rematch_can_be_laid_again(own_server, restarts):
    host, friend, spectator = own_server.create("achi", "me", "friend")
    own_server.act(host, "resign")
    own_server.act(rematch(own_server, host), "delete")
    if restarts:
        own_server.restart()
    assert not own_server.look(spectator)["may"]["rematch"]
    assert own_server.look(rematch(own_server, friend))["seats"] == [0]


def test_a_dropped_row_does_not_lock_a_friend_out(server):
    host = server.create_alone("taki", "me", "friend", seats="2")
    invitation = server.look(host)["invitations"][0]["token"]
    own, cookie = server.visit(invitation, "dropper"), {"Cookie": "boardgames-visitor=dropper"}
    server.ask(f"links/{own}/forget", {}, **cookie)
    assert server.ask("home", **cookie)["earlier"] == []
    assert server.visit(invitation, "dropper") == own
    assert len(server.ask("home", **cookie)["earlier"]) == 1
