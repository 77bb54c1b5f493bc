"""The next photo is shown as the server has it now, and is not finished by a press meant for the last."""

import numpy as np
from playwright.sync_api import expect

from tests.browser.pace import glance
from tests.browser.person import PHONE
from tests.browser.pictures import blank, box, line

# Notes the colour in the middle of each photo that is ever on the screen.
WATCH = """() => {
    window.middles = new Set();
    const look = () => {
        const canvas = document.querySelector('.photo-canvas canvas');
        if (canvas) {
            const copy = new OffscreenCanvas(1, 1).getContext('2d');
            copy.drawImage(canvas, canvas.width / 2, canvas.height / 2, 1, 1, 0, 0, 1, 1);
            middles.add(copy.getImageData(0, 0, 1, 1).data[0]);
        }
        requestAnimationFrame(look);
    };
    look();
}"""
# Presses Ctrl+Enter just as the second photo appears, and holds it down.
PRESS_AND_HOLD = """async () => {
    while (document.querySelector('input.line-text')?.value != '1') await new Promise(requestAnimationFrame);
    for (const repeat of [false, true]) {
        dispatchEvent(new KeyboardEvent('keydown', {key: 'Enter', ctrlKey: true, repeat}));
        await new Promise(done => setTimeout(done, 400));
    }
}"""


def with_dot(width):
    """Light, but for a black dot in the middle, which a blur spreads thin."""
    pixels = blank(width)
    pixels[295:305, width // 2 - 5 : width // 2 + 5] = 0
    return pixels


def open_with_prefetch(team, place, **options):
    person = team.open("", **options)
    with person.page.expect_response(f"**/photos/{team.images()[1]['photo']['key']}/file*") as prefetch:
        person.page.goto(f"/{team.path}/{place}")
    prefetch.value.finished()
    return person.wait_for_photo()


def test_blurs_and_erasures_reach_a_prefetched_photo_and_an_open_one(team):
    plate, shop = line(240, 280, "京A12345"), line(50, 50, "面馆")
    suggested = {1: [plate, shop], 2: [line(50, 50, "三")], 3: [line(50, 50, "四")], 0: [line(50, 50, "一")]}
    team.add([blank(), with_dot(640), blank(500), blank(400)], "full", suggested)
    images = team.images()
    person = open_with_prefetch(team, "label/full")

    def blur(number, points):
        cover = {"kind": "plate", "points": np.asarray(points).tolist()}
        team.admin.post(f"photos/{images[number]['photo']['key']}/covers", cover)

    def erase(number):
        team.admin.post(f"{team.path}/images/erase", {"images": [images[number]["id"]]})

    blur(1, box(220, 240, 200, 120))
    person.page.evaluate(WATCH)
    person.press("Control+Enter")
    expect(person.field(1)).to_have_value("面馆")
    assert glance(person).texts() == ["面馆"]
    assert person.page.evaluate("Math.min(...middles)") > 60

    blur(1, box(30, 30, 200, 80))
    person.context.set_offline(True)
    person.context.set_offline(False)
    expect(person.page.locator("input.line-text")).to_have_count(0)

    erase(2)
    person.button("Skip").click()
    person.button("Too blurry or dark").click()
    expect(person.field(1)).to_have_value("四")

    erase(3)
    person.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    person.sees("The photo that you had open is no longer available")
    person.sees("No tasks left")


def test_a_photo_that_a_captive_portal_replaced_loads_once_the_network_is_back(team):
    team.add([blank()], "weak")
    person = team.open("")
    person.context.route("**/file*", lambda route: route.fulfill(content_type="text/html", body="Sign in"))
    person.follow("Start: Weak labels")
    person.sees("The server can't be reached")
    person.context.unroute("**/file*")
    person.wait_for_photo()


def labelled(team):
    return [bool(image["annotations"]) for image in team.images()]


def test_a_second_press_or_click_does_nothing_to_the_next_photo(team):
    team.add([blank(800 - 10 * n) for n in range(5)], "full", {n: [line(50, 50, str(n))] for n in range(5)})
    person = open_with_prefetch(team, "label/full")
    urls = []
    person.page.on("request", lambda request: urls.append(request.url))
    person.page.evaluate(f"() => void (window.pressed = ({PRESS_AND_HOLD})())")
    person.press("Control+Enter")
    person.page.evaluate("pressed")
    person.sees("1 done")
    expect(glance(person).field(1)).to_have_value("1")
    assert sum(url.endswith(f"/photos/{team.images()[1]['photo']['key']}") for url in urls) == 1

    person.button("Submit", exact=False).dblclick(delay=100)
    person.sees("2 done")
    expect(glance(person).field(1)).to_have_value("2")

    # Somebody who has edited the photo is never held up.
    person.press("Control+Enter")
    expect(person.field(1)).to_have_value("3")
    person.field(1).fill("三")
    person.press("Control+Enter")
    person.sees("4 done")
    assert labelled(team) == [True, True, True, True, False]


def test_a_double_tap_finishes_or_skips_one_photo_and_leaves_no_mark_on_the_next(team):
    team.add([blank(), blank(640), blank(500)], "weak")
    person = open_with_prefetch(team, "label/weak", **PHONE)
    drafts = []
    person.page.on("request", lambda request: request.url.endswith("/draft") and drafts.append(request))

    def tap_twice(name):
        place = person.button(name, exact=False).bounding_box()
        for _ in range(2):
            person.page.touchscreen.tap(place["x"] + 10, place["y"] + 10)
            person.page.wait_for_timeout(120)
        glance(person)

    tap_twice("No text")
    person.button("Skip").tap()
    tap_twice("Private or unsuitable")
    person.page.wait_for_timeout(1000)
    assert (labelled(team), drafts) == ([True, False, False], [])


def test_a_toast_leaves_a_phones_toolbar_free(team):
    team.add([blank(), blank(640)], "full")
    person = team.open("label/full", **PHONE).wait_for_photo()
    team.admin.post(f"{team.path}/images/erase", {"images": [team.images()[0]["id"]]})
    person.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    person.sees("The photo that you had open is no longer available")
    person.wait_for_photo().button("Undo your last blur").wait_for()
    toolbar, toast = (person.page.locator(name).bounding_box() for name in (".tools", ".toasts"))
    assert toast["y"] >= toolbar["y"] + toolbar["height"]
    person.inspect("toast-phone")
