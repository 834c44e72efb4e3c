"""Friends apart: invitations, presence, questions, clocks and rematches."""

import re

from tests.web.browsing import (
    PHONE,
    button,
    card,
    expect,
    hold_answers,
    key,
    move,
    moves,
    notice,
    press,
    prompts,
    screenshot,
    set_hidden,
    status,
)

DEAL = "r5 r6 king / r3 y8 b9 / g1 g3 g4 | r7 | b1 | 0"
NAMES = ["Ada", "Bea", "Cy"]


def open_pages(server, open_page, game="achi", **settings):
    tokens = server.create(game, "me", "friend", names=NAMES[:2], **settings)[:2]
    return [open_page(f"{server.url}#{token}", **PHONE) for token in tokens]


def offered_link(page):
    return prompts(page).get_by_role("textbox").first.input_value()


def test_an_invitation_is_spent_only_by_its_button(impatient_server, open_page):
    server = impatient_server
    host = server.create_alone(
        "taki", "me", "friend", "random", text=DEAL, seats="3", names=["Ada"]
    )
    ada = open_page(f"{server.url}#{host}", **PHONE)
    link = offered_link(ada)
    screenshot(ada, "inviting")
    ada.goto(link)
    expect(ada.locator(".problem")).to_contain_text("You already play at this table")
    screenshot(ada, "own-invitation")
    ada.get_by_role("link", name="Go to your own seat").tap()

    bea = open_page(link, **PHONE)
    expect(bea.locator(".entrance")).to_contain_text("The host supplied the deal.")
    bea.get_by_label("Your name").fill("<i>Bea</i>")
    screenshot(bea, "invitation")
    hold_answers(bea, "visit")
    press(bea, "Take the seat")
    expect(ada.locator(".taki-seat").nth(1)).to_contain_text("<i>Bea</i>")
    bea.reload()  # The answer never came.
    expect(card(bea, "yellow 8")).to_be_visible()
    expect(bea.locator(".info")).to_have_text(
        "You are <i>Bea</i> (Seat 1). The host supplied the deal."
    )
    expect(prompts(ada)).to_be_empty()
    expect(open_page(link).locator(".entrance")).to_contain_text("used in another browser")

    expect(bea.locator(".people")).to_contain_text("The address of this page is your seat")
    press(bea, "Change device")
    screenshot(bea, "change-device")
    expect(
        card(open_page(bea.get_by_label("Your own link").input_value()), "red 3")
    ).to_be_visible()


def test_the_host_gives_a_seat_to_a_new_link_in_sight_of_all(impatient_server, open_page):
    server = impatient_server
    tokens = server.create("taki", "me", "friend", "friend", text=DEAL, seats="3", names=NAMES)
    ada, bea, cy = (open_page(f"{server.url}#{token}", **PHONE) for token in tokens[:3])
    expect(card(bea, "yellow 8")).to_be_visible()
    press(ada, "Change Bea", "New link", "Make a new link")
    for page in bea, cy:
        expect(prompts(page)).to_contain_text("Ada made a new link for Bea.")
    expect(bea.locator(".info")).to_contain_text("You are watching.")
    assert "yellow 8" not in bea.content()
    screenshot(bea, "seat-lost")
    dan = open_page(offered_link(ada), **PHONE)
    dan.get_by_label("Your name").fill("Dan")
    press(dan, "Take the seat")
    expect(card(dan, "yellow 8")).to_be_visible()
    expect(prompts(cy)).to_contain_text("Dan has taken a seat: Seat 1.")
    expect(prompts(dan)).to_be_empty()
    press(cy, "OK")
    expect(prompts(cy)).to_be_empty()


def test_a_bot_stands_in_for_a_host_who_left_until_they_are_back(impatient_server, open_page):
    ada, bea = open_pages(impatient_server, open_page)
    expect(bea.get_by_label("here", exact=True)).to_be_visible()
    expect(prompts(bea)).to_be_empty()
    address = ada.url
    ada.goto("about:blank")
    expect(prompts(bea)).to_contain_text("Ada is away.")
    screenshot(bea, "away")
    press(bea, "Wait")
    expect(prompts(bea)).to_be_empty()
    press(bea, "Change Ada", "Let a bot play")
    screenshot(bea, "stand-in")
    press(bea, "Random")
    expect(status(bea)).to_have_text("Your turn")
    ada.goto(address)
    expect(prompts(ada)).to_contain_text("Bea let a bot play for Ada")
    screenshot(ada, "back-again")
    press(ada, "Take my seat back")
    expect(prompts(bea)).to_contain_text("Ada is playing again.")
    expect(ada.locator(".info")).to_have_text("You are Ada (X).")
    expect(ada.locator(".log li")).to_contain_text(["Random: "])


