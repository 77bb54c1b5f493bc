import shapely
from playwright.sync_api import expect

from tests.browser.hand import Hand
from tests.browser.pace import glance
from tests.browser.person import PHONE
from tests.browser.pictures import blank


def covers(mask, *points):
    return shapely.Polygon(mask).contains(shapely.MultiPoint(points))


def test_a_weak_label_is_a_stroke_and_enter_and_the_next_photo_is_there(team):
    team.add([blank(), blank(640), blank(500)], "weak")
    person = team.open("label/weak")
    person.drag((200, 150), (600, 160))
    person.type("老北京炸酱面")
    person.press("Enter")
    person.sees("1 done")
    (keyword,) = team.submitted(0)["keywords"]
    assert keyword["text"] == "老北京炸酱面"
    assert covers(keyword["mask"], (200, 150), (400, 190), (600, 160))

    for y, text in ((100, "一"), (300, "二"), (500, "三")):
        person.drag((100, y), (300, y))
        person.type(text)
    person.button("Remove 二").click()
    person.press("Shift+Enter")
    person.type("no mask")
    person.press("Enter")
    stored = team.submitted(1)["keywords"]
    assert [(one["text"], bool(one["mask"])) for one in stored] == [
        ("一", True),
        ("三", True),
        ("no mask", False),
    ]

    person.sees("2 done")
    glance(person).press("Enter")
    person.sees("Type the keyword")
    person.press("Alt+n")
    assert team.submitted(2) == {"keywords": []}


def test_a_skipped_photo_goes_to_somebody_else(team):
    team.add([blank()], "weak")
    person = team.open("label/weak").wait_for_photo()
    person.press("Alt+p")
    person.inspect("skip")
    person.button("Too blurry or dark").click()
    person.sees("No tasks left")
    assert len(team.member("other").post(f"{team.path}/claim", {"kind": "weak"})["assignments"]) == 1


def test_it_works_by_touch_on_a_phone(team):
    (sign,) = team.add_signs(1, "weak")
    person = team.open("label/weak", **PHONE).wait_for_photo()
    field, swipe = person.page.get_by_label("Keyword", exact=True), Hand(person, "touch").swipe
    expect(field).not_to_be_focused()

    canvas = person.page.locator(".photo-canvas")
    before = canvas.get_attribute("data-view")
    swipe([(150, 300), (250, 300)], [(140, 300), (260, 300)])
    expect(canvas).not_to_have_attribute("data-view", before)
    left, right = (
        shapely.MultiPoint([sign.lines[0].points[i] for i in side]).centroid.coords[0]
        for side in ((0, 3), (1, 2))
    )
    swipe([person.on_screen(left)], [person.on_screen(right)])
    expect(field).to_have_value(sign.keyword.text)
    assert person.page.evaluate("document.documentElement.scrollWidth") == 390
    person.inspect("phone")
    person.button("Submit").tap()

    (keyword,) = team.submitted()["keywords"]
    assert keyword["text"] == sign.keyword.text
    assert covers(keyword["mask"], left, right)
