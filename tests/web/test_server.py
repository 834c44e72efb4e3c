import json
import signal
import sqlite3
from contextlib import closing
from random import Random

import pytest

from boardgames.taki import Taki
from tests.cli.running import run
from tests.records.helpers import read
from tests.records.test_ptn import GAME

ME_TWICE = [{"taker": "me"}] * 2
# Its second move is illegal, so a message on its length shows that it was not replayed.
TOO_LONG = {"boardgames": 1, "game": "tak", "moves": ["a1"] * 5001}


def test_a_move_reaches_everyone(server):
    tokens = server.create("tapatan", "me", "friend")
    streams = [server.snapshots(token) for token in tokens]
    assert [len(next(stream)["moves"]) for stream in streams] == [9, 0, 0]
    assert server.act(tokens[0], "move", move="b2") == 200
    assert [len(next(stream)["moves"]) for stream in streams] == [0, 8, 0]


def test_what_is_not_yours_to_do_changes_nothing(server):
    host, friend, spectator = server.create("tak", "me", "friend")
    assert server.act(host, "move", move="a1") == 200
    before = server.look(host)
    refused = [
        server.act(host, "move", move="b1"),
        server.act(host, "move", move="a1", version=0),
        server.act(friend, "move", move="b1", version=0),
        server.act(spectator, "move", move="b1"),
        server.act("guess", "move", move="b1", version=1),
        server.act(friend, "move", move="a1"),
        server.act(friend, "move", move=7),
        server.act(host, "undo"),
        server.act(friend, "hint"),
        server.act(spectator, "resign"),
        server.act(friend, "delete"),
        server.act(host, "rematch"),
    ]
    assert refused == [409, 409, 409, 403, 404, 400, 400, 403, 403, 403, 403, 403]
    assert server.look(host) == before


def test_a_move_sent_twice_counts_once_even_on_a_repeated_turn(server):
    deal = "rtaki r1 r1 g5 / g3 y8 | r7 | b1 | 0"
    host, _, _ = server.create("taki", "me", "friend", text=deal, seats="2")
    server.act(host, "move", move="rtaki")
    assert [server.act(host, "move", move="r1", version=1) for _ in range(2)] == [200, 409]


def test_nothing_that_is_sent_depends_on_hidden_cards_or_the_seed(server):
    """Two tables differ in all that seat 0 cannot see."""
    sent = []
    for secrets in ("g3 y8 b9 r4 | r7 | b1 b4 | 1", "b5 g6 y1 r4 | r7 | y4 y5 | 2"):
        text = f"r5 r6 king / {secrets}"
        host, friend, spectator = server.create("taki", "me", "friend", text=text, seats="2")
        server.act(host, "move", move="r5")
        server.act(friend, "move", move="r4")
        alone, _ = server.create("taki", "me", "planner", text=text, seats="2")
        paths = ["", "?at=0", "?at=1", "/record", "/record?format=PTN"]
        answers = [server.send(f"links/{one}{path}") for one in (host, spectator) for path in paths]
        answers += [
            next(server.snapshots(host)),
            server.send(f"links/{alone}/hint", {"version": 0}),
        ]
        assert answers[3][0] == 403
        sent.append(str(answers).replace(spectator, ""))
    assert sent[0] == sent[1]
    server.act(host, "resign")
    assert read(server.send(f"links/{spectator}/record")[1]).start == Taki(seats=2).read_position(
        text
    )


def test_a_shared_link_gets_the_past_from_the_seat_to_move(server):
    host, _ = server.create("taki", "me", "me", text="r5 r6 king / r3 y8 | r7 | b1 | 0", seats="2")
    server.act(host, "move", move="r5")
    past = server.ask(f"links/{host}?at=0")
    assert [card["name"] for card in past["scene"]["hand"]] == ["r3", "y8"]


def test_the_host_cannot_see_a_hand_through_the_invitation(server):
    host = server.create_alone("taki", "me", "friend", seats="2")
    invitation = f"links/{server.look(host)['invitations'][0]['token']}"
    assert server.send(invitation)[0] == server.send(f"{invitation}/events")[0] == 403
    as_friend = {"Cookie": "boardgames-visitor=friend"}
    friend = server.ask(f"{invitation}/visit", {}, **as_friend)["token"]
    assert server.ask(f"{invitation}/visit", {}, **as_friend)["token"] == friend
    assert server.send(invitation)[0] == server.send(f"{invitation}/visit", {})[0] == 403
    assert friend not in json.dumps(server.look(host))
    server.act(host, "resign")
    host, friend = (server.ask(f"links/{one}/rematch", {})["token"] for one in (host, friend))
    assert server.look(friend)["seats"] == [0]
    assert friend not in json.dumps(server.look(host))


