import pytest

from annotation.projects.models import AuditEntry, Project
from annotation.projects.services import audit
from tests.campaign import Campaign, Person, at_once, refused


def link(campaign, role="annotator", **more):
    return campaign.post("invitations", {"role": role, **more})["link"]


def test_a_project_starts_with_the_papers_policy(campaign):
    policy = {"full_chunk_size": 100, "weak_chunk_size": 800, "sample_percent": 30, "sample_floor": 240}
    policy |= {"pass_percent": "98.00", "train_parts": 4, "val_parts": 1, "test_parts": 1}
    assert campaign.admin.get(campaign.path).items() >= (policy | {"working_alone": False}).items()


@pytest.mark.parametrize(
    "change", [{"sample_percent": 0}, {"pass_percent": "NaN"}, {"pass_percent": 101}, {"name": " "}]
)
def test_senseless_settings_are_refused_by_name(campaign, change):
    with refused(400, next(iter(change))):
        campaign.set(**change)


def test_two_projects_cannot_share_a_name(campaign):
    other = Campaign("招牌'; --", campaign.admin)
    with refused(409, code="name_taken"):
        other.set(name="Streets")
    assert {project["name"] for project in campaign.admin.get("projects")} == {"Streets", "招牌'; --"}


def test_people_see_their_own_projects_and_site_admins_all(campaign):
    Campaign("Other", Person("root", site_admin=True))
    assert [(one["name"], one["role"]) for one in campaign.rae.get("projects")] == [("Streets", "reviewer")]
    assert campaign.outsider.get("projects") == []
    assert len(campaign.admin.get("projects")) == 2


def test_a_link_gives_its_role_as_often_as_it_allows(campaign):
    shared = link(campaign, "reviewer", uses=2)
    for name in ("one", "two"):
        assert Person().join(shared, name).get(campaign.path)["role"] == "reviewer"
    with refused(409, code="invitation_spent"):
        Person().join(shared, "three")


def test_a_link_ends_after_a_week_or_when_revoked(campaign, clock):
    revoked, kept = link(campaign), link(campaign)
    campaign.admin.delete(f"{campaign.path}/invitations/{campaign.get('invitations')[0]['id']}")
    with refused(409):
        Person().join(revoked, "one")
    clock.advance(days=7, seconds=1)
    with refused(409):
        Person().join(kept, "two")


def test_a_link_never_lowers_a_role(campaign):
    campaign.rae.put(f"join/{link(campaign).rpartition('/')[2]}")
    assert campaign.rae.get(campaign.path)["role"] == "reviewer"
    assert campaign.get("invitations")[0]["uses_left"] == 1


def test_links_use_the_public_address(campaign, settings):
    settings.PUBLIC_URL = "https://label.example.org"
    assert link(campaign).startswith("https://label.example.org/join/")


def test_a_link_for_three_admits_three_of_a_rush(transactional_db, campaign):
    path = f"join/{link(campaign, uses=3).rpartition('/')[2]}"
    replies = at_once(
        *(
            lambda n=n: Person().request("POST", path, {"username": f"p{n}", "password": "long enough 1"})
            for n in range(8)
        )
    )
    assert sorted(reply.status for reply in replies) == [200] * 3 + [409] * 5
    assert len(campaign.get("members")) == 4


def test_a_removed_member_loses_the_project_and_their_labels_stay(campaign):
    first, _second = campaign.add(2, tasks="full")
    campaign.label(campaign.ann, 1)
    task = campaign.take(campaign.ann)
    campaign.admin.delete(f"{campaign.path}/members/{campaign.ann.user.pk}")
    with refused(404):
        campaign.submit(campaign.ann, task)
    with refused(404):
        campaign.ann.download(task["photo"]["url"])
    assert campaign.image(first)["annotations"][0]["author"] == "ann"


def test_admins_cannot_lock_themselves_out(campaign):
    with refused(409, code="own_role"):
        campaign.admin.delete(f"{campaign.path}/members/{campaign.admin.user.pk}")


def test_changes_of_role_and_policy_are_logged(campaign):
    campaign.set(sample_percent=50, sample_floor=240)
    campaign.admin.put(f"{campaign.path}/members/{campaign.ann.user.pk}", {"role": "reviewer"})
    assert list(AuditEntry.objects.order_by("pk").values_list("action", "details"))[1:] == [
        ("settings_changed", {"before": {"sample_percent": "30"}, "after": {"sample_percent": "50"}}),
        ("role_changed", {"user": "ann", "before": "annotator", "after": "reviewer"}),
    ]


@pytest.mark.parametrize(("method", "change"), [("DELETE", None), ("PUT", {"role": "annotator"})])
def test_an_older_link_does_not_undo_a_removal_or_a_demotion(campaign, method, change):
    older = link(campaign, "reviewer", uses=5)
    assert (
        campaign.admin.request(method, f"{campaign.path}/members/{campaign.rae.user.pk}", change).status
        == 204
    )
    with refused(409, "changed your role", "invitation_spent"):
        campaign.rae.put(f"join/{older.rpartition('/')[2]}")
    assert Person().join(older, "other").get(campaign.path)["role"] == "reviewer"
    campaign.rae.put(f"join/{link(campaign, 'reviewer').rpartition('/')[2]}")
    assert campaign.rae.get(campaign.path)["role"] == "reviewer"


def test_the_audit_log_is_read_newest_first_in_pages(campaign):
    campaign.set(lease_minutes=5)
    audit(Project.objects.get(), None, "settings_changed", lease_minutes="6")
    first = campaign.get("audit?limit=2")
    assert [(row["actor"], row["details"]) for row in first["results"]] == [
        (None, {"lease_minutes": "6"}),
        ("admin", {"before": {"lease_minutes": "10"}, "after": {"lease_minutes": "5"}}),
    ]
    assert [row["action"] for row in campaign.get(f"audit?before={first['next']}")["results"]] == [
        "project_created"
    ]
