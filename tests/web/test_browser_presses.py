"""Presses do what was meant, also on a slow or broken network."""

import signal

import pytest

from tests.web.browsing import (
    PHONE,
    button,
    card,
    expect,
    fail_once,
    hold_answers,
    key,
    move,
    moves,
    notice,
    press,
    screenshot,
    status,
)

TAK = "x3/x3/1,2,x 1 2"


def double_tap(page, target, has_answered):
    """The second tap is dated 200 ms after the first, but waits until the page has changed."""
    target.scroll_into_view_if_needed()
    box = target.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    has_touch = page.context.browser.browser_type.name == "chromium"
    tap = page.touchscreen.tap if has_touch else page.mouse.click
    tap(x, y)
    has_answered()
    page.evaluate(
        """() => {
            pressGap = 200;
            window.arrived = 0;
            document.addEventListener("click", () => arrived++, { capture: true });
        }"""
    )
    under = page.evaluate(
        "([x, y]) => document.elementFromPoint(x, y).closest('button')?.dataset.key", [x, y]
    )
    tap(x + 2, y)
    assert page.evaluate("arrived") == 0
    page.evaluate("pressGap = 1000")
    return under


def open_table(server, open_page, game, *takers, **settings):
    return open_page(f"{server.url}#{server.create(game, *takers, **settings)[0]}", **PHONE)


def test_a_double_tap_plays_one_card_of_a_run(server, open_page):
    text = "rtaki r1 r3 r4 r5 r6 r8 r9 g5 g6 / b1 b3 | r7 | | 0"
    page = open_table(server, open_page, "taki", "me", "friend", text=text, seats="2")
    move(page, card(page, "red Taki"))
    move(page, card(page, "red 6"))
    under = double_tap(page, card(page, "red 4"), lambda: expect(moves(page)).to_have_count(3))
    assert under.startswith("r")
    move(page, "Close the run")
    expect(moves(page)).to_have_count(4)


def test_a_double_tap_does_not_uncover_the_next_hand(server, open_page):
    text = "g1 g3 / b1 b3 | r7 | y1 | 0"
    page = open_table(server, open_page, "taki", "me", "me", text=text, seats="2")
    uncover = key(page, "Show the hand of Seat 0")
    page.evaluate(  # Wherever the page puts it, it is then under the finger.
        """() => document.styleSheets[0].insertRule(
            ".cover button { position: fixed; inset: 0; z-index: 9 }")"""
    )
    uncover.tap()
    next_cover = key(page, "Show the hand of Seat 1")
    under = double_tap(page, key(page, "Draw a card"), expect(next_cover).to_be_visible)
    assert under == "Show the hand of Seat 1"
    expect(page.locator(".hand")).to_have_count(0)


def test_a_double_tap_makes_one_move_in_a_strangers_script(start_server, open_page, register):
    register("kalah = kalah_board:BoardKalah")
    page = open_table(start_server(), open_page, "kalah", "me", "me")
    pit = page.get_by_label("Seat 0, pit 3")
    assert double_tap(page, pit, lambda: expect(moves(page)).to_have_count(1))


def test_a_double_click_lays_one_table_even_if_the_answer_is_slow(server, open_page):
    page = open_page(server.url)
    expect(button(page, "Play")).to_be_visible()
    hold_answers(page, "tables")
    page.evaluate("pressGap = null")
    button(page, "Play").dblclick()
    page.evaluate("pressGap = 1000")
    button(page, "Starting…").click(force=True)
    page.get_by_label("White's name").press("Enter")
    assert page.evaluate("held.length") == 1
    page.evaluate("held[0].give()")
    expect(status(page)).to_have_text("Your turn")


def test_quick_presses_count_where_they_send_nothing(server, open_page):
    page = open_table(server, open_page, "tak", "me", "me", text="x3/x3/121,2,x 1 5")
    expect(key(page, "a1")).to_be_visible()
    page.evaluate("pressGap = 150")
    # By place, since a driver may scroll the next square to where the last one was.
    for box in [key(page, square).bounding_box() for square in ("a1", "a2", "a2", "a3")]:
        page.mouse.click(box["x"] + 40, box["y"] + 40)
    expect(moves(page)).to_have_text(["3a1+21"])


