"""Following a game of Taki on the page."""

import pytest

from tests.web.browsing import (
    PHONE,
    button,
    card,
    expect,
    expect_in_reach,
    key,
    move,
    notice,
    press,
    screenshot,
    status,
    version,
)

FORGOTTEN_CALL = (
    "r5 g4 / r1 y1 y3 y4 y5 y6 y7 / r3 y1 y3 y4 y5 y6 y7 / r4 g1 g3 g5 g6 g7 b1 | r7 | | 3"
)
# Records each animation that a script starts, as the class of its node and its properties.
WATCH_MOTION = """() => {
    window.flown = [];
    const { animate } = Element.prototype;
    Element.prototype.animate = function (frames, timing) {
        flown.push([this.className, Object.keys(frames).join()]);
        return animate.call(this, frames, timing);
    };
}"""


@pytest.fixture
def deal(server, open_page):
    """Opens the host's page on a phone. The friends' tokens follow it."""

    def dealt(text, *takers, names=("Ada",), **options):
        seats = str(len(takers))
        host, *others = server.create(
            "taki", *takers, text=text, names=names, seats=seats, **options
        )
        return open_page(f"{server.url}#{host}", **PHONE), *others[:-1]

    return dealt


def test_two_browsers_play_a_round(server, open_page, deal):
    text = "+3 rtaki r1 color g5 / breaker g3 r9 b4 | r7 | y1 y3 y4 | 0"
    first, friend = deal(text, "me", "friend", names=["Ada", "Bea"], edition="shafir116")
    second = open_page(f"{server.url}#{friend}", **PHONE)
    expect(card(second, "green 3")).to_be_visible()
    assert "green 3" not in first.content()
    move(first, card(first, "+3"))
    expect(second.locator(".facts p")).to_have_text(
        "Ada played a +3. Everyone else draws 3 cards, unless someone has a Breaker."
    )
    screenshot(second, "taki-plus-three")
    for page, *presses in [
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
    screenshot(second, "taki-end")


def test_a_penalty_stays_on_the_table_until_the_next_move(deal):
    (page,) = deal(FORGOTTEN_CALL, "me", *["heuristic"] * 3)
    page.evaluate(WATCH_MOTION)
    screenshot(page, "taki-last-card")
    move(page, card(page, "red 5"))
    expect(page.locator(".news li")).to_have_count(5)
    expect(status(page)).to_have_text("Your turn")
    flown = page.evaluate("flown")
    assert {properties for _, properties in flown} == {"transform"}
    assert any("top" in node for node, _ in flown)
    assert sum("new" in node for node, _ in flown) == 4
    page.reload()
    hit = page.locator(".news .hit")
    expect(hit).to_contain_text('You did not call "last card", and drew 4 cards:')
    expect(hit.locator(".chip")).to_have_count(4)
    expect(page.locator(".news li").last).to_contain_text("Casual D played")
    expect(page.locator(".hand .new")).to_have_count(4)
    expect_in_reach(hit, page.locator(".hand .card").last, button(page, "Hint"))
    screenshot(page, "taki-penalty")
    move(page, card(page, "green 4"))
    expect(page.locator(".news")).not_to_contain_text("did not call")


def test_under_reduced_motion_cards_only_fade_in(server, open_page):
    host = server.create_alone("taki", "me", "friend", text="r5 g4 / r1 | r7 | | 3", seats="2")
    page = open_page("about:blank", **PHONE)
    # Firefox's driver cannot emulate the preference.
    page.add_init_script("window.matchMedia = (query) => ({ matches: query.includes('reduce') })")
    page.goto(f"{server.url}#{host}")
    page.evaluate(WATCH_MOTION)
    press(page, "Hide")
    move(page, card(page, "red 5"))
    assert {properties for _, properties in page.evaluate("flown")} == {"opacity"}


def test_a_round_ends_on_a_sheet_that_stays_until_it_is_closed(server, open_page, deal):
    text = "r5 / g3 y8 king / b1 bstop / y9 g4 g5 g6 g7 b+2 b3 b4 | r7 | | 0"
    page, friend = deal(text, "me", "friend", "heuristic", "heuristic", names=["Ada", "Bea"])
    other = open_page(f"{server.url}#{friend}", **PHONE)
    move(page, card(page, "red 5"))
    expect(other.locator(".sheet h2")).to_have_text("Ada won round 1")
    expect(other.locator(".sheet")).to_contain_text("Low is good")
    points = ["-100", "-100", "+21", "21", "+11", "11", "+48", "48"]
    expect(other.locator(".sheet td")).to_have_text(points)
    expect(other.locator(".sheet .own small")).to_have_text("8 + 3 + 10")
    screenshot(other, "taki-sheet")
    press(other, "On to round 2")
    expect(other.locator(".hand .card")).to_have_count(8)
    expect(other.locator(".hand .new")).to_have_count(0)
    screenshot(other, "taki")
    other.set_viewport_size({"width": 1100, "height": 820})
    screenshot(other, "taki-wide")
    server.play(friend, server.look(friend)["moves"][-1]["text"])
    expect(page.locator(".log li").nth(1)).to_be_visible()
    expect(page.locator(".sheet h2")).to_have_text("You won round 1")
    press(page, "On to round 2")
    expect(page.locator(".news")).to_contain_text("Round 2 began.")


def test_on_a_shared_screen_the_sheet_comes_before_the_next_hand(deal):
    (page,) = deal("r5 / y1 y3 | r7 | | 3", "me", "me", names=["Ada", "Bea"])
    press(page, "Show the hand of Ada")
    move(page, card(page, "red 5"))
    expect(page.locator(".sheet h2")).to_have_text("Ada won round 1")
    press(page, "On to round 2")
    expect(button(page, "Show the hand of Bea")).to_be_visible()


def test_one_who_leaves_a_shared_screen_is_not_shown_the_other_hand(deal):
    page, _ = deal("r5 g1 / y1 y3 / b1 | r7 | | 3", "me", "me", "friend", names=["Ada", "Bea"])
    press(page, "Show the hand of Ada", "Resign", "Leave, and let a bot play for me", "Random")
    expect(button(page, "Show the hand of Bea")).to_be_visible()


def test_a_wild_asks_who_gets_the_cards_and_long_names_leave_room_for_the_hand(deal):
    names = ["Grandma Wilhelmina Featherston", "Maximiliana-Alexandra-Konstant", "Bo"]
    text = "wild g1 g3 g4 g5 y1 y3 y4 / b1 / b3 | r7 | | 0"
    page, _, _ = deal(text, "me", "friend", "friend", names=names, clock="600")
    expect_in_reach(card(page, "Wild"), status(page))
    screenshot(page, "taki-long-names")
    card(page, "Wild").tap()
    screenshot(page, "taki-wild")
    move(page, "Give my cards to Bo")
    expect(page.locator(".news li").first).to_contain_text("and passed the hands toward Bo")
    expect(card(page, "blue 1")).to_be_visible()


def test_a_run_is_explained_and_so_are_its_two_endings(deal):
    page, _ = deal("rtaki r1 r3 g5 g6 / b1 b3 | r7 | | 0", "me", "friend", names=["Ada", "Bea"])
    move(page, card(page, "red Taki"))
    move(page, card(page, "red 1"))
    expect(page.locator(".facts p")).to_have_text(
        "A red run: you can play many red cards in a row."
    )
    expect(page.locator(".action")).to_have_text(
        ["Close the runNobody can add to it", "Leave it openBea may add red cards"]
    )
    screenshot(page, "taki-run")
    card(page, "green 5").click(force=True)
    expect(notice(page)).to_contain_text("A red run takes only red cards")


@pytest.mark.parametrize(("hand", "words"), [("wild g1 g3", "Wild"), ("color", "Color")])
def test_a_choice_that_makes_no_difference_is_not_asked(deal, hand, words):
    page, _ = deal(f"{hand} / b1 b3 | r7 | | 0", "me", "friend")
    move(page, card(page, words))


def test_a_hand_with_nothing_to_play_is_dimmed(deal):
    page, _ = deal("g1 g3 y4 / b1 b3 | r7 | | 0", "me", "friend")
    expect(card(page, "green 1")).to_have_css("opacity", "0.55")
    expect(page.locator(".controls")).to_contain_text("You have no card that fits.")
    screenshot(page, "taki-stuck")


def test_people_who_share_a_screen_do_not_see_each_others_hands(deal):
    (page,) = deal("r5 r6 king / r3 y8 b9 | r7 | b1 | 0", "me", "me", names=[])
    key(page, "Show the hand of Seat 0").click()
    card(page, "red 5").press("Enter")
    expect(key(page, "Show the hand of Seat 1")).to_be_visible()
    screenshot(page, "taki-cover")
    page.keyboard.press("Enter")
    assert "red 3" not in page.content()
    expect(page.get_by_role("button", name="Hint")).to_have_count(0)


@pytest.mark.parametrize("control", ["Back", "First move", "Seat 0 played red 5."])
def test_looking_back_shows_only_the_hand_of_the_seat_to_move(deal, control):
    (page,) = deal("r5 r6 king / r3 y8 b9 | r7 | b1 | 0", "me", "me", names=[])
    key(page, "Show the hand of Seat 0").click()
    move(page, card(page, "red 5"))
    key(page, "Show the hand of Seat 1").click()
    move(page, card(page, "red 3"))
    press(page, control)
    expect(button(page, "Forward")).to_be_enabled()
    expect(page.locator(".hand")).to_have_count(0)
    expect(page.get_by_role("button", name="Hint")).to_have_count(0)
    key(page, "Show the hand of Seat 0").click()
    expect(card(page, "red 6")).to_be_visible()
    assert "yellow 8" not in page.content()


def test_on_a_phone_a_choice_stays_in_sight_above_a_large_hand(deal):
    hand = " ".join(f"{color}{face}" for color in "rygb" for face in "1345689")
    others = " / ".join(f"{color}{face}" for color in "ryg" for face in ("stop", "dir", "+"))
    (page,) = deal(f"{hand} color / {others} | r7 | | 0", "me", *["random"] * 9)
    screenshot(page, "taki-crowded")
    card(page, "Color").tap()
    expect_in_reach(key(page, "■ Green"), button(page, "Cancel"))
    screenshot(page, "taki-choice")
