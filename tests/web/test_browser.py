"""Games played by clicks in headless Chromium."""

from pathlib import Path

import pytest

from tests.records.helpers import read
from tests.web.browsing import PHONE, expect, key, move, screenshot, status, version
from tests.web.serving import Server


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
    expect(status(page)).to_have_text("After move 12 of 13")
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
    expect(status(page)).to_contain_text("Try")
    page.get_by_role("button", name="Resign").tap()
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


def hold_answers(page, action):
    """The server gets these requests, but the page waits for `held[n].give()` or `.lose()`."""
    page.evaluate(
        """(action) => {
            const send = fetch;
            window.held = [];
            window.fetch = (url, options) => {
                const answer = send(url, options);
                if (!url.endsWith(action)) return answer;
                return new Promise((give, lose) => held.push({ give: () => give(answer), lose }));
            };
        }""",
        action,
    )


def test_a_move_need_not_wait_for_the_answer_to_the_last(server, open_page):
    page = open_page(f"{server.url}#{server.create('tak', 'me', 'me', text='x3/x3/1,2,x 1 2')[0]}")
    hold_answers(page, "move")
    move(page, "a3")
    move(page, "c3")
    key(page, "a1").click()
    page.evaluate("held[0].lose()")
    expect(page.locator("#notice")).to_have_text("The server cannot be reached.")
    move(page, "a2")
    expect(page.locator(".log li")).to_have_text(["a3", "c3", "a1+"])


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


def test_a_position_takes_one_move_unless_that_one_fails(server, open_page):
    page, sent = open_page("about:blank"), []
    page.route("**/events", lambda route: None)
    page.route("**/move", lambda route: route.abort(), times=1)
    page.on("request", lambda one: one.url.endswith("/move") and sent.append(one.post_data_json))
    page.goto(f"{server.url}#{server.create('achi', 'me', 'me')[0]}")
    key(page, "a1").click()
    expect(page.locator("#notice")).to_have_text("The server cannot be reached.")
    with page.expect_request_finished(lambda one: one.url.endswith("/move")):
        key(page, "b2").click()
    key(page, "c3").click()
    page.reload()
    expect(page.locator(".log li")).to_have_text(["b2"])
    assert [one["move"] for one in sent] == ["a1", "b2"]


def test_a_press_outlasts_a_picture_with_no_news(server, open_page):
    page, host = open_page("about:blank"), server.create("achi", "me", "me")[0]
    page.add_init_script("window.EventSource = function () { return (self.stream = {close() {}}) }")
    page.goto(f"{server.url}#{host}")
    key(page, "b2").hover()
    page.mouse.down()
    page.evaluate("(data) => stream.onmessage({ data })", server.send(f"links/{host}")[1])
    with page.expect_response("**/move"):
        page.mouse.up()
    assert [text for _, text, _ in server.look(host)["log"]] == ["b2"]


def test_two_browsers_play_a_round_of_taki(server, open_page):
    deal = "+3 rtaki r1 color g5 / breaker g3 r9 b4 | r7 | y1 y3 y4 | 0"
    host = server.create_alone("taki", "me", "friend", text=deal, seats="2", edition="shafir116")
    first = open_page(f"{server.url}#{host}")
    link = first.get_by_label("Link for Seat 1").input_value()
    second = open_page(link.replace("https://games.example.org/", server.url), **PHONE)
    expect(first.get_by_text("Seat 1 has joined.")).to_be_visible()

    def card(page, words):
        return page.locator(".hand").get_by_label(words, exact=True)

    expect(card(second, "green 3")).to_be_visible()
    assert "green 3" not in first.content()
    screenshot(first, "taki")
    for page, *presses in [
        (first, card(first, "+3")),
        (second, "Break it"),
        (second, card(second, "red 9")),
        (first, card(first, "red Taki")),
        (first, card(first, "red 1")),
        (first, card(first, "Color"), "■ Green"),
        (second, "Last card!", card(second, "green 3")),
        (first, card(first, "yellow 3")),
        (second, "Draw a card"),
    ]:
        expect(status(page)).to_have_text("Your turn")
        screenshot(second, "taki-phone")
        move(page, *presses)
    second.reload()
    while "won" not in status(first).inner_text():
        page = first if "Your turn" in status(first).inner_text() else second
        expect(status(page)).to_have_text("Your turn")
        if key(page, "Last card!").count():
            key(page, "Last card!").click()
        before = version(first)
        page.locator(".hand .lit").or_(page.locator(".controls .lit")).last.click()
        if key(page, "Cancel").count():
            page.locator(".controls .lit").first.click()
        expect(first.locator("main")).not_to_have_attribute("data-version", before)
        expect(second.locator("main")).to_have_attribute("data-version", version(first))
    expect(status(second)).to_contain_text("won with the lowest total")


