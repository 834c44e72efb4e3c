import pytest

np = pytest.importorskip("numpy")
pytest.importorskip("scipy")

from boardgames.tak.engine.training import fitting  # noqa: E402
from boardgames.tak.engine.training.__main__ import main  # noqa: E402
from boardgames.tak.engine.training.examples import examples_from  # noqa: E402
from boardgames.tak.engine.training.selfplay import self_play  # noqa: E402


@pytest.fixture(scope="module")
def examples():
    return examples_from([self_play(4, None, 100, 1, number) for number in range(20)], 4, 0.8)


def test_the_gradients_are_the_slopes_of_the_loss(examples):
    rng = np.random.default_rng(1)
    weights = {name: part.astype(float) for name, part in fitting.fresh_weights(rng).items()}

    def cross_entropy(changed):
        odds = fitting.log_odds(changed, examples.inputs)
        return np.mean(np.logaddexp(0, odds) - examples.chances * odds)

    for name, slope in fitting.gradients(weights, *examples).items():
        step = rng.normal(0, 1e-7, slope.shape)
        change = cross_entropy(weights | {name: weights[name] + step}) - cross_entropy(weights)
        assert change == pytest.approx((slope * step).sum(), rel=0.01), name


def test_fitting_lowers_the_error(examples):
    rng = np.random.default_rng(1)
    weights = fitting.fresh_weights(rng)
    before = fitting.loss(weights, examples)
    fitting.fit(weights, examples, 4, 30, 0.01, rng)
    assert fitting.loss(weights, examples) < 0.7 * before


def test_generations_are_reproducible_and_can_be_added_later(tmp_path):
    settings = ["--size", "4", "--games", "6", "--nodes", "50", "--from-scratch"]
    main([str(tmp_path / "at-once"), "--generations", "2", *settings])
    for _ in range(2):
        main([str(tmp_path / "in-steps"), *settings])
    at_once, in_steps = (path.read_bytes() for path in tmp_path.glob("*/002.weights"))
    assert at_once == in_steps
