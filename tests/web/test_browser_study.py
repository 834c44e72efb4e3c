"""The analysis board and practice, by presses in a headless browser."""

import re
from pathlib import Path

import boardgames as bg
from tests.engine.test_tinue import QUIET
from tests.study.conftest import INPUTS
from tests.web.browsing import (
    PHONE,
    button,
    expect,
    expect_in_reach,
    fail_once,
    key,
    move,
    press,
    screenshot,
    status,
)


def remarks(page):
    return page.locator(".remarks")


def paste(page, text, then="Analyze"):
    page.get_by_text("Start from a position").click()
    page.get_by_label("A position or a game").fill(text)
    press(page, then)


def test_from_a_lost_game_through_its_review_to_trying_again(server, open_page):
    game = '[TPS "2,x4/x5/x2,2,x2/x2,2C,x2/1,1,1,x2 1 4"] 4. d1'
    bot = "engine:level=10,time=3"
    page = open_page(f"{server.url}#{server.create_alone('tak', bot, 'me', text=game)}", **PHONE)
    key(page, "b4").tap()
    expect(status(page)).to_contain_text("won with a road")
    expect_in_reach(button(page, "Review"), button(page, "Rematch"))
    screenshot(page, "study-0-result")
    button(page, "Review").tap()
    expect(remarks(page)).to_contain_text("The review found 1 mistake of yours.")
    screenshot(page, "study-1-summary")
    button(page, "Show the first").tap()
    expect(status(page)).to_have_text("4… b4??")
    expect(remarks(page)).to_contain_text("Allowed a forced road in 1 ply.")
    expect(page.locator(".best")).to_contain_text("wins in 1")
    page.evaluate("scrollTo(0, 0)")  # In Firefox, the driver scrolls what it presses to the middle.
    expect_in_reach(
        key(page, "a5"), key(page, "a1"), button(page, "Try again"), page.locator(".graph")
    )
    screenshot(page, "study-2-mistake")
    button(page, "Try again").tap()
    expect(page.locator(".task")).to_have_text("Black played b4. Find a better move.")
    for hidden in (".bar", ".tree", ".graph", ".hinted"):
        expect(page.locator(hidden)).to_be_hidden()
    key(page, "b3").tap()
    expect(remarks(page)).to_contain_text("b3 allows a forced road.")
    expect_in_reach(key(page, "a1"), button(page, "Answer"), key(page, "wall"))
    screenshot(page, "study-3-wrong")
    key(page, "e1").tap()
    expect(remarks(page)).to_contain_text("e1 is good")
    screenshot(page, "study-4-right")
    press(page, "Next")
    expect(remarks(page)).to_have_text("You solved 1 of 1.")
    press(page, "Analysis board")
    page.get_by_label("Mistake 4… b4??").tap()
    screenshot(page, "study-5-graph")
    press(page, "Better line")
    expect(status(page)).to_contain_text("Branch: 4… ")


def test_branches_comments_and_the_ways_out(server, open_page):
    page = open_page(server.url)
    paste(page, (INPUTS / "branch.ptn").read_text())
    expect(remarks(page)).to_have_text("pre")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    expect(status(page)).to_have_text("1… e5")
    remarks(page).get_by_text("2. d3").click()
    expect(remarks(page)).to_contain_text("br")
    move(page, "wall", "b2")
    move(page, "b3")
    press(page, "Comment")
    page.get_by_role("textbox", name="Comment").fill("<i>mine</i>")
    fail_once(page, "comment")
    press(page, "Save")
    expect(page.locator("dialog .problem")).to_contain_text("cannot be reached")
    press(page, "Save")
    expect(remarks(page)).to_contain_text("<i>mine</i>")
    page.reload()
    expect(status(page)).to_have_text("Branch: 3. b3")
    expect(page.locator(".engine-lines button")).to_have_count(3)
    expect(page.get_by_role("meter")).to_contain_text(re.compile(r"White \d+%"))
    screenshot(page, "study-desktop")

    press(page, "Share")
    expect(page.get_by_label("TPS")).to_have_value("x4,1/x5/x,1,x,1,x/x,2S,x3/2,x4 2 3")
    expect(page.get_by_label("Link to ptn.ninja")).to_have_value(re.compile("^https://ptn.ninja/"))
    with page.expect_download() as download:
        page.get_by_role("link", name="Save PNG").click()
    assert Path(download.value.path()).read_bytes().startswith(b"\x89PNG")
    press(page, "Close", "Delete", "Delete the whole branch")
    expect(status(page)).to_have_text("Branch: 2. d3")
    expect(page.locator(".tree")).not_to_contain_text("mine")
    press(page, "Play from here", "Play")
    expect(status(page)).to_have_text("Your turn")
    expect(page.locator(".log .move")).to_have_text(["a1", "e5", "d3"])


def test_puzzles_from_a_file_on_a_phone(server, open_page):
    page = open_page(server.url, **PHONE)
    paste(page, f"x3/2,2,x/1,1,x 1 3\n{QUIET}", "Solve as puzzles")
    expect(page.locator(".task")).to_have_text("White to move. Find the forced road in 1 ply.")
    key(page, "c1").tap()
    expect(remarks(page)).to_have_text("Solved: c1 wins.")
    press(page, "Next")
    expect(status(page)).to_have_text("Puzzle 2, in game 2 of 2")
    page.reload()
    expect(status(page)).to_have_text("Puzzle 2, in game 2 of 2")
    page.evaluate("history.back()")
    expect(status(page)).to_have_text("2/2 · Black to move")
    press(page, "Back to practice")
    expect(status(page)).to_have_text("Puzzle 2, in game 2 of 2")
    expect(page.locator("main")).not_to_contain_text("3b3+", use_inner_text=True)
    press(page, "Answer")
    expect(remarks(page)).to_contain_text("The answer: 8... 3b3+")
    screenshot(page, "study-6-answer")
    for _ in range(4):
        page.locator(".square.hinted").tap()
    expect(remarks(page)).to_contain_text("3b3+ keeps the win. The best defense is ")
    press(page, "Skip")
    expect(remarks(page)).to_have_text("You solved 0 of 1.")
    press(page, "Analysis board", "Share")
    screenshot(page, "study-7-share")


def test_a_solved_game_shows_its_values_and_a_card_game_takes_branches(server, open_page):
    page = open_page(server.url, **PHONE)
    page.get_by_role("radio", name="Achi").check()
    press(page, "Analyze")
    expect(page.locator(".value")).to_have_count(9)
    move(page, "b2")
    expect(page.locator(".best")).to_contain_text("loses in")
    screenshot(page, "study-8-achi")
    page.get_by_role("link", name="boardgames").click()
    expect(page.locator(".studies")).to_contain_text("Achi: A position")
    deals = (bg.LiveGame(bg.load("taki"), seed=seed) for seed in range(99))
    deal = next(one for one in deals if "draw" in map(str, one.state.legal_moves()))
    paste(page, bg.dumps(deal.record))
    move(page, page.locator(".pile"))
    expect(page.locator(".tree .branch")).to_contain_text("drew")
    screenshot(page, "study-9-taki")
