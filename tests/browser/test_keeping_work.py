"""Nothing is lost: not to a closed tab, a lost network, an ended login or a task that passed on."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.pace import glance
from tests.browser.person import PHONE
from tests.browser.pictures import blank, box, line
from tests.client import PASSWORD, Client
from tests.site import wait_until

TEXTS = ["一", "二", "三"]
# Chromium's offline mode lets through the requests that outlive a tab.
FAIL_WHILE_OFFLINE = """{
    const send = fetch;
    window.fetch = (...request) => window.offline ? Promise.reject(new TypeError()) : send(...request);
}"""


def draw_three(person):
    for row, text in enumerate(TEXTS):
        person.drag(*box(100, 100 + 80 * row, 200, 50)[::2])
        person.type(text)


def sign_in(person, name):
    person.fill("Username", name)
    person.fill("Password", PASSWORD)
    person.press("Enter")


def open_and_go_offline(team, place, client=None):
    person = team.open("", client)
    person.context.add_init_script(FAIL_WHILE_OFFLINE)
    person.page.goto(f"/{team.path}/{place}")
    person.wait_for_photo().context.set_offline(True)
    person.page.evaluate("window.offline = true")
    return person


def close_tab(person):
    """Returns the tab's address. The network is back by the time that another tab opens."""
    url = person.page.url
    person.page.goto("about:blank")
    closing, person.page = person.page, person.context.new_page()
    closing.close()
    person.context.set_offline(False)
    return url


def reopen(person):
    url = close_tab(person)
    person.page.goto(url)
    return person.wait_for_photo()


def saved(person):
    expect(person.page.get_by_role("status").first).to_have_text("Saved")


def work_for_two_seconds(person):
    for _ in range(4):
        person.page.mouse.wheel(0, -50)
        person.page.wait_for_timeout(500)
    person.page.mouse.wheel(0, 50)


def seconds_of(team, activity):
    rows = team.admin.get(f"{team.path}/hours")["rows"]
    return sum(row["seconds"] for row in rows if row["activity"] == activity)


@pytest.mark.parametrize("offline", [False, True])
def test_lines_come_back_after_the_tab_is_closed(team, offline):
    team.add([blank()], "full")
    person = open_and_go_offline(team, "label/full") if offline else team.open("label/full")
    draw_three(person)
    assert reopen(person).texts() == TEXTS


def test_a_saved_draft_opens_in_another_browser(team):
    team.add([blank()], "full")
    person = team.open("label/full")
    draw_three(person)
    saved(person)
    assert team.open("label/full").wait_for_photo().texts() == TEXTS


def test_lines_come_back_after_the_login_expires(team):
    team.add([blank()], "full")
    team.member("annotator")
    login = Client(team.site.url).sign_in("annotator")
    person = team.open("label/full", login).wait_for_photo()
    person.context.set_offline(True)
    draw_three(person)
    login.delete("session")
    person.context.set_offline(False)
    sign_in(person, "annotator")
    assert person.wait_for_photo().texts() == TEXTS


def test_submits_wait_out_the_network_and_a_logout_and_go_to_their_author_alone(team):
    team.add([blank(), blank(640), blank(500)], "full", {0: [line(50, 50, "一")], 1: [line(50, 50, "二")]})
    team.member("annotator"), team.member("other")
    person = team.open("", Client(team.site.url).sign_in("annotator"))
    with (
        person.page.expect_response("**/photos/*/file*") as prefetch,
        person.page.expect_response(f"**/photos/{team.images()[1]['photo']['key']}/file*"),
    ):
        person.follow("Start: Full labels")
    prefetch.value.finished()
    person.context.route("**/submit", lambda route: route.fulfill(status=404, body="A proxy's page"))
    for text in ("一", "二"):
        expect(person.field(1)).to_have_value(text)
        glance(person).press("Control+Enter")
    person.sees("2 unsent, kept in this browser")

    warnings = []
    person.page.on("dialog", lambda dialog: (warnings.append(dialog.message), dialog.accept()))
    person.follow("Back to the project")
    for leaving, coming in (("annotator", "other"), ("other", "annotator")):
        person.button(leaving).click()
        person.page.get_by_role("menuitem", name="Sign out").click()
        expect(person.page.get_by_label("Password")).to_be_visible()
        person.context.unroute("**/submit")
        assert [image["annotations"] for image in team.images()] == [[], [], []]
        sign_in(person, coming)
    assert len(warnings) == 1
    assert "2 labels have not reached the server" in warnings[0]
    assert [team.submitted(number)["lines"][0]["text"] for number in (0, 1)] == ["一", "二"]
    assert {one["author"] for image in team.images() for one in image["annotations"]} == {"annotator"}


def test_a_submit_whose_answer_is_lost_is_stored_once(team):
    team.add([blank()], "full", {0: [line(50, 50, "一")]})
    person = team.open("label/full").wait_for_photo()
    person.context.route("**/submit", lambda route: (route.fetch(), route.abort()), times=1)
    person.press("Control+Enter")
    person.sees("No tasks left")
    assert len(team.images()[0]["annotations"]) == 1


def test_a_draft_survives_new_settings_and_work_on_a_task_that_passed_on_is_listed(team):
    team.add([blank()], "full")
    person = team.open("label/full")
    draw_three(person)
    team.admin.patch(team.path, {"guidelines": "New rules", "full_chunk_size": 5, "lease_minutes": 1})
    reopen(person).sees("New rules")
    person.press("Escape")
    expect(person.page.get_by_role("dialog")).to_have_count(0)
    assert person.texts() == TEXTS

    team.member("annotator").delete(f"{team.path}/claim")
    team.member("other").post(f"{team.path}/claim", {"kind": "full"})
    person.press("Control+Enter")
    person.sees("The task passed to someone else or was withdrawn. Your work is kept")
    for viewer in (person, team.open("", team.admin)):
        viewer.page.goto(f"/{team.path}")
        viewer.button("Show").click()
        expect(viewer.page.get_by_role("dialog")).to_contain_text(
            "".join(f"{text} " for text in TEXTS).strip()
        )


