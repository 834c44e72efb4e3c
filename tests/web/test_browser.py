"""What every table has, and the start page, by clicks in a headless browser."""

import re
from pathlib import Path

import pytest

from tests.records.helpers import read
from tests.web.browsing import (
    PHONE,
    button,
    expect,
    expect_in_reach,
    hold_answers,
    key,
    move,
    moves,
    press,
    screenshot,
    status,
)


def test_tak_from_the_form_to_a_road_over_a_flattened_wall(server, open_page):
    page = open_page(server.url)
    page.get_by_label("Black", exact=True).select_option("me")
    page.get_by_label("White's name").fill("<b>Ada</b>")
    screenshot(page, "start")
    page.get_by_role("button", name="Play").click()
    for keys in ["e5", "a1", "b1", "wall d1", "capstone b2", "e4", "b2 b1", "a5", "e1", "a4"]:
        move(page, *keys.split())
    for name in ("b1", "c1", "Cancel", "b1", "c1"):
        key(page, name).click()
    expect(page.locator(".square.lit")).to_have_count(2)
    expect(page.get_by_label("In hand: white capstone")).to_be_visible()
    screenshot(page, "tak-spread")
    move(page, "d1")
    expect(page.locator(".call")).to_have_text("Tak!")
    expect(key(page, "d1")).to_have_attribute("aria-label", "d1: black flat, white capstone")
    move(page, "a3")
    move(page, "b1")
    expect(status(page)).to_have_text("<b>Ada</b> won with a road, for 42 points.")
    expect(page.locator(".square.road")).to_have_count(5)
    with page.expect_download() as download:
        page.get_by_role("link", name="PTN").click()
    assert str(read(Path(download.value.path()).read_text()).moves[10]) == "2b1>11"

    page.get_by_label("Back").click()
    expect(status(page)).to_have_text("Move 6, Black: a3")
    page.get_by_role("link", name="boardgames").click()
    page.get_by_role("link", name="Review Tak").click()
    page.get_by_role("button", name="Rematch").click()
    expect(status(page)).to_have_text("White to move")


def test_tak_on_a_phone_from_a_file_with_hint_undo_and_resign(server, open_page, tmp_path):
    tps = "2,2,x,1,1,x/x,2,21,2,1,x/1,2S,1,1212121C,2,2/x,2,212C,12,1,2/x,1,2,1S,2,x/x2,2,x2,1 1 20"
    (tmp_path / "game.ptn").write_text(f'[TPS "{tps}"]\n[Komi "2"]')
    page = open_page(server.url, **PHONE)
    page.get_by_text("Start from a position").tap()
    page.get_by_label("Open a file").set_input_files(tmp_path / "game.ptn")
    expect(page.locator("textarea")).not_to_be_empty()
    screenshot(page, "start-phone")
    page.get_by_role("button", name="Play").tap()
    key(page, "d4").tap()
    page.get_by_label("Lift 3").tap()
    screenshot(page, "tak-phone")
    page.set_viewport_size({"width": 1100, "height": 860})
    screenshot(page, "tak")
    move(page, "d5", "d5", "d6")
    expect(page.locator(".log li")).to_have_count(2)
    expect(page.locator(".log li").first).to_have_text("3d4+21")
    move(page, page.get_by_role("button", name="Undo"))
    page.get_by_role("button", name="Hint").tap()
    expect(page.locator(".hint")).to_be_visible()
    screenshot(page, "tak-hint")
    press(page, "Resign", "Resign")
    expect(status(page)).to_have_text("Engine level 3 won by resignation.")