def test_a_failed_send_keeps_the_call(server, open_page):
    text = "r5 g4 / b1 b3 | r7 | | 0"
    page = open_table(server, open_page, "taki", "me", "friend", text=text, seats="2")
    press(page, "Last card!", "Last card!")
    fail_once(page, "move")
    card(page, "red 5").tap()
    expect(notice(page)).to_have_text("The server cannot be reached. Please make your move again.")
    screenshot(page, "failed-send")
    move(page, card(page, "red 5"))
    expect(page.locator(".hand .card")).to_have_count(1)
    assert not notice(page).text_content()


def test_a_position_takes_one_move_while_the_network_is_slow(server, open_page):
    page = open_table(server, open_page, "achi", "me", "me")
    expect(key(page, "a1")).to_be_visible()
    page.evaluate(
        """() => {
            const send = fetch;
            window.delayed = [];
            window.fetch = (url, options) => url.endsWith("move")
                ? new Promise((give) => delayed.push(() => give(send(url, options))))
                : send(url, options);
        }"""
    )
    key(page, "a1").tap()
    expect(status(page)).to_have_text("Sending your move…")
    key(page, "b2").tap()
    page.evaluate("delayed.forEach((send) => send())")
    expect(status(page)).to_have_text("O to move")
    assert page.evaluate("delayed.length") == 1
    expect(moves(page)).to_have_text(["a1"])


def test_a_move_need_not_wait_for_the_answer_to_the_last(server, open_page):
    page = open_table(server, open_page, "tak", "me", "me", text=TAK)
    hold_answers(page, "move")
    move(page, "a3")
    move(page, "c3")
    key(page, "a1").click()
    page.evaluate("held[0].lose()")
    move(page, "a2")
    expect(moves(page)).to_have_text(["a3", "c3", "a1+"])
    expect(notice(page)).to_be_empty()


def test_a_press_outlasts_news_that_leaves_the_position_alone(server, open_page):
    host, friend, _ = server.create("achi", "me", "friend")
    page = open_page(f"{server.url}#{host}")
    key(page, "b2").hover()
    page.mouse.down()
    next(stream := server.snapshots(friend))
    expect(page.get_by_label("here", exact=True)).to_be_visible()
    page.mouse.up()
    assert [text for _, text, _ in next(stream)["log"]] == ["b2"]


def test_a_server_that_hangs_is_noticed_and_so_is_its_return(own_server, open_page):
    page = open_table(own_server, open_page, "achi", "me", "me")
    move(page, "b2")
    own_server.process.send_signal(signal.SIGSTOP)
    expect(status(page)).to_have_text("The server does not answer. Trying again…")
    screenshot(page, "no-answer")
    own_server.process.send_signal(signal.SIGCONT)
    expect(status(page)).to_have_text("O to move")
    own_server.kill()
    expect(status(page)).to_contain_text("Trying again…")
    own_server.start()
    expect(status(page)).to_have_text("O to move")
    move(page, "a1")


def test_a_stream_that_has_died_in_silence_is_replaced(server, open_page):
    host, friend, _ = server.create("achi", "friend", "me")
    page = open_page("about:blank")
    page.add_init_script(
        """const send = fetch;
        window.fetch = (url, options) => {
            if (!url.includes("events")) return send(url, options);
            window.fetch = send;
            return Promise.resolve(new Response(new ReadableStream()));
        };"""
    )
    page.goto(f"{server.url}#{host}")
    expect(status(page)).to_have_text("Waiting for X")
    server.play(friend, "b2")
    expect(status(page)).to_have_text("Your turn")


