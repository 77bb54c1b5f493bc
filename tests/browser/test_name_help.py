"""Help with names: the model's offers in the weak editor, and completion in both editors."""

import numpy as np
import shapely
from playwright.sync_api import expect

from tests.browser.hand import Hand
from tests.browser.person import PHONE, InputMethod
from tests.browser.pictures import blank, line


def middle(region):
    return np.mean(region.points, axis=0)


def open_weak(team, **options):
    """Return the person and their field, once the server has said that it has a model."""
    person = team.open("label/weak", **options)
    with person.page.expect_response("**/read-name"):
        person.wait_for_photo()
    return person, person.page.get_by_role("combobox")


def hold_answers(person):
    held = []
    person.context.route(
        "**/read-name",
        lambda route: held.append(route) if "strokes" in route.request.post_data else route.fallback(),
    )
    return held


def answer(person, held, text):
    while not held:
        person.page.wait_for_timeout(20)
    offer = {"text": text, "mask": [[10, 10], [90, 10], [90, 40]], "known": False}
    held.pop().fulfill(json={"offers": [offer]})
    person.page.wait_for_timeout(100)


def test_a_click_and_enter_make_a_weak_label_and_so_do_keys_alone(team):
    signs = team.add_signs(2, "weak")
    first, second = (sign.keyword.text for sign in signs)
    team.add_names(first + "总店", second + "总店")
    person, field = open_weak(team)

    person.click(middle(signs[0].lines[0]))
    expect(field).to_have_value(first)
    person.inspect("offers")
    person.press("Control+z")
    expect(field).to_have_value("")
    person.press("Alt+y", "ArrowDown")
    expect(field).to_have_value(first + "总店")
    person.press("Alt+1")
    person.page.reload()
    expect(field).to_have_value(first)
    person.press("Enter")
    (keyword,) = team.submitted()["keywords"]
    assert keyword["text"] == first
    assert shapely.Polygon(keyword["mask"]).contains(shapely.Polygon(signs[0].lines[0].points).buffer(-10))

    person.sees("1 done")
    person.wait_for_photo().press("Alt+m")
    expect(field).to_have_value(second)
    person.type("自己写")
    person.press("Enter")
    assert team.submitted(1)["keywords"][0]["text"] == "自己写"


def test_on_a_phone_two_keywords_need_no_keyboard(team):
    (sign,) = team.add_signs(1, "weak")
    name, other = sign.lines[0], sign.lines[2]
    team.add_names(known := name.text + "总店")
    person, field = open_weak(team, **PHONE, locale="zh-CN")
    hand, view = Hand(person, "touch"), person.page.locator(".photo-canvas").bounding_box()

    hand.drag(np.mean(name.points[::3], axis=0), np.mean(name.points[1:3], axis=0))
    person.page.get_by_role("option", name=known).tap()
    person.inspect("offers-phone")
    hand.point(middle(other))
    person.page.get_by_role("option", name=other.text, exact=True).wait_for()
    assert person.page.locator(".photo-canvas").bounding_box() == view, "the photo stays where it is"
    person.page.get_by_role("option", name=other.text, exact=True).tap()
    expect(field).not_to_be_focused()
    person.button("提交").tap()
    assert [one["text"] for one in team.submitted()["keywords"]] == [known, other.text]


def test_a_late_answer_spares_composing_and_the_next_photo_and_a_lost_one_leaves_typing(team):
    team.add([blank(), blank(640)], "weak")
    person, field = open_weak(team)
    held, method, completions = hold_answers(person), InputMethod(person), []
    person.page.on("request", lambda request: "/names" in request.url and completions.append(request))

    person.drag((100, 100), (300, 100))
    person.press("Enter")
    person.sees("still reading")
    method.compose("zhong")
    answer(person, held, "模型")
    method.swallow("ArrowDown")
    method.commit("中国")
    person.click((400, 300))
    person.press("Enter")
    person.sees("1 done")
    answer(person, held, "迟到")
    expect(field).to_have_value("")
    assert not completions, "a project without names asks for none"

    person.context.route("**/read-name", lambda route: route.abort())
    person.wait_for_photo().drag((100, 100), (300, 100))
    person.sees("doesn't answer")
    person.type("招牌")
    person.press("Enter")
    assert [team.submitted(n)["keywords"][0]["text"] for n in (0, 1)] == ["中国", "招牌"]


def test_a_second_tap_that_gets_no_answer_says_so(team):
    team.add([blank()], "weak")
    person, field = open_weak(team)
    held = hold_answers(person)
    person.click((100, 100))
    answer(person, held, "模型")
    expect(field).to_have_value("模型")

    person.context.route("**/read-name", lambda route: route.abort())
    person.click((400, 300))
    person.sees("doesn't answer")


def test_a_task_without_help_says_so_and_still_completes(team):
    (sign,) = team.add_signs(1, "weak")
    team.add_names("明月茶楼")
    person, field = open_weak(team, **PHONE)
    refusal = {"detail": "No help", "code": "unassisted"}
    person.context.route("**/read-name", lambda route: route.fulfill(status=409, json=refusal))
    Hand(person, "touch").drag(*sign.lines[0].points[::2])
    person.sees("doesn't help with this photo")
    expect(field).to_be_focused()
    person.type("明")
    person.page.get_by_role("option", name="明月茶楼").tap()
    person.press("Enter")
    assert team.submitted()["keywords"][0]["text"] == "明月茶楼"


def test_a_line_is_completed_only_by_choice_and_never_while_composing(team):
    team.add([blank()], "full", {0: [line(100, 100 * row, "字") for row in (1, 2, 3)]})
    team.add_names("明月茶楼", "明天见", "ming")
    person = team.open("label/full").wait_for_photo()
    method, options, asked = InputMethod(person), person.page.get_by_role("option"), []
    person.page.on("request", lambda request: "/names" in request.url and asked.append(request))
    expect(person.page.get_by_role("combobox")).to_have_count(3)

    person.press("Enter", "Backspace")
    method.compose("ming")
    person.page.wait_for_timeout(200)
    assert not asked
    method.commit("明")
    expect(options).to_have_text(["明天见", "明月茶楼"])
    person.press("Enter", "Backspace")
    expect(options).to_have_count(0)

    person.type("明")
    expect(options).to_have_count(2)
    person.press("ArrowDown", "ArrowUp")
    expect(person.field(2)).to_have_value("明")
    person.press("ArrowUp")
    person.inspect("completion")
    person.press("Enter", "Backspace")

    person.type("茶")
    expect(options).to_have_count(1)
    person.press("Escape")
    expect(options).to_have_count(0)
    expect(person.field(3)).to_be_focused()
    assert person.texts() == ["明", "明月茶楼", "茶"]
