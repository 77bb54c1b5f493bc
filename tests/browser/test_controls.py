"""Every control of the editors, the confirm sheet and the review screen, by mouse and by touch.

Each test ends by failing if the page showed a control that it didn't press.
"""

import re

import pytest
import shapely
from playwright.sync_api import expect

from tests.browser.hand import DEVICES, Hand
from tests.browser.pace import glance
from tests.browser.pictures import blank, box, line, near
from tests.signs import sign_files
from tests.site import wait_until

pytestmark = pytest.mark.parametrize("device", DEVICES)

LOOKUP = "Find a character by its shape"
UNDO_BLUR = "Undo your last blur"


def start(team, place, device, client=None):
    team.admin.patch(team.path, {"guidelines": "Box whole lines."})
    client = client or team.member("annotator")
    client.put(f"{team.path}/guidelines/seen", {"version": client.get(f"{team.path}/guidelines")["version"]})
    return Hand(team.open(place, client, **DEVICES[device]), device)


def is_pressed(control, pressed=True):
    expect(control).to_have_attribute("aria-pressed", str(pressed).lower())


def use_header(hand):
    dialog = hand.page.get_by_role("dialog")
    drawers = {"Guidelines": "Box whole lines."} | (
        {} if hand.touch else {"Keyboard shortcuts": "with Alt while typing"}
    )
    for name, text in drawers.items():
        hand.press(name)
        expect(dialog).to_contain_text(text)
        hand.press(dialog.get_by_role("button"))
        expect(dialog).to_have_count(0)


def use_view_tools(hand, team):
    person, canvas = hand.person, hand.page.locator(".photo-canvas")

    def scale():
        return float(canvas.get_attribute("data-view").split()[0])

    hand.press("Show the whole photo")
    fitted = scale()
    for name, factor in (("Zoom out", 1 / 1.4), ("Show the whole photo", 1), ("Zoom in", 1.4)):
        hand.press(name)
        wait_until(lambda factor=factor: scale() == pytest.approx(fitted * factor), name, 10)
    hand.press("Show the whole photo")
    hand.press("Brightness")
    expect(canvas.locator("canvas").first).to_have_css("filter", "brightness(1.6)")
    for hidden in (True, False):
        hand.press("Hide or show the boxes")
        is_pressed(person.button("Hide or show the boxes"), hidden)

    for name, left in (("Blur a missed face", 500), ("Blur a missed licence plate", 650)):
        hand.press(name)
        with hand.page.expect_response("**/covers"):
            hand.drag((left, 20), (left + 100, 80))
    assert [cover["kind"] for cover in team.images()[0]["covers"]] == ["face", "plate"]
    hand.press(UNDO_BLUR)
    wait_until(lambda: [cover["kind"] for cover in team.images()[0]["covers"]] == ["face"], "the undo", 10)
    hand.press(UNDO_BLUR)
    wait_until(lambda: not team.images()[0]["covers"], "the second undo", 10)


def use_lookup(hand):
    """Inserts 王. The answer is given, since the index takes a minute to build: see test_glyphs.py."""
    person, asked = hand.person, []

    def offer(route):
        asked.append(question := route.request.post_data_json)
        found = [{"text": "王", "by_model": False}] if question.keys() & {"box", "strokes"} else []
        route.fulfill(json={"candidates": found})

    person.context.route("**/lookup", offer)
    panel = hand.page.get_by_role("region", name="Character lookup")
    hand.press(LOOKUP)
    hand.press(panel.get_by_role("button", name="Close"))
    expect(panel).to_have_count(0)
    hand.press(LOOKUP)
    pad, strokes = (
        panel.get_by_role("img", name="Sketch pad").bounding_box(),
        panel.locator(".sketch-pad path"),
    )
    for step in (30, 80, 130):
        hand.point_at(pad["x"] + step, pad["y"] + step)
    hand.press("Undo a stroke")
    expect(strokes).to_have_attribute("d", re.compile("^(M[^M]+){2}$"))
    hand.press("Clear")
    expect(strokes).to_have_attribute("d", "")
    hand.press(panel.get_by_label("Match any rotation"))
    if hand.touch:
        photo, cover = hand.page.locator(".photo-canvas").bounding_box(), panel.bounding_box()
        assert photo["height"] > 250
        assert photo["y"] + photo["height"] <= cover["y"] + 1, "the lookup leaves the photo free"
    hand.drag((300, 500), (380, 580))
    expect(person.button("Insert 王")).to_be_visible()
    person.inspect(f"lookup-{hand.touch}")
    hand.press("Insert 王")
    assert asked[-1]["any_rotation"]
    assert near(asked[-1]["box"], box(300, 500, 80, 80), 3)
    # On a phone the photo grows back when the panel closes, and is fitted again a frame later.
    expect(panel).to_have_count(0)
    hand.page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")


