from datetime import timedelta

import pytest
from django.apps import apps
from django.utils import timezone

from annotation.jobs.runner import Attempt
from annotation.learning.models import ModelVersion
from annotation.workflows import deleting, sweeping
from tests.annotation.learning.versions import add_version
from tests.campaign import Campaign, Person, first_line_corrected, refused, run_jobs
from tests.pictures import line

OF_THE_SITE = (
    "auth.",
    "contenttypes.",
    "sessions.",
    "accounts.User",
    "accounts.RateLimitHit",
    "accounts.StoredAnswer",
)


def rows():
    tables = (model for model in apps.get_models() if not model._meta.label.startswith(OF_THE_SITE))
    return {model._meta.label: model._base_manager.count() for model in tables}


def files(settings):
    return {path for path in settings.MEDIA_ROOT.rglob("*") if path.is_file()}


def work(campaign, annotator, reviewer):
    campaign.set(pass_percent=0)
    campaign.post("rates", {"amount": "1", "per": "item", "activity": "full"})
    (
        campaign.add(3, full=True),
        campaign.add(2, tasks="full"),
        campaign.post("invitations", {"role": "annotator"}),
    )
    campaign.label(annotator, 2)
    campaign.review(first_line_corrected, reviewer)
    campaign.edit(campaign.images()[-1]["id"], "1O1")
    campaign.admin.post(
        f"replacements/{campaign.post('replacements', {'text': 'O', 'replacement': '0'})['id']}/start"
    )
    campaign.post("releases", {"name": "v1"}), run_jobs("replace", "release")
    campaign.export(), campaign.lines(), add_version(campaign)


def test_an_archived_project_is_exported_hidden_and_brought_back_with_its_drafts(campaign):
    campaign.add(1, full=True), campaign.add(1, tasks="full")
    lease, link = (
        campaign.take(campaign.ann)["lease"],
        campaign.post("invitations", {"role": "annotator"})["link"],
    )
    campaign.ann.put(f"leases/{lease}/draft", {"lines": [line()]})
    release = campaign.post("releases", {"name": "v1"})
    with refused(409, code="busy"):
        campaign.admin.put(f"{campaign.path}/archive")
    run_jobs("release"), campaign.admin.wait(release)
    campaign.admin.put(f"{campaign.path}/archive")

    sweeping.sweep()
    assert (campaign.ann.get("projects"), len(campaign.exported()), run_jobs("prefill")) == ([], 1, [])
    with refused(409, code="archived"):
        campaign.ann.post(f"leases/{lease}/submit", {"lines": []})
    with refused(409):
        campaign.outsider.put(f"join/{link.rpartition('/')[2]}")
    campaign.admin.delete(f"{campaign.path}/archive")
    assert campaign.take(campaign.ann)["began_from"] == "draft"


@pytest.mark.parametrize("crashes", [False, True])
def test_deleting_leaves_nothing_of_the_project_and_all_of_another(
    campaign, settings, models_folder, monkeypatch, crashes
):
    work(campaign, campaign.ann, campaign.rae)
    before = rows(), files(settings)
    doomed = Campaign("Shangai", campaign.admin)
    work(doomed, doomed.member("cai"), doomed.member("dan", "reviewer"))
    assert (doomed.get("deletion")["unpaid"], doomed.get("deletion")["photos"]) == ("2.00", 5)
    with refused(400, "type its name"):
        doomed.post("deletion", {"name": "shangai"})
    with refused(409, code="unpaid"):
        doomed.post("deletion", {"name": "Shangai"})
    assert doomed.admin.get(doomed.path)["archived_at"] is None

    job = doomed.post("deletion", {"name": "Shangai", "despite_unpaid": True})
    with refused(409, code="archived"):
        doomed.admin.delete(f"{doomed.path}/archive")
    monkeypatch.setattr(deleting, "ROWS_AT_ONCE", 2)
    if crashes:
        with monkeypatch.context() as patch:
            patch.setattr(Attempt, "progress", lambda _attempt, share: share > 0.5 and 1 / 0)
            assert [one.state for one in run_jobs("delete")] == ["failed"]
        campaign.admin.post(f"jobs/{job['id']}/retry")
    assert [one.state for one in run_jobs("delete")] == ["done"]
    assert (rows(), files(settings)) == before