def test_a_full_server_says_so_and_is_left_in_peace(start_server, open_page):
    server = start_server(before="limits.MAX_VIEWERS = 1")
    host, spectator = server.create("achi", "me", "me")
    next(stream := server.snapshots(spectator))
    page, asked = open_page("about:blank", **PHONE), []
    page.on("request", lambda sent: "events" in sent.url and asked.append(sent))
    page.goto(f"{server.url}#{host}")
    expect(status(page)).to_have_text("Too many pages are open on this server. Trying again…")
    screenshot(page, "full")
    page.wait_for_timeout(3000)
    assert len(asked) == 1
    stream.close()


def test_a_resignation_counts_although_the_opponent_has_moved(server, open_page):
    host, friend, _ = server.create("achi", "friend", "me")
    page = open_page(f"{server.url}#{host}", **PHONE)
    press(page, "Resign")
    screenshot(page, "resign")
    server.play(friend, "b2")
    press(page, "Resign")
    expect(status(page)).to_have_text("X won by resignation.")


def give_hint(page, notation):
    expect(button(page, "Hint")).to_be_visible()
    page.evaluate(
        """(move) => {
            const send = fetch;
            window.fetch = async (url, options) =>
                url.endsWith("hint") ? Response.json({ move }) : send(url, options);
        }""",
        notation,
    )
    press(page, "Hint")


@pytest.mark.parametrize(
    ("game", "text", "hint", "words"),
    [
        ("tak", "x5/x5/x5/x5/1,2,x3 1 2", "Ce3", "Place a capstone on e3."),
        ("tak", "x3/x3/2121,2,x 1 5", "2a1+11", "Lift 2 from a1. Drop 1 on a2 and 1 on a3."),
        ("tapatan", "XOX/O.O/X.. X", "a1-b1", "Move your token from a1 to b1."),
        ("taki", "r5 g4 / b1 | r7 | | 0", "r5!", "Call “Last card!” and play the red 5."),
        (
            "taki",
            "color g4 / b1 | r7 | | 0",
            "color:g!",
            "Call “Last card!” and play the Color, and choose ■ Green.",
        ),
    ],
)
def test_pressing_what_a_hint_marks_makes_its_move(server, open_page, game, text, hint, words):
    bot = "engine:level=1,time=3" if game == "tak" else "random"
    host = server.create_alone(
        game, "me", bot, text=text, **{"seats": "2"} if game == "taki" else {}
    )
    page = open_page(f"{server.url}#{host}", **PHONE)
    give_hint(page, hint)
    expect(page.locator(".hint span")).to_have_text(f"Hint: {words}")
    screenshot(page, f"hint-{game}")
    hold_answers(page, "move")
    for _ in range(3):
        if not page.evaluate("held.length"):
            page.locator(".stage .hinted").first.tap() if game != "tapatan" else key(
                page, "b1"
            ).tap()
    assert server.wait_for(host, lambda table: table["log"])["log"][0][1] == hint


def test_a_hint_can_be_played_by_its_button(server, open_page):
    page = open_table(server, open_page, "tapatan", "me", "me")
    press(page, "Hint")
    move(page, button(page, "Play it"))
    expect(moves(page)).to_have_text(["b2"])


def test_a_refused_press_says_why(server, open_page):
    host, _, spectator = server.create("tak", "me", "friend", text="x3/2S,x2/1,x,2 1 3")
    page = open_page(f"{server.url}#{host}", **PHONE)
    for presses, why in [
        (["capstone"], "You have no capstone in reserve."),
        (["a1", "a2"], "A wall on a2 blocks the way."),
        (["c3"], "A stack moves one square at a time. Press a lit square, or Cancel."),
    ]:
        for name in presses:
            key(page, name).click(force=True)
        expect(notice(page)).to_have_text(why)
    move(page, "b1")
    key(page, "c3").tap()
    expect(notice(page)).to_have_text("It is not your turn. Black is to move.")
    press(page, "Back")
    expect(status(page)).to_have_text("At the start")
    key(page, "c3").tap()
    expect(notice(page)).to_contain_text("This is an earlier position.")
    page.goto(f"{server.url}#{spectator}")
    expect(page.locator(".info")).to_contain_text("watching")
    key(page, "c3").tap()
    expect(notice(page)).to_have_text("You are only watching.")
