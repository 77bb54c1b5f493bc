"""Fixing labels that have been submitted: in the editor, in the Lines view, and by the thousand."""

import re

import pytest
from playwright.sync_api import expect

from mlcore.synth import signs
from tests.browser.pace import glance
from tests.browser.person import PHONE
from tests.browser.pictures import blank, line
from tests.browser.team import jpeg, label_file
from tests.site import wait_until

TEXTS = (["电话138OO", "地下車庫"], ["2O2室", "OK便利"], ["车库入口", "１2号"])


@pytest.fixture
def labelled(team):
    """Three signs from two drives, with slips in their labels."""
    made = {f"drive_{n // 2}/{n % 2}.jpg": signs.generate(n) for n in range(3)}
    labels = {
        path: [type(one)(one.points, text) for one, text in zip(sign.lines, texts, strict=False)]
        for (path, sign), texts in zip(made.items(), TEXTS, strict=True)
    }
    files = {path: jpeg(sign.pixels) for path, sign in made.items()} | {"labels.json": label_file(labels)}
    team.admin.wait(team.admin.upload(team.id, files))


def stored(team):
    return [[one["text"] for one in image["annotations"][0]["labels"]["lines"]] for image in team.images()]


def fields(person):
    return person.page.locator(".marked-field input")


def test_an_admin_finds_slips_by_a_check_replaces_them_and_undoes_that(team, labelled):
    admin = team.open("quality", team.admin)
    admin.follow("Letter in a number: 2")
    admin.sees("Lines: 2, in photos: 2")
    admin.follow("Clear the filters")
    admin.fill("Search the lines", "车库")
    expect(admin.page.locator(".found-line mark")).to_have_text(["车库", "車庫"])
    admin.page.get_by_label("Kind of search").select_option("Exact")
    admin.fill("Search the lines", "O")
    expect(fields(admin)).to_have_count(3)
    admin.inspect("lines")

    admin.fill("Replace with", "0")
    admin.press("Enter")
    admin.page.get_by_role("checkbox", name="0K便利").uncheck()
    admin.inspect("replace-preview")
    admin.button("Replace in 2 lines").click()
    admin.sees("Replaced: 2")
    expect(fields(admin)).to_have_count(1)
    assert stored(team)[:2] == [["电话13800", "地下車庫"], ["202室", "OK便利"]]
    admin.inspect("replaced")
    admin.button("Undo").click()
    admin.sees("Put back: 2")
    assert stored(team) == list(TEXTS)
    admin.page.go_back()
    expect(admin.page.get_by_label("Search the lines")).to_have_value("车库")


def test_a_reviewer_edits_lines_by_keyboard_and_loses_none_while_offline(team, labelled):
    person = team.open("lines?sort=photo", team.member("reviewer", "reviewer"))
    fields(person).first.fill("电话13800")
    person.press("Enter")
    person.sees("Saved")
    person.type("乱")
    person.press("Escape", "ArrowDown", "Alt+i")
    wait_until(lambda: team.images()[1]["annotations"][0]["labels"]["lines"][0]["illegible"], "the flag", 10)
    person.context.set_offline(True)
    fields(person).nth(3).fill("OK便利店")
    person.press("Enter")
    person.sees("Not saved")
    person.follow("Chunks")
    person.context.set_offline(False)
    wait_until(lambda: stored(team)[1][1] == "OK便利店", "the retry", 10)
    assert stored(team)[0] == ["电话13800", "地下車庫"]

    person.page.goto(f"/{team.path}/lines?sort=photo")
    fields(person).nth(4).fill("车库进口")
    [row] = team.admin.get(f"{team.path}/lines?sort=photo")["results"][4:5]
    team.admin.patch(f"labels/{row['annotation']}/lines/0", {"text": "车库出口"})
    person.press("Enter")
    person.sees('It now reads "车库出口"')
    person.button("Overwrite").click()
    wait_until(lambda: stored(team)[2][0] == "车库进口", "the overwrite", 10)

    fields(person).nth(5).focus()
    person.press("Alt+e")
    expect(person.wait_for_photo().field(2)).to_be_focused()
    person.sees("Full and half width mixed")
    person.field(2).fill("12号")
    person.page.reload()
    person.sees("changes that you left unsaved")
    person.inspect("edit")
    person.button("Save", exact=False).click()
    expect(fields(person).nth(5)).to_have_value("12号")
    expect(fields(person).nth(5)).to_be_focused()


