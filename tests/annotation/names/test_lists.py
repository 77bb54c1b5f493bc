"""The admins' list of names, and its use in pre-fill."""

import shutil
from pathlib import Path

from urllib3 import encode_multipart_formdata

from annotation.images.models import DuplicateGroup, Image
from annotation.learning import prefill, prefill_order
from annotation.names import lookup, services
from annotation.names.models import NameList
from annotation.projects.models import Project
from mlcore.networks.encoded_image import Reading
from mlcore.networks.settling import lattice_of
from mlcore.regions import Doubt
from tests.annotation.names.test_keywords import label_photos, typist
from tests.campaign import refused, run_jobs
from tests.pictures import box


def upload(campaign, data, **fields):
    body, kind = encode_multipart_formdata({"file": ("店.csv", data), **fields})
    return campaign.admin.request("POST", f"{campaign.path}/names", body=body, headers={"Content-Type": kind})


def shown(campaign, text=""):
    state = campaign.get(f"names?text={text}")
    return state["listed"], state["keywords"], [name["text"] for name in state["names"]]


def test_an_admin_adds_searches_removes_replaces_and_clears(
    campaign, settings, django_capture_on_commit_callbacks
):
    label_photos(campaign, "海王", "上海")
    complete = typist(campaign)
    report = upload(campaign, "店名,城市\n海底捞,北京\n海王,上海\n海王,北京\n,北京\n".encode("gbk")).json()
    assert [report[name] for name in ("added", "listed", "duplicates", "problem_count")] == [2, 2, 1, 1]
    assert "店.csv: " in upload(campaign, b"").json()["detail"]
    assert shown(campaign, "海") == (2, 2, ["海王", "海底捞", "上海"])

    for name in ("海王", "上海"):
        campaign.post("names/remove", {"name": name})
    with refused(404):
        campaign.post("names/remove", {"name": "海王"})
    assert (shown(campaign), complete("海")) == ((1, 0, ["海底捞"]), ["海底捞"])
    with django_capture_on_commit_callbacks(execute=True):
        report = campaign.post("names", {"names": ["海底捞", "上海"]})
    assert (report["added"], report["known"], shown(campaign)) == (1, 1, (2, 1, ["上海", "海底捞"]))

    with django_capture_on_commit_callbacks(execute=True):
        assert upload(campaign, "海澜之家".encode(), replace="true").json()["listed"] == 1
    assert complete("海") == ["海澜之家", "上海"]
    with django_capture_on_commit_callbacks(execute=True):
        campaign.admin.delete(f"{campaign.path}/names")
    assert shown(campaign) == (0, 1, ["上海"])
    assert not list(Path(settings.MEDIA_ROOT).glob("projects/*/names/*"))


def test_a_chain_also_counts_without_its_branches(campaign):
    campaign.post("names", {"names": ["肯德基(王府井店)", "肯德基 （西单店）", "肯定", "肯(甲)"]})
    assert campaign.post("names", {"names": ["海王"]})["listed"] == 5
    assert campaign.get("names?text=肯")["names"][0] == {"text": "肯德基", "listed": True, "photos": 0}
    campaign.post("names/remove", {"name": "肯德基"})
    assert shown(campaign, "肯德") == (5, 0, ["肯德基 （西单店）", "肯德基(王府井店)"])


def test_the_limit_holds_for_the_whole_list_and_a_lost_list_is_reported(campaign, monkeypatch, settings):
    monkeypatch.setattr(services, "MAX_NAMES", 2)
    campaign.post("names", {"names": ["甲店", "乙店"]})
    with refused(400, "names at most"):
        campaign.post("names", {"names": ["丙店"]})
    campaign.post("names", {"names": ["丙店"], "replace": True})
    shutil.rmtree(Path(settings.MEDIA_ROOT, NameList.objects.get().folder))
    assert "lost" in campaign.get("names")["problem"]
    assert typist(campaign)("丙") == []
    campaign.post("names", {"names": ["丙店"], "replace": True})
    assert shown(campaign) == (1, 0, ["丙店"])


def test_readings_use_the_list_and_the_keywords_of_train_photos(campaign):
    label_photos(campaign, "欧诗漫")
    held_out = label_photos(campaign, "海澜之家", first=2)
    DuplicateGroup.objects.filter(images__in=held_out).update(split="val")
    campaign.post("names", {"names": ["肯德基", "满记甜品"]})
    campaign.post("names/remove", {"name": "满记甜品"})
    known = lookup.for_reading(campaign.id)
    assert [name for index in known.indexes for name in index.names() if known.counts(name)] == [
        "欧诗漫",
        "肯德基",
    ]
    lattice = lattice_of(Reading(box(), "欧待漫", 0.8, doubts=(Doubt(1, "诗"),)))
    assert [name for name, _lead in lookup.known_for(Image.objects.last()).likeliest(lattice, 5)] == [
        "欧诗漫"
    ]
    assert lookup.known_for(Image.objects.first()).likeliest(lattice, 5) == []


def test_a_new_list_pre_fills_open_tasks_again(campaign, models_folder, monkeypatch):
    (image,) = campaign.add(1, tasks="full")
    run_jobs("prefill")
    assert prefill_order.waiting(Project.objects.get(), 0) == []
    campaign.post("names", {"names": ["肯德基"]})
    assert prefill_order.waiting(Project.objects.get(), 0) == [image]
    readers, suggest = [], prefill._suggest
    monkeypatch.setattr(
        prefill, "_suggest", lambda reader, *rest: readers.append(reader) or suggest(reader, *rest)
    )
    run_jobs("prefill")
    assert [index.names() for index in readers[0].names.indexes] == [["肯德基"]]
    assert prefill_order.waiting(Project.objects.get(), 0) == []
