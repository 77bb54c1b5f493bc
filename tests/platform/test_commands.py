import json
from pathlib import Path

import pytest

from annotation.datasets import exporting
from annotation.images.models import Image
from annotation.labeling.models import AcceptedLabel, Task
from annotation.projects.models import Project
from streetscribe.cli import COMMANDS
from tests.hub import refusing_hub
from tests.model_files import with_toy_faces
from tests.pictures import as_json, box, lsvt_line, photo, write_files
from tests.signs import sign, sign_files

pytestmark = pytest.mark.usefixtures("empty_site")
LABELS = {"a": [lsvt_line()], "b": []}


@pytest.fixture
def folder(tmp_path):
    files = {
        "photos/a.jpg": photo(1),
        "photos/0/b.jpg": photo(2),
        "photos/c.jpg": photo(3),
        "bad/cut.jpg": b"x",
    }
    files |= {"labels.json": as_json(LABELS), "keywords.json": as_json({"c": [{"transcription": "店"}]})}
    return write_files(tmp_path, files | {"broken.json": b"{", "other.json": as_json({"z": [lsvt_line()]})})


@pytest.mark.parametrize("name", [name for name in COMMANDS if name != "manage"])
def test_every_command_has_help(command, name):
    assert f"usage: streetscribe {name}" in command(name, "--help").out


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("frobnicate", "invalid choice"),
        ("import new nowhere", "nowhere does not exist"),
        ("import new labels.json", "holds no JPEG"),
        ("import new photos --labels nowhere.json", "nowhere.json does not exist"),
        ("import new photos --tasks weak --split val", "train split"),
        ("import \udcff photos", "name"),
        ("import new", "needs IMAGES, or --names"),
        ("import new --names labels.json", "labels.json: it is no list of names"),
        ("import new --names nowhere.txt", "nowhere.txt"),
        ("import new photos --replace-names", "needs --names"),
        ("import new --no-blur photos more", "unrecognized arguments: more"),
        ("train nothing", 'No project is named "nothing". Projects: known'),
        ("train known", "needs labels to validate on"),
        ("train known --minutes nan", "--minutes must be"),
        ("train known --network other", "--network takes ppocr, csvt"),
        ("train known --steps 0", "--steps must be from 2"),
        ("train known --network csvt --pretraining nan", "--pretraining must be from 0"),
        ("train known --preset small", "for the csvt network"),
        ("export known --out new", "no accepted label"),
        ("export known --out photos", "not empty"),
        ("export known --out labels.json/new", "Not a directory"),
        ("export known --format voc --out new", "invalid choice"),
        ("read nowhere --out x.json", "does not exist"),
        ("read photos --out photos", "is a folder"),
        ("read photos --out x.json --project nothing", "No project"),
        ("read photos --out x.json --project known --model 3", "no model version 3"),
        ("match photos --keywords labels.json --out x.json", "has no keywords"),
        ("evaluate --truth broken.json --predictions labels.json", "broken.json: it is not valid JSON"),
        ("evaluate --truth labels.json --predictions keywords.json", "no points"),
        ("evaluate --truth labels.json --predictions other.json", "No image is in both"),
        ("models check photos", "inference.onnx is missing"),
        ("worker --queues gpu", "--queues takes"),
        ("serve --port 70000", "1 to 65535"),
    ],
    ids=ascii,
)
def test_a_failure_is_one_line_with_its_cause_and_creates_no_project(command, folder, line, cause):
    Project.objects.create(name="known")
    result = command(*line.split())
    assert (bool(result.status), result.err.count("\n"), Project.objects.count()) == (True, 1, 1)
    assert cause in result.err


def test_import_creates_the_project_and_export_gives_its_labels_back(command, folder):
    imported = command(
        "import", "--no-blur", "街道", "photos", "--labels", "labels.json", "--labels", "keywords.json"
    )
    assert (imported.status, imported.err) == (0, "")
    assert 'Created the project "街道"' in imported.out
    assert "Exported 3 images" in command("export", "街道", "--format", "lsvt", "--out", "out").out
    assert json.loads((folder / "out/labels.json").read_bytes()) == LABELS
    assert (folder / "out/images/b.jpg").read_bytes() == photo(2)
    again = command("import", "--no-blur", "街道", "out/images", "--labels", "out").out
    assert "Created" not in again
    assert "0 added, 3 already there. Labels: 0 full and 0 weak stored, 3 unchanged" in again


def test_one_label_file_of_an_export_brings_its_splits_along(command, folder):
    command("import", "--no-blur", "one", "photos", "--labels", "labels.json", "--split", "test")
    command("export", "one", "--out", "out")
    command("import", "--no-blur", "two", "out/images", "--labels", "out/labels.json")
    assert {image.group.split for image in Image.objects.filter(project__name="two")} == {"test"}


def test_imports_options_reach_the_project(command, folder):
    command(
        *"import new photos --labels labels.json --as suggestions --tasks full --split val --no-blur".split()
    )
    assert set(Image.objects.values_list("group__split", "privacy")) == {("val", "declared")}
    assert (Task.objects.count(), AcceptedLabel.objects.count()) == (3, 0)


