import io
import json
import zipfile

from tests.annotation.learning.versions import add_version
from tests.campaign import refused, run_jobs
from tests.pictures import as_json, box, lsvt_line
from tests.signs import sign, sign_files


def test_activating_and_rolling_back_each_refresh_the_suggestions(transactional_db, campaign, models_folder):
    campaign.bring(sign_files(bare=[1]), tasks="full")
    run_jobs("prefill")
    (image,), seen = campaign.images(), []
    for number in (add_version(campaign), 0):
        campaign.post(f"models/{number}/activate")
        run_jobs("prefill")
        seen.append(
            (campaign.image(image["id"])["suggestion"]["model_version"], campaign.get("models")[0]["active"])
        )
    assert seen == [(1, True), (0, False)]
    with refused(404):
        campaign.post("models/7/activate")


def test_a_version_downloads_as_onnx(campaign, models_folder):
    zipped = campaign.admin.download(f"{campaign.path}/models/{add_version(campaign)}/download")
    names = zipfile.ZipFile(io.BytesIO(zipped)).namelist()
    assert sorted(name.rpartition(".")[2] for name in names if "README" not in name) == [
        "onnx",
        "onnx",
        "txt",
    ]


def test_a_versions_errors_on_val_are_told_apart(campaign, models_folder):
    files = sign_files(full=[1])
    name, second, *others = json.loads(files["labels.json"])["sign_1"]
    truth = [name | {"transcription": "别的字"}, *others, lsvt_line("墙", box(10, 670, 60, 710))]
    campaign.bring(files | {"labels.json": as_json({"sign_1": truth})}, split="val")

    (image,) = campaign.get("models/0/mistakes")["results"]
    assert [
        (one["outcome"], one["truth"], one["reading"]) for one in image["lines"] if one["outcome"] != "right"
    ] == [
        ("misread", "别的字", name["transcription"]),
        ("missed", "墙", None),
        ("extra", None, second["transcription"]),
    ]


def test_an_absent_keyword_is_flagged_and_another_form_goes_to_a_confirm_task(
    transactional_db, campaign, models_folder
):
    assert sign(1).keyword.text == "长安烧烤"
    keywords = {"sign_1": "長安燒烤", "sign_3": "永和豆浆", "sign_0": sign(0).keyword.text}
    labels = as_json({key: [{"transcription": text}] for key, text in keywords.items()})
    campaign.bring(sign_files(bare=[0, 1, 3]) | {"keywords.json": labels})
    run_jobs("prefill")

    assert [image["name"] for image in campaign.get("images?stage=flagged")["results"]] == ["sign_3.jpg"]
    assert campaign.get("progress")["flagged"] == 1
    (task,) = campaign.claim(campaign.ann, "confirm", 20)["assignments"]
    assert [(one["text"], one["other_form"]) for one in task["labels"]["boxes"]] == [("長安燒烤", True)]
