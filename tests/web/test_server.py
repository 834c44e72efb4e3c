import json
import re
import signal
import sqlite3
from contextlib import ExitStack, closing, contextmanager
from random import Random

import pytest

import boardgames as bg
from boardgames.taki import Taki
from tests.cli.running import run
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


def test_hint_undo_and_values_against_a_bot(server):
    host, _ = server.create("tapatan", "me", "perfect")
    assert server.ask(f"links/{host}/hint", {"version": 0}) == {"move": "b2"}
    assert server.ask(f"links/{host}/values", {"version": 0})["b2"] == {"winner": 0, "plies": 9}
    server.act(host, "move", move="a1")
    next(snapshot for snapshot in server.snapshots(host) if len(snapshot["log"]) == 2)
    assert server.act(host, "undo") == 200
    assert server.look(host)["log"] == []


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
        ({"clock": "soon"}, "write a clock as"),
        ({"clock": "nan"}, "a clock's time must be"),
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
    from boardgames.records.json_reading import Fields
    from boardgames.web import game_actions
    from boardgames.web.call import Call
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
        message = Fields({"version": 0, "move": str(first.record.state.legal_moves()[0])})
        with pytest.raises(sqlite3.Error):
            game_actions.move(Call(manager, first.host_token, message, "visitor"))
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
        database.execute("PRAGMA user_version = 99")
    assert "schema version 99" in run(f"{serve} {tmp_path / 'newer'} --port 0", status=1).stderr


def test_the_rules_are_a_page_for_registered_games_only(server):
    assert "<table>" in server.fetch("/rules/taki")[1]
    assert server.fetch("/rules/tests.games:Nim")[0].status == 404
    assert server.fetch("/rules/tak?size=9")[0].status == 400


@pytest.mark.parametrize("game", ["tak", "taki", "tapatan", "achi"])
def test_the_rules_are_for_players(server, game):
    page = server.fetch(f"/rules/{game}")[1]
    words = re.sub("<[^>]*>", "", page)
    assert page.count("<svg") >= 2
    assert "On the screen" in words
    assert "<code>" not in page
    assert not re.search(r"--\w|\w_\w|[{}]|boardgames|[Ss]eat 0", words)


def test_the_rules_are_those_of_the_table(server):
    host = server.create_alone("taki", "me", "me", seats="2", edition="shafir116", last_card="auto")
    own, usual = server.send(f"links/{host}/rules")[1], server.fetch("/rules/taki")[1]
    for words in "Breaker.", "You may draw a card instead", "Last card: auto.":
        assert (words in own, words in usual) == (True, False)
    for words in "Wild.", "If you forget":
        assert (words in own, words in usual) == (False, True)


def test_files_keep_their_types_whatever_the_system_says(start_server):
    wrong = "import mimetypes; [mimetypes.add_type('text/plain', s) for s in ('.css', '.js')]"
    server = start_server(before=wrong)
    for path, kind in ("/style.css", "text/css"), ("/main.js", "text/javascript"):
        assert server.fetch(path)[0].getheader("Content-Type").startswith(kind)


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


def test_a_closed_page_frees_its_place(own_server):
    """Older releases of uvicorn never reported the closing."""
    host, spectator = own_server.create("achi", "me", "me")
    for _ in range(60):
        with closing(own_server.snapshots(host)) as stream:
            next(stream)
    own_server.wait_for(spectator, lambda table: table["people"][0]["status"] != "here")


@contextmanager
def open_pages(server, tokens):
    """Streams until one is refused, and at most 300."""
    with ExitStack() as stack:
        for count in range(300):
            connection = stack.enter_context(server.connect())
            connection.request("GET", f"/api/links/{tokens[count % len(tokens)]}/events")
            if (response := stack.enter_context(connection.getresponse())).status != 200:
                break
        yield count, response