def test_a_game_whose_secrets_are_out_cannot_be_reopened(server):
    host, _ = server.create("taki", "me", "me", seats="2")
    server.act(host, "move", move=server.look(host)["moves"][0]["text"])
    server.act(host, "resign")
    assert server.act(host, "undo") == 403


def test_hint_undo_and_values_against_a_bot(server):
    host, _ = server.create("tapatan", "me", "perfect")
    assert server.ask(f"links/{host}/hint", {"version": 0}) == {"move": "b2"}
    assert server.ask(f"links/{host}/values", {"version": 0})["b2"] == {"winner": 0, "plies": 9}
    server.act(host, "move", move="a1")
    next(snapshot for snapshot in server.snapshots(host) if len(snapshot["log"]) == 2)
    assert server.act(host, "undo") == 200
    assert server.look(host)["log"] == []


def test_a_rematch_turns_the_seats_and_every_link_leads_on(server):
    tokens = server.create("achi", "me", "friend", text="XO./.../... X")
    server.act(tokens[1], "resign")
    assert server.look(tokens[2])["result"] == "X won by resignation."
    sequels = [server.ask(f"links/{token}/rematch", {})["token"] for token in tokens]
    assert [server.look(token)["seats"] for token in sequels] == [[1], [0], []]
    server.act(sequels[1], "move", move="b2")
    owners = server.look(sequels[2])["scene"]["owners"]
    assert [owners[point] for point in ("a3", "b3", "b2")] == [0, 1, 0]


def test_each_browser_has_its_own_list(server):
    host, _ = server.create("achi", "me", "me")
    server.ask(f"links/{host}/visit", {}, Cookie="boardgames-visitor=one")
    assert server.ask("home", Cookie="boardgames-visitor=one")["earlier"][0]["token"] == host
    assert server.ask("home")["earlier"] == []
    server.act(host, "delete")
    assert server.ask("home", Cookie="boardgames-visitor=one")["earlier"] == []


