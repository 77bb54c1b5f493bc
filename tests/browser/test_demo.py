"""The demo, with no model: every role and every kind of work, in both languages."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.pace import glance
from tests.browser.person import Person, launch
from tests.client import Client
from tests.site import Site, wait_until

PASSWORD = "streetscribe"


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    no_models = {"STREETSCRIBE_MODELS": tmp_path_factory.mktemp("no-models")}
    with Site(tmp_path_factory.mktemp("demo"), no_models, "demo --no-training") as site:
        yield site


def close_guidelines(person):
    """They open with each person's first task."""
    person.sees("Draw one box")
    with person.page.expect_response("**/guidelines/seen"):
        person.press("Escape")


def test_a_confirm_sheet_takes_a_click_for_each_wrong_box_and_enter(demo, visit):
    person = visit(demo.url)
    person.page.goto("/")
    person.inspect("sign-in")
    person.button("Annotator").click()
    person.follow("Start: Confirming boxes")
    close_guidelines(person)
    cards = person.page.locator(".match")
    expect(cards.locator("image[data-loaded]")).to_have_count(12)
    cards.nth(2).click()
    person.press(*["ArrowRight"] * 5, "Space")
    expect(person.button("Accept 10, reject 2")).to_be_visible()
    person.inspect("confirm")
    person.page.reload()
    expect(cards.locator("image[data-loaded]")).to_have_count(12)
    cards.nth(0).focus()
    person.press("Enter")
    person.sees("No tasks left")

    reviewer = Client(demo.url).sign_in("reviewer", PASSWORD)
    while (item := reviewer.post("projects/1/review")["item"])["kind"] != "confirm":
        reviewer.post(f"review-items/{item['id']}/verdict", {"faults": []})
    checker = visit(demo.url, reviewer)
    checker.page.goto("/projects/1/review")
    close_guidelines(checker)
    rejected = 0
    for number in range(1, 13):
        checker.sees(f"photo {number} of 12")
        rejected += glance(checker).page.get_by_role("img", name="Rejected").count()
        checker.press("Enter")
    checker.sees("is accepted: 100.0% of 12")
    assert rejected == 2

    person.page.goto("/projects/1")
    expect(person.page.get_by_role("row", name="Confirming boxes")).to_have_text(re.compile("boxes1200"))
    person.sees(re.compile(r"of \d+ lines or keywords checked"))
    person.inspect("record")


def test_with_no_model_the_admin_is_told_and_drawing_works(demo, visit):
    admin = Client(demo.url).sign_in("admin", PASSWORD)
    wait_until(lambda: admin.get("projects/1/notices"), "the notice")
    person = visit(demo.url, admin)
    person.page.goto("/projects/1")
    person.sees("STREETSCRIBE_MODELS")
    person.follow("Start: Full labels")
    person.wait_for_photo().press("m")
    person.click((400, 200))
    person.sees("No model is available")
    person.press("q")
    person.drag((100, 100), (300, 160))
    expect(person.field(1)).to_be_focused()


def test_every_page_and_its_errors_are_in_chinese_for_a_chinese_browser(demo, visit):
    person = visit(demo.url, locale="zh-CN")
    person.page.goto("/")
    person.fill("用户名", "admin")
    person.fill("密码", "wrong")
    person.press("Enter")
    expect(person.page.get_by_role("alert")).to_have_text(re.compile("^[^a-zA-Z]+密码[^a-zA-Z]+$"))
    person.button("管理员").click()
    person.sees("Demo 演示")

    for place in (
        "",
        "photos",
        "people",
        "chunks",
        "quality",
        "costs",
        "pay",
        "audit",
        "review/conflict",
        "models",
        "export",
        "settings",
        "inbox",
        "lines",
        "label/weak",
        "label/full",
    ):
        person.page.goto(f"/projects/1/{place}")
        person.page.wait_for_load_state("networkidle")
        assert not re.search(r"\b[a-z]+ [a-z]+ [a-z]+ [a-z]+\b", without_guidelines(person)), place
    person.press("?")
    person.sees("旋转阅读方向")
    person.inspect("keys-zh")
    person.press("Escape")
    expect(person.page.get_by_role("dialog")).to_have_count(0)
    person.press("g")
    person.sees("每行文字画一个框")

    person.page.goto("/projects/1/settings")
    person.fill("抽检比例（%）", "三十")
    person.button("保存").click()
    expect(person.page.get_by_role("alert").last).to_contain_text("整数")
    person.inspect("settings-zh")
    person.button("English").click()
    person.sees("Spot-checks")
    person.page.goto("/account")
    person.fill("Name", "script")
    person.button("Create token").click()
    token = person.page.locator("code").inner_text()
    assert (
        Client(demo.url, {"Authorization": f"Bearer {token}"}).get("session")["user"]["username"] == "admin"
    )
    person.inspect("account")


def without_guidelines(person):
    """The page's own text: the guidelines are the admin's."""
    return re.sub(r"Draw one box.*?shop's name\.", "", person.page.locator("body").inner_text(), flags=re.S)


def test_chinese_shows_whatever_fonts_the_system_has(demo, playwright):
    page = Person(launch(playwright), demo.url, locale="zh-CN").page
    page.goto("/")
    # An ideograph is one em wide, and the box for a missing one is not.
    page.wait_for_function("""() => {
        const title = document.querySelector('h1'), range = new Range();
        return title && (range.selectNodeContents(title), true)
            && range.getBoundingClientRect().width > 1.9 * parseFloat(getComputedStyle(title).fontSize);
    }""")
    assert page.locator("h1").inner_text() == "登录"
