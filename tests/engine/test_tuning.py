from random import Random

import pytest

from boardgames.tak.engine.training.tuning import DEFAULTS, STEPS, main, spsa

QUICK = "--size 4 --nodes 150"


def test_spsa_finds_the_best_values_through_noise():
    best, rng = {"rfp_margin": 90, "lmr_base": 300, "prior_weight": 32}, Random(1)

    def steps_off(values):
        return {name: (values[name] - best[name]) / STEPS[name] for name in best}

    def lead(first, second, opening):
        losses = [sum(off**2 for off in steps_off(one).values()) for one in (first, second)]
        return 0.03 * (losses[1] - losses[0]) + rng.choice([-1, 0, 0, 1])

    *_, values = spsa(lead, {"rfp_margin": 10, "lmr_base": 2000, "prior_weight": 32}, [""], 3000, 1)
    assert all(abs(off) < 0.5 for off in steps_off(values).values())


def printed(capsys, flags):
    main(flags.split())
    return capsys.readouterr().out


def test_a_run_by_nodes_is_the_same_on_any_number_of_processes(capsys):
    said = printed(capsys, f"{QUICK} --games 40")
    assert said == printed(capsys, f"{QUICK} --games 40 --jobs 2")
    games, values = said.split(": ")
    assert games == "After 40 games"
    assert values.strip() != ",".join(f"{name}={DEFAULTS[name]}" for name in STEPS)
    assert "After 2 games" in printed(capsys, f"{QUICK} --games 2 --start {values}")


def test_a_harmful_change_fails_its_test(capsys):
    harm = "prior_weight=0,lmp_base=16,lmp_per_square=0"
    assert ": fail" in printed(capsys, f"{QUICK} --games 200 --sprt 0,100 --test {harm}")


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--test speed=1", "there is no parameter 'speed'"),
        ("--start lmr_base=-1", "lmr_base must be"),
        ("--start lmr_base", "lmr_base must be"),
        ("--time 1 --nodes 5", "not allowed with"),
    ],
)
def test_a_wrong_command_names_its_cause(capsys, flags, cause):
    with pytest.raises(SystemExit):
        main(flags.split())
    assert cause in capsys.readouterr().err
