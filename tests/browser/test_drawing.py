import numpy as np
from playwright.sync_api import expect

from mlcore.geometry import signed_area
from mlcore.regions import as_points
from tests.browser.pictures import (
    BLUE,
    GREEN,
    RED,
    YELLOW,
    blank,
    box,
    colours_at,
    crop_of,
    flag,
    is_upright_flag,
    line,
    near,
)
from tests.site import wait_until


def editor(team):
    """Without the model, which might read something into a picture and turn its box."""
    person = team.open("label/full")
    person.context.route("**/read", lambda route: route.abort())
    return person


def test_a_new_line_takes_four_clicks_and_enter(team):
    team.add([blank()], "full")
    person = editor(team)
    quad = [(100, 110), (400, 90), (405, 160), (102, 175)]
    person.click(*quad)
    person.type('1,000 "元" <b>𠮷')
    person.press("Enter")
    person.drag((500, 400), (300, 300))
    person.press("Alt+i", "Enter", "Control+Enter")

    first, second = team.submitted()["lines"]
    assert near(first["points"], quad)
    assert first["text"] == '1,000 "元" <b>𠮷'
    assert near(second["points"], box(300, 300, 200, 100))
    assert second["illegible"]


def test_a_quad_from_any_corner_in_either_winding_is_upright_or_one_key_turns_it(team):
    picture, boxes = blank(), []
    for quarters in range(4):
        turned = np.rot90(flag(), -quarters)
        x, (height, width) = 60 + 180 * quarters, turned.shape[:2]
        picture[200 : 200 + height, x : x + width] = turned
        boxes.append(box(x, 200, width, height))
    team.add([picture], "full")
    person = editor(team)

    for quarters, corners in enumerate(boxes):
        for start in range(4):
            for winding in (1, -1):
                person.click(*(corners[(start + winding * step) % 4] for step in range(4)))
                person.press(*["Alt+r"] * quarters)
                assert is_upright_flag(crop_of(person, 1)), (quarters, start, winding)
                person.press("Alt+x")


def test_an_upright_one_stays_upright_and_a_column_is_laid_out_in_reading_order(team):
    picture = blank()
    picture[100:120, 100:112], picture[120:140, 100:112] = RED, BLUE
    for place, colour in enumerate((RED, GREEN, BLUE, YELLOW)):
        picture[100 + 40 * place : 140 + 40 * place, 300:340] = colour
    picture[100:120, 300:340] = YELLOW
    team.add([picture], "full")
    person = editor(team)
    for corners, text in ((box(100, 100, 12, 40), "1"), (box(300, 100, 40, 160), "欢迎光临")):
        person.click(*corners)
        person.type(text)
        person.press("Enter")

    one, column = crop_of(person, 1), crop_of(person, 2)
    assert one.shape[0] > 2 * one.shape[1]
    assert colours_at(one, (0.5, 0.3), (0.5, 0.7)) == [RED, BLUE]
    assert colours_at(column, *[(x / 8, 0.7) for x in (1, 3, 5, 7)]) == [RED, GREEN, BLUE, YELLOW]
    assert colours_at(column, (1 / 8, 0.3)) == [YELLOW]
    person.press("Control+Enter")
    assert near(team.submitted()["lines"][1]["points"], box(300, 100, 40, 160))


def test_a_curved_line_gets_a_straight_crop(team):
    y, x = np.mgrid[:600, :800]
    radius = np.hypot(x - 400, y - 450)
    picture = blank()
    for outer, left, colour in ((1, 1, RED), (1, 0, GREEN), (0, 0, BLUE), (0, 1, YELLOW)):
        picture[(abs(radius - 270) < 30) & ((radius > 270) == outer) & ((x < 400) == left)] = colour
    angles = np.radians(np.linspace(160, 20, 6))
    top, bottom = (
        [(400 + r * np.cos(angle), 450 - r * np.sin(angle)) for angle in angles] for r in (300, 240)
    )
    team.add([picture], "full")
    person = editor(team)
    person.wait_for_photo()
    person.press("c")
    person.click(*bottom, *top[::-1])
    person.press("Enter")
    person.type("COFFEE")

    crop = crop_of(person, 1)
    assert is_upright_flag(crop)
    assert colours_at(crop, (0.05, 0.25), (0.95, 0.8)) == [RED, BLUE]
    person.press("Control+Enter")
    assert near(team.submitted()["lines"][0]["points"], top + bottom[::-1])


def test_bad_shapes_are_mended_or_refused_with_the_reason(team):
    team.add([blank()], "full")
    person = editor(team)
    person.click((100, 100), (200, 100), (300, 100), (400, 100))
    person.sees("That shape has no area")
    person.press("c")
    person.click((100, 300), (500, 400), (300, 200), (320, 480), (480, 250), (120, 420))
    person.press("Enter")
    person.sees("That shape crosses itself")
    assert person.texts() == []

    person.press("q")
    person.click((100, 100), (300, 160), (300, 100), (100, 160))
    person.type("bow tie")
    person.click((700, 500), (808, 500), (808, 560), (700, 560))
    person.type("edge")
    person.drag((700, 500), (750, 590))
    person.press("Control+Enter")
    bow_tie, off_edge = team.submitted()["lines"]
    assert near(bow_tie["points"], box(100, 100, 200, 60))
    assert max(x for x, _y in off_edge["points"]) == 800
    assert signed_area(as_points(off_edge["points"])) > 0