def test_an_unreadable_label_file_fails_the_command_but_the_photos_go_in(command, folder):
    result = command("import", "--no-blur", "new", "photos", "--labels", "broken.json")
    assert (result.status, Image.objects.count()) == (1, 3)
    assert "broken.json" in result.err


def test_an_interrupted_export_leaves_nothing_in_the_way_of_the_next(command, folder, monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    command("import", "--no-blur", "new", "photos", "--labels", "labels.json")
    with monkeypatch.context() as interrupted:
        interrupted.setattr(exporting.Attempt, "progress", interrupt)
        assert command("export", "new", "--out", "out").status == 130
    assert list((folder / "out").iterdir()) == []
    assert Project.objects.get().jobs.get(kind="export").state == "cancelled"


def test_evaluate_counts_an_image_with_no_prediction_as_missed(command, tmp_path):
    truth = {"a": [lsvt_line("面馆"), lsvt_line("x", box(60, 0, 90, 9))], "b": [lsvt_line()]}
    write_files(tmp_path, {"t.json": as_json(truth), "p.json": as_json({"a": [lsvt_line("面馆")]})})
    scores = json.loads(command("evaluate", "--truth", "t.json", "--predictions", "p.json", "--json").out)
    assert (scores["detection_f"], scores["end_to_end_f"], scores["aed"]) == (50, 50, 1.5)
    assert "100.00   33.33   50.00" in command("evaluate", "--truth", "t.json", "--predictions", "p.json").out


def test_read_and_match_write_scored_regions_and_name_a_broken_photo(command, tmp_path, models_folder):
    write_files(tmp_path / "in", sign_files(weak=[1]) | {"cut.jpg": b"x"})
    name = sign(1).keyword.text
    result = command("read", "in", "--out", "read.json")
    assert (result.status, result.err.partition(":")[0]) == (0, "cut.jpg")
    assert name in [
        line["transcription"] for line in json.loads((tmp_path / "read.json").read_bytes())["sign_1"]
    ]
    command("match", "in", "--keywords", "in/keywords.json", "--out", "match.json")
    (match,) = json.loads((tmp_path / "match.json").read_bytes())["sign_1"]
    assert (match["transcription"], 0 < match["score"] <= 1) == (name, True)


def test_a_whole_models_folder_passes_its_check(command, models_folder, tmp_path):
    assert "is complete" in command("models", "check", with_toy_faces(models_folder, tmp_path / "models")).out


@pytest.mark.parametrize("line", ["read photos --out labels.json", "models fetch models"])
def test_with_no_model_a_command_says_what_to_do_and_spoils_no_file(command, folder, monkeypatch, line):
    with refusing_hub(monkeypatch, 404):
        result = command(*line.split())
    assert (result.status, result.err.count("\n"), "HF_ENDPOINT" in result.err) == (1, 1, True)
    assert json.loads((folder / "labels.json").read_bytes()) == LABELS


def test_spaces_around_a_name_make_no_second_project(command, folder):
    assert [command("import", "--no-blur", name, "photos").status for name in ("six ", " six")] == [0, 0]
    assert Project.objects.get().name == "six"


def test_full_labels_stay_off_lsvts_weak_folder_when_it_is_imported_alone(command, folder):
    write_files(folder, {"train_weak_images_0/a.jpg": photo()})
    result = command("import", "--no-blur", "lsvt", "train_weak_images_0", "--labels", "labels.json")
    assert "train_weak_images_0/a.jpg is in the other" in result.err
    assert not AcceptedLabel.objects.exists()


def test_an_import_blurs_before_it_ends_or_says_how_to_go_on(
    command, folder, models_folder, tmp_path, monkeypatch
):
    monkeypatch.setenv("STREETSCRIBE_MODELS", str(tmp_path))
    result = command("import", "new", "photos", "--labels", "labels.json")
    assert (result.status, "STREETSCRIBE_MODELS" in result.err, "--no-blur" in result.err) == (
        1,
        True,
        True,
    )
    assert command("export", "new", "--out", "out").status == 1
    monkeypatch.setenv("STREETSCRIBE_MODELS", str(with_toy_faces(models_folder, tmp_path / "models")))
    assert "Searched" in command("import", "new", "photos").out
    assert set(Image.objects.values_list("privacy", flat=True)) == {"searched"}


def test_a_preview_makes_no_project_and_a_release_is_exported_by_its_name(command, folder):
    command("import", "new", "photos", "--labels", "labels.json", "--preview", "look")
    assert (len(list(Path("look").glob("*.jpg"))) > 0, Project.objects.count()) == (True, 0)
    command("import", "--no-blur", "new", "photos", "--labels", "labels.json")
    checksum = command("release", "new", "v1").out.split()[-1]
    assert (
        command("export", "new", "--release", "v1", "--format", "paddleocr-rec", "--out", "out").status == 0
    )
    assert checksum in Path("out/README.md").read_text()
