"""Variants and uninstalled games on the server and on the page."""

import json
import os
from pathlib import Path

import pytest

import boardgames as bg
from tests.cli.running import run
from tests.variants.rules import EXAMPLES
from tests.web.browsing import PHONE, expect, key, move, moves, screenshot, status
from tests.web.serving import Server

SECRET = "tests.variants.rules:SecretPoint"
STACK = "tests.variants.rules:SwappedAchi"
OFFERED = [*EXAMPLES, SECRET, STACK, "tests.variants.rules:HigherCarry"]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    pytest.importorskip("boardgames.web")
    folder = tmp_path_factory.mktemp("server")
    (folder / "never_imported.py").write_text("open(__file__ + '.ran', 'w')\nclass Game: ...")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(Path(__file__).parents[2] / "examples"))
        patch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)
        server = Server(folder / "tables.sqlite", *(f"--game={name}" for name in OFFERED))
        yield server
        server.kill()


def test_named_games_are_listed_before_the_installed_ones(server):
    names = [game["name"] for game in server.ask("home")["games"]]
    assert names[: len(OFFERED) + 1] == [*OFFERED, "tak"]


def test_neither_a_request_nor_a_file_has_a_module_imported(server):
    record = {"boardgames": 1, "game": "never_imported:Game", "moves": []}
    inside = record | {"game": "tak_variants:NoWalls", "bases": [record["game"]]}
    for game, text in [
        ("never_imported:Game", ""),
        *(("tak", json.dumps(one)) for one in (record, inside)),
    ]:
        form = {"game": game, "seats": [{"taker": "me"}] * 2, "options": {}, "text": text}
        code, body = server.send("tables", form)
        assert code == 400
        assert "never_imported" in body
    assert not list(server.database.parent.glob("*.ran"))


def test_a_game_that_cannot_be_offered_is_refused_at_the_start():
    pytest.importorskip("boardgames.web")
    result = run("serve --no-browser --port 0 --game tak_variants:PyRule", status=2)
    assert "PyRule" in result.output


def test_a_snapshot_holds_only_the_own_secret(server):
    first, second, spectator = server.create(SECRET, "me", "friend")
    notes = [server.look(token)["notes"] for token in (first, second, spectator)]
    assert [note.count("None") for (note,) in notes] == [1, 1, 2]
    assert notes[0][0].endswith("None)")
    assert server.send(f"links/{second}/record")[0] >= 400  # Its seed would give the secret away.


def test_a_named_stack_links_to_its_own_rules(server):
    assert server.look(server.create_alone(STACK, "me", "me"))["game"] == STACK


def press_something(page):
    """Make any move, by pressing lit things until one is complete."""
    made = page.locator(".log li").count()
    for _ in range(3):
        before = page.locator("main").get_attribute("data-version")
        choices = page.locator(".stage .controls .lit, .stage .point.lit")
        others = page.locator(".stage :is(.hand .lit, .point.usable, .square[aria-label$=empty])")
        sheet = page.locator(".sheet button")  # A random deal may end its round at once.
        expect(choices.or_(others).or_(sheet).first).to_be_visible()
        if sheet.count():
            sheet.tap()
        target = choices.first if choices.count() else others.first
        opens_a_choice = {"point", "usable"} <= {*target.get_attribute("class").split()}
        target.tap()
        if not opens_a_choice and not key(page, "Cancel").is_visible():
            expect(page.locator("main")).not_to_have_attribute("data-version", before)
            break
    assert page.locator(".log li").count() > made


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_is_played_against_its_default_bot_and_resumed(server, open_page, name):
    page, title = open_page(server.url, **PHONE), name.partition(":")[2]
    page.get_by_role("radio", name=title).check()
    page.get_by_role("button", name="Play", exact=True).tap()
    for _ in range(2):
        expect(page.locator(".status.urgent")).to_be_visible()
        press_something(page)
    expect(page.locator(".status.urgent")).to_be_visible()
    screenshot(page, title)
    made = moves(page).all_inner_texts()
    page.get_by_role("link", name="boardgames").tap()
    page.get_by_role("link", name=f"Resume {title}").first.tap()
    expect(moves(page)).to_have_text(made, use_inner_text=True)


def test_a_swap_is_a_button_and_outlasts_a_restart(server, open_page):
    host = server.create_alone("tak_variants:PieRule", "me", "me", size="3")
    page = open_page(f"{server.url}#{host}", **PHONE)
    move(page, "c3")
    screenshot(page, "swap-offered")
    move(page, "added swap")
    server.kill()
    server.start()
    page.reload()
    expect(page.locator(".additions")).to_have_text("Player A plays Black, Player B plays White.")
    for square in "a1", "b1", "b3", "c1":
        move(page, square)
    expect(status(page)).to_contain_text("Player B won with a road")
    screenshot(page, "swapped")
    saved = bg.loads(server.send(f"links/{host}/record")[1], game=bg.load("tak_variants:PieRule"))
    assert saved.outcome.winners == (1,)


def test_a_wall_is_laid_by_a_button(server, open_page):
    host = server.create_alone("tak_variants:LayDown", "me", "me", text="x3/1S,2,1S/x3 1 4")
    page = open_page(f"{server.url}#{host}", **PHONE)
    screenshot(page, "lay-offered")
    move(page, "added lay a2")
    expect(key(page, "a2")).to_have_attribute("aria-label", "a2: white flat")


def test_an_added_move_of_the_base_s_type_is_made_on_the_board(server, open_page):
    host = server.create_alone(OFFERED[-1], "me", "me", text="x3/x3/2121,x2 1 5")
    page = open_page(f"{server.url}#{host}", **PHONE)
    key(page, "a1").tap()
    page.get_by_label("Lift 4").tap()
    move(page, "b1", "c1", "c1", "c1")
    expect(page.locator(".log li")).to_have_text(["4a1>13"])


def test_new_cards_are_played_with_their_choices(server, open_page):
    deal = "swap g1 g3 / b1 b3 b4 / +4 y1 y3 y4 | r7 | | 0"
    takers = "me", "random", "random"
    host = server.create_alone("taki_variants:NewCards", *takers, text=deal, seats="3")
    page = open_page(f"{server.url}#{host}", **PHONE)
    page.locator(".hand").get_by_label("Swap", exact=True).tap()
    screenshot(page, "swap-card")
    move(page, page.locator(".controls .lit").last)
    expect(page.locator(".status.urgent")).to_be_visible()
    page.locator(".hand").get_by_label("+4", exact=True).tap()
    screenshot(page, "plus-four")
    move(page, "● Blue")
    expect(page.locator(".log")).to_contain_text("played +4 and chose blue")