def use_skip(hand, team, first):
    """Skips four photos, from the nth on, each for another reason."""
    dialog = hand.page.get_by_role("dialog")
    hand.press("Skip")
    hand.press(dialog.locator("header button"))
    expect(dialog).to_have_count(0)
    reasons = {
        "blurry": "Too blurry or dark",
        "foreign": "I can't read this script",
        "unsuitable": "Private or unsuitable content",
        "太远": "Skip",
    }
    for number, (reason, name) in enumerate(reasons.items(), first):
        glance(hand.person)
        hand.press("Skip")
        if name == "Skip":
            hand.write("Another reason", reason)
        with hand.page.expect_response("**/skip") as sent:
            hand.press(dialog.get_by_role("button", name=name))
        assert (sent.value.ok, sent.value.request.post_data_json["reason"]) == (True, reason)
        assert not team.images()[number]["annotations"]


def use_question(hand):
    glance(hand.person)
    hand.press("Skip")
    hand.write("Or ask about this photo", "Is a logo text?")
    with hand.page.expect_response("**/question*") as sent:
        hand.press("Ask")
    assert sent.value.ok


def use_reopen(hand):
    """The last task has closed the chunk, so it is too late: test_fixing.py reopens one in time."""
    hand.person.sees("No tasks left")
    hand.press(hand.page.get_by_role("link", name="Reopen your last submit"))
    hand.person.sees("has gone to review")
    hand.page.go_back()
    hand.person.sees("No tasks left")


def leave(hand, team):
    hand.press(hand.page.get_by_role("link", name="Back to the project").first)
    expect(hand.page).to_have_url(re.compile(f"/{team.path}$"))
    assert hand.unpressed() == set()


def test_the_full_editor(team, device):
    team.add([blank(), blank(640)], "full")
    annotator = team.member("annotator")
    (task,) = annotator.post(f"{team.path}/claim", {"kind": "full"})["assignments"]
    doubts = {"status": "suggested", "doubts": [{"index": 1, "alternatives": "迎"}]}
    second = line(100, 200, "多佘").to_json() | {"alternatives": ["多余"]}
    lines = [line(100, 100, "欢近光临").to_json() | doubts, second]
    annotator.put(f"leases/{task['lease']}/draft", {"lines": lines})
    hand = start(team, "label/full", device)
    person, rows = hand.person.wait_for_photo(), hand.page.locator(".line")
    person.context.route("**/read", lambda route: route.abort())
    use_header(hand)
    use_view_tools(hand, team)

    hand.press("Read as 多余")
    # The alternatives appear at this end of the row, and the press that chooses the row takes none.
    top = rows.first.locator(".line-top").bounding_box()
    hand.point_at(top["x"] + top["width"] - 12, top["y"] + 17)
    expect(person.field(1)).to_be_focused()
    assert person.texts() == ["欢近光临", "多余"]
    hand.page.wait_for_timeout(500 if hand.touch else 0)  # or the next tap makes a double one
    hand.press("Replace 近 with 迎")
    hand.press("Split the line at the text cursor")
    assert person.texts() == ["欢迎", "光临", "多余"]
    hand.press("Merge with the line that continues it")
    hand.press(rows.nth(1).get_by_role("button", name="Delete the line"))
    assert person.texts() == ["欢迎光临"]
    hand.press("Undo")
    assert person.texts() == ["欢迎光临", "多余"]
    hand.press("Redo")

    hand.press("Let the model find the line")
    hand.point((600, 300))
    person.sees("The model can't be reached")
    hand.press("Draw curved lines")
    curve = [(100, 300), (250, 260), (400, 300), (400, 380), (250, 340), (100, 380)]
    hand.point(*curve, curve[0])
    hand.press(rows.nth(1).get_by_role("button", name="Illegible"))
    hand.press("Mark a patch of small print as illegible")
    hand.drag((500, 450), (700, 550))
    expect(rows).to_have_count(3)
    hand.press("Undo")
    hand.press("Draw quads and rectangles")
    hand.drag((500, 300), (700, 400))
    hand.write("Text of line 3", "老")
    use_lookup(hand)
    hand.press("Rotate the reading direction")
    before = hand.page.locator(".photo-canvas").get_attribute("data-view")
    hand.press("Zoom to the line")
    expect(hand.page.locator(".photo-canvas")).not_to_have_attribute("data-view", before)
    person.inspect(f"full-{device}")
    hand.press("Submit")

    first, second, third = team.submitted()["lines"]
    assert (first["text"], second["illegible"], third["text"]) == ("欢迎光临", True, "老王")
    assert near(second["points"], curve, 3)
    assert near(third["points"], [(700, 300), (700, 400), (500, 400), (500, 300)], 3)
    glance(person)
    hand.press("Skip")
    person.button("Too blurry or dark").click()  # the weak editor's test presses all of this dialog
    use_reopen(hand)
    leave(hand, team)


