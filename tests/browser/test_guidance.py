"""Writing guidelines, reading them on the first task, and asking and answering a question."""

from playwright.sync_api import expect

from tests.browser.pace import glance
from tests.browser.pictures import blank, line
from tests.browser.team import jpeg

TEXT = "# 规则\n**整行**\n<script>alert(1)</script>\n\n[x](javascript:alert(1)) ![远](http://localhost:9/a)\n"


def test_guidelines_open_once_and_a_question_comes_back_with_its_answer(team, tmp_path):
    team.add([blank(), blank(640), blank(700)], "full", {1: [line(100, 100, "面馆"), line(100, 300, "24h")]})
    team.label("first", lines=[{"points": line(100, 100, "").points, "text": "示例"}])
    (picture := tmp_path / "a.jpg").write_bytes(jpeg(blank(200, 100)))
    admin = team.open("guidelines", team.admin)
    admin.fill("Guidelines for annotators", TEXT)
    admin.page.locator("input[type=file]").set_input_files(picture)
    expect(admin.page.locator(".guidelines img")).to_have_count(1)
    admin.button("Save").click()
    admin.sees("Saved")
    admin.page.goto(f"/{team.path}/photos?photo={team.images()[0]['id']}")
    admin.button("Use as an example").click()
    admin.page.get_by_role("dialog").get_by_label("Show", exact=True).select_option("1. 示例")
    admin.page.get_by_role("radio", name="Wrong").check()
    admin.fill("Why", "框太松")
    admin.button("Add to the guidelines").click()
    expect(admin.button("Add to the guidelines")).to_have_count(0)

    person = team.open("label/full")
    person.sees("框太松")
    person.sees("<script>alert(1)</script>")
    expect(person.page.locator(".guidelines a")).to_have_count(0)
    expect(person.page.locator(".guidelines img")).to_have_js_property("naturalWidth", 200)
    person.inspect("guidelines-first-task")
    person.press("Escape")
    person.wait_for_photo().field(2).fill("24小时")
    glance(person)
    person.button("Skip").click()
    person.fill("Or ask about the selected line", "数字要单独画框吗？")
    person.inspect("ask")
    person.button("Ask").click()
    expect(person.field(1)).to_have_count(0)

    admin.page.goto(f"/{team.path}/inbox")
    admin.fill("Your answer", "不用")
    admin.inspect("inbox")
    admin.button("Answer").click()
    admin.sees("No question is waiting")
    person.page.goto(f"/{team.path}")
    team.member("annotator").delete(f"{team.path}/claim")
    person.follow("Start: Full labels")
    person.sees("Answer: 不用")
    expect(person.field(2)).to_have_value("24小时")
    expect(person.field(2)).to_be_focused()
    person.inspect("answered")
