import json
import re

from playwright.sync_api import expect

from tests.browser.person import DESKTOP, PHONE
from tests.pictures import as_json, line
from tests.signs import sign, sign_files


def test_an_admin_trains_csvt_with_a_word_list(team, tmp_path):
    team.admin.wait(team.admin.upload(team.id, sign_files(full=range(6), weak=range(6, 8))))
    admin = team.open("models", team.admin)
    admin.page.get_by_label("Network").select_option("csvt_small")
    admin.fill("Minutes", 0.1)
    (words := tmp_path / "words.txt").write_bytes(b" \r\n")
    admin.page.locator("input[type=file]").set_input_files(words)
    admin.button("Start training").click()
    admin.sees("at least one word")

    (words := tmp_path / "词表.txt").write_bytes("麤\r\n".encode("gbk"))
    admin.page.locator("input[type=file]").set_input_files(words)
    admin.button("Start training").click()
    admin.sees("The active model is unchanged", timeout=180_000)
    admin.sees("began from random weights")
    expect(admin.page.get_by_role("article", name="Version 1")).to_contain_text(re.compile("csvt small.*麤"))
    admin.inspect("csvt")


VERSIONS = """
from annotation.images.models import DuplicateGroup, Image
from annotation.jobs.models import Job
from annotation.learning import readings
from annotation.learning.models import ModelVersion
from dataclasses import asdict
from mlcore.metrics import evaluate
from mlcore.model_output import ModelOutput
scores = asdict(evaluate([])) | {"weak_images": 91, "keywords_read": 100}
lead = dict(photos=91, rival=70.3, candidate=100, low=20.5, high=39.1, won=27, lost=0)
for number, weights_of in ((1, 0), (2, None)):
    curve = [scores | {"step": 0, "keywords_read": 70.3}, scores | {"step": 9}]
    report = dict(version=number, activated=number == 2, losses=[], validation=curve)
    report |= dict(step=9, matched=0, full_images=4, weak_images=0)
    job = Job.objects.create(project_id=PROJECT, kind="train", state="done", report=report)
    ModelVersion.objects.create(
        project_id=PROJECT, number=number, network="ppocr", job=job, val_scores=scores,
        rival=0, full_images=4, weak_images=0, lines=9, keywords=0, confirmed_boxes=0, seconds_of_work=0,
        weights_of=weights_of, active=number == 2, rival_scores=scores | {"keywords_read": 70.3},
        **{"verdict": "better", "comparison": {"full": None, "weak": lead}} if number == 2 else {},
    )
images = Image.objects.filter(project=PROJECT)
DuplicateGroup.objects.filter(images__in=images.filter(name="sign_3.jpg")).update(held_out=True)
readings.store(2, [(image, ModelOutput([], [])) for image in images])
"""


def test_the_pages_say_what_is_so_of_versions_errors_gold_answers_and_statistics(team):
    files = sign_files(full=[1], weak=[1])
    files["labels.json"] = as_json({"sign_1": json.loads(files["labels.json"])["sign_1"][:1]})
    team.admin.wait(team.admin.upload(team.id, sign_files(weak=[3])))
    team.admin.wait(team.admin.upload(team.id, files, split="val"))
    team.admin.post(f"{team.path}/gold/add", {"kind": "full", "count": 1})
    team.add([sign(2).pixels], "full")
    newcomer = team.member("newcomer")
    (task,) = newcomer.post(f"{team.path}/claim", {"kind": "full"})["assignments"]
    newcomer.post(f"leases/{task['lease']}/submit", {"lines": [line("答错了")]})
    team.site.run("manage", "shell", "-c", VERSIONS.replace("PROJECT", str(team.id))).check_returncode()

    admin = team.open("models", team.admin)
    admin.sees("Version 2 is now active. Version 2 is clearly better than the pretrained model.")
    admin.sees("Keywords read: 100.0 against 70.3, on 91 held-out photos. Photos won 27, lost 0;")
    expect(admin.page.get_by_role("figure")).not_to_contain_text("End-to-end F")
    admin.sees("70.3 for the pretrained model")
    admin.inspect("activated")
    admin.page.get_by_role("article", name="Version 2").get_by_role("button", name="Compare").click()
    admin.sees("too few val photos", timeout=120_000)
    dialog = admin.page.get_by_role("dialog")
    expect(dialog.get_by_role("row", name="Keywords read")).to_have_text("Keywords read0.0100.0−100.0")
    expect(dialog.get_by_role("region", name="Pretrained")).to_contain_text(
        re.compile("reads it better.*Extra box")
    )
    admin.button("Next photo").click()
    expect(dialog.get_by_role("region", name="Version 2")).to_contain_text("Keyword not read")
    admin.inspect("side-by-side")
    admin.page.set_viewport_size(PHONE["viewport"])
    for cramped in (dialog.get_by_role("table").locator("xpath=../.."), dialog.get_by_text("sign_3.jpg")):
        assert cramped.evaluate("one => one.scrollWidth <= one.clientWidth"), "nothing is cut off on a phone"
    admin.page.set_viewport_size(DESKTOP["viewport"])
    dialog.get_by_label("Compared with").select_option("2")
    admin.sees("There is no such photo.")
    admin.press("Escape")
    no_gain = admin.page.get_by_role("article", name="Version 1")
    expect(no_gain).to_contain_text("has the same weights as the pretrained model")
    expect(no_gain).not_to_contain_text("Trained on")
    pretrained = admin.page.get_by_role("article", name="Pretrained")
    pretrained.get_by_role("button", name="Roll back to this").click()
    admin.sees("Activated since this run: Pretrained")
    expect(admin.page.get_by_text("is now active")).to_have_count(0)
    admin.inspect("rolled-back")
    pretrained.get_by_role("button", name="Errors").click()
    admin.sees("Extra box", timeout=120_000)
    expect(admin.page.get_by_text("Keyword match", exact=True)).to_have_count(0)
    admin.press("Escape")

    admin.follow("Photos")
    admin.button("sign_1.jpg").click()
    shown = admin.page.get_by_label("Label shown")
    expect(shown.locator("option:checked")).to_have_text(re.compile("Full.*Accepted"))
    expect(shown).to_contain_text("newcomer")
    expect(admin.page.get_by_role("dialog")).not_to_contain_text("答错了")
    admin.inspect("accepted-first")

    admin.page.goto(f"/{team.path}/export")
    expect(admin.page.get_by_role("row", name="Total").get_by_role("cell").nth(2)).to_have_text("2")
    admin.sees("Photos with both kinds of label: 1.")
    admin.inspect("statistics")
