import numpy as np
import pytest

from mlcore.selection.learning_curve import LearningCurve, Run, has_enough_runs


def test_the_papers_smaller_runs_foretell_its_largest():
    table = [(20_000, 0, 28.58), (24_400, 0, 29.85), (20_000, 25_000, 31.46), (20_000, 50_000, 31.83)]
    curve = LearningCurve([Run(*row, val_images=5000) for row in table])
    low, high = curve.span(20_000, 400_000)
    assert low < 33.88 < high
    assert curve.expected([20_000], [400_000])[0] == pytest.approx(33.88, abs=1)


def test_the_range_holds_nine_in_ten_and_widens_with_distance():
    rng, held = np.random.default_rng(0), []
    for _ in range(300):
        b, c = rng.uniform(0.03, 0.25), rng.uniform(0, 0.06)
        sizes = [(50, 0), (120, 500), (300, 2000), (1000, 10_000)]
        top = 100 + rng.normal(0, 2.3)  # What this val's sixty images add to every score.
        *runs, later = (
            Run(full, weak, top - 90 * (full / 10) ** -b * (1 + weak / 1000) ** -c + rng.normal(0, 2.7), 60)
            for full, weak in sizes
        )
        low, high = (curve := LearningCurve(runs)).span(later.full, later.weak)
        held.append(low <= later.f <= high)
    assert 0.85 <= np.mean(held) <= 0.98
    near, far = (
        np.log((100 - low) / (100 - high)) for low, high in (curve.span(n, 2000) for n in (300, 10**5))
    )
    assert far > 1.5 * near


def test_runs_on_the_same_labels_count_once_and_labels_never_harm():
    assert not has_enough_runs([Run(10, 0, 50, 20)] * 5 + [Run(20, 0, 50, 20)])
    falling = LearningCurve([Run(full, full, f, 5000) for full, f in ((100, 60), (1000, 50), (10_000, 40))])
    assert np.all(np.diff(falling.expected([10**4, 10**5, 10**5], [0, 0, 10**5])) >= 0)


@pytest.mark.parametrize("newest", [55, 72])
def test_a_forecast_goes_on_from_the_newest_run(newest):
    curve = LearningCurve(
        [Run(20, 0, 48, 40), Run(50, 0, 54, 40), Run(90, 0, 58, 40), Run(160, 0, newest, 40)]
    )
    same, more = curve.expected([160, 170], [0, 0])
    assert same == pytest.approx(newest)
    assert newest < more < newest + 1