@pytest.mark.parametrize(("game", "device"), [("tapatan", {}), ("achi", PHONE)])
def test_following_the_solved_values_beats_the_perfect_bot(server, open_page, game, device):
    page = open_page(f"{server.url}#{server.create(game, 'me', 'perfect')[0]}", **device)
    key(page, "Show solved values").click()

    def quickest_win():
        expect(page.locator(".point:has(.win)").first).to_be_visible()
        wins = page.locator(".point:has(.win)").all()
        best = min(wins, key=lambda point: int(point.locator(".win").inner_text().split()[1]))
        return key(page, best.get_attribute("data-key"))

    while "won" not in status(page).inner_text():
        if not page.locator(".point.lit").count():
            quickest_win().click()
        target = quickest_win()
        screenshot(page, game)
        move(page, target)
        expect(status(page)).not_to_contain_text("thinking")
    expect(status(page)).to_have_text("X won with three in a line.")


def test_by_keyboard_alone(server, open_page):
    page = open_page(f"{server.url}#{server.create('tak', 'me', 'me', text='x3/x3/1,2,x 1 2')[0]}")
    key(page, "a3").focus()
    for presses, made in [
        ("s Enter", "Sa3"),
        ("ArrowDown ArrowDown ArrowRight Enter ArrowUp Enter", "b1+"),
    ]:
        for name in presses.split():
            page.keyboard.press(name)
        expect(page.locator(".log li").last).to_have_text(made)


def test_solved_values_are_asked_for_one_position_at_a_time(server, open_page):
    page = open_page(f"{server.url}#{server.create('tapatan', 'me', 'me')[0]}")
    hold_answers(page, "values")
    key(page, "Show solved values").click()
    move(page, "b2")
    move(page, "a1")
    assert page.evaluate("held.length") == 1
    page.evaluate("held[0].give()")
    page.wait_for_function("() => held.length === 2")
    page.evaluate("held[1].give()")
    expect(page.locator(".value")).to_have_count(7)


def test_another_registered_game_is_played_through_its_text(open_page, start_server, register):
    register("nim = tests.games:Nim")
    page = open_page(start_server().url)
    page.get_by_label("Nim").check()
    page.get_by_label("Seat 1", exact=True).select_option("me")
    page.get_by_role("button", name="Play").click()
    for stones in "3331":
        move(page, stones)
    expect(status(page)).to_have_text("Seat 1 won (last).")


def test_the_plain_table_fits_a_phone_and_names_who_moved(open_page, start_server, register):
    register("kalah = kalah:Kalah")
    server = start_server()
    host = server.create_alone("kalah", "me", "random", names=["Ada"])
    page = open_page(f"{server.url}#{host}", **PHONE)
    move(page, "1")
    expect(status(page)).to_have_text("Your turn")
    expect(page.locator(".recent li").first).to_have_text("Ada played 1.")
    expect(page.locator(".recent li").last).to_contain_text("Random played")
    expect(page.locator(".log li").first).to_have_text("Ada: 1")
    assert page.locator("pre").evaluate("(pre) => pre.scrollWidth <= pre.clientWidth")
    screenshot(page, "plain")


def test_another_game_brings_its_own_board(open_page, start_server, register):
    register("kalah = kalah_board:BoardKalah")
    server = start_server()
    page = open_page(
        f"{server.url}#{server.create_alone('kalah', 'me', 'friend', clock='60')}", **PHONE
    )
    press(page, "Hide")
    move(page, page.get_by_label("Seat 0, pit 3: 4"))
    expect(page.locator(".stage")).to_contain_text("Seat 0: 1 in the store")
    expect(page.locator(".seat-strip")).to_have_text("Seat 01:00Seat 1not here yet1:00")
    screenshot(page, "kalah")


def test_the_page_says_whose_seat_it_is_and_which_rules_differ(server, open_page):
    host, friend, spectator = server.create(
        "tapatan", "me", "friend", names=["Ada"], center_required="on", diagonal_wins="off"
    )
    rules = "Only a line through b2 wins. Diagonal wins: off."
    for token, seat in (spectator, "watching"), (friend, "O"), (host, "Ada (X)"):
        page = open_page(f"{server.url}#{token}", **PHONE)
        expect(page.locator(".info")).to_have_text(f"You are {seat}. {rules}")
    screenshot(page, "unusual-rules")
    page.get_by_role("link", name=rules).tap()
    expect(page.locator("dialog .unusual li").first).to_have_text("Only a line through b2 wins.")
    screenshot(page, "rules-tapatan")
    page.evaluate("history.back()")
    move(page, "b2")


