"""Checking a pre-fill: other readings, doubtful lines first, and patches of small print."""

import pytest
from playwright.sync_api import expect

from tests.browser.hand import DEVICES, Hand
from tests.browser.pace import glance
from tests.browser.person import InputMethod
from tests.browser.pictures import blank, box, line, near

FAINT = {"illegible": True, "score": 0.4}


def open_with(team, lines, **options):
    """Open the editor on these suggestions. They come as a draft, since an import has no model's fields."""
    team.add([blank(), blank(640)], "full")
    client = team.member("annotator")
    (task,) = client.post(f"{team.path}/claim", {"kind": "full"})["assignments"]
    client.put(f"leases/{task['lease']}/draft", {"lines": lines})
    return team.open("label/full", **options).wait_for_photo()


def suggested(row, text, **fields):
    region = line(40 + 250 * (row // 10), 30 + 55 * (row % 10), text)
    return region.to_json() | {"status": "suggested", "score": 0.99} | fields


def test_other_readings_are_one_key_away_and_leave_an_input_method_alone(team):
    doubts = [{"index": 3, "alternatives": "顾监"}]
    long = [f"WE ARE OPEN 24 {word} A DAY" for word in ("HOURS", "HOUR5", "H0UR", "FLOURS", "HOUSE", "TOURS")]
    lines = [
        suggested(0, "招牌"),
        suggested(1, "欢近光临", alternatives=["欢迎光临", "欢迎光临本店"], doubts=doubts),
        suggested(2, "", alternatives=["小字"], **FAINT),
        suggested(3, "", **FAINT),
        suggested(4, "", **FAINT),
        suggested(5, "WE ARE OPEN 24 H0URS A DAY", alternatives=long),
    ]
    person = open_with(team, lines, viewport={"width": 1440, "height": 900})
    expect(person.page.get_by_role("img", name="Suggested by the model as illegible")).to_have_count(3)
    person.press("Enter")
    person.inspect("other-readings")
    person.press("Alt+3")
    expect(person.field(2)).to_have_value("欢近光顾")
    person.press("Alt+z", "Alt+1")
    expect(person.button("Read as 欢迎光临")).to_have_attribute("aria-pressed", "true")
    person.press("Enter", "Alt+1", "Enter")

    method = InputMethod(person)
    method.compose("dian")
    method.swallow("1")
    method.commit("电话")
    person.press("Enter", "Enter")
    person.button(f"Read as {long[-1]}").click()
    expect(person.field(6)).to_be_focused()
    person.press("Control+Enter")
    person.sees("Too long for its box")
    person.sees("A check has flagged a line")
    glance(person).press("Control+Enter")
    stored = team.submitted()["lines"]
    assert [one["text"] for one in stored] == ["招牌", "欢迎光临", "小字", "电话", "", long[-1]]
    assert [one["illegible"] for one in stored] == [False, False, False, False, True, False]


def test_enter_goes_to_doubtful_lines_first_and_a_submit_shows_those_not_yet_seen(team):
    lines = [suggested(row, f"第{row + 1}行", score=0.6 if row in (2, 29) else 0.99) for row in range(30)]
    person = open_with(team, lines)
    person.sees("30 to check, 2 doubtful")
    for number in (3, 30, 1):
        person.press("Enter")
        expect(person.field(number)).to_be_focused()
        expect(person.field(number - 1 or 2)).to_be_in_viewport(ratio=1)

    person.press("Control+Enter")
    person.sees("These lines have not been in view yet")
    for number in range(13, 20):
        expect(person.field(number)).to_be_in_viewport(ratio=1)
    assert not team.images()[0]["annotations"]
    person.press("Control+Enter")
    assert len(team.submitted()["lines"]) == 30


@pytest.mark.parametrize("device", DEVICES)
def test_one_drag_marks_a_patch_of_small_print(team, device):
    lines = [
        suggested(0, "小宇", alternatives=["小字", "少字"], doubts=[{"index": 0, "alternatives": "水"}]),
        suggested(1, "", alternatives=["电话"], **FAINT),
        suggested(10, "招牌"),
    ]
    person = open_with(team, lines, **DEVICES[device])
    hand, read = Hand(person, device), []
    person.context.on("request", lambda request: "box" in (request.post_data or "") and read.append(request))
    hand.press(person.field(1))
    person.inspect(f"before-patch-{device}")
    hand.press("Mark a patch of small print as illegible")
    hand.drag((240, 160), (20, 10))
    expect(person.page.locator(".line")).to_have_count(2)
    person.inspect(f"patch-{device}")
    hand.press("Undo")
    assert person.texts() == ["小宇", "", "招牌"]
    hand.press("Redo")
    hand.press("Submit")

    kept, patch = team.submitted()["lines"]
    assert (kept["text"], patch["text"], patch["illegible"], read) == ("招牌", "", True, [])
    assert near(patch["points"], box(20, 10, 220, 150), 3)
    expect(person.button("Draw quads and rectangles")).to_have_attribute("aria-pressed", "true")
