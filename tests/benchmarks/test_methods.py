"""The parts of the benchmarks' methods that their figures depend on."""

from random import Random

from benchmarks import active_learning, equal_cost, text_errors
from benchmarks.label_studio.__main__ import compare
from benchmarks.prices import LINE_SECONDS
from mlcore.synth import signs


def test_the_full_arm_gets_the_lines_that_its_time_pays_for():
    style = equal_cost.sign_style(1)
    seeds = equal_cost.affordable_signs(60 * LINE_SECONDS, 100, style)
    lines = [len(signs.generate(seed, style).lines) for seed in seeds]
    assert abs(sum(lines) - 60) <= max(lines) / 2


def test_an_arm_arrives_where_its_mean_curve_last_rises_to_two_points_under_the_whole_pool():
    dips = [[(0, 70), (100, 90), (200, read), (600, 90)] for read in (84, 88)]
    rises = [[(0, 70), (100, 90), (600, 90)]]
    assert active_learning.labels_needed({"chance": dips, "model": rises}) == {"chance": 400, "model": 90}


def test_a_homophone_has_the_same_syllable_or_sound():
    rng = Random(0)
    assert {text_errors.homophones("左", rng, "")[0] for _ in range(99)} == set("昨佐柞做作坐座")
    assert text_errors.homophones("FOR SALE", rng, "") == ["FOUR SALE", "FOR SAIL"]
    assert text_errors.homophones("24H", rng, "") == []


def test_a_look_alike_has_nearly_the_same_shape():
    assert text_errors.look_alikes("干5", Random(0), "") == ["于5", "干S"]


def test_a_ratio_above_one_is_in_our_favour_for_rates_and_times():
    theirs = {"cycles_per_s": ("", 10), "search_ms": ("", 900), "given_twice": ("", 0)}
    ours = {"cycles_per_s": ("", 50), "search_ms": ("", 300), "given_twice": ("", 0)}
    ratios = {key: value for key, (_title, value) in compare(theirs, ours).items() if key.endswith("_ratio")}
    assert ratios == {"cycles_per_s_ratio": 5, "search_ms_ratio": 3}
