import cv2
import numpy as np
import pytest

from annotation.images.models import Image
from annotation.learning import duplicate_readings, prefill
from tests.browser.team import jpeg
from tests.campaign import run_jobs
from tests.mlcore.boards import Board
from tests.pictures import as_json


@pytest.fixture
def copy(transactional_db, campaign, models_folder):
    """A half-size copy, with a task, of a photo whose label differs from what the model reads."""
    board = Board((1280, 960))
    lines = [board.write("兰州牛肉拉面", 100, 200, 150), board.write("欢迎光临", 500, 600, 120)]
    texts = "兰州牛肉抻面", "欢迎光临"
    label = [{"points": line.points, "transcription": text} for line, text in zip(lines, texts, strict=True)]
    campaign.bring({"a.jpg": jpeg(board.pixels), "labels.json": as_json({"a": label})})
    campaign.bring({"b.jpg": jpeg(cv2.resize(board.pixels, (640, 480), interpolation=cv2.INTER_AREA))})
    campaign.post("tasks", {"kind": "full", "count": 1})
    return Image.objects.latest("pk")


def test_a_line_offers_what_its_near_duplicates_label_says(campaign, copy):
    run_jobs("prefill")
    lines = campaign.take(campaign.ann)["labels"]["lines"]
    assert [(line["text"], line.get("alternatives")) for line in lines] == [
        ("兰州牛肉拉面", ["兰州牛肉抻面"]),
        ("欢迎光临", None),
    ]


def test_text_under_the_duplicates_blur_is_not_passed_on(campaign, copy):
    name, _welcome = duplicate_readings.of(copy)
    original = Image.objects.earliest("pk")
    campaign.cover(original.pk, np.multiply(name.points, 2).tolist())
    assert [line.text for line in duplicate_readings.of(copy)] == ["欢迎光临"]


def test_text_under_its_own_blur_is_not_taken_from_the_duplicate(campaign, copy):
    name, _welcome = duplicate_readings.of(copy)
    campaign.cover(copy.pk, np.array(name.points).tolist())
    assert [line.text for line in duplicate_readings.of(copy)] == ["欢迎光临"]


def blur(campaign, original):
    campaign.cover(original.pk, original.accepted_labels.get().annotation.labels[0]["points"])


def erase(campaign, original):
    campaign.post("images/erase", {"images": [original.pk]})


def make_gold(campaign, original):
    campaign.post("gold/add", {"kind": "full", "images": [original.pk]})


@pytest.mark.parametrize("withhold", [blur, erase, make_gold])
def test_copied_text_is_taken_back_and_stays_away(campaign, copy, withhold):
    def stored():
        return [str(suggestion.readings) for suggestion in copy.suggestions.all()]

    run_jobs("prefill")
    assert "抻" in stored()[0]
    withhold(campaign, Image.objects.earliest("pk"))
    run_jobs("prefill")
    assert ["抻" in readings for readings in stored()] == [False, False]


def test_lines_that_were_read_while_the_unit_changed_are_not_kept(campaign, copy, monkeypatch):
    def load_and_change_unit(*arguments, load=prefill._load):
        campaign.set(unit="words")
        return load(*arguments)

    monkeypatch.setattr(prefill, "_load", load_and_change_unit)
    run_jobs("prefill")
    assert not copy.suggestions.exists()
    monkeypatch.undo()
    run_jobs("prefill")
    assert copy.suggestions.count() == 1
