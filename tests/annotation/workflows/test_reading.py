import io

import numpy as np
import shapely
from PIL import Image

from annotation.labeling.models import PrefillHoldout
from annotation.labeling.services import holdouts
from annotation.learning import live_reader
from tests.campaign import refused
from tests.hub import refusing_hub
from tests.pictures import box, picture
from tests.signs import sign, sign_files


def test_the_holder_of_a_task_has_a_box_and_a_click_read(campaign, models_folder):
    campaign.bring(sign_files(bare=[1]), tasks="full")
    path, name = f"leases/{campaign.take(campaign.ann)['lease']}/read", sign(1).lines[0]

    assert campaign.ann.post(path, {}) == {"line": None}
    drawn = campaign.ann.post(path, {"box": name.points})["line"]
    assert (drawn["text"], drawn["points"]) == (name.text, [list(point) for point in name.points])
    assert (
        campaign.ann.post(path, {"stroke": [np.mean(name.points, axis=0).tolist()]})["line"]["text"]
        == name.text
    )
    assert campaign.ann.post(path, {"stroke": [[-1e300, 1e300], [5, 715]]}) == {"line": None}
    with refused(400, "outside the image"):
        campaign.ann.post(path, {"box": box(2000, 10, 2100, 50)})


def test_a_tap_on_a_weak_task_offers_the_name_with_its_mask(campaign, models_folder):
    campaign.set(unassisted_percent=0)
    campaign.bring(sign_files(bare=[1]), tasks="weak")
    path, name = f"leases/{campaign.take(campaign.ann, 'weak')['lease']}/read-name", sign(1).lines[0]
    middle = np.mean(name.points, axis=0).tolist()

    assert campaign.ann.post(path, {}) == {"offers": []}
    for strokes in ([[middle]], []):
        first = campaign.ann.post(path, {"strokes": strokes})["offers"][0]
        assert (first["text"], first["known"]) == (name.text, False)
        assert shapely.Polygon(first["mask"]).contains(shapely.Point(middle))
    assert campaign.ann.post(path, {"strokes": [[[-1e300, 1e300], [5, 715]]]}) == {"offers": []}
    for strokes in ([[]], [[middle]] * 5):
        with refused(400, "strokes"):
            campaign.ann.post(path, {"strokes": strokes})


def test_an_unassisted_task_is_refused_for_good_and_a_warm_up_decides_nothing(
    campaign, models_folder, monkeypatch
):
    campaign.set(unassisted_percent=5, random_percent=5)
    monkeypatch.setattr(holdouts, "FIRST_WEAK_SHARE", 1)
    campaign.add(1, tasks="weak")
    lease = f"leases/{campaign.take(campaign.ann, 'weak')['lease']}"
    campaign.ann.post(f"{lease}/read-name", {})
    assert not PrefillHoldout.objects.exists()

    with refused(409, "without the model", "unassisted"):
        campaign.ann.post(f"{lease}/read-name", {"strokes": []})
    campaign.set(unassisted_percent=0)
    with refused(409, "without the model", "unassisted"):
        campaign.ann.post(f"{lease}/read", {"box": box()})


def test_with_no_model_the_hub_is_asked_once_and_the_cause_is_named(campaign, monkeypatch):
    campaign.add(1, tasks="full")
    path = f"leases/{campaign.take(campaign.ann)['lease']}/read"
    live_reader._reader.cache_clear(), live_reader._why_unavailable.cache_clear()
    with refusing_hub(monkeypatch, 404) as requests:
        counts = []
        for _ in range(2):
            with refused(409, "STREETSCRIBE_MODELS", "no_model"):
                campaign.ann.post(path, {"box": box()})
            counts.append(len(requests))
    live_reader._why_unavailable.cache_clear()
    assert counts[0] == counts[1] > 0


def test_a_crop_is_that_part_of_the_photo(campaign):
    (image,) = campaign.add(1)
    crop = Image.open(
        io.BytesIO(
            campaign.admin.download(
                f"photos/{campaign.image(image)['photo']['key']}/crop?x=40&y=10&width=50&height=30"
            )
        )
    )
    assert np.abs(np.asarray(crop, int) - np.asarray(picture(1000).crop((40, 10, 90, 40)))).mean() < 8
    with refused(400, "outside the photo"):
        campaign.admin.get(
            f"photos/{campaign.image(image)['photo']['key']}/crop?x=40&y=10&width=500&height=30"
        )
