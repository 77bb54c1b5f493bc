"""Checks on real photos and published figures, in a folder that is not part of the project."""

import json

import pytest

from annotation.labeling.models import Annotation

pytestmark = pytest.mark.usefixtures("empty_site")


def test_evaluate_reproduces_the_published_ctw1500_scores(command, real_data):
    truth, detections = (real_data / f"data/metrics/ctw1500_{name}.json" for name in ("truth", "detections"))
    scores = json.loads(command("evaluate", "--truth", truth, "--predictions", detections, "--json").out)
    assert [scores[f"detection_{name}"] for name in ("precision", "recall", "f")] == [74.97, 81.62, 78.15]


@pytest.mark.parametrize("name", ["signs", "mtwi", "icdar2015", "totaltext"])
def test_a_real_set_goes_in_and_out_and_in_again_unchanged(command, real_data, tmp_path, name):
    source = real_data / "data" / name / "val"
    assert command("import", "--no-blur", "first", source / "images", "--labels", source).status == 0
    command("export", "first", "--out", "first")
    scores = command(
        "evaluate", "--truth", source / "labels.json", "--predictions", "first/labels.json", "--json"
    )
    assert json.loads(scores.out)["end_to_end_recall"] > 99
    again = command("import", "--no-blur", "first", "first/images", "--labels", "first")
    assert "0 full and 0 weak stored" in again.out
    assert "0 polygons mended" in again.out


def test_labels_on_the_stored_pixels_of_rotated_photos_are_turned_or_asked_about(command, real_data):
    source = real_data / "data/formats/exif"
    for project, frame in (("guessed", []), ("told", ["--frame", "stored"])):
        result = command(
            "import", "--no-blur", project, source / "images", "--labels", source / "labels.json", *frame
        )
        assert (
            Annotation.objects.filter(image__project__name=project).count() + result.err.count("--frame s")
            == 2
        )
    told = [one.labels for one in Annotation.objects.filter(image__project__name="told")]
    assert all(one.labels in told for one in Annotation.objects.all())
