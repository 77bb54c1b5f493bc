import pytest
from django.core.files.storage import default_storage

from annotation.images.models import Image
from tests.campaign import Person, refused


@pytest.mark.parametrize(
    ("body", "kind", "status"),
    [
        (b"{", "application/json", 400),
        (b'{"name": "\xff"}', "application/json", 400),
        (b'{"name": "\\ud800"}', "application/json", 400),
        (b"[" * 5000, "application/json", 400),
        (b"name=x", "application/x-www-form-urlencoded", 415),
    ],
    ids=["cut", "not UTF-8", "half a character", "deep", "form"],
)
def test_a_body_that_is_not_json_gets_a_sentence_and_a_code(campaign, body, kind, status):
    reply = campaign.admin.request("POST", "projects", body=body, headers={"Content-Type": kind})
    assert (reply.status, set(reply.json())) == (status, {"detail", "code"})


def test_a_body_over_the_limit_is_refused(campaign, settings):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 2**20
    with refused(400, "larger than 1 MB"):
        campaign.set(guidelines="x" * 2**20)


def test_a_bad_field_is_named_by_its_path(campaign):
    campaign.add(1, tasks="full")
    path = f"leases/{campaign.take(campaign.ann)['lease']}/submit"
    reply = campaign.ann.request("POST", path, {"lines": [{"points": [[0, 0], [9, 0], [9, 9]]}, {}]})
    assert list(reply.json()["fields"]) == ["lines.1.points"]


def test_an_unknown_address_or_host_gets_json(empty_site):
    with refused(404):
        Person().get("nothing")
    with refused(400, "STREETSCRIBE_URL"):
        Person(headers={"Host": "other.example"}).get("session")


def test_errors_come_in_the_callers_language(campaign):
    campaign.ann.headers["Accept-Language"] = "zh-CN"
    with refused(403, "角色"):
        campaign.ann.get(f"{campaign.path}/members")


def test_pages_follow_each_other_without_gap_or_repeat(campaign):
    added = campaign.add(5)
    first = campaign.get("images?limit=3")
    second = campaign.get(f"images?limit=3&before={first['next']}")
    assert [image["id"] for image in first["results"] + second["results"]] == added[::-1]
    assert second["next"] is None


def test_a_photo_that_is_lost_from_the_store_is_named_in_the_log(campaign, caplog):
    image = Image.objects.get(pk=campaign.add(1)[0])
    default_storage.delete(str(image.served))
    with refused(404, code="file_missing"):
        campaign.admin.download(f"photos/{image.key}/file")
    assert str(image.served) in caplog.text
