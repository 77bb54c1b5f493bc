"""Defining fields, setting them and grouping signs in the editor, and reviewing and counting them."""

import pytest
from playwright.sync_api import expect

from tests.browser.pace import glance
from tests.browser.person import PHONE
from tests.browser.pictures import blank, line
from tests.browser.team import jpeg, label_file
from tests.site import wait_until

LINES = [
    line(100, 100, "福记面馆"),
    line(100, 165, "电话138"),
    line(100, 350, "欢迎光临"),
    line(500, 450, "人民路9号"),
]
LIGHT = {
    "name": "Light",
    "type": "choice",
    "scope": "photo",
    "required": True,
    "choices": [{"name": "Day", "key": "."}, {"name": "Night"}],
}


@pytest.fixture
def shops(team):
    team.admin.patch(
        team.path,
        {
            "template": "shop_signs",
            "fields": [LIGHT, {"name": "Note", "type": "text", "key": ";"}],
            "pass_percent": 0,
        },
    )
    team.add([blank()], "full", {0: LINES})
    return team


def chips(person, number):
    return person.page.locator(".line").nth(number - 1).locator(".value-chip")


def kinds(label):
    return [(one.get("fields", {}).get("kind"), one.get("sign")) for one in label["lines"]]


def test_an_annotator_sets_fields_and_signs_by_keyboard_and_a_reviewer_corrects_them(shops):
    person = shops.open("label/full").wait_for_photo()
    expect(chips(person, 2).last).to_have_attribute("title", "Suggested by the model: Sign 1")
    glance(person)
    person.press("Control+Enter")
    person.sees("This line needs its “Kind”")
    person.press("7", "Enter", "Alt+8", "Alt+;")
    person.type("座机")
    person.field(3).click()
    person.press("Alt+d", "Alt+d", "Alt+0")
    expect(chips(person, 4)).to_have_text(["Advert"])
    person.press("Alt+z")
    expect(chips(person, 4)).to_have_text(["Kind?"])
    person.press("Alt+y", "Escape", "n")
    person.drag((50, 320), (780, 560))
    person.inspect("fields-editor")
    person.press("f")
    expect(chips(person, 4)).to_have_text(["Advert", "Sign 2"])
    expect(chips(person, 1)).to_have_text(["Shop name", "Sign 1"])

    person.page.reload()
    expect(chips(person.wait_for_photo(), 2)).to_have_text(["Note: 座机", "Phone", "Sign 1"])
    glance(person)
    person.press("Control+Enter")
    person.sees("The photo needs its “Light”")
    person.press(".", "Control+Enter")
    assert kinds(shops.submitted()) == [("name", 1), ("phone", 1), ("advert", 2), ("advert", 2)]

    reviewer = shops.open("review", shops.member("reviewer", "reviewer")).wait_for_photo()
    reviewer.press(*["ArrowDown"] * 4, "9")
    reviewer.page.get_by_label("Sign", exact=True).select_option("In no sign")
    reviewer.page.get_by_text("The photo's fields").click()
    reviewer.button("Night").click()
    reviewer.inspect("fields-review")
    reviewer.button("Submit 2 errors", exact=False).click()
    reviewer.sees("is accepted")
    assert (kinds(shops.submitted())[3], shops.submitted()["photo_fields"]) == (
        ("address", None),
        {"light": "night"},
    )

    admin = shops.open("", shops.admin)
    admin.page.get_by_role("region", name="Kind").scroll_into_view_if_needed()
    admin.inspect("fields-overview")
    admin.follow("Advert")
    admin.sees("Lines: 1, in photos: 1")
    admin.button("Fields").click()
    admin.fill("Note", "横幅")
    admin.inspect("fields-lines")
    admin.button("Done").click()
    admin.sees("Saved")
    expect(admin.button("Done")).to_have_count(0)
    admin.button("Set a field on all").click()
    admin.button("Other").click()
    admin.page.get_by_role("dialog").get_by_role("button", name="Preview").click()
    admin.button("Change one line", exact=False).click()
    admin.sees("Replaced: 1")
    assert shops.submitted()["lines"][2]["fields"] == {"kind": "other", "note": "横幅"}


@pytest.mark.parametrize("locale", ["en-GB", "zh-CN"])
def test_fields_are_set_by_touch_on_a_phone(shops, locale):
    person = shops.open("label/full", **PHONE, locale=locale).wait_for_photo()
    for tick in person.page.locator(".line-tick").all():
        tick.tap()
    person.inspect(f"fields-phone-{locale}")
    person.button("Other").tap()
    person.button("Night").tap()
    person.page.locator("header button").last.tap()
    assert kinds(shops.submitted()) == [("other", 1), ("other", 1), ("other", None), ("other", None)]


def test_an_admin_takes_fields_from_a_preview_and_changes_them_in_the_settings(team, tmp_path):
    (photo := tmp_path / "a.jpg").write_bytes(jpeg(blank()))
    art = label_file({"a": LINES[:1]}).replace(b'"points"', b'"language": "Chinese", "points"')
    (labels := tmp_path / "art.json").write_bytes(art)
    admin = team.open("photos", team.admin)
    admin.page.locator("input[type=file]").first.set_input_files([photo, labels])
    admin.button("Preview").click()
    admin.sees("language (One choice) Chinese")
    admin.inspect("fields-preview")
    admin.button("Create them with the import").click()
    expect(admin.page.get_by_label("Create the fields")).to_be_checked()
    admin.button("Import").click()
    wait_until(team.images, "the photo")
    assert team.submitted()["lines"][0]["fields"] == {"language": "chinese"}

    admin.page.goto(f"/{team.path}/fields")
    admin.fill("Choice 1", "中文")
    admin.button("Add a choice").click()
    admin.fill("Choice 2", "中文")
    admin.button("Save the fields").click()
    admin.sees("is there already")
    admin.fill("Choice 2", "Latin")
    admin.page.get_by_label("Key of Latin").select_option("8")
    admin.inspect("fields-settings")
    admin.button("Save the fields").click()
    admin.sees("Saved")
    choices = team.admin.get(team.path)["fields"][0]["choices"]
    assert [(one["id"], one["name"], one["key"]) for one in choices] == [
        ("chinese", "中文", ""),
        ("latin", "Latin", "8"),
    ]
