"""Text fields, input methods and proofreading."""

from playwright.sync_api import expect

from tests.browser.pace import glance
from tests.browser.person import InputMethod
from tests.browser.pictures import blank, box, line, near
from tests.site import wait_until


def rows(count):
    return [
        line(20 + 190 * (number // 12), 15 + 48 * (number % 12), f"第{number + 1}行")
        for number in range(count)
    ]


def test_enter_and_escape_belong_to_the_input_method_while_it_composes(team):
    team.add([blank()], "full", {0: rows(2)})
    person = team.open("label/full")
    person.click((100, 30))
    method = InputMethod(person)
    method.compose("zhang")
    for key in ("Enter", "Escape"):
        method.swallow(key)
        expect(person.field(1)).to_be_focused()
    method.commit("张")
    method.swallow("Enter")  # Safari's order: the composition ends first
    expect(person.field(1)).to_be_focused()
    assert person.texts() == ["第1行张", "第2行"]


def test_an_autosave_halfway_through_composing_leaves_text_and_caret_alone(team):
    team.add([blank()], "full", {0: [line(100, 100, "我爱")]})
    person = team.open("label/full")
    person.click((150, 120))
    person.press("ArrowLeft")
    method = InputMethod(person)
    with person.page.expect_response("**/draft"):
        method.compose("zhong")
    method.compose("zhongguo")
    with person.page.expect_response("**/draft"):
        method.commit("中国")
    assert person.field(1).evaluate("field => field.selectionStart") == 3
    person.press("Control+Enter")
    assert team.submitted()["lines"][0]["text"] == "我中国爱"


def test_editing_keys_in_a_field_change_only_the_text(team):
    team.add([blank()], "full")
    person = team.open("label/full")
    person.click(*box(100, 100, 200, 50))
    person.page.keyboard.type("xrsq?1")
    person.press("ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Backspace", "Home", "Delete")
    assert person.texts() == ["rsq?"]
    person.press("Control+z")
    assert person.texts() == ["xrsq?"]
    person.press("Control+Enter")  # with no Enter before it

    (stored,) = team.submitted()["lines"]
    assert stored["text"] == "xrsq?"
    assert near(stored["points"], box(100, 100, 200, 50))


def test_the_systems_and_the_browsers_keys_are_left_to_them(team):
    team.add([blank()], "full", {0: rows(1)})
    person = team.open("label/full")
    person.click((100, 30))
    is_taken = """([key, code]) => !document.activeElement.dispatchEvent(
        new KeyboardEvent('keydown', {key, code, ctrlKey: true, bubbles: true, cancelable: true}))"""
    for _in_field_then_outside in range(2):
        for key in ([" ", "Space"], ["v", "KeyV"], ["r", "KeyR"], ["w", "KeyW"], ["+", "Equal"]):
            assert not person.page.evaluate(is_taken, key), key
        person.press("Escape")
    assert person.page.evaluate(is_taken, ["z", "KeyZ"])


def test_a_prefilled_line_is_fixed_in_two_actions_and_the_photo_accepted_in_one(team):
    team.add([blank(), blank(640)], "full", {0: rows(3), 1: rows(2)})
    person = team.open("label/full")
    person.click((100, 80))
    person.type("字")
    person.press("Enter")
    expect(person.field(3)).to_be_focused()
    person.press("Control+Enter")
    expect(person.page.locator(".line")).to_have_count(2)
    glance(person).press("Control+Enter")

    assert [one["text"] for one in team.submitted(0)["lines"]] == ["第1行", "第2行字", "第3行"]
    assert [one["text"] for one in team.submitted(1)["lines"]] == ["第1行", "第2行"]


def test_enter_walks_the_lines_and_twelve_are_in_view_under_their_crops(team):
    team.add([blank()], "full", {0: rows(30)})
    person = team.open("label/full").wait_for_photo()
    for number in range(12):
        crop = person.page.locator(".line canvas").nth(number)
        expect(crop).to_be_in_viewport(ratio=1)
        expect(person.field(number + 1)).to_be_in_viewport(ratio=1)
        assert crop.bounding_box()["y"] < person.field(number + 1).bounding_box()["y"]

    person.press("Enter", "Enter")
    person.type("！")
    person.press("Enter")
    marks = person.page.locator(".line-state svg")
    assert [marks.nth(row).get_attribute("aria-label") for row in range(3)] == [
        "Confirmed",
        "Edited",
        "Suggested by the model",
    ]
    assert len({marks.nth(row).inner_html() for row in range(3)}) == 3, (
        "they differ in shape, not only in colour"
    )
    person.press(*["Enter"] * 22, "Shift+Enter")
    expect(person.field(24)).to_be_focused()
    expect(person.field(24)).to_be_in_viewport(ratio=1)


def test_line_650_of_800_is_in_view_and_focused_when_clicked_and_drags(team):
    lines = [line(20 + 290 * (n % 20), 20 + 98 * (n // 20), f"第{n + 1}行", 250, 70) for n in range(800)]
    team.add([blank(6000, 4000)], "full", {0: lines})
    person = team.open("label/full")
    x, y = lines[649].points[0]
    person.click((x + 125, y + 35))
    expect(person.field(650)).to_be_focused()
    expect(person.field(650)).to_be_in_viewport(ratio=1)
    assert person.page.locator(".line").count() < 30, "only the rows in sight exist"

    person.drag((x + 125, y + 35), (x + 185, y + 35))
    # Each press shows another screenful of unchecked lines.
    wait_until(lambda: person.press("Control+Enter") or team.images()[0]["annotations"], "a label")
    stored = team.submitted()["lines"]
    assert len(stored) == 800
    assert near(stored[649]["points"], box(x + 60, y, 250, 70), pixels=6)


def test_a_photo_is_not_submitted_with_a_blank_line_or_by_accident_with_none(team):
    team.add([blank()], "full")
    person = team.open("label/full")
    person.click(*box(100, 100, 200, 50))
    person.press("Escape", "Control+Enter")
    person.sees("Type this line's text")
    expect(person.field(1)).to_be_focused()
    person.press("Alt+x", "Control+Enter")
    person.sees("Submit again if the photo has no text")
    person.press("Control+Enter")
    assert team.submitted() == {"lines": []}
