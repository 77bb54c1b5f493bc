import io
import json
import zipfile

from annotation.images.models import DuplicateGroup, Split
from tests.campaign import Campaign, first_line_wrong, refused, run_jobs
from tests.pictures import as_json, box, lsvt_line, photo

CURVE = [[5 + 10 * n, 10 + n % 2] for n in range(7)] + [[65 - 10 * n, 30 + n % 2] for n in range(7)]
TEXTS = ['1,000 "元"', "a\tb", "𠮷", "=1+1", "<b>", "3#楼", "###", " x "]
FULL = {
    "招牌 é%20#1": [*map(lsvt_line, TEXTS), lsvt_line("弯", CURVE), lsvt_line("###", illegible=True)],
    "no text ": [],
    "turned": [lsvt_line("半", illegible=True)],
}
WEAK = {"turned": [{"transcription": "店"}], "turned.jpg": [{"transcription": "面", "mask": box()}]}
FILES = {
    "招牌 é%20#1.JPG": photo(1),
    "no text .png": photo(2, kind="PNG"),
    "turned.jpg": photo(3, orientation=6),
    "turned.jpg.webp": photo(4, kind="WEBP"),
    "labels.json": as_json(FULL),
    "keywords.json": as_json(WEAK),
}


def test_an_export_holds_all_that_was_imported_under_its_names(campaign):
    assert campaign.bring(FILES, frame="upright")["problems"] == []
    files = campaign.export()
    assert (json.loads(files["labels.json"]), json.loads(files["keywords.json"])) == (FULL, WEAK)
    assert files["images/招牌 é%20#1.JPG"] == photo(1)
    assert "images/turned.jpg.jpg" in files


def test_importing_an_export_changes_nothing_here_and_copies_the_project_elsewhere(campaign):
    campaign.bring(FILES, frame="upright"), campaign.add(6, full=True)
    campaign.add(1, tasks="full"), campaign.label(campaign.ann, 1, lines=2), campaign.review()
    files = campaign.export()
    report = campaign.bring(files)
    assert {name for name, value in report.items() if value} == {
        "photos_known",
        "unchanged_labels",
        "formats",
        "encodings",
        "samples",
    }

    copy = Campaign("Copy", campaign.admin)
    assert copy.bring(files)["problems"] == []
    again = copy.export()
    assert (
        json.loads(again.pop("manifest.json"))["splits"] == json.loads(files.pop("manifest.json"))["splits"]
    )
    del again["SHA256SUMS"], files["SHA256SUMS"]
    for name in ("labels.json", "keywords.json"):
        assert json.loads(again.pop(name)) == json.loads(files.pop(name))
    assert again == files


def test_photos_whose_stems_collide_are_all_exported(campaign):
    for seed, name in enumerate(("a.jpg", "a.jpg", "A.png", "b.jpg")):
        campaign.bring({name: photo(seed), "x.json": as_json({name: [lsvt_line(str(seed))]})})
    files = campaign.export()
    labels = json.loads(files["labels.json"])
    assert len({key.casefold() for key in labels}) == 4
    assert "b" in labels
    for key, (line,) in labels.items():
        assert files[f"images/{key}.jpg"] == photo(int(line["transcription"]))
    report = campaign.bring({name: files[name] for name in ("labels.json", "manifest.json")})
    assert (report["unchanged_labels"], report["problems"]) == (4, [])


def test_only_accepted_labels_are_exported_unless_more_is_asked_for(campaign):
    campaign.add(1, full=True), campaign.add(3, tasks="full"), campaign.label(campaign.ann, 1)
    counts = campaign.exported("manifest.json")["counts"]
    assert (counts["images"], counts["left_out_images"], counts["left_out_awaiting_review"]) == (1, 3, 1)
    assert len(campaign.exported(unreviewed=True)) == 2


def test_with_nothing_accepted_the_export_says_so(campaign):
    campaign.add(2, full=True, standing="review"), campaign.review(first_line_wrong)
    campaign.add(1, full=True, standing="review")
    campaign.post("exports", {})
    assert run_jobs("export")[0].error.endswith(
        "Awaiting review: 1. In rework: 2. Photos that wait to be blurred: 0."
    )


def test_an_export_deals_the_splits_that_a_killed_import_left(campaign):
    campaign.add(1, full=True)
    DuplicateGroup.objects.update(split="", split_reason="")
    assert campaign.exported("manifest.json")["splits"]["1000"] in Split.values


def test_labels_can_leave_without_their_photos_unless_they_are_crops(campaign):
    campaign.add(2, full=True)
    assert campaign.exported(labels_only=True) == campaign.exported()
    job = campaign.post("exports", {"labels_only": True})
    run_jobs("export")
    names = zipfile.ZipFile(io.BytesIO(campaign.admin.download(f"jobs/{job['id']}/download"))).namelist()
    assert sorted(names) == ["SHA256SUMS", "keywords.json", "labels.json", "manifest.json"]
    with refused(400, "crops"):
        campaign.post("exports", {"labels_only": True, "format": "paddleocr-rec"})
