"""The model in the editor: finding lines, reading boxes, and its doubts."""

import numpy as np
from playwright.sync_api import expect

from mlcore.geometry import ious, to_shapely
from tests.browser.person import InputMethod
from tests.browser.pictures import blank, line, near


def held_readings(person):
    """The model's answers wait in this list until they are let through."""
    held = []
    person.context.route(
        "**/read", lambda route: held.append(route) if "box" in route.request.post_data else route.fallback()
    )
    return held


def let_through(person, held):
    while not held:
        person.page.wait_for_timeout(20)
    route = held.pop()
    with person.page.expect_request_finished(lambda request: request == route.request):
        route.continue_()
    assert route.request.response().json()["line"]["text"]
    person.page.wait_for_timeout(100)


def test_a_click_or_a_stroke_and_enter_make_a_line(team):
    (sign,) = team.add_signs(1, "full")
    name, second = sign.lines[0], sign.lines[2]
    person = team.open("label/full").wait_for_photo()
    person.press("m")

    person.click(np.mean(name.points, axis=0))
    expect(person.field(1)).to_have_value(name.text)
    person.press("Enter")
    person.drag(np.mean(second.points[::3], axis=0), np.mean(second.points[1:3], axis=0))
    expect(person.field(2)).to_have_value(second.text)
    person.press("Enter")
    expect(person.page.get_by_role("img", name="Confirmed")).to_have_count(2)
    person.click((480, 700))
    person.sees("The model finds no text there")
    person.press("Control+Enter")

    stored = team.submitted()["lines"]
    assert [one["text"] for one in stored] == [name.text, second.text]
    overlaps = ious(to_shapely([one["points"] for one in stored]), to_shapely([name.points, second.points]))
    assert overlaps.diagonal().min() > 0.6


def test_a_drawn_box_is_read_and_typing_replaces_the_reading(team):
    (sign,) = team.add_signs(1, "full")
    person = team.open("label/full")
    person.click(*sign.lines[0].points)
    expect(person.field(1)).to_have_value(sign.lines[0].text)
    person.type("自己写")
    person.press("Control+Enter")
    (stored,) = team.submitted()["lines"]
    assert stored["text"] == "自己写"
    assert near(stored["points"], sign.lines[0].points)


def test_a_reading_that_arrives_while_composing_or_mid_text_changes_nothing(team):
    (sign,) = team.add_signs(1, "full")
    person = team.open("label/full").wait_for_photo()
    held, method = held_readings(person), InputMethod(person)

    person.click(*sign.lines[0].points)
    method.compose("zhong")
    let_through(person, held)
    method.compose("zhongguo")
    method.commit("中国")
    person.press("Enter")

    person.click(*sign.lines[2].points)
    person.type("招牌")
    person.press("ArrowLeft")
    let_through(person, held)
    assert person.field(2).evaluate("field => [field.selectionStart, field.selectionEnd]") == [1, 1]
    person.press("Control+Enter")
    assert [one["text"] for one in team.submitted()["lines"]] == ["中国", "招牌"]


def test_doubtful_characters_are_marked_and_an_alternative_is_one_key(team):
    team.add([blank()], "full")
    client = team.member("annotator")
    (task,) = client.post(f"{team.path}/claim", {"kind": "full"})["assignments"]
    doubts = [{"index": 1, "alternatives": "末木"}, {"index": 3, "alternatives": "庄"}]
    suggested = line(100, 100, "𠮷未来店").to_json() | {"status": "suggested", "doubts": doubts}
    client.put(f"leases/{task['lease']}/draft", {"lines": [suggested]})

    person = team.open("label/full").wait_for_photo()
    expect(person.page.locator(".doubt-marks mark")).to_have_text(["未", "店"])
    person.press("Enter")
    person.inspect("doubts")
    person.press("Alt+2")
    expect(person.page.locator(".doubt-marks mark")).to_have_text(["店"])
    person.button("Replace 店 with 庄").click()
    assert person.texts() == ["𠮷木来庄"]


def test_a_box_that_the_model_never_found_is_not_submitted_until_it_is_drawn(team):
    team.add([blank()], "full")
    person = team.open("label/full").wait_for_photo()
    person.press("m")
    person.drag((100, 120), (300, 120))
    person.type("招牌")
    person.sees("No box was found")
    person.press("Control+Enter")
    expect(person.page.get_by_role("status").last).to_contain_text("No box was found")
    person.drag((200, 120), (200, 220))
    person.press("Control+Enter")
    (stored,) = team.submitted()["lines"]
    assert min(y for _x, y in stored["points"]) > 180


def test_a_candidate_from_the_lookup_is_added_to_a_reading_that_arrived_selected(team):
    (sign,) = team.add_signs(1, "full")
    person = team.open("label/full").wait_for_photo()
    held, offered = held_readings(person), {"candidates": [{"text": "龘", "by_model": False}]}
    person.context.route("**/lookup", lambda route: route.fulfill(json=offered))
    for number, drawn in enumerate((sign.lines[0], sign.lines[2]), 1):
        person.click(*drawn.points)
        steps = [lambda: let_through(person, held), lambda: person.press("Alt+a")]
        for step in steps if number == 1 else steps[::-1]:
            step()
        person.button("Insert 龘").click()
        expect(person.field(number)).to_have_value(f"{drawn.text}龘")
