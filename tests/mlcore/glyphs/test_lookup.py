import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.glyph_samples import distorted
from mlcore import fonts
from mlcore.glyphs import cells, distance, index, ink, lookup, model_candidates
from mlcore.regions import Region, as_points
from tests.glyphs import FEW, STROKES, crop

RNG = np.random.default_rng(0)


@pytest.fixture(scope="module")
def glyphs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("glyphs")
    assert index.write(folder, index.render_glyphs({fonts.SANS: FEW})) == 2 * len(FEW) - len(index.LATIN)
    return index.ShapeIndex(folder)


def texts(glyphs, pixels, **options):
    return [one.text for one in lookup.look_up(glyphs, pixels, **options)]


def test_the_fonts_at_hand_have_every_unified_ideograph_and_latin():
    assert len(index.choose_repertoire()[fonts.SERIF]) == 20_902 + 62
    assert index.choose_repertoire()[fonts.SANS] > index.IDEOGRAPHS | set("㐂〇")


def test_distorted_glyphs_of_another_font_are_found(glyphs):
    samples = distorted(fonts.SERIF, sorted(FEW), 25, seed=0)
    found = [texts(glyphs, pixels) for _text, pixels in samples]
    assert all(len(set(each)) == 10 for each in found if each)
    assert sum(text in each for each, (text, _pixels) in zip(found, samples, strict=True)) >= 23


@pytest.mark.parametrize("part", [slice(0, 640), slice(640, None)], ids=["uniform", "vocabulary-guided"])
def test_each_kind_of_bins_shortlists_on_its_own(glyphs, part):
    serif, entries, hits = ink.load_font(fonts.SERIF), np.ascontiguousarray(glyphs.pyramids[:, part]), 0
    for text in sorted(FEW)[62::10]:
        query = glyphs.pyramid(ink.render_glyph(serif, text))[None, part]
        hits += text in glyphs.texts[lookup.neighbours(query, entries)[0][0, :10]]
    assert hits >= 0.9 * len(sorted(FEW)[62::10])


@pytest.mark.parametrize(
    "options",
    [
        {"ink": "white", "ground": "black"},
        {"ink": (200, 30, 30), "ground": (30, 130, 30)},
        {"size": 18},
        {"size": 600},
        {"margin": 1.5},
        {"weight": 3},
    ],
    ids=str,
)
def test_colour_size_place_and_weight_do_not_matter(glyphs, options):
    assert texts(glyphs, crop("永", **options))[0] == "永"


@pytest.mark.parametrize("degrees", [40, 90, 187])
def test_a_turned_character_is_found_when_that_is_allowed(glyphs, degrees):
    upright = crop("永", margin=0.4)
    middle = len(upright) / 2
    turn = cv2.getRotationMatrix2D((middle, middle), degrees, 1)
    turned = cv2.warpAffine(upright, turn, upright.shape[:2], borderMode=cv2.BORDER_REPLICATE)
    assert texts(glyphs, turned, any_rotation=True)[0] == "永"
    assert texts(glyphs, turned)[:1] != ["永"]


def test_a_sketch_is_found_and_a_dot_is_no_shape(glyphs):
    assert "王" in texts(glyphs, ink.render_strokes(STROKES))[:3]
    assert texts(glyphs, ink.render_strokes([[(5, 5)]])) == []


@pytest.mark.parametrize(
    "values",
    [
        np.full((50, 50, 3), 200),
        np.zeros((1, 1, 3)),
        RNG.uniform(0, 255, (16, 16, 3)),
        RNG.uniform(0, 255, (64, 64, 1)),
        RNG.uniform(0, 255, (110, 110, 1)),
        RNG.uniform(0, 255, (300, 300, 3)),
        255 * (RNG.random((64, 64, 1)) < 0.1),
        cv2.GaussianBlur(RNG.uniform(0, 255, (64, 64, 3)), (0, 0), 1),
        RNG.uniform(0, 255, (32, 32, 1)).repeat(2, axis=0).repeat(2, axis=1),
        cv2.GaussianBlur(RNG.normal(128, 300, (64, 64)), (0, 0), 2)[..., None],
        RNG.normal(128, 8, (48, 48, 3)),
        np.linspace(0, 255, 64)[:, None, None] + RNG.normal(0, 3, (64, 64, 3)),
    ],
)
def test_a_blank_or_noisy_crop_has_no_shape(glyphs, values):
    pixels = np.broadcast_to(values, (*values.shape[:2], 3)).clip(0, 255).astype(np.uint8)
    assert texts(glyphs, np.ascontiguousarray(pixels)) == []


@settings(max_examples=25)
@given(st.integers(1, 400), st.integers(1, 400), st.integers(1, 6), st.integers(0, 2**32))
def test_blots_of_any_proportions_give_finite_distances_in_order(glyphs, width, height, cells_across, seed):
    blots = np.random.default_rng(seed).integers(0, 256, (cells_across, cells_across, 3), np.uint8)
    found = lookup.look_up(glyphs, cv2.resize(blots, (width, height), interpolation=cv2.INTER_NEAREST))
    distances = [one.distance for one in found]
    assert np.isfinite(distances).all()
    assert distances == sorted(distances)


def test_bending_takes_up_a_distortion_but_not_a_missing_stroke():
    plain = cells.reference_glyph("玉")
    x, y = np.meshgrid(*[np.arange(ink.SIDE, dtype=np.float32)] * 2)
    waved = distance.Shape(cv2.remap(plain, x + 2.5 * np.sin(y / 9), y + 0.1 * (x - 32), cv2.INTER_LINEAR))
    same, other = distance.Shape(plain), distance.Shape(cells.reference_glyph("王"))
    unbent = distance.APPEARANCE * ((waved.appearance - same.appearance) ** 2).sum()
    assert distance.shape_distance(same, same) < 0.01
    assert distance.shape_distance(waved, same) < min(unbent, distance.shape_distance(waved, other))


def test_the_models_guesses_take_turns_with_those_by_shape():
    assert model_candidates.interleave(["己", "已"], ["巳", "己", "巴"]) == ["己", "巳", "已", "巴"]


def test_cells_follow_rows_and_columns_and_leave_out_latin():
    row = Region(as_points([(0, 0), (96, 0), (96, 40), (0, 40)]), "面A馆")
    assert [(at, box[0], box[2]) for at, box in cells.cells(row)] == [
        (0, (0, 0), (40, 40)),
        (2, (56, 0), (96, 40)),
    ]
    column = Region(as_points([(0, 0), (40, 0), (40, 80), (0, 80)]), "面馆")
    assert [box for _at, box in cells.cells(column)][1] == ((0, 40), (40, 40), (40, 80), (0, 80))