@pytest.mark.parametrize("size", [(360, 640), (390, 720)])
def test_on_a_phone_the_board_and_its_buttons_are_on_screen_together(server, open_page, size):
    tps = f"x8/x8/x8/x3,{'21' * 10}C,x4/x8/x8/x8/{'12' * 8}S,x7 1 30"
    host = server.create_alone("tak", "me", "engine:level=1,time=3", text=tps, komi="2")
    device = PHONE | {"viewport": dict(zip(("width", "height"), size, strict=True))}
    page = open_page(f"{server.url}#{host}", **device)
    corners = key(page, "a8"), key(page, "h1")
    expect_in_reach(*corners, key(page, "capstone"), button(page, "Hint"), button(page, "Back"))
    key(page, "a1").tap()
    stack = page.get_by_label("The stack on a1")
    expect(stack.locator(".token")).to_have_count(16)
    assert stack.locator(".token").first.bounding_box()["width"] >= 24
    expect_in_reach(*corners, stack)
    screenshot(page, "tak-stack")
    key(page, "d5").tap()
    expect_in_reach(*corners, button(page, "Cancel"), button(page, "Lift 8"), button(page, "Hint"))
    screenshot(page, "tak-tall")


def test_tak_moves_are_numbered_as_in_ptn_and_a_past_stack_can_be_seen(server, open_page):
    game = '[TPS "x3/x,121,x/2,x2 2 7"] 7. -- c1 8. b2+ a3 9. c3'
    page = open_page(f"{server.url}#{server.create_alone('tak', 'me', 'me', text=game)}", **PHONE)
    expect(moves(page)).to_have_text(["c1", "b2+", "a3", "c3"])
    numbers = page.locator(".log li").evaluate_all("(all) => all.map((li) => li.dataset.number)")
    assert numbers == ["7.", "8.", None, "9."]
    black, white = (moves(page).nth(index).bounding_box() for index in (0, 1))
    assert (black["x"] > white["x"], black["y"] < white["y"]) == (True, True)
    page.locator("aside").scroll_into_view_if_needed()
    screenshot(page, "aside")
    moves(page).first.tap()
    expect(status(page)).to_have_text("Move 7, Black: c1")
    key(page, "b2").tap()
    expect(page.get_by_label("The stack on b2: white flat, black flat, white flat")).to_be_visible()


def test_solved_values_show_when_stepping_back_even_after_a_game_with_a_friend(server, open_page):
    host, friend, _ = server.create("tapatan", "me", "friend")
    server.play(host, "b2")
    page = open_page(f"{server.url}#{friend}", **PHONE)
    move(page, "a1")
    expect(key(page, "Show solved values")).to_have_count(0)
    server.act(friend, "resign")
    key(page, "Show solved values").tap()
    expect(page.locator(".value")).to_have_count(7)
    press(page, "First move")
    expect(page.locator(".value")).to_have_count(9)
    expect(key(page, "b2")).to_have_attribute("aria-label", "b2: empty, Win 9")
    screenshot(page, "values-in-the-past")


