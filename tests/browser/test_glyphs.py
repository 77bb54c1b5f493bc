import json
from itertools import product

from PIL import Image
from playwright.sync_api import expect

from mlcore.glyphs.cells import cells
from tests.browser.person import PHONE
from tests.glyphs import STROKES, crop
from tests.signs import sign, sign_files

BUILDING = {"timeout": 240_000}


def sketch(person):
    pad = person.page.get_by_role("img", name="Sketch pad").bounding_box()
    for stroke in STROKES:
        (x, y), end = ((pad["x"] + 10 + 1.4 * x, pad["y"] + 10 + 1.4 * y) for x, y in stroke)
        person.page.mouse.move(x, y)
        person.page.mouse.down()
        person.page.mouse.move(*end, steps=5)
        person.page.mouse.up()


def test_one_key_a_box_and_one_click_put_a_character_at_the_caret(team):
    (made,) = team.add_signs(1, "full", prefilled=True)
    text, (at, box) = made.lines[0].text, list(cells(made.lines[0]))[1]
    person = team.open("label/full").wait_for_photo()
    person.field(1).fill(text[:at] + text[at + 1 :])
    person.press("Home", *["ArrowRight"] * at, "Alt+a")
    person.drag(box[0], box[2])
    expect(person.button(f"Insert {text[at]}")).to_be_visible(**BUILDING)
    person.inspect("lookup")
    person.button(f"Insert {text[at]}").click()
    expect(person.field(1)).to_have_value(text)
    person.page.wait_for_function("at => document.activeElement.selectionStart === at + 1", arg=at)
    person.press("Control+z")
    expect(person.field(1)).to_have_value(text[:at] + text[at + 1 :])

    person.press("Alt+a")
    places = product(range(0, 300, 20), repeat=2)
    x, y = min(places, key=lambda at: made.pixels[at[1] :, at[0] :][:20, :20].std(axis=(0, 1)).sum())
    person.drag((x + 2, y + 2), (x + 18, y + 18))
    person.sees("No shape found")
    person.press("Escape")
    expect(person.page.get_by_role("region", name="Character lookup")).to_have_count(0)
    expect(person.field(1)).to_be_focused()


def test_a_keyword_is_sketched_on_a_phone_and_picked_by_its_number(team):
    team.add_signs(1, "weak")
    person = team.open("label/weak", **PHONE).wait_for_photo()
    person.page.get_by_label("Keyword", exact=True).fill("老")
    person.button("Find a character by its shape").click()
    sketch(person)
    expect(person.button("Insert 王")).to_be_visible(**BUILDING)
    person.inspect("lookup-phone")
    person.press(person.button("Insert 王").get_attribute("data-key"), "Enter")
    assert team.submitted()["keywords"][0]["text"] == "老王"


def test_an_admin_searches_the_labels_and_the_command_shares_the_index(team, tmp_path):
    team.admin.wait(team.admin.upload(team.id, sign_files(full=range(4))))
    admin, character = team.open("characters", team.admin), sign(0).lines[0].text[1]
    admin.button("Index them now").click()
    expect(admin.page.get_by_text("not yet indexed")).to_have_count(0, timeout=60_000)
    admin.page.get_by_label("Character", exact=True).fill(character)
    admin.button("Find").click()
    expect(admin.page.get_by_role("article").first).to_have_accessible_name(f"Typed as {character}")
    (tmp_path / "notes.ttf").write_text("no font")
    admin.page.locator("input[type=file]").set_input_files(tmp_path / "notes.ttf")
    admin.sees("not a TrueType")
    admin.inspect("characters")

    (folder := tmp_path / "crops").mkdir()
    Image.fromarray(crop("龘")).save(folder / "罕见.png")
    Image.new("RGB", (40, 40), "red").save(folder / "blank.png")
    (folder / "broken.jpg").write_bytes(b"\xff\xd8")
    done = team.site.run("glyph", folder, "--out", tmp_path / "found.json")
    found = json.loads((tmp_path / "found.json").read_bytes())
    assert (done.returncode, found["blank"], found["罕见"][0], len(found["罕见"]), len(found)) == (
        0,
        [],
        "龘",
        10,
        2,
    )
    assert "blank.png: no shape found" in done.stderr
    assert "broken.jpg" in done.stderr
