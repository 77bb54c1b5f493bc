import io

from PIL import Image
from urllib3 import encode_multipart_formdata

from annotation.workflows import sweeping
from tests.annotation.workflows.invariants import assert_consistent
from tests.campaign import image_of, refused, rows_of
from tests.pictures import box, line, photo


def guidelines(campaign, person=None):
    return (person or campaign.ann).get(f"{campaign.path}/guidelines")


def example(campaign, image, **more):
    label = campaign.image(image)["annotations"][0]["id"]
    return campaign.admin.post(f"labels/{label}/examples", {"is_right": True} | more)


def upload(campaign, data):
    body, kind = encode_multipart_formdata({"file": ("a.jpg", data)})
    return campaign.admin.request(
        "POST", f"{campaign.path}/pictures", body=body, headers={"Content-Type": kind}
    )


def test_the_guidelines_are_new_to_each_person_until_seen_and_again_after_a_change(campaign):
    [image] = campaign.labelled(["面馆"])
    assert not guidelines(campaign)["is_new"]
    for change in (lambda: campaign.set(guidelines="整行"), lambda: example(campaign, image)):
        change()
        assert (guidelines(campaign)["is_new"], guidelines(campaign, campaign.admin)["is_new"]) == (
            True,
            False,
        )
        campaign.ann.put(f"{campaign.path}/guidelines/seen", {"version": guidelines(campaign)["version"]})
        assert (guidelines(campaign)["is_new"], guidelines(campaign, campaign.bob)["is_new"]) == (False, True)


def test_a_picture_is_stored_upright_and_follows_the_guidelines_into_a_copy(campaign):
    address = upload(campaign, photo(1, orientation=6)).json()["address"]
    assert upload(campaign, b"<svg/>").status == 400
    campaign.set(guidelines=f"![]({address})")
    copy = campaign.admin.post("projects", {"name": "Next", "copy_from": campaign.id})["id"]
    picture = Image.open(io.BytesIO(campaign.admin.download(f"projects/{copy}/{address}")))
    assert (picture.format, dict(picture.getexif())) == ("JPEG", {})


def test_an_example_follows_its_photos_blurs_and_erasure_and_is_never_gold(campaign):
    shown, gold = campaign.labelled(["秘密", "面馆"], ["金"])
    campaign.post("gold/add", {"kind": "full", "images": [gold]})
    with refused(409, code="gold"):
        example(campaign, gold)
    example(campaign, shown), example(campaign, shown, line=1, is_right=False, note="框太松")
    assert campaign.post("gold/add", {"kind": "full", "images": [shown]})["count"] == 0

    campaign.cover(shown, rows_of("秘密")[0]["points"])
    whole, one = guidelines(campaign)["examples"]
    assert [[line["text"] for line in each["labels"]["lines"]] for each in (whole, one)] == [
        ["", "面馆"],
        ["面馆"],
    ]
    assert campaign.ann.download(whole["photo"]["url"].removeprefix("/api/"))
    campaign.post("images/erase", {"images": [shown]})
    assert guidelines(campaign)["examples"] == []


def ask(campaign, text="算一行吗？", **more):
    task = campaign.take(campaign.ann)
    for _ in range(2):
        campaign.ann.post(f"leases/{task['lease']}/question", {"text": text} | more)
    return image_of(task)


def test_a_task_waits_for_its_answer_and_comes_back_first_with_its_draft(campaign):
    campaign.add(3, tasks="full")
    asked = ask(campaign, "[算](http://x.cn)一行吗？", points=box(), lines=[line()])
    campaign.label(campaign.ann, 1)
    assert image_of(campaign.take(campaign.bob)) != asked
    assert (campaign.take(campaign.ann), campaign.notices(), campaign.get("skips")["results"]) == (
        None,
        ["questions"],
        [],
    )

    [question] = campaign.get("questions?open=true")["results"]
    campaign.admin.post(f"questions/{question['id']}/answer", {"text": "算**两行**", "to_guidelines": True})
    with refused(409, code="answered"):
        campaign.admin.post(f"questions/{question['id']}/answer", {"text": "不算"})
    back = campaign.take(campaign.ann)
    assert (image_of(back), back["began_from"], campaign.notices()) == (asked, "draft", [])
    assert [(one["answer"], one["points"]) for one in back["answers"]] == [("算**两行**", box())]
    assert guidelines(campaign)["text"] == "### \\[算\\](http:\u200b//x.cn)一行吗？\n\n算**两行**"
    campaign.submit(campaign.ann, back)
    assert_consistent()


def test_an_unanswered_task_goes_to_anyone_after_three_days_and_a_late_answer_still_shows(campaign, clock):
    campaign.add(1, tasks="full")
    asked, bob = ask(campaign), campaign.bob
    clock.advance(days=3, minutes=1)
    sweeping.sweep()
    campaign.admin.post(f"questions/{campaign.get('questions')['results'][0]['id']}/answer", {"text": "算"})
    task = campaign.take(bob)
    assert (image_of(task), task["answers"][0]["answer"]) == (asked, "算")


def test_the_inbox_lists_skips_and_an_erasure_empties_it(campaign):
    images = campaign.add(2, tasks="full")
    ask(campaign)
    campaign.ann.post(f"leases/{campaign.take(campaign.ann)['lease']}/skip", {"reason": "这是韩文？"})
    assert [(one["username"], one["reason"]) for one in campaign.get("skips")["results"]] == [
        ("ann", "这是韩文？")
    ]
    campaign.post("images/erase", {"images": images})
    assert (campaign.get("skips")["results"], campaign.get("questions")["results"], campaign.notices()) == (
        [],
        [],
        [],
    )