def test_the_start_form_keeps_what_was_typed(server, open_page):
    page = open_page(server.url, **PHONE)
    page.get_by_label("Size").first.select_option("6")
    page.get_by_label("White's name").fill("Ada")
    page.get_by_label("Black", exact=True).select_option("friend")
    page.get_by_label("Clock").select_option("300+3")
    page.get_by_text("Start from a position").tap()
    page.locator("textarea").fill("no position")
    press(page, "Play")
    expect(page.locator(".problem")).to_contain_text("TPS")
    page.get_by_role("radio", name="Taki").check()
    expect(page.get_by_label("Seat 0's name")).to_have_value("Ada")
    press(page, "Rules")
    expect(page.locator("dialog h1")).to_have_text("How to play Taki")
    press(page, "← Back")
    page.get_by_role("radio", name="Build a road").check()

    def expect_kept(text):
        typed = {"Size": "6", "White's name": "Ada", "Clock": "300+3", "A position or": text}
        for label, value in typed.items():
            expect(page.get_by_label(label).first).to_have_value(value)
        expect(page.get_by_label("Black", exact=True)).to_have_value("friend")

    expect_kept("no position")
    page.reload()
    expect_kept("no position")
    page.locator("textarea").fill("x6/x6/x6/x6/x6/1,2,x4 1 2")
    press(page, "Play")
    expect(page.get_by_role("timer")).to_have_text(["5:00", "5:00"])
    page.evaluate("history.back()")
    expect_kept("")


def test_earlier_games_say_how_they_stand_and_anyone_can_drop_a_row(server, open_page):
    _, over, _ = server.create("tak", "me", "friend", names=["Ada", "Bea"], size="6", komi="2")
    server.act(over, "resign")
    mine, _, _ = server.create("achi", "me", "friend")
    _, theirs, _ = server.create("tapatan", "me", "friend", names=["Cy"])
    page = open_page("about:blank", **PHONE)
    for token, title in (over, "Tak"), (mine, "Achi"), (theirs, "Tapatan"):
        page.goto(f"{server.url}#{token}")
        expect(page).to_have_title(re.compile(f"{title}$"))
    page.get_by_role("link", name="boardgames").tap()
    rows = page.locator(".earlier li")
    expect(rows).to_contain_text(
        [
            "Resume TapatanCy to move",
            "Resume AchiYour turn",
            "Ada won by resignation.Size: 6. Komi: 2.",
        ]
    )
    rows.last.scroll_into_view_if_needed()
    screenshot(page, "earlier")
    rows.first.get_by_role("button").tap()
    expect(button(page, "Delete it for everyone")).to_have_count(0)
    press(page, "Remove it from my list")
    expect(rows).to_have_count(2)
    rows.first.get_by_role("button").tap()
    screenshot(page, "remove")
    press(page, "Delete it for everyone")
    expect(rows).to_have_count(1)
    page.reload()
    expect(rows).to_contain_text(["Review Tak"])
    assert [server.send(f"links/{token}")[0] for token in (theirs, mine)] == [200, 404]


@pytest.mark.parametrize("game", ["tak", "taki", "achi"])
def test_a_rules_page_has_pictures_and_a_way_back(server, open_page, game):
    page = open_page(f"{server.url}rules/{game}", **PHONE)
    expect(page.locator(".picture svg").nth(1)).to_be_visible()
    screenshot(page, f"rules-{game}")
    page.get_by_role("link", name="Back to the games").tap()
    expect(button(page, "Play")).to_be_visible()


def test_a_table_whose_game_is_gone_is_saved_and_deleted(start_server, open_page, examples):
    server = start_server("--game=taki_variants:NewCards")
    host, _, _ = server.create("taki_variants:NewCards", "me", "friend", seats="2")
    page = open_page(f"{server.url}#{host}", **PHONE)
    expect(status(page)).to_have_text("Your turn")
    server.restart("--game=tak")
    expect(page.locator("h1")).to_have_text("This game of NewCards cannot be opened")
    screenshot(page, "broken")
    press(page, "Stop it, to save it", "Stop the game")
    expect(page.get_by_role("link", name="Save JSON")).to_be_visible()
    press(page, "Delete", "Delete it for everyone")
    expect(button(page, "Play")).to_be_visible()
    assert server.send(f"links/{host}")[0] == 404