@pytest.mark.parametrize(("hard", "is_refused"), [(256, True), (1024, False)])
def test_with_few_file_descriptors_it_asks_for_more_or_refuses(start_server, hard, is_refused):
    limit = f"import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (256, {hard}))"
    server = start_server(before=f"{limit}; import os; os.cpu_count = lambda: 8")
    hosts = [server.create_alone("achi", "me", "random") for _ in range(8)]
    with open_pages(server, hosts) as (count, response):
        assert count == (78 if is_refused else 299)
        assert (response.status, response.getheader("Retry-After")) == (
            (503, "15") if is_refused else (200, None)
        )
        for host in hosts:  # Each bot starts a process, which needs descriptors too.
            server.play(host, "b2")
        for host in hosts:
            assert server.wait_for(host, lambda table: table["at"] == 2 or table["result"])["moves"]


PASTED = '[Size "3"] [Player1 "Alice"] [Player2 "Bob"] 1. a3 a1 2. b1 b3'
ENGINE = "engine:level=1,time=3"


def movers(table):
    return [name for name, _ in table["captions"]]


def test_pasted_moves_stay_with_their_players_and_new_ones_go_to_who_makes_them(server):
    host = server.create_alone("tak", "me", ENGINE, text=PASTED, names=["Ada"])
    server.play(host, "b2")
    table = server.wait_for(host, lambda table: table["at"] == 6)
    assert movers(table) == ["Alice", "Bob", "Alice", "Bob", "Ada", "Engine level 1"]
    assert server.ask(f"links/{host}?at=1")["names"] == ["Alice", "Bob"]
    record = bg.loads(server.send(f"links/{host}/record?format=PTN")[1])
    assert record.players == ("Ada", ENGINE)
    assert record.notes[4].comments == (
        "Up to here, White was played by Alice.",
        "Up to here, Black was played by Bob.",
    )


def test_a_bot_never_plays_under_the_name_of_a_finished_games_player(server):
    host = server.create_alone("tak", "me", ENGINE, text=f"{PASTED} 3. c1")
    assert server.look(host)["result"].startswith("Alice won")
    assert bg.loads(server.send(f"links/{host}/record")[1]).players == ("Alice", "Bob")
    rematch = server.ask(f"links/{host}/rematch", {})["token"]
    assert server.look(rematch)["names"] == ["Engine level 1", "Black"]
    assert server.act(host, "undo") == 200
    server.play(host, "b2")
    assert movers(server.wait_for(host, lambda table: table["at"] == 6))[3:] == [
        "Bob",
        "White",
        "Engine level 1",
    ]


@pytest.mark.parametrize("edit", ["removed", "rules", "crash"])
def test_a_table_whose_game_was_changed_is_listed_saved_and_deleted(
    start_server, tmp_path, monkeypatch, edit
):
    def write(body):
        head = "import attrs, boardgames as bg\nfrom boardgames.tapatan import Achi\n"
        (tmp_path / "own.py").write_text(
            f"{head}@attrs.frozen\nclass Own(bg.Variant):\n    base: bg.Game = Achi()\n"
            f"    def allows(self, state, move): return {body}\n"
        )

    write("True")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    server = start_server("--game=own:Own")
    host, friend, _ = server.create("own:Own", "me", "friend")
    server.visit(host, "ada")
    server.play(host, "b2")
    saved = server.send(f"links/{friend}/record")[1]
    write({"rules": "str(move) != 'b2'", "crash": "str(move) != 'b2' or 1 / 0"}.get(edit))
    server.restart("--game=tak" if edit == "removed" else "--game=own:Own")
    assert server.send(f"links/{host}")[0] == 400
    assert "has changed or is gone" in server.ask(f"links/{host}/preview", {})["problem"]
    (row,) = server.ask("home", Cookie="boardgames-visitor=ada")["earlier"]
    assert (row["title"], row["moves"]) == ("Own", 1)
    assert server.send(f"links/{friend}/record") == (200, saved)
    assert [server.send(f"links/{one}/delete", {})[0] for one in (friend, host)] == [403, 200]