def test_the_next_project_starts_with_settings_fields_rates_people_and_model(campaign, models_folder):
    campaign.set(template="shop_signs", guidelines="整行", pass_percent=90)
    later = str(timezone.now().date() + timedelta(days=9))
    for rate in ({"amount": "20"}, {"amount": "25"}, {"amount": "30", "starts_on": later}):
        campaign.post("rates", rate)
    campaign.admin.put(f"{campaign.path}/members/{campaign.ann.user.pk}/pause"), campaign.rae
    campaign.post(f"models/{add_version(campaign)}/activate")
    campaign.admin.put(f"{campaign.path}/archive")

    made = campaign.admin.post("projects", {"name": "Next", "copy_from": campaign.id, "lease_minutes": 3})
    source, path = campaign.admin.get(campaign.path), f"projects/{made['id']}"
    assert {name for name in made if made[name] != source[name]} - {"pretrained_model"} == {
        "id",
        "name",
        "lease_minutes",
        "archived_at",
    }
    people = [
        (one["user"]["username"], one["role"], one["paused"]) for one in campaign.admin.get(f"{path}/members")
    ]
    assert people == [("admin", "admin", ""), ("ann", "annotator", "admin"), ("rae", "reviewer", "")]
    assert sorted(float(one["amount"]) for one in campaign.admin.get(f"{path}/rates")) == [25, 30]

    run_jobs("copy_model")
    weights = campaign.admin.download(f"{campaign.path}/models/1/download")
    campaign.post("deletion", {"name": "Streets"}), run_jobs("delete")
    [version] = campaign.admin.get(f"{path}/models")
    assert (version["active"], version["copied_from"]) == (True, "Streets (1)")
    assert len(campaign.admin.download(f"{path}/models/1/download")) == len(weights)


def test_a_deleted_version_takes_its_files_and_never_gives_up_its_number(
    campaign, settings, models_folder, django_capture_on_commit_callbacks
):
    campaign.post(f"models/{add_version(campaign)}/activate")
    before = files(settings)
    add_version(campaign)
    with refused(409, code="active"):
        campaign.admin.delete(f"{campaign.path}/models/1")
    with django_capture_on_commit_callbacks(execute=True):
        campaign.admin.delete(f"{campaign.path}/models/2")
    assert (files(settings), add_version(campaign), ModelVersion.objects.count()) == (before, 3, 2)


def test_an_admin_adds_only_their_own_people_and_a_site_admin_names_another(campaign):
    other = Campaign("Other", campaign.admin)
    lead, ann = other.member("lead", "admin"), campaign.ann
    with refused(400, "Send them an invitation"):
        lead.post(f"{other.path}/members", {"username": "ann", "role": "annotator"})
    campaign.post("members", {"username": "LEAD", "role": "admin"})
    lead.post(f"{other.path}/members", {"username": "ann", "role": "reviewer"})
    assert [one["role"] for one in ann.get("projects")] == ["reviewer", "annotator"]

    campaign.admin.put(f"site-admins/{(newcomer := Person('new')).user.pk}")
    assert len(newcomer.get("projects")) == 2
    with refused(409, code="own_role"):
        newcomer.delete(f"site-admins/{newcomer.user.pk}")
    campaign.admin.delete(f"site-admins/{newcomer.user.pk}")
    assert newcomer.get("projects") == []


def test_members_come_with_their_recent_work(campaign):
    campaign.add(2, tasks="full"), campaign.bob
    for _ in range(2):
        campaign.submit(campaign.ann, campaign.take(campaign.ann), activity=[0.01, 0])
    campaign.review()
    work = {
        one["user"]["username"]: (one["recent_items"], bool(one["last_active"]))
        for one in campaign.get("members")
    }
    assert (work["ann"], work["bob"]) == ((2, True), (0, False))
