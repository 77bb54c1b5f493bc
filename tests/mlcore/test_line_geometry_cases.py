"""The editor and the server measure a text line alike: frontend's strip.test.ts reads the same cases."""

import json
from pathlib import Path

import pytest

from mlcore import crops
from mlcore.regions import Region, as_points

CASES = json.loads((Path(__file__).parent / "line_geometry_cases.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", CASES["lines"], ids=lambda case: case["name"])
def test_direction_length_and_thickness(case):
    region = Region(as_points(case["points"]), case["text"])
    track = crops.track_of(region)
    assert (track != region.points) == case["vertical"]
    assert crops.extent(track) == pytest.approx((case["length"], case["thickness"]), abs=0.05)


@pytest.mark.parametrize("case", CASES["texts"], ids=lambda case: case["text"])
def test_natural_aspect(case):
    assert crops.natural_aspect(case["text"]) == pytest.approx(case["aspect"])