@pytest.mark.parametrize(
    ("text", "size", "moves"),
    [
        ("x3/x,2,x/1,x2 1 2", 3, 0),
        ('[TPS "x4/x4/x4/1,2,x2 1 2"]', 4, 0),
        ("\ufeff" + GAME.replace("\n", "\r\n"), 3, 5),
        ("1. a1 e5 2. c3 1/2-1/2", 5, 3),
        ("a1 e5 1/2-1/2", 5, 2),
    ],
)
def test_a_pasted_position_or_game(server, text, size, moves):
    snapshot = server.look(server.create("tak", "me", "me", text=text)[0])
    assert (snapshot["scene"]["size"], len(snapshot["log"])) == (size, moves)


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ({"game": "tests.games:Nim"}, "unknown game"),
        ({"seats": [{"taker": "me"}, {"taker": "tei:command=true"}]}, "cannot take a seat"),
        ({"seats": [{"taker": "me"}, {"taker": "engine:time=9999"}]}, "cannot take a seat"),
        ({"seats": [{"taker": "me"}, {"taker": "os:system"}]}, "cannot take a seat"),
        ({"seats": [{"taker": "me", "name": "x" * 31}] * 2}, "30 characters"),
        ({"seats": ME_TWICE * 2}, "has 2 seats, not 4"),
        ({"options": {"size": "9"}}, "from 3 to 8"),
        ({"options": {"size": 5}}, "must be text"),
        ({"text": "x3/x3 1 1"}, "TPS"),
        ({"text": GAME.replace("Sb2", "Sb1")}, "line 6, game 1, ply 4"),
        ({"text": GAME * 2}, "several games"),
        ({"text": '[Size "8"] h8 a1' + " a1> h8< b1< g8>" * 1250 + " z9"}, "may have 5,000 moves"),
        ({"text": json.dumps(TOO_LONG)}, "may have 5,000 moves"),
        ({"text": '{"boardgames": 1, "game": "tests.games:Nim", "moves": []}'}, "not installed"),
    ],
)
def test_a_wrong_form_is_refused_with_its_cause(server, form, cause):
    status, body = server.send("tables", {"game": "tak", "seats": ME_TWICE} | form)
    assert (status, cause in body) == (400, True), body


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:1", "Origin": "http://localhost:1"}, 200),
        ({"Host": "games.example.org", "Origin": "https://games.example.org"}, 200),
        ({"Host": "other.example.org"}, 403),
        ({"Host": "["}, 403),
        ({"Origin": "https://other.example.org"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_host_and_origin_are_checked(server, headers, status):
    assert server.send("home", **headers)[0] == status


def test_a_message_must_be_small_and_json(server):
    assert server.send("tables", b" " * (256 * 1024 + 1))[0] == 413
    assert server.send("tables", b"[" * 100_000)[0] == server.send("tables", b"\xff")[0] == 400


def test_the_rate_limit_is_for_one_caller_and_wears_off(monkeypatch):
    limits = pytest.importorskip("boardgames.web.limits")
    now, rate = 0, limits.RateLimit()
    monkeypatch.setattr(limits, "monotonic", lambda: now)
    for allowed in (300, 30):
        for _ in range(allowed):
            rate.spend("one")
        with pytest.raises(limits.HTTPError, match="30 a second"):
            rate.spend("one")
        rate.spend("other")
        now += 1


def test_the_limit_on_tables_and_a_failed_save_change_nothing(tmp_path, monkeypatch):
    limits = pytest.importorskip("boardgames.web.limits")
    from boardgames.web.forms import new_record
    from boardgames.web.manager import TableManager
    from boardgames.web.store import Store
    from boardgames.web.table import WebTable

    monkeypatch.setattr(limits, "MAX_TABLES", 1)
    first, second = (WebTable.create(new_record(Taki(seats=2)), ["me", "me"]) for _ in range(2))
    with closing(Store(tmp_path / "db")) as store, closing(TableManager(store, 0)) as manager:
        manager.add(first)
        with pytest.raises(limits.HTTPError, match="limit of 1 tables"):
            manager.add(second)
        store._db.execute("PRAGMA query_only = ON")
        with pytest.raises(sqlite3.Error):
            manager.move(first.host_token, 0, str(first.record.state.legal_moves()[0]))
        assert manager.room(first.host_token).table.record == first.record


def test_after_a_kill_every_acknowledged_move_is_there_and_bots_go_on(own_server):
    host, _ = own_server.create("taki", "me", "me", seats="2")
    rng, made = Random(1), []
    for _ in range(30):
        made.append(rng.choice(own_server.look(host)["moves"])["text"])
        assert own_server.act(host, "move", move=made[-1]) == 200
    against_bot, _ = own_server.create("tak", "me", "engine:level=3,time=3")
    assert own_server.act(against_bot, "move", move="a1") == 200
    own_server.kill()
    own_server.start()
    assert [text for _, text, _ in own_server.look(host)["log"]] == made
    assert next(one for one in own_server.snapshots(against_bot) if one["moves"])["at"] == 2


def test_ctrl_c_stops_it_while_a_page_listens(own_server):
    stream = own_server.snapshots(own_server.create("achi", "me", "me")[0])
    next(stream)
    own_server.process.send_signal(signal.SIGINT)
    assert list(stream) == []
    assert own_server.process.wait() == 0


def test_what_keeps_it_from_starting_is_named(server, tmp_path):
    serve = "serve --no-browser --database"
    server.ask("home")
    assert "in use" in run(f"{serve} {tmp_path / 'a'} --port {server.port}", status=1).stderr
    assert "another server" in run(f"{serve} {server.database} --port 0", status=1).stderr
    with closing(sqlite3.connect(tmp_path / "newer")) as database:
        database.execute("PRAGMA user_version = 2")
    assert "schema version 2" in run(f"{serve} {tmp_path / 'newer'} --port 0", status=1).stderr


def test_the_rules_are_a_page_for_registered_games_only(server):
    def get(name):
        with server.connect() as connection:
            connection.request("GET", f"/rules/{name}")
            response = connection.getresponse()
            return response.status, "<table>" in response.read().decode()

    assert [get("taki"), get("tests.games:Nim")] == [(200, True), (404, False)]


def test_a_record_comes_in_the_games_own_formats(server):
    for game, formats in [("tak", ["JSON", "PTN"]), ("achi", ["JSON"])]:
        host, _ = server.create(game, "me", "me")
        assert server.look(host)["formats"] == formats
    assert server.send(f"links/{host}/record?format=PTN")[0] == 404


def test_the_limit_on_open_pages(own_server):
    host, spectator = own_server.create("achi", "me", "me")
    streams = [own_server.snapshots(spectator) for _ in range(50)]
    assert all(next(stream) for stream in streams)
    assert own_server.send(f"links/{spectator}/events")[0] == 503
    assert next(own_server.snapshots(host))
