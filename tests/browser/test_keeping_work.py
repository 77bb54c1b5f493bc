"""Nothing is lost: not to a closed tab, a lost network, an ended login or a task that passed on."""

import pytest
from playwright.sync_api import expect

from tests.browser.pictures import blank, box, line
from tests.client import PASSWORD, Client
from tests.site import wait_until

TEXTS = ["一", "二", "三"]


def draw_three(person):
    for row, text in enumerate(TEXTS):
        person.drag(*box(100, 100 + 80 * row, 200, 50)[::2])
        person.type(text)


def sign_in(person, name):
    person.fill("User name", name)
    person.fill("Password", PASSWORD)
    person.press("Enter")


def reopen(person):
    url = person.page.url
    closing, person.page = person.page, person.context.new_page()
    closing.close()
    person.context.set_offline(False)
    person.page.goto(url)
    return person.wait_for_photo()


@pytest.mark.parametrize("offline", [False, True])
def test_lines_come_back_after_the_tab_is_closed(team, offline):
    team.add([blank()], "full")
    person = team.open("label/full").wait_for_photo()
    person.context.set_offline(offline)
    draw_three(person)
    assert reopen(person).texts() == TEXTS


def test_a_saved_draft_opens_in_another_browser(team):
    team.add([blank()], "full")
    person = team.open("label/full")
    draw_three(person)
    expect(person.page.get_by_role("status").first).to_have_text("Saved")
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
    person.context.route("**/submit", lambda route: route.abort())
    for text in ("一", "二"):
        expect(person.field(1)).to_have_value(text)
        person.press("Control+Enter")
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
    person.sees("No task is left")
    assert len(team.images()[0]["annotations"]) == 1


def test_a_draft_survives_new_settings_and_work_on_a_task_that_passed_on_is_listed(team):
    team.add([blank()], "full")
    person = team.open("label/full")
    draw_three(person)
    team.admin.patch(team.path, {"guidelines": "New rules", "full_chunk_size": 5, "lease_minutes": 1})
    assert reopen(person).texts() == TEXTS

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
    for _ in range(4):
        person.page.mouse.wheel(0, -50)
        person.page.wait_for_timeout(500)
    person.page.reload()
    (row,) = wait_until(lambda: team.admin.get(f"{team.path}/hours")["rows"], "time in the ledger", 30)
    assert row["activity"] == "full"
    assert row["seconds"] >= 1.5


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


def test_a_double_click_submits_one_photo(team):
    team.add([blank(), blank(640)], "weak")
    person = team.open("label/weak").wait_for_photo()
    person.page.wait_for_load_state("networkidle")
    person.button("No text here").dblclick(delay=100)
    assert team.submitted(0) == {"keywords": []}
    person.sees("1 done")
    assert team.images()[1]["annotations"] == []
