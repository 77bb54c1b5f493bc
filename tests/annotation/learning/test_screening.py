"""The suspicious queue, filled by the real model."""

from dataclasses import replace

import pytest

from mlcore.formats import lsvt
from mlcore.synth import signs
from tests.browser.team import jpeg
from tests.campaign import image_of, run_jobs
from tests.pictures import as_json


def with_slip(label):
    return replace(label, text=f"{label.text[0]}猫{label.text[2:]}")


@pytest.fixture
def made(models_folder):
    return [signs.generate(seed) for seed in range(3)]


def bring(campaign, made, name, labels):
    files = {f"{number}.jpg": jpeg(sign.pixels) for number, sign in enumerate(made)}
    campaign.bring(files | {name: as_json({n: list(map(lsvt.entry, each)) for n, each in enumerate(labels)})})


def test_a_mistyped_line_heads_the_queue_and_its_correction_is_accepted(campaign, made):
    name, *others = made[1].lines
    bring(campaign, made, "labels.json", [made[0].lines, [*others, with_slip(name)], made[2].lines])
    campaign.post("screening")
    assert run_jobs("screen")[0].report["images"] == 3
    item = campaign.item(queue="suspicious")
    assert (item["line"], item["proposals"][0]["correction"]) == (len(others), {"text": name.text})
    campaign.verdict(item, item["proposals"])
    assert campaign.accepted(image_of(item))[0]["lines"][-1]["text"] == name.text
    assert (campaign.chunks(), campaign.get("quality")["error_rate"]) == ([], None)

    campaign.post("screening")
    assert run_jobs("screen")[0].report["images"] == 0


def test_a_keyword_that_the_model_cannot_find_reaches_reviewers_once(campaign, made):
    bring(
        campaign, made, "keywords.json", [[made[0].keyword], [with_slip(made[1].keyword)], [made[2].keyword]]
    )
    run_jobs("prefill")
    item = campaign.item(queue="suspicious")
    assert (item["total"], item["proposals"][0]["correction"]) == (1, {"text": made[1].keyword.text})
    campaign.verdict(item, item["proposals"])
    run_jobs("prefill")
    assert (campaign.item(queue="suspicious"), campaign.get("progress")["flagged"]) == (None, 0)
