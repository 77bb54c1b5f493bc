from urllib3 import encode_multipart_formdata

from tests.campaign import refused
from tests.pictures import line, photo


def test_an_unknown_field_is_named_and_nothing_is_done(campaign):
    reply = campaign.ann.request("POST", "tokens", {"name": "reader", "scope": "read"})
    assert (reply.status, reply.json()["fields"]) == (400, {"scope": "There is no such field."})
    assert campaign.ann.get("tokens") == []


def test_a_misspelt_field_is_named_beside_the_one_that_is_missing(campaign):
    assert list(campaign.ann.request("POST", "tokens", {"nmae": "x"}).json()["fields"]) == ["nmae", "name"]


def test_a_nested_field_is_named_by_its_path(campaign):
    campaign.add(1, tasks="full")
    path = f"leases/{campaign.take(campaign.ann)['lease']}/submit"
    doubt = {"index": 0, "alternatives": "a", "weight": 1}
    reply = campaign.ann.request(
        "POST", path, {"lines": [line(), line() | {"lang": "zh", "doubts": [doubt]}]}
    )
    assert list(reply.json()["fields"]) == ["lines.1.lang", "lines.1.doubts.0.weight"]


def test_an_endpoint_without_a_body_refuses_fields(campaign):
    with refused(400, "images"):
        campaign.admin.delete(f"{campaign.path}/blurring", {"images": [1]})
    with refused(400, "hours"):
        campaign.post(f"members/{campaign.ann.user.pk}/reset-link", {"hours": 1})
    assert campaign.post("uploads", {})["id"]


def test_an_unknown_query_parameter_is_refused(campaign):
    for address, name in (("images?limit=5&tags=x", "tags"), ("members?role=admin", "role")):
        with refused(400, name):
            campaign.get(address)
    with refused(400, "unreviewed"):
        campaign.post("exports?unreviewed=true", {})
    assert campaign.get("audit?topic=pay&limit=5&v=2")["results"] == []


def test_an_unknown_part_of_a_form_is_refused(campaign):
    upload = campaign.post("uploads")["id"]
    form, kind = encode_multipart_formdata([("files", ("a.jpg", photo(1))), ("labels", ("l.json", b"{}"))])
    reply = campaign.admin.request(
        "POST", f"uploads/{upload}/files", body=form, headers={"Content-Type": kind}
    )
    assert (reply.status, list(reply.json()["fields"])) == (400, ["labels"])


def test_a_great_many_unknown_fields_get_a_short_answer(campaign):
    reply = campaign.ann.request("POST", "tokens", {f"{n}" * 500: 1 for n in range(1000)})
    assert reply.status == 400
    assert len(reply.content) < 5000


def test_what_an_answer_holds_may_be_sent_back(campaign):
    campaign.admin.patch(campaign.path, campaign.admin.get(campaign.path))
    campaign.post("rates", campaign.post("rates", {"amount": "25"}))
    campaign.post("invitations", {"role": "reviewer"})
    campaign.post("invitations", campaign.get("invitations")[0])
    campaign.ann.post("tokens", {"name": "x"})
    campaign.ann.post("tokens", campaign.ann.get("tokens")[0])
    _admin, ann = campaign.get("members")
    campaign.admin.put(f"{campaign.path}/members/{ann['user']['id']}", ann | {"role": "reviewer"})
    assert [len(campaign.get(rows)) for rows in ("rates", "invitations")] == [2, 2]
    assert campaign.get("members")[1]["role"] == "reviewer"