def test_time_spent_only_zooming_is_reported_when_the_page_reloads(team):
    team.add([blank(), blank(640)], "full", {0: [line(50, 50, "一")]})
    person = team.open("label/full")
    person.click((100, 70))
    work_for_two_seconds(person)
    person.page.reload()
    wait_until(lambda: seconds_of(team, "full") >= 1.5, "time in the ledger", 30)


def test_a_second_tab_takes_the_task_over_with_its_edits(team):
    team.add([blank()], "full")
    person = team.open("label/full")
    draw_three(person)
    first, person.page = person.page, person.context.new_page()
    person.page.goto(first.url)
    person.field(3).fill("叁")
    first.get_by_role("button", name="Continue here").click()
    person.sees("This task is open in another tab")
    person.page = first
    assert person.wait_for_photo().texts() == ["一", "二", "叁"]


def test_two_devices_never_overwrite_each_other_and_the_person_chooses(team):
    team.add([blank()], "weak")
    laptop = open_and_go_offline(team, "label/weak")
    laptop.drag((100, 100), (400, 100))
    laptop.type("旧招牌")
    url = close_tab(laptop)
    phone = team.open("label/weak", **PHONE, locale="zh-CN").wait_for_photo()
    with phone.page.expect_response("**/draft"):
        phone.page.get_by_role("combobox").fill("新招牌")

    laptop.page.goto(url)
    expect(laptop.page.get_by_role("region", name="In this browser")).to_contain_text("旧招牌")
    expect(laptop.page.get_by_role("region", name="Saved from elsewhere")).to_contain_text("新招牌")
    laptop.inspect("two-versions")
    with laptop.page.expect_response("**/draft"):
        laptop.button("Merge both versions").click()
    expect(laptop.page.get_by_role("combobox")).to_have_value("旧招牌")
    laptop.sees("新招牌")

    phone.page.get_by_role("combobox").fill("新招牌店")
    phone.sees("此任务有两个版本")
    phone.inspect("two-versions-phone")
    phone.button("保留别处的版本").tap()
    phone.button("提交").tap()
    assert [one["text"] for one in team.submitted()["keywords"]] == ["新招牌", "旧招牌"]


def test_offline_edits_and_time_arrive_after_the_tab_closed_and_the_task_passed_on(team):
    team.add([blank()], "full")
    person = open_and_go_offline(team, "label/full")
    draw_three(person)
    work_for_two_seconds(person)
    close_tab(person)
    team.member("annotator").delete(f"{team.path}/claim")
    team.member("other").post(f"{team.path}/claim", {"kind": "full"})
    assert seconds_of(team, "full") == 0

    person.page.goto(f"/{team.path}")
    person.sees("Edits that were kept in this browser have now reached the server")
    expect(person.button("Show")).to_be_visible()
    person.inspect("arrived")
    (late,) = team.admin.get(f"{team.path}/late-work")["results"]
    assert [one["text"] for one in late["labels"]["lines"]] == TEXTS
    wait_until(lambda: seconds_of(team, "full") >= 2, "time in the ledger", 30)


def test_a_reviewers_offline_time_arrives_after_the_tab_closed(team):
    team.add([blank()], "weak")
    annotator = team.member("annotator")
    (task,) = annotator.post(f"{team.path}/claim", {"kind": "weak"})["assignments"]
    annotator.post(f"leases/{task['lease']}/submit", {"keywords": []})
    reviewer = open_and_go_offline(team, "review", team.member("reviewer", "reviewer"))
    work_for_two_seconds(reviewer)
    close_tab(reviewer)
    assert seconds_of(team, "review") == 0
    reviewer.page.goto("/")
    wait_until(lambda: seconds_of(team, "review") >= 2, "time in the ledger", 30)


def test_an_outage_blanks_neither_the_lookup_nor_a_page_that_loads_on_demand(team):
    team.add([blank()], "weak")
    person = team.open("label/weak", team.admin).wait_for_photo()
    person.context.route("**/*", lambda route: route.abort())
    person.type("一")
    person.press("Alt+a")
    person.sees("The server can't be reached")
    person.press("Escape")
    person.type("二")
    expect(person.page.get_by_role("combobox")).to_have_value("一二")

    person.follow("Back to the project")
    person.follow("Settings")
    person.button("Try again").click()
    expect(person.page.get_by_role("link", name="People")).to_be_visible()
    person.inspect("outage")
    expect(person.button("Try again")).to_be_enabled()
    person.context.unroute("**/*")
    person.button("Try again").click()
    expect(person.page.get_by_label("Accuracy needed to pass (%)")).to_be_visible()


def test_a_paused_or_removed_member_is_told_why_and_refused_work_is_not_done(team):
    team.add([blank(), blank(640)], "weak")
    annotator = team.member("annotator")
    member = f"{team.path}/members/{annotator.get('session')['user']['id']}"
    team.admin.put(f"{member}/pause")
    person = team.open("label/weak", annotator)
    person.sees("An admin has paused your work in this project")
    person.inspect("paused")
    team.admin.delete(f"{member}/pause")

    person.page.reload()
    person.wait_for_photo()
    team.admin.delete(member)
    person.type("一")
    person.press("Enter")
    person.sees("You are no longer a member of this project")
    person.sees("An earlier label was refused")
    person.inspect("removed")
    expect(person.page.get_by_role("banner")).not_to_contain_text(re.compile("done|Saved"))
