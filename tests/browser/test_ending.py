"""Finding one's way through a project, and archiving, copying and deleting it."""

import pytest
from playwright.sync_api import expect

from tests.browser.person import PHONE
from tests.browser.pictures import blank, line
from tests.browser.team import jpeg


def test_an_admin_follows_the_next_steps_and_then_archives_copies_and_deletes(team):
    admin = team.open("", team.admin)
    admin.page.on("dialog", lambda dialog: dialog.accept())
    admin.sees("Bring in photos")
    expect(admin.page.get_by_role("link", name="Start")).to_have_count(0)
    team.admin.wait(team.admin.upload(team.id, {"a.jpg": jpeg(blank())}, tasks="full"))
    admin.page.reload()
    admin.follow("Invite people")
    team.label("annotator", lines=[{"points": line(9, 9, "").points, "text": "面"}])
    admin.page.reload()
    admin.fill("Search the people", "ANNO")
    admin.page.get_by_label("Select all that are shown").check()
    admin.button("Pause them").click()
    admin.sees("Paused by an admin")

    admin.follow("Settings")
    admin.button("Archive").click()
    admin.sees("This project is archived")
    admin.button("Start the next from it").click()
    admin.page.get_by_role("textbox", name="Name").fill(name := f"Next {team.id}")
    admin.button("Create project").click()
    admin.follow("People")
    admin.sees("Paused by an admin")

    admin.page.goto(f"/{team.path}/settings")
    admin.button("Delete…").click()
    admin.page.get_by_label("Delete the record of that work too").check()
    expect(admin.button("Delete for good")).to_be_disabled()
    admin.fill("Type the project's name", old := team.admin.get(team.path)["name"])
    admin.inspect("delete-project")
    admin.button("Delete for good").click()
    admin.sees(name)
    expect(admin.page.get_by_text(old, exact=True)).to_have_count(0)
    admin.inspect("projects")


@pytest.mark.parametrize("options", [{"locale": "en-GB"}, PHONE | {"locale": "zh-CN"}], ids=["desk", "phone"])
def test_every_section_opens_from_the_sidebar_in_the_dark_and_the_editor_stays_light(team, options):
    team.admin.patch(team.path, {"template": "shop_signs", "working_alone": True})
    team.add([blank(), blank(640)], "full")
    team.label("长" * 30, lines=[{"points": line(9, 9, "").points, "text": "面", "fields": {"kind": "name"}}])
    admin = team.open("", team.admin, color_scheme="dark", **options)
    page, width = admin.page, admin.page.viewport_size["width"]
    links = page.locator(".sidebar a")
    expect(links).to_have_count(19)
    for link in links.all():
        if not link.is_visible():
            page.locator(".sidebar > button").tap()
        link.click()
        expect(link).to_have_attribute("aria-current", "page")
        expect(page.locator("section").first).to_be_visible()
        expect(page.locator(".mantine-Loader-root")).to_have_count(0)
        admin.inspect(f"dark-{width}-{page.url.rpartition('/')[2].strip('0123456789')}")
        assert page.evaluate("document.documentElement.scrollWidth") <= width, page.url
    page.goto(f"/{team.path}/label/full")
    expect(admin.wait_for_photo().page.locator("html")).to_have_attribute(
        "data-mantine-color-scheme", "light"
    )