def test_people_who_share_a_screen_do_not_see_each_others_hands(server, open_page):
    deal = "r5 r6 king / r3 y8 b9 | r7 | b1 | 0"
    page = open_page(f"{server.url}#{server.create('taki', 'me', 'me', text=deal, seats='2')[0]}")
    key(page, "Show the hand of Seat 0").click()
    page.locator(".hand").get_by_label("red 5").press("Enter")
    expect(key(page, "Show the hand of Seat 1")).to_be_visible()
    page.keyboard.press("Enter")
    assert "red 3" not in page.content()
    expect(page.get_by_role("button", name="Hint")).to_have_count(0)


@pytest.mark.parametrize("control", ["Back", "First move", "Seat 0 played red 5."])
def test_looking_back_shows_only_the_hand_of_the_seat_to_move(server, open_page, control):
    deal = "r5 r6 king / r3 y8 b9 | r7 | b1 | 0"
    page = open_page(f"{server.url}#{server.create('taki', 'me', 'me', text=deal, seats='2')[0]}")
    key(page, "Show the hand of Seat 0").click()
    move(page, page.locator(".hand").get_by_label("red 5"))
    key(page, "Show the hand of Seat 1").click()
    move(page, page.locator(".hand").get_by_label("red 3"))
    page.get_by_role("button", name=control, exact=True).click()
    expect(status(page)).to_contain_text("After move")
    expect(page.locator(".hand")).to_have_count(0)
    expect(page.get_by_role("button", name="Hint")).to_have_count(0)
    key(page, "Show the hand of Seat 0").click()
    expect(page.locator(".hand").get_by_label("red 6")).to_be_visible()
    assert "yellow 8" not in page.content()


def test_on_a_phone_a_choice_stays_in_sight_above_a_large_hand(server, open_page):
    hand = " ".join(f"{color}{face}" for color in "rygb" for face in "1345689")
    others = " / ".join(f"{color}{face}" for color in "ryg" for face in ("stop", "dir", "+"))
    deal = f"{hand} color / {others} | r7 | | 0"
    host = server.create("taki", "me", *["random"] * 9, text=deal, seats="10")[0]
    page = open_page(f"{server.url}#{host}", **PHONE)
    page.locator(".hand").get_by_label("Color", exact=True).tap()
    expect(key(page, "■ Green")).to_be_in_viewport()
    screenshot(page, "taki-crowded")


def test_a_page_outlasts_a_restart(own_server, open_page):
    page = open_page(f"{own_server.url}#{own_server.create('achi', 'me', 'me')[0]}")
    move(page, "b2")
    own_server.kill()
    expect(status(page)).to_contain_text("Connection lost")
    own_server.start()
    expect(status(page)).to_have_text("O to move")
    move(page, "a1")


def test_another_registered_game_is_played_through_its_text(open_page, tmp_path, register):
    pytest.importorskip("boardgames.web")
    register("nim = tests.games:Nim")
    server = Server(tmp_path / "tables.sqlite")
    try:
        page = open_page(server.url)
        page.get_by_label("Nim").check()
        page.get_by_label("Seat 1", exact=True).select_option("me")
        page.get_by_role("button", name="Play").click()
        for stones in "3331":
            move(page, stones)
        expect(status(page)).to_have_text("Seat 1 won (last).")
    finally:
        server.kill()


def test_another_game_brings_its_own_board(open_page, tmp_path, register):
    pytest.importorskip("boardgames.web")
    register("kalah = kalah_board:BoardKalah")
    server = Server(tmp_path / "tables.sqlite")
    try:
        page = open_page(f"{server.url}#{server.create_alone('kalah', 'me', 'me')}", **PHONE)
        move(page, page.get_by_label("Seat 0, pit 3: 4"))
        expect(page.locator(".stage")).to_contain_text("Seat 0: 1 in the store")
        screenshot(page, "kalah")
    finally:
        server.kill()