def test_the_weak_editor(team, device):
    team.add([blank(), *(blank(width) for width in range(500, 800, 50))], "weak")
    hand = start(team, "label/weak", device)
    person, field = hand.person.wait_for_photo(), hand.page.get_by_label("Keyword", exact=True)
    use_header(hand)
    use_view_tools(hand, team)

    hand.write("Keyword", "很长" * 200)
    hand.point((400, 300))
    expect(person.button("Clear the stroke")).to_be_disabled()
    assert field.evaluate("one => one == document.activeElement") != hand.touch, "a tap hides the keyboard"
    hand.press("Add another keyword")
    expect(person.button("Submit")).to_be_in_viewport(ratio=1)
    person.inspect(f"weak-{device}")
    hand.press(person.button("Remove 很长", exact=False))

    hand.drag((100, 500), (300, 500))
    hand.press("Clear the stroke")
    hand.drag((100, 500), (300, 500))
    hand.press("Undo")
    hand.drag((100, 100), (300, 100))
    hand.drag((100, 200), (300, 200))
    expect(field).to_be_focused()
    person.type("老")
    use_lookup(hand)
    hand.drag((100, 300), (300, 300))
    person.sees("added to the previous keyword")
    hand.press("Submit")
    (keyword,) = team.submitted()["keywords"]
    marked = [shapely.Polygon(keyword["mask"]).contains(shapely.Point(200, y)) for y in (100, 200, 300, 500)]
    assert (keyword["text"], marked) == ("老王", [True, True, True, False])

    glance(person)
    hand.press("No text here")
    assert team.submitted(1) == {"keywords": []}
    use_skip(hand, team, 2)
    use_question(hand)
    use_reopen(hand)
    leave(hand, team)


