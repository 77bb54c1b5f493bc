import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from mlcore.selection import ranking


def test_doubted_photos_go_first_then_those_that_read_as_a_keyword_and_last_the_sure():
    photos = [(0.01, "热风"), (0.9, "osm欧诗漫"), (0.2, "osm欧待漫"), (0.6, "欧"), (0.4, "欧味多店"), (1, "")]
    doubts, texts = zip(*photos, strict=True)
    assert ranking.rank(np.array(doubts), texts, []).tolist() == [5, 1, 3, 4, 2, 0]
    keywords = ["欧诗漫", "欧味多", "欧味多蛋糕", "欧"]
    assert ranking.rank(np.array(doubts), texts, keywords).tolist() == [5, 3, 2, 1, 4, 0]


@given(st.sampled_from([0, 0.1, 0.33, 0.9]), st.integers(0, 2**32))
def test_every_stretch_has_the_random_share_and_keeps_the_models_order(share, seed):
    order = ranking.interleave_random(
        np.arange(1000), np.arange(1000, 2000), share, np.random.default_rng(seed)
    )
    assert sorted(order) == list(range(2000))
    assert order[order < 1000].tolist() == list(range(1000))
    for length in (10, 50, 333, 1000):
        assert abs((order[:length] >= 1000).sum() - share * length) <= 1.5


@given(st.integers(0, 10**9))
def test_any_run_of_scenes_has_about_its_share_of_low_lots(first):
    assert 97 <= (ranking.stable_uniform(np.arange(first, first + 1000)) < 0.1).sum() <= 103