def test_corners_drag_and_nudge_and_all_of_it_undoes(team):
    team.add([blank()], "full", {0: [line(100, 100, "欢迎光临")]})
    person = editor(team)
    person.click((150, 120))
    person.drag((260, 140), (300, 170))
    expect(person.field(1)).to_be_focused()
    person.click((300, 170))
    person.press("Shift+ArrowRight")
    person.drag((150, 120), (150, 220))
    step = 10 / (person.on_screen((1, 0))[0] - person.on_screen((0, 0))[0])
    person.press("Escape", "Control+z", "Control+z", "Control+Shift+z", "Control+Enter")

    assert near(
        team.submitted()["lines"][0]["points"], [(100, 100), (260, 100), (300 + step, 170), (100, 140)]
    )


def test_lines_split_at_the_caret_and_merge(team):
    team.add(
        [blank()],
        "full",
        {0: [line(100, 100, "欢迎光临"), line(100, 300, "老北", 80), line(185, 300, "京", 40)]},
    )
    person = editor(team)
    person.click((150, 120))
    person.press("ArrowLeft", "Alt+s")
    person.click((200, 320))
    person.press("Alt+j")
    assert person.texts() == ["欢迎光", "临", "老北京"]
    person.press("Control+Enter")
    boxes = [one["points"] for one in team.submitted()["lines"]]
    assert near(boxes, [box(100, 100, 120, 40), box(220, 100, 40, 40), box(100, 300, 125, 40)])


def test_the_view_zooms_at_the_cursor_pans_brightens_and_hides_the_boxes(team):
    team.add([blank()], "full", {0: [line(100, 100, "欢迎光临")]})
    person = editor(team)
    canvas, overlay = person.page.locator(".photo-canvas"), person.page.locator(".photo-canvas canvas").last

    def changed_by(action):
        before = canvas.get_attribute("data-view")
        action()
        expect(canvas).not_to_have_attribute("data-view", before)

    def ink(x, y, width, height):
        return overlay.evaluate(
            "(canvas, box) => canvas.getContext('2d').getImageData(...box).data.some(Boolean)",
            [x, y, width, height],
        )

    cursor = person.on_screen((300, 200))
    person.page.mouse.move(*cursor)
    changed_by(lambda: person.page.mouse.wheel(0, -200))
    assert near(person.on_screen((300, 200)), cursor)
    person.page.mouse.down(button="right")
    changed_by(lambda: person.page.mouse.move(cursor[0] + 70, cursor[1]))
    person.page.mouse.up(button="right")
    assert near(person.on_screen((300, 200)), (cursor[0] + 70, cursor[1]))

    person.press("Enter")
    changed_by(lambda: person.press("Alt+l"))
    size = canvas.bounding_box()
    assert near(person.on_screen((180, 120)), (size["x"] + size["width"] / 2, size["y"] + size["height"] / 2))
    assert ink(0, 0, 1100, 850)
    assert not ink(size["width"] / 2 - 280, size["height"] / 2 - 60, 560, 120), "nothing covers the text"
    person.press("Alt+b", "Alt+h")
    expect(canvas.locator("canvas").first).to_have_css("filter", "brightness(1.6)")
    wait_until(lambda: not ink(0, 0, 1100, 850), "the boxes to go", 10)


def test_the_blur_tool_is_disarmed_by_all_but_looking_and_the_undo_key_takes_a_blur_back(team):
    team.add([blank()], "full")
    person = editor(team).wait_for_photo()

    def covers():
        return len(team.images()[0]["covers"])

    ways = (
        lambda: person.press("Escape"),
        lambda: person.press("q"),
        person.button("Draw quads", False).click,
    )
    for number, disarm in enumerate(ways, 1):
        person.press("o")
        disarm()
        person.drag((100, 100 * number), (300, 100 * number + 50))
        expect(person.field(number)).to_be_focused()
        person.type("招牌")
        person.press("Escape")
    person.press("o")
    person.page.mouse.move(*person.on_screen((500, 100)))
    person.page.mouse.down()
    person.page.mouse.move(*person.on_screen((600, 200)))
    person.press("Escape")
    person.page.mouse.up()

    undo = person.button("Undo your last blur")
    person.press("o", "Alt+w")
    person.drag((500, 300), (600, 400))
    expect(undo).to_be_enabled()
    assert covers() == 1
    person.press("Control+z")
    wait_until(lambda: not covers(), "the blur to be undone", 10)
    assert len(person.texts()) == 3

    person.press("u")
    person.drag((500, 300), (600, 400))
    expect(undo).to_be_enabled()
    person.field(1).fill("改")
    person.press("Escape", "Control+z")
    assert (person.texts()[0], covers()) == ("招牌", 1)
    person.page.reload()
    undo.click()
    wait_until(lambda: not covers(), "the blur to be undone after a reload", 10)
