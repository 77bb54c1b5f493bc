import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from mlcore.glyphs.cells import reference_glyph
from mlcore.glyphs.shape_contexts import BINS, POINTS, Contour, chi_square, contour_of, shape_contexts

SEEDS = st.integers(0, 2**32)


def scattered(seed):
    rng = np.random.default_rng(seed)
    return Contour(
        rng.normal(0, 10, (POINTS, 2)).astype(np.float32), rng.uniform(0, 6.28, POINTS).astype(np.float32)
    )


def differing(first, second):
    """The share of the counts that fell into other bins. Rounding moves a few across a border."""
    return abs(first - second).sum() / first.sum()


def test_points_fall_into_the_rings_and_sectors_worked_out_by_hand():
    # The mean of the nine distances is 4 / 3, so the rings end at 1/6, 1/3, 2/3, 4/3 and 8/3.
    found = shape_contexts(Contour(np.array([[0, 0], [1, 0], [3, 0]], np.float32), np.zeros(3, np.float32)))
    assert found.shape == (3, BINS) == (3, 60)
    assert [np.flatnonzero(row).tolist() for row in found] == [[36], [42, 48], [54]]


@given(SEEDS, st.floats(0.1, 50), st.floats(-500, 500))
def test_place_and_size_change_nothing(seed, scale, shift):
    contour = scattered(seed)
    moved = Contour((contour.points * scale + shift).astype(np.float32), contour.normals)
    assert differing(shape_contexts(contour), shape_contexts(moved)) < 0.005


@given(SEEDS, st.floats(0.6, 5.6))
def test_rotation_changes_nothing_only_if_that_is_asked_for(seed, angle):
    contour = scattered(seed)
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    turned = Contour(
        (contour.points @ turn).astype(np.float32),
        ((contour.normals + angle) % (2 * np.pi)).astype(np.float32),
    )
    assert (
        differing(shape_contexts(contour, any_rotation=True), shape_contexts(turned, any_rotation=True))
        < 0.01
    )
    assert differing(shape_contexts(contour), shape_contexts(turned)) > 0.3


@given(st.sampled_from("一口永麤il8"), st.sampled_from("十國龘Aj"))
def test_the_product_of_matrices_is_the_chi_square_cost(first, second):
    a, b = (shape_contexts(contour_of(reference_glyph(character))) for character in (first, second))
    exact = ((a[:, None] - b) ** 2 / np.maximum(a[:, None] + b, 1)).sum(axis=2) / 2 / POINTS
    assert abs(chi_square(a, b) - exact).max() < 0.005
