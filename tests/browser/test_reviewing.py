"""The review screen over time: leaving it, the next item, and the round after."""

from playwright.sync_api import expect

from tests.browser.pace import glance
from tests.browser.person import PHONE
from tests.browser.pictures import blank, line
from tests.site import wait_until

REMARK = "第二个字是“州”，不是“川”。" * 8 + "the end"
PRESS_AS_THE_NEXT_APPEARS = """() => new MutationObserver((_, watch) => {
    if (!document.querySelector('.photo-canvas') || !document.body.innerText.includes('2 of 2')) return;
    watch.disconnect();
    setTimeout(() => dispatchEvent(new KeyboardEvent('keydown', {key: 'Enter', ctrlKey: true})), 50);
}).observe(document.body, {subtree: true, childList: true})"""


def is_wholly_shown(person, text):
    """Whether a text in the note of faults can be read to its end without scrolling."""
    shown = person.page.get_by_role("note").get_by_text(text)
    expect(shown).to_be_in_viewport(ratio=0.99)


def test_leaving_gives_an_item_back_unless_it_has_marks_which_outlast_the_tab(team):
    team.add([blank()], "full")
    team.label("annotator", lines=[line(100, 100, "兰川").to_json()])
    other = team.member("second-reviewer", "reviewer")

    def is_free():
        item = other.post(f"{team.path}/review")["item"]
        other.delete(f"{team.path}/review")
        return item

    def open_tab():
        person.page = person.context.new_page()
        person.page.goto(f"/{team.path}/review")
        return person.wait_for_photo().page

    client = team.member("reviewer", "reviewer")
    person = team.open("review", client).wait_for_photo()
    assert not is_free()
    person.follow("Back to the project")
    wait_until(is_free, "the item after leaving the page", 10)
    open_tab().close(run_before_unload=True)
    wait_until(is_free, "the item after closing the tab", 10)

    tab = open_tab()
    person.press("ArrowDown", "1")
    person.fill("Correct text of line 1", "兰州")
    tab.close(run_before_unload=True)
    expect(open_tab().get_by_label("Correct text of line 1")).to_have_value("兰州")
    person.follow("Back to the project")
    person.sees("Start")
    assert not is_free()

    open_tab()
    client.delete(f"{team.path}/review")  # as another of the reviewer's tabs does when it closes
    person.press("Enter")
    person.sees("0.0% of 1 were correct")


def test_an_open_item_loses_the_text_that_somebody_else_blurs_and_keeps_its_marks(team):
    team.add([blank()], "full")
    lines = [line(100, 100, "兰川").to_json(), line(100, 200, "王小明").to_json()]
    task = team.label("annotator", lines=lines)
    person = team.open("review", team.member("reviewer", "reviewer"), **PHONE).wait_for_photo()
    assert person.page.get_by_text("photo 1 of 1").evaluate("one => one.scrollWidth <= one.clientWidth")
    person.sees("王小明")
    person.press("ArrowDown", "1")
    person.fill("Correct text of line 1", "兰州")
    team.admin.post(f"photos/{task['photo']['key']}/covers", {"points": lines[1]["points"]})
    person.page.evaluate("dispatchEvent(new Event('online'))")
    expect(person.page.get_by_text("王小明")).to_have_count(0)
    expect(person.page.get_by_label("Correct text of line 1")).to_have_value("兰州")


def test_the_next_review_shows_the_earlier_faults_and_no_item_is_passed_unseen(team):
    team.add([blank(), blank(640)], "full")
    lines = [line(100, 100, "外卖").to_json(), line(100, 200, "兰川").to_json()]
    for _photo in range(2):
        team.label("annotator", lines=lines)
    reviewer = team.member("reviewer", "reviewer")
    item = reviewer.post(f"{team.path}/review")["item"]
    missed = {"kind": "missed", "points": line(400, 400, "").points}
    faults = [{"kind": "text", "line": 1, "remark": REMARK}, missed]
    reviewer.post(f"review-items/{item['id']}/verdict", {"faults": faults})

    annotator = team.open("label/full").wait_for_photo()
    if not annotator.page.get_by_text("marked 2 errors").count():
        annotator.press("Control+Enter")
    is_wholly_shown(annotator, f"兰川 – Wrong text: {REMARK}")
    annotator.inspect("rework-full")
    annotator.context.close()
    while team.label("annotator", lines=lines[::-1]):
        pass

    person, notes = team.open("review", reviewer), []
    for number in (1, 2):
        person.sees(f"photo {number} of 2")
        glance(person)
        if note := person.page.get_by_role("note").all_inner_texts():
            is_wholly_shown(person, REMARK)
            expect(person.page.locator(".line").first).to_contain_text("Previous review: Wrong text")
            person.inspect("second-review")
            notes += note
        if number == 1:
            person.page.evaluate(PRESS_AS_THE_NEXT_APPEARS)
        else:
            glance(person).sees("photo 2 of 2")
        person.press("Control+Enter")
    person.sees("is accepted")
    (note,) = notes
    assert "Missed line" in note


def test_the_remark_on_returned_weak_work_can_be_read_on_a_phone(team):
    team.add([blank()], "weak")
    team.label("annotator", "weak", keywords=[{"text": "兰川"}])
    reviewer = team.member("reviewer", "reviewer")
    item = reviewer.post(f"{team.path}/review")["item"]
    faults = [{"kind": "text", "line": 0, "remark": REMARK}]
    reviewer.post(f"review-items/{item['id']}/verdict", {"faults": faults})
    person = team.open("label/weak", **PHONE).wait_for_photo()
    is_wholly_shown(person, f"兰川 – Wrong text: {REMARK}")
    expect(person.button("Submit")).to_be_in_viewport(ratio=1)
    person.inspect("rework-weak")