def test_the_confirm_sheet(team, device):
    team.admin.wait(team.admin.upload(team.id, sign_files(weak=range(3))))
    wait_until(lambda: team.admin.get(f"{team.path}/progress")["confirmable"] == 3, "the matches", 60)
    team.admin.post(f"{team.path}/tasks", {"kind": "confirm", "count": 3})
    tasks = team.member("annotator").post(f"{team.path}/claim", {"kind": "confirm", "count": 3})[
        "assignments"
    ]
    assert [len(task["labels"]["boxes"]) for task in tasks] == [1, 1, 1]
    failing = {task["photo"]["key"] for task in tasks[1:]}
    hand = start(team, "", device)
    person, cards = hand.person, hand.page.locator(".match")
    person.context.route(
        lambda url: "/crop" in url and any(key in url for key in failing), lambda r: r.abort()
    )
    hand.page.goto(f"/{team.path}/label/confirm")
    expect(hand.page.get_by_text("Press to try again")).to_have_count(2)
    use_header(hand)

    hand.press(cards.nth(0))
    hand.press("Accept 2, reject 1")
    expect(hand.page.get_by_text("Press to try again")).to_have_count(2)
    person.sees("Some boxes could not be loaded")
    failing.remove(tasks[1]["photo"]["key"])
    hand.press(cards.nth(1))
    expect(cards.locator("image[data-loaded]")).to_have_count(2)
    hand.press(person.button("Skip", exact=False).nth(2))
    person.inspect(f"confirm-{device}")
    hand.press("Accept 1, reject 1, skip 1")
    person.sees("No tasks left")

    answers = {
        image["photo"]["key"]: [
            box["right"] for label in image["annotations"] for box in label["labels"].get("boxes", ())
        ]
        for image in team.images()
    }
    assert [answers[task["photo"]["key"]] for task in tasks] == [[False], [True], []]
    (left,) = team.member("other").post(f"{team.path}/claim", {"kind": "confirm"})["assignments"]
    assert left["photo"]["key"] == tasks[2]["photo"]["key"]
    leave(hand, team)


def test_the_review_screen(team, device):
    team.admin.patch(team.path, {"pass_percent": 0, "second_opinion_percent": 100})
    team.add([blank()], "full")
    lines = [line(20 + 240 * (n // 8), 110 + 60 * (n % 8), f"第{n + 1}行").to_json() for n in range(14)]
    team.label("annotator", lines=lines)
    team.label("other", lines=[lines[0] | {"text": "第一行"}, *lines[1:]])
    hand = start(team, "review/conflict", device, team.member("reviewer", "reviewer"))
    person = hand.person.wait_for_photo()
    hand.press(person.button("Second opinion", exact=False))
    expect(hand.page.get_by_label("Correct text of line 1", exact=True)).to_have_value("第一行")
    hand.press(hand.page.locator(".line").first.get_by_role("button", name="Text"))
    hand.press("All correct")
    person.sees("Nothing to review")

    hand.page.goto(f"/{team.path}/review")
    person.wait_for_photo()
    use_header(hand)
    use_view_tools(hand, team)

    def mark(number, name):
        """In a row that is not the chosen one, which must not move."""
        row = hand.page.locator(f".line[style='top: {94 * (number - 1)}px;']")
        button = row.get_by_role("button", name=name)
        button.scroll_into_view_if_needed()
        before = button.bounding_box()
        hand.press(button)
        expect(row.locator("[aria-pressed=true]")).to_have_text(re.compile(name))
        assert button.bounding_box() == before

    first = hand.page.locator(".line").first
    assert first.locator(".line-text").bounding_box()["width"] > 0.8 * first.bounding_box()["width"]
    mark(1, "Text")
    hand.write("Correct text of line 1", "第壹行")
    mark(2, "Box")
    hand.drag((180, 210), (220, 220))
    mark(3, "Extra")
    mark(4, "Legibility")
    hand.write("Remark on line 3", "花纹")
    for top in (300, 450):
        hand.drag((550, top), (750, top + 60))
    hand.press(person.button("Missed").last)
    hand.write("Correct text of line 15", "漏了")
    person.inspect(f"review-{device}")
    with hand.page.expect_request("**/verdict") as sent:
        hand.press("Submit 5 errors")
    person.sees("is accepted")
    hand.press("Close")
    expect(hand.page.get_by_text("is accepted")).to_have_count(0)

    faults = sent.value.post_data_json["faults"]
    assert [(one["line"], one["kind"], one["remark"]) for one in faults] == [
        (0, "text", ""),
        (1, "box", ""),
        (2, "extra", "花纹"),
        (3, "illegible", ""),
        (None, "missed", ""),
    ]
    stored = team.submitted()["lines"]
    assert [one["text"] for one in (*stored[:2], stored[-1])] == ["第壹行", "第2行", "漏了"]
    assert (len(stored), stored[2]["illegible"]) == (14, True)
    assert near(stored[1]["points"][2], (220, 220), 3)
    leave(hand, team)
