import numpy as np
import pytest

from annotation.review import estimate
from annotation.review.accuracy import Tally, design_effect, interval


def test_single_keywords_get_the_exact_binomial_interval():
    # From the tables of Clopper and Pearson: 95 of 100.
    assert interval(Tally.of([(1, 0)] * 95 + [(1, 1)] * 5)) == pytest.approx((0.8872, 0.9836), abs=1e-4)


def test_errors_in_one_photo_say_less_than_as_many_in_several():
    spread, heaped = Tally.of([(8, 1)] * 8 + [(8, 0)] * 22), Tally.of([(8, 8)] + [(8, 0)] * 29)
    assert design_effect([spread]) < 1.2 < 6 < design_effect([heaped]) <= 8
    assert interval(heaped)[0] < interval(spread)[0] < 232 / 240 < interval(spread)[1] < interval(heaped)[1]


def test_a_chunk_that_was_checked_whole_is_known_and_one_not_begun_is_not():
    assert interval(Tally.of([(8, 1), (8, 0)]), of_units=16) == (15 / 16, 15 / 16)
    assert interval(Tally.of([]), of_units=16) == (0, 1)


def campaign(rng, rates, spoilt):
    """Chunks of 100 photos of 8 lines. If `spoilt`, errors come only in photos that have many."""
    evidence, errors, seen = [], 0, []
    for rate in rates:
        wrong = (
            rng.binomial(8, 0.5, 100) * (rng.random(100) < 2 * rate) if spoilt else rng.binomial(8, rate, 100)
        )
        so_far = np.cumsum(wrong[:30])
        if so_far[-1] > 4:
            evidence.append(
                estimate.Evidence(Tally.of([(8, n) for n in wrong[: np.argmax(so_far > 4) + 1]]), 0, 0)
            )
        else:
            accepted = 800 - 8 * np.count_nonzero(wrong[:30])
            evidence.append(estimate.Evidence(Tally.of([(8, n) for n in wrong[:30]]), accepted, 560))
            errors += wrong[30:].sum()
            seen.append(so_far[-1] / 240)
    found = estimate.error_rate([evidence])
    return found, errors / found.units, np.mean(seen)


@pytest.mark.parametrize("spoilt", [False, True])
def test_the_interval_covers_the_true_rate_of_a_mixed_crowd(spoilt):
    rng = np.random.default_rng(0)
    results = [campaign(rng, np.minimum(rng.lognormal(-4.6, 0.8, 20), 0.3), spoilt) for _ in range(60)]
    assert np.mean([found.low <= true <= found.high for found, true, _seen in results]) >= 0.9


def test_lucky_samples_of_a_crowd_below_the_bar_fool_nobody():
    found, true, seen = campaign(np.random.default_rng(1), [0.03] * 200, spoilt=False)
    assert 0.7 * seen < found.low <= true <= found.high


def test_with_nothing_unseen_no_error_is_left_and_with_nothing_accepted_there_is_no_rate():
    tally = Tally.of([(8, 1)] * 30)
    assert estimate.error_rate([[estimate.Evidence(tally, 100, 0)]]) == estimate.Estimate(0, 0, 0, 100)
    assert estimate.error_rate([[estimate.Evidence(tally, 0, 0)], []]) is None
