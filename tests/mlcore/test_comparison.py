from random import Random

import pytest

from mlcore.comparison import Verdict, advantage, compare
from mlcore.metrics import Tally, summarise


def name(read):
    return Tally(weak_images=1, keywords=1, keywords_read=int(read))


def names(won=0, lost=0, tied=0):
    return [(name(0), name(1))] * won + [(name(1), name(0))] * lost + [(name(1), name(1))] * tied


def lines(right, wrong):
    return Tally(images=1, right=right, misread=wrong)


def simulated(random, photos, gain):
    """Photos of both kinds, on which the candidate reads each line anew with a chance of a third."""
    pairs = []
    for _ in range(photos):
        ease = random.uniform(0.2, 0.7)
        old = [random.random() < ease for _ in range(random.randint(2, 12))]
        new = [random.random() < ease + 3 * gain if random.random() < 1 / 3 else each for each in old]
        pairs.append(tuple(lines(sum(read[1:]), read[1:].count(False)) for read in (old, new)))
        pairs.append((name(old[0]), name(new[0])))
    return pairs


@pytest.mark.parametrize(
    ("won", "lost", "tied", "verdict"),
    [
        (0, 0, 50, Verdict.UNCLEAR),
        (1, 0, 0, Verdict.UNCLEAR),
        (4, 0, 50, Verdict.UNCLEAR),
        (6, 0, 0, Verdict.BETTER),
        (6, 0, 500, Verdict.BETTER),
        (0, 6, 50, Verdict.WORSE),
        (14, 6, 50, Verdict.UNCLEAR),
        (16, 4, 50, Verdict.BETTER),
    ],
)
def test_on_single_keywords_it_agrees_with_the_sign_test(won, lost, tied, verdict):
    comparison = compare(names(won, lost, tied))
    assert (comparison.verdict, comparison.full) == (verdict, None)
    assert (comparison.weak.won, comparison.weak.lost) == (won, lost)


def test_a_large_lead_that_comes_from_one_photo_is_luck():
    lead = compare([(lines(0, 40), lines(40, 0))] + [(lines(2, 3), lines(2, 3))] * 9).full
    assert lead.points > 40
    assert not lead.is_gain


def test_a_photo_is_won_by_its_score_and_then_by_fewer_stray_boxes():
    nothing = Tally(images=1, missed=1)
    assert advantage(nothing, Tally(images=1, right=1, extra=3)) == 1
    assert advantage(nothing, Tally(images=1, missed=1, extra=1)) == -1
    assert advantage(nothing, nothing) == 0


def test_a_clear_loss_on_one_kind_of_label_spoils_a_clear_lead_on_the_other():
    worse = [(lines(4, 1), lines(3, 2))]
    assert compare(names(won=30) + worse * 3).verdict == Verdict.BETTER
    assert compare(names(won=30) + worse * 10).verdict == Verdict.MIXED


def test_the_scores_are_those_of_the_metrics_whatever_the_order():
    pairs = [*simulated(Random(0), 30, 0.05), (Tally(images=1, missed=2), Tally(images=1, extra=3))]
    comparison = compare(pairs)
    rival, candidate = map(summarise, zip(*pairs, strict=True))
    assert (comparison.full.rival, comparison.full.candidate) == (rival.end_to_end_f, candidate.end_to_end_f)
    assert (comparison.weak.rival, comparison.weak.candidate) == (
        rival.keywords_read,
        candidate.keywords_read,
    )
    assert comparison.full.low < comparison.full.points < comparison.full.high
    assert compare(reversed(pairs)) == comparison


@pytest.mark.parametrize(
    ("photos", "gain", "least", "most"), [(10, 0, 0, 0.06), (60, 0, 0, 0.08), (60, 0.1, 0.9, 1)]
)
def test_an_equal_model_seldom_wins_and_a_better_one_mostly_does(photos, gain, least, most):
    random = Random(1)
    verdicts = [compare(simulated(random, photos, gain)).verdict for _ in range(200)]
    assert least <= verdicts.count(Verdict.BETTER) / len(verdicts) <= most
