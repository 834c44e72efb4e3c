import json
import sqlite3
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

import boardgames as bg
from tests.engine.test_tinue import QUIET
from tests.records.helpers import SAMPLES, notation
from tests.study.conftest import INPUTS
from tests.study.test_review import LOST

ADA = {"Cookie": "boardgames-visitor=ada"}
MOVES = ["a5", "a1", "b1", "c3", "c1", "Cc2", "d1", "b4", "e1"]


class Study:
    def __init__(self, server, text="", **form):
        answer = server.ask("studies", {"game": "tak", "text": text, **form}, **ADA)
        self.server, self.token, self.warnings = server, answer["token"], answer["warnings"]

    def ask(self, action, **message):
        return self.server.ask(f"studies/{self.token}/{action}", message, **ADA)

    def refusal(self, action, **message):
        status, body = self.server.send(f"studies/{self.token}/{action}", message, **ADA)
        return status, json.loads(body).get("error")

    def record(self, form="JSON"):
        return bg.loads(self.server.send(f"studies/{self.token}/record?format={form}")[1])

    def review(self):
        steps = [self.ask("review")]
        while steps[-1]["done"] < steps[-1]["total"]:
            steps.append(self.ask("review"))
        return self.ask("look")["chapter"]["review"], steps


def test_a_study_of_a_table_leaves_it_as_it_was_and_survives_a_restart(own_server):
    host, *_ = own_server.create("tak", "me", "me", text=LOST)
    before = own_server.send(f"links/{host}/record")
    study = Study(own_server, link=host)
    place = {key: study.ask("move", at=7, moves=["Se1", "a2"])[key] for key in ("path", "at")}
    study.ask("comment", **place, text=" <b>one</b>\n\n two} ")
    own_server.restart()
    assert Study(own_server, link=host).token == study.token
    (branch,) = study.record("PTN").branches
    assert (branch.at, notation(branch)) == (7, "Se1 a2")
    assert branch.notes[2].comments == ("<b>one</b>", "two}")
    assert own_server.send(f"links/{host}/record") == before
    assert [one["token"] for one in own_server.ask("home", **ADA)["studies"]] == [study.token]
    assert own_server.ask("home")["studies"] == []
    study.ask("delete")
    assert study.refusal("look")[0] == 404


def test_a_page_that_missed_a_deletion_cannot_delete_another_branch(server):
    study = Study(server, LOST)
    for move in ("b2", "b3"):
        study.ask("move", moves=[move])
    stale = {"path": [0], "at": 1, "deletions": 0}
    study.ask("cut", **stale)
    assert study.refusal("cut", **stale)[0] == 409
    assert study.refusal("cut", at=1)[0] == 400
    assert list(map(notation, study.record().branches)) == ["b3"]


@pytest.mark.parametrize(
    "message",
    [
        {"at": -1},
        {"at": 10},
        {"path": [-1], "at": 1},
        {"path": ["0"]},
        {"chapter": 10**30},
        {"at": "1"},
    ],
)
@pytest.mark.parametrize("action", ["look", "lines", "puzzle", "share"])
def test_a_place_that_is_none_is_refused(server, action, message):
    assert Study(server, LOST).refusal(action, **message)[0] in (400, 404, 409)


def test_there_is_no_help_in_a_running_game_against_a_friend(own_server):
    server = own_server
    host, friend, spectator = server.create("tak", "me", "friend")
    server.visit(host, "ada")
    for token, move in zip([host, friend] * 2, MOVES, strict=False):
        server.play(token, move)
    for token in (host, friend, spectator):
        assert server.send("studies", {"link": token})[0] == 403
        assert not server.look(token)["may"]["study"]
    copy = Study(server, server.send(f"links/{host}/record?format=PTN")[1])
    server.restart()
    for action in ("lines", "review", "answer", "puzzle", "play"):
        assert copy.refusal(action, at=4)[0] == 403
    server.act(host, "resign")
    assert copy.ask("lines", at=4)["lines"]
    assert Study(server, link=spectator).ask("enter")["at"] == 0


def test_a_game_with_secrets_is_studied_only_after_its_end(server):
    host, _ = server.create("taki", "me", "random", seats="2")
    assert server.send("studies", {"link": host})[0] == 403
    server.act(host, "resign")
    study = Study(server, link=host)
    start = study.ask("look")["position"]
    assert study.ask("move", moves=[start["moves"][-1]["text"]])["position"]["at"] == 1
    assert study.refusal("lines") == (400, "this game has no engine")


