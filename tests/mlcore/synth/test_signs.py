import numpy as np

from mlcore.geometry import mend
from mlcore.synth import signs


def test_a_seed_gives_the_same_sign_and_another_seed_another():
    first, again, other = (signs.generate(seed) for seed in (1, 1, 2))
    assert np.array_equal(first.pixels, again.pixels)
    assert first.lines == again.lines != other.lines


def test_lines_are_sound_labels_and_the_keyword_is_the_shops_name():
    for sign in map(signs.generate, range(8)):
        assert all(
            line.text and mend(line.points, signs.WIDTH, signs.HEIGHT) == line.points for line in sign.lines
        )
        assert sign.keyword.text == sign.lines[0].text
