"""The admin's forms, with a second admin at work and replies that get lost."""

import re

from playwright.sync_api import expect

from tests.browser.person import PHONE
from tests.browser.pictures import blank
from tests.client import PASSWORD

NO_CLIPBOARD = "Object.defineProperty(navigator, 'clipboard', {value: undefined})"
"""As on a page that is served over plain http."""


def lose_reply(person, address):
    """The next write to the address reaches the server, and its reply is lost."""

    lost = []

    def lose(route):
        if lost or route.request.method == "GET":
            return route.fallback()
        route.fetch()
        lost.append(route.request)
        return route.abort()

    person.page.route(address, lose)


def test_saving_settings_keeps_another_admins_changes(team):
    admin = team.open("settings", team.admin)
    admin.fill("Minutes until an idle task is released", 20)
    team.admin.patch(team.path, {"budget": "500"})
    admin.button("Save").click()
    admin.sees("Saved")
    budget = admin.page.get_by_label("Budget", exact=True)
    expect(budget).to_have_value("500.00")

    budget.fill("600")
    team.admin.patch(team.path, {"budget": "700"})
    admin.button("Save").click()
    admin.sees("Somebody has changed it to: 700.00")
    expect(budget).to_be_in_viewport(ratio=1)
    admin.inspect("settings-conflict")
    assert team.admin.get(team.path)["budget"] == "700.00"
    admin.button("Save").click()
    expect(budget).to_have_value("600.00")
    assert team.admin.get(team.path).items() >= {"budget": "600.00", "lease_minutes": 20}.items()

    team.admin.patch(team.path, {"guidelines": "budget"})
    admin.follow("Audit log")
    expect(admin.page.get_by_role("table")).to_contain_text("→ budget")


def test_a_former_member_is_paid_once_though_the_reply_is_lost(team):
    team.add([blank()], "full")
    leaver = team.member("leaver")
    (task,) = leaver.post(f"{team.path}/claim", {"kind": "full"})["assignments"]
    leaver.post(f"leases/{task['lease']}/submit", {"lines": [], "activity": [1, 0]})
    team.admin.delete(f"{team.path}/members/{leaver.get('session')['user']['id']}")
    admin = team.open("pay", team.admin)
    admin.sees("Some of this work has no rate")
    adjusting = admin.page.get_by_role("region", name="Adjust somebody's pay")

    def add():
        adjusting.get_by_label("Person").select_option("leaver (not a member)")
        for name, value in (("Amount", "6"), ("Reason", "加班"), ("Day (optional)", "2020-01-31")):
            adjusting.get_by_label(name).fill(value)
        admin.button("Add adjustment").click()

    lose_reply(admin, "**/adjustments")
    add()
    admin.sees("can't be reached")
    admin.button("Add adjustment").click()
    admin.sees("was not added again")
    admin.inspect("pay-unpriced")
    assert team.admin.get(f"{team.path}/payroll")["total"] == "6.00"
    add()
    expect(admin.page.get_by_role("row", name="Total")).to_contain_text("¥12.00")

    admin.fill("First day", "2020-02-01")
    admin.fill("Last day", "2020-02-29")
    asked = []
    admin.page.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.accept()))
    admin.button("Close this period").click()
    admin.sees("These days are closed")
    assert re.search(r"all earlier days.*Jan 31, 2020 to Feb 29, 2020.*CN¥12.00", asked[0])

    team.admin.patch(team.path, {"budget": "0"})
    admin.page.goto(f"/{team.path}/costs")
    admin.sees("no more tasks are assigned")
    admin.sees("100% of the budget")
    admin.inspect("out-of-budget")


def test_an_admin_invites_changes_a_role_and_hands_out_a_reset_link(team, visit):
    admin = team.open("people", team.admin, **PHONE)
    admin.context.add_init_script(NO_CLIPBOARD)
    admin.page.reload()
    lose_reply(admin, "**/invitations")
    admin.button("Create link").tap()
    admin.sees("can't be reached")
    admin.button("Create link").tap()
    newcomer = visit(team.site.url)
    newcomer.page.goto(admin.page.locator("code").inner_text())
    assert len(team.admin.get(f"{team.path}/invitations")) == 1

    newcomer.fill("Username", name := "阿依古丽·买买提")
    newcomer.fill("Password", PASSWORD)
    lose_reply(newcomer, "**/api/join/*")
    newcomer.press("Enter")
    newcomer.sees("can't be reached")
    newcomer.context.clear_cookies(name="streetscribe")
    newcomer.button("Create account").click()
    expect(newcomer.button(name)).to_be_visible()

    def roles():
        return [one["role"] for one in team.admin.get(f"{team.path}/members")]

    admin.page.reload()
    admin.page.get_by_label(f"Role of {name}").press("ArrowDown")
    admin.inspect("role-change")
    assert roles() == ["admin", "annotator"]
    admin.button("Change role").tap()
    expect(admin.button("Change role")).to_have_count(0)
    assert roles() == ["admin", "reviewer"]

    admin.button(f"More for {name}").tap()
    admin.page.get_by_role("menuitem", name="Reset password").tap()
    expect(link := admin.page.locator("code")).to_be_in_viewport(ratio=1)
    admin.button("Copy").tap()
    admin.sees("Copied")
    admin.inspect("reset-link-phone")
    shown = link.inner_text()
    admin.page.goto("/account")
    (pasted := admin.page.get_by_label("Current password")).press("Control+V")
    expect(pasted).to_have_value(shown)


def test_the_unit_is_chosen_by_its_picture_and_annotators_are_shown_it(team):
    admin = team.open("settings", team.admin, **PHONE)
    admin.sees("Until you choose")
    admin.page.get_by_role("radio", name="Words").check()
    admin.button("Save").click()
    admin.sees("A change pre-fills the open tasks again")
    admin.inspect("settings-unit")
    assert team.admin.get(team.path)["unit"] == "words"

    team.add([blank()], "full")
    annotator = team.open("label/full")
    annotator.wait_for_photo()
    annotator.press("g")
    annotator.sees("Split lines at every space.")
    annotator.inspect("guidelines-unit")

    admin.page.goto(admin.page.url.split("/projects/")[0])
    admin.button("New project").click()
    admin.fill("Name", "phrases")
    expect(admin.page.get_by_role("radio", name="Lines")).to_be_checked()
    admin.page.get_by_role("radio", name="Phrases").check()
    admin.inspect("new-project-unit")
    admin.button("Create project").click()
    admin.page.wait_for_url("**/photos")
    assert [one["unit"] for one in team.admin.get("projects") if one["name"] == "phrases"] == ["phrases"]
