import pytest

from annotation.accounts.models import User
from annotation.projects.models import Member
from tests.campaign import Campaign, Person, refused


def invite(campaign, by, role="admin"):
    return by.post(f"{campaign.path}/invitations", {"role": role})["link"]


@pytest.mark.parametrize(("method", "change"), [("DELETE", None), ("PUT", {"role": "reviewer"})])
def test_an_admins_invitations_end_with_their_role_for_good(campaign, method, change):
    manager, elsewhere = campaign.member("manager", "admin"), Campaign("Elsewhere", campaign.admin)
    Member.objects.create(project_id=elsewhere.id, user=manager.user, role="admin")
    theirs, others = invite(campaign, manager), [invite(campaign, campaign.admin), invite(elsewhere, manager)]
    campaign.admin.request(method, f"{campaign.path}/members/{manager.user.pk}", change)
    assert len(campaign.get("invitations")) == 1
    Member.objects.update_or_create(project_id=campaign.id, user=manager.user, defaults={"role": "admin"})
    with refused(409, code="invitation_spent"):
        Person().join(theirs, "returning")
    assert all(Person().join(link, f"new{number}").get("projects") for number, link in enumerate(others))


@pytest.mark.parametrize("how", ["demoted", "deactivated", "no longer a site admin"])
def test_a_stored_invitation_works_only_while_its_maker_could_make_it(campaign, how):
    maker = Person("root", site_admin=True) if "site" in how else campaign.member("manager", "admin")
    Member.objects.create(project_id=Campaign("Other", campaign.admin).id, user=maker.user, role="admin")
    link = invite(campaign, maker)
    assert len(campaign.get("invitations")) == 1
    if how == "demoted":
        Member.objects.filter(project=campaign.id, user=maker.user).update(role="reviewer")
    else:
        User.objects.filter(pk=maker.user.pk).update(is_superuser=False, is_active=how != "deactivated")
    with refused(409, code="invitation_spent"):
        Person().join(link, "returning")
    assert campaign.get("invitations") == []


def test_a_site_admin_is_shown_as_an_admin_and_is_neither_demoted_nor_removed(campaign):
    manager, root = campaign.member("manager", "admin"), Person("root", site_admin=True)
    root.put(f"join/{invite(campaign, manager, 'annotator').rpartition('/')[2]}")
    with refused(409, code="site_admin"):
        manager.put(f"{campaign.path}/members/{campaign.admin.user.pk}", {"role": "annotator"})
    with refused(409, code="site_admin"):
        manager.delete(f"{campaign.path}/members/{root.user.pk}")
    shown = [(one["role"], one["site_admin"]) for one in campaign.get("members")]
    assert shown == [("admin", True), ("admin", False), ("admin", True)]


def test_a_setting_that_changed_since_it_was_read_is_not_overwritten(campaign):
    campaign.set(budget="500")
    with refused(409, "budget", "changed"):
        campaign.set(budget="9", name="Signs", expected={"budget": None, "name": "Streets"})
    for _repeat in range(2):
        campaign.set(name="Signs", expected={"name": "Streets"})
    assert campaign.admin.get(campaign.path).items() >= {"name": "Signs", "budget": "500.00"}.items()
    with refused(400, "expected.bugdet"):
        campaign.set(expected={"bugdet": None})