def test_a_game_is_stopped_with_no_winner(impatient_server, open_page):
    ada, bea = open_pages(impatient_server, open_page)
    move(ada, "b2")
    bea.close()
    press(ada, "Stop the game", "Stop the game")
    expect(status(ada)).to_have_text("The game was stopped, with no winner.")
    screenshot(ada, "stopped")


def test_leaving_a_card_game_lets_the_others_play_on(server, open_page):
    tokens = server.create("taki", "me", "friend", "friend", text=DEAL, seats="3", names=NAMES)
    ada = open_page(f"{server.url}#{tokens[0]}", **PHONE)
    press(ada, "Resign")
    expect(ada.locator("dialog")).to_contain_text("Resigning ends the game for everyone.")
    press(ada, "Leave, and let a bot play for me", "Casual")
    assert server.wait_for(tokens[1], lambda table: table["moves"])["result"] is None
    expect(ada.locator(".hand")).to_have_count(0)


def test_asking_for_a_take_back_and_a_draw(server, open_page):
    ada, bea = open_pages(server, open_page, "tak", clock="300+3")
    move(ada, "a1")
    move(bea, "e5")
    press(ada, "Take back?")
    expect(prompts(bea)).to_contain_text("Ada asks to take back their last move, and all after it.")
    screenshot(bea, "take-back")
    screenshot(ada, "asking")
    press(bea, "No")
    expect(prompts(ada)).to_contain_text("Bea said no to the take-back.")
    press(ada, "Take back?")
    press(bea, "Yes")
    expect(moves(ada)).to_have_count(0)
    press(bea, "Offer a draw")
    press(ada, "Yes")
    expect(status(bea)).to_have_text("The game was drawn by agreement.")


def test_a_clock_runs_down_on_both_pages_and_ends_the_game(server, open_page):
    ada, bea = open_pages(server, open_page, clock="4")
    expect(bea.get_by_role("timer")).to_have_text(["0:04", "0:04"])
    move(ada, "b2")
    expect(ada.locator(".clock.running")).to_have_text(re.compile("0:0[0-3]"))
    expect(status(ada)).to_have_text("Ada won: Bea ran out of time.")
    expect(bea.get_by_role("timer")).to_have_text(["0:04", "0:00"])
    screenshot(bea, "out-of-time")
    key(bea, "a1").tap()
    expect(notice(bea)).to_have_text("The game is over.")


def test_a_hidden_tab_learns_that_its_turn_has_come(server, open_page):
    ada, bea = open_pages(server, open_page)
    expect(ada.get_by_label("here", exact=True)).to_be_visible()
    bea.evaluate(
        """() => {
            window.shown = [];
            window.Notification = class {
                static permission = "granted";
                constructor(title) { shown.push(title); }
            };
        }"""
    )
    set_hidden(bea, True)
    expect(ada.get_by_label("not here", exact=True)).to_be_visible()
    move(ada, "b2")
    expect(bea).to_have_title("● Your turn · Achi")
    expect(bea.locator("link[rel=icon]")).to_have_attribute("href", "icon-turn.svg")
    assert bea.evaluate("shown") == ["Your turn · Achi"]
    set_hidden(bea, False)
    expect(ada.get_by_label("here", exact=True)).to_be_visible()


def test_a_rematch_shows_who_has_come_and_can_be_laid_again(server, open_page):
    ada, bea = open_pages(server, open_page)
    move(ada, button(ada, "Resign"), button(ada, "Resign").and_(ada.locator("dialog *")))
    press(ada, "Rematch")
    expect(ada.locator(".info")).to_have_text("You are Ada (O).")
    expect(ada.locator(".stage").get_by_label("not here yet")).to_be_visible()
    expect(prompts(bea)).to_contain_text("Ada set up a rematch.")
    expect(button(bea, "Join the rematch")).to_be_visible()
    screenshot(bea, "rematch")
    server.act(ada.url.partition("#")[2], "delete")
    expect(ada.locator(".entrance")).to_contain_text("This link leads to no table.")
    screenshot(ada, "no-table")
    press(bea, "Rematch")
    expect(status(bea)).to_have_text("Your turn")
