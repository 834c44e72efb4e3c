from xml.etree import ElementTree

import pytest
from tak_variants import LayDown, NoWalls

import boardgames as bg
from boardgames.arena import compare_variants
from boardgames.tak import Tak
from boardgames.taki import Taki
from boardgames.tapatan import Tapatan
from tests.cli.running import reports, run, words
from tests.games import Nim

QUICK = {"games": 4, "max_positions": 10}


def test_the_figures_are_those_of_the_games():
    # The first player wins in three moves by taking two, and the loser's move is free.
    (row,) = compare_variants(Nim(stones=6), vary={"stones": [6]}, player="perfect", games=20).rows
    sample = row.sample
    assert (row.value.winner, row.value.plies) == (0, 3)
    assert (sample.first_seat_share.value, sample.draw_rate.value) == (1, 0)
    assert sample.first_seat_share.low == pytest.approx(0.839, abs=0.001)
    assert (sample.length.value, sample.distinct_games) == (3, 3)
    assert 7 / 3 < sample.branching.value < 3


def test_sensible_bots_show_what_random_play_hides():
    def share(**settings):
        game = Tak(size=3)
        comparison = compare_variants(
            game, vary={"komi": [0]}, games=60, max_positions=1, **settings
        )
        return comparison.rows[0].sample.first_seat_share

    assert share().low > share(player="random").high


@pytest.mark.parametrize(
    ("games", "bot"),
    [
        ([Tak(size=3), NoWalls(Tak(size=3))], "engine:"),
        ([Tak(size=3), LayDown(Tak(size=3))], "minimax:"),
        ([Taki(rounds=1), Taki(rounds=1, seats=2)], "heuristic"),
    ],
)
def test_all_games_get_one_bot_that_can_play_them(games, bot):
    comparison = compare_variants(*games, **QUICK)
    assert comparison.player.startswith(bot)
    assert [row.game for row in comparison.rows] == games
    assert comparison == compare_variants(*games, **QUICK)


def test_a_single_game_has_its_headline_options_varied_unless_it_chose_them():
    rows = compare_variants(Tak(size=3), games=0, max_positions=1).rows
    assert [row.game for row in rows] == [Tak(size=3, komi=komi) for komi in (0, 1, 2)]


def test_the_table_and_the_plot():
    comparison = compare_variants(Tapatan(), vary={"misere": None}, games=6)
    heading, first, *_ = str(comparison).splitlines()
    assert words(heading) == "misere First player Draws Length Choices Best play"
    assert first.startswith("off")
    assert first.endswith("X in 9")
    assert "6 games with mcts:iterations=50 in every seat" in str(comparison)
    assert "X wins in 9 plies 5,390" in words(str(compare_variants(Tapatan, vary="jump", games=0)))
    plot = ElementTree.fromstring(comparison._repr_svg_())
    share = comparison.rows[1].sample.first_seat_share.value
    assert {"misere=on", "Choices", f"{share:.0%}"} <= {*plot.itertext()}
    assert len(plot.findall("{*}circle")) == 8


def test_options_that_do_not_go_together_get_a_note():
    comparison = compare_variants(Taki(rounds=1), vary={"hand_size": [2, 51]}, **QUICK)
    assert "hand_size=51: at most" in str(comparison)
    assert comparison.rows[1].game is None


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"vary": {"komi": 2}}, "must be a list"),
        ({"vary": {"komi": [0.3]}}, "whole or half number"),
        ({"vary": "kommi"}, "did you mean 'komi'"),
        ({"games": 1}, "games must be"),
        ({"player": "human"}, "needs a bot"),
    ],
)
def test_wrong_arguments(settings, cause):
    with pytest.raises(bg.OptionError, match=cause):
        compare_variants(Tak(size=3), **QUICK | settings)


def test_the_command_plays_sensibly_and_its_json_at_random_unless_told():
    command = "variants tak --size 3 --against tak_variants:NoWalls --games 4 --max-positions 9"
    shown = words(run(command).stdout)
    assert "with engine:" in shown
    assert " NoWalls " in shown
    for flags, bot in ("", "random"), ("-p auto", "engine:"):
        rows = reports(f"{command} {flags} --json")
        assert [row["game"] for row in rows] == ["Tak(size=3)", "NoWalls(base=Tak(size=3))"]
        assert rows[0]["player"].startswith(bot)
    assert "length" not in reports("variants achi --vary jump=on --json")[0]


def test_the_command_s_plot(tmp_path):
    command, path = "variants achi --vary jump --games 2 --plot", tmp_path / "plot.svg"
    run(f"{command} {path}")
    drawn = path.read_text(encoding="utf-8")
    assert "jump=on" in drawn
    assert "add --force" in words(run(f"{command} {path} --seed 1", status=1).stderr)
    assert path.read_text(encoding="utf-8") == drawn
    assert "end it in .svg or .png" in words(run(f"{command} plot.pdf", status=2).stderr)
    pytest.importorskip("resvg_py")
    run(f"{command} {path.with_suffix('.png')}")
    assert path.with_suffix(".png").read_bytes().startswith(b"\x89PNG")