def test_lines_deepen_and_start_with_a_proved_road(server):
    study = Study(server, LOST)
    depths = [study.ask("lines", at=2, **{"pass": number})["depth"] for number in (0, 2)]
    assert 0 < depths[0] <= depths[1]
    found = Study(server, QUIET).ask("lines")
    assert (found["chance"], found["lines"][0]["score"]) == (0, "wins in 5")
    assert found["lines"][0]["text"].startswith("8... 3b3+ 9. ")


def test_a_solved_game_shows_its_values(server):
    study = Study(server, (SAMPLES / "achi-v1.json").read_text())
    start = study.record().start
    expected = {
        str(move): one.winner for move, one in bg.analysis.solve(start).move_values().items()
    }
    assert {move: one["winner"] for move, one in study.ask("values").items()} == expected
    assert study.ask("lines")["isLast"]


def test_a_review_comes_in_steps_while_other_tables_play(server):
    study, (host, _) = Study(server, LOST), server.create("tak", "me", "engine:level=1,time=3")
    with ThreadPoolExecutor() as threads:
        reviews = [threads.submit(study.review) for _ in range(2)]
        server.play(host, "a1")
        server.wait_for(host, lambda table: len(table["log"]) == 2)
    (review, steps), (again, _) = (one.result() for one in reviews)
    assert (review, len(review["chances"])) == (again, 10)
    assert 0 < steps[0]["done"] < steps[-1]["done"] == 10
    assert review["mistakes"][-1] | {"better": None} == {
        **{"at": 7, "win_in": None, "mistake": "b4"},
        **{"seat": 1, "mark": "??", "better": None, "reply": "e1"},
    }
    assert study.record().notes[8] == bg.Note("Allowed a forced road in 1 ply.", "??")


def test_an_exercise_gives_nothing_away_and_changes_no_study(server):
    study = Study(server, QUIET)
    exercise = study.ask("puzzle")["exercise"]
    wrong = study.ask("attempt", **exercise, move="b1")
    assert (wrong["isRight"], wrong["moves"], wrong["position"]["at"]) == (False, [], 0)
    assert "3b3+" not in wrong["words"] + study.ask("exercise", **exercise)["task"]
    right = study.ask("attempt", **exercise, move="3b3+")
    assert (right["isRight"], right["isDone"], len(right["moves"])) == (True, False, 2)
    assert len(study.ask("answer", **exercise, moves=right["moves"])["moves"]) == 3
    assert study.record().branches == ()


@pytest.mark.parametrize("name", ["link.txt", "wrapped.tps", "api-page.json", "playtak.sql"])
def test_each_way_in_serves_a_table_and_a_study(server, name, tmp_path):
    path, form = INPUTS / name, {"game": "tak", "text": (INPUTS / name).read_text()}
    if path.suffix == ".sql":
        with closing(sqlite3.connect(path := tmp_path / "games.db")) as database:
            database.executescript(form.pop("text"))
        form["file"] = b64encode(path.read_bytes()).decode()
    host = server.ask("tables", form | {"seats": [{"taker": "me"}] * 2})["token"]
    expected = next(bg.read_records(path)).state
    assert bg.loads(server.send(f"links/{host}/record")[1]).state == expected
    assert Study(server, **form).record().state == expected


def test_a_file_of_several_games_and_its_limits(server):
    study = Study(server, f"{QUIET}\nx3/x3 1 1\n{QUIET}")
    assert len(study.ask("enter", chapter=1)["chapter"]["titles"]) == 2
    assert "left out: line 2, game 2" in study.warnings[0]
    for text, status, cause in [
        (f"{QUIET}\n" * 201, 413, "200 games"),
        ("https://ptn.ninja/s/abc", 400, "nothing is fetched"),
    ]:
        answer = server.send("studies", {"game": "tak", "text": text})
        assert (answer[0], cause in answer[1]) == (status, True)


def test_the_ways_out_and_a_game_from_a_branch(server):
    study = Study(server, LOST)
    place = {"path": study.ask("move", at=7, moves=["Se1"])["path"], "at": 1}
    shared = study.ask("share", **place)
    assert shared["position"] == "2,x4/x5/x2,2,x2/x2,2C,x2/1,1,1,1,2S 1 5"
    assert bg.loads(shared["links"][0]).branches == study.record("PTN").branches
    assert Study(server, shared["links"][0]).ask("enter")["at"] == 7
    table = server.look(study.ask("play", **place)["token"])
    assert ([text for _, text, _ in table["log"]], table["bots"]) == (
        [*MOVES[:7], "Se1"],
        [False, True],
    )
    assert study.refusal("play", at=9)[0] == study.refusal("play", bot="me")[0] == 400