def test_an_admin_browses_the_gallery_by_its_address_edits_restores_and_sends_back(team, labelled, tmp_path):
    admin = team.open("photos", team.admin)
    expect(admin.page.locator(".gallery-actions")).to_contain_text("Photos: 3")
    (sheet := tmp_path / "sheet.csv").write_text(
        "file,place\ndrive_0/0.jpg,上海\ndrive_1/0.jpg,北京\n", "utf-8"
    )
    admin.button("Columns").click()
    admin.page.get_by_role("region", name="Further columns").locator("input[type=file]").set_input_files(
        sheet
    )
    admin.sees("Columns: place. Photos: 2.")
    admin.page.get_by_text("Table", exact=True).click()
    admin.button("Path", exact=False).click()
    admin.inspect("gallery-table")
    admin.button("drive_0/0.jpg").click()
    admin.press("ArrowRight")
    admin.sees("2 / 3")
    admin.follow("Edit the full label")
    admin.wait_for_photo().field(1).fill("202室")
    admin.press("Control+Enter")
    admin.sees("2 / 3")
    admin.page.get_by_text("History", exact=True).click()
    expect(admin.page.locator(".differences ins")).to_have_text("202室")
    admin.inspect("history-differences")
    admin.button("Restore").click()
    admin.sees("Restored")
    assert stored(team) == list(TEXTS)
    admin.page.go_back()
    expect(admin.page.get_by_role("dialog")).to_have_count(0)

    admin.page.get_by_label("Column", exact=True).select_option("place")
    expect(admin.page.locator(".gallery-actions")).to_contain_text("Photos: 2")
    admin.page.get_by_label("Select drive_0/0.jpg").check()
    admin.button("Select all 2 that match").click()
    admin.button("More").click()
    admin.page.get_by_role("menuitem", name="Send back").click()
    admin.page.get_by_role("radio", name="Rework").check()
    admin.fill("Remark", "零不是字母")
    admin.inspect("send-back")
    admin.button("Send").click()
    admin.sees("Labels sent: 2")
    team.open("label/full").sees("Sent back by root. 零不是字母")


@pytest.mark.parametrize("locale", ["en-GB", "zh-CN"])
def test_the_lines_and_the_gallery_fit_a_phone(team, labelled, locale):
    for place, part in (("lines?text=O", ".found-line"), ("photos", ".gallery li")):
        page = (admin := team.open(place, team.admin, **PHONE, locale=locale)).page
        page.locator(part).first.wait_for()
        admin.inspect(f"{place[:5]}-phone-{locale}")
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]


def test_an_annotator_is_warned_of_a_slip_and_reopens_their_last_submit(team):
    team.add([blank(), blank(640)], "full", {0: [line(100, 100, "面馆")]})
    person = team.open("label/full").wait_for_photo()
    expect(person.page.locator(".short-id")).to_have_text(team.images()[0]["key"][:8])
    person.field(1).fill("1O1")
    person.sees("Letter in a number")
    person.press("Control+Enter")
    person.sees("A check has flagged a line")
    person.inspect("check")
    person.press("Control+Enter")
    expect(person.field(1)).to_have_count(0)
    glance(person)
    person.press("e")
    person.field(1).fill("101")
    person.press("Control+Enter")
    expect(person.page).to_have_url(re.compile("/label/full$"))
    assert team.submitted()["lines"][0]["text"] == "101"
    expect(person.page.locator(".short-id")).to_have_text(team.images()[1]["key"][:8])
