import pytest
from hypothesis import given
from hypothesis import strategies as st

import boardgames as bg
from boardgames.players import MinimaxPlayer, RandomPlayer
from boardgames.tak import Tak
from boardgames.tak.series import Auction, Series, usual_bid, white_in
from tests.cli.running import reports, run, words

GAME = Tak(size=3)
OPENED = Auction(GAME, (90, 5), bidder=0, leader=0)


class Bidder:
    choose = RandomPlayer().choose

    def __init__(self, limit):
        self.limit = limit

    def bid(self, auction):
        bid = min(self.limit, auction.purses[auction.bidder])
        return bid if bid > auction.price else None


def after(*bids):
    auction = OPENED
    for bid in bids:
        auction = auction.after(bid)
    return auction.is_over, auction.leader, auction.price


def test_the_bidding():
    assert after(None) == (False, 0, 0)
    assert after(None, None) == (True, 0, 0)
    assert after(None, 2, None) == (True, 1, 2)
    assert after(1, 5, 6, None) == (True, 0, 6)


@pytest.mark.parametrize("bids", [(0,), (3, 3), (3, 6), (91,), ("3",), (None, None, 1)])
def test_a_wrong_bid_is_refused(bids):
    with pytest.raises(bg.BoardGamesError):
        after(*bids)


@pytest.mark.parametrize(("komi", "price"), [(0, 5), (1, 2), (2, 0)])
def test_what_bots_pay_for_the_first_move(komi, price):
    auction = Auction(Tak(komi=komi), (90, 90), 0, 0)
    while not auction.is_over:
        auction = auction.after(usual_bid(auction))
    assert auction.price == price


def test_the_first_starter_is_drawn_and_then_they_take_turns():
    played = [Series(GAME, 3, seed=seed).play([RandomPlayer()] * 2) for seed in range(8)]
    assert {tuple(map(white_in, series.records)) for series in played} == {(0, 1, 0), (1, 0, 1)}


def test_points_add_up_for_the_players_not_the_seats():
    series = Series(GAME, 4, seed=1).play([RandomPlayer(), MinimaxPlayer(depth=3)])
    assert series.points() == (0, sum(sum(one.outcome.points) for one in series.records))
    assert series.leader() == 1


@pytest.mark.parametrize(
    ("scores", "purses"), [((1, 0), (110, 90)), ((0, 1), (83, 117)), ((0.5, 0.5), (96, 104))]
)
def test_the_pot_goes_to_the_winner_and_an_odd_coin_to_the_second_player(scores, purses):
    start, tags = GAME.start(), (("Starter", "0"), ("Bid", "7"))
    outcome = bg.Outcome(scores, "flats")
    record = bg.Record(
        start=start, players=("", ""), moves=(), state=start, outcome=outcome, tags=tags
    )
    assert Series(GAME, 2, stakes=True, records=(record,)).purses() == purses


@given(st.integers(), st.integers(0, 120), st.integers(0, 120))
def test_coins_are_never_made_or_lost(tmp_path, seed, first, second):
    series = Series(GAME, 6, stakes=True, seed=seed).play([Bidder(first), Bidder(second)])
    assert sum(series.purses()) == 200
    assert min(series.purses()) >= 0
    assert len(series.records) == 6 or min(series.purses()) < 10
    bg.write_records(tmp_path / "series.json", series.records, overwrite=True)
    assert Series.from_records(bg.read_records(tmp_path / "series.json")) == series


def test_records_out_of_order_are_no_series():
    series = Series(GAME, 2).play([RandomPlayer()] * 2)
    with pytest.raises(bg.RecordError, match="game 1 does not follow"):
        Series.from_records(series.records[::-1])


@pytest.mark.parametrize("name", ["series.json", "series.ptn"])
@pytest.mark.parametrize("cut", [1, 2, 3, 4])
def test_a_series_resumes_at_any_point(name, cut, tmp_path):
    command = "play tak --size 4 -p human -p random --series 2 --stakes --seed 1 --json"
    lines = ["9\n", "a1\n", "resign\n", "8\n", "resign\n"]
    *_, unbroken = reports(command, "".join(lines))
    run(f"{command} --save {tmp_path / name}", "".join(lines[:cut]))
    assert reports(f"resume {tmp_path / name} --json", "".join(lines[cut:]))[-1] == unbroken
    assert (unbroken["coins"], unbroken["winner"]) == ([63, 137], 1)


def test_the_prompt_and_the_scoreboard():
    typed = "lots\n200\n9\nresign\n"
    screen = words(run("play tak -p human -p random --series 1 --stakes", typed).stdout)
    assert "Type a number, pass or quit." in screen
    assert "cannot be more than the purse" in screen
    assert "You will start, for a pot of 29 coins." in screen
    assert "You 0 81 Player 2 (random) 47 119" in screen


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("achi --series 2", "No such option '--series'"),
        ("tak --series 2 --max-moves 9", "take no position and no move limit"),
        ("tak --stakes", "needs --series"),
        ("tak --series 0", "must be a whole number from 1"),
    ],
)
def test_wrong_usage(arguments, cause):
    assert cause in words(run(f"play {arguments}", status=2).stderr)
