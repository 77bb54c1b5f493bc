"""Review with corrections, conflicts, disputes, gold and pay, as each role meets them."""

import csv
import io
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.pictures import blank
from tests.site import wait_until


def line(row, text):
    top = 100 + 120 * row
    return {"points": [[100, top], [400, top], [400, top + 60], [100, top + 60]], "text": text}


def label(team, name, *lines):
    person = team.member(name)
    (task,) = person.post(f"{team.path}/claim", {"kind": "full"})["assignments"]
    person.post(f"leases/{task['lease']}/submit", {"lines": lines, "activity": [1, 0]})
    return person


def accepted(team):
    labels = wait_until(
        lambda: [one for one in team.images()[0]["annotations"] if one["accepted"]], "acceptance"
    )
    return labels[0]["labels"]["lines"]


def test_a_reviewer_corrects_by_keyboard_the_annotator_disputes_and_the_admin_overturns(team):
    team.admin.patch(team.path, {"pass_percent": 0})
    team.add([blank()], "full")
    annotator = label(team, "annotator", line(0, "兰州拉而"), line(1, "多余"), line(2, "外卖"))
    reviewer = team.open("review", team.member("reviewer", "reviewer")).wait_for_photo()
    reviewer.press("ArrowDown", "1", "Backspace")
    reviewer.type("面")
    reviewer.press("ArrowDown", "3", "ArrowDown", "2")
    reviewer.drag((400, 400), (440, 410))
    reviewer.drag((500, 100), (700, 160))
    reviewer.type("清真")
    reviewer.inspect("review-corrections")
    reviewer.press("Enter")
    reviewer.sees("is accepted")
    lines = accepted(team)
    assert [one["text"] for one in lines] == ["兰州拉面", "外卖", "清真"]
    assert lines[1]["points"][2] == pytest.approx([440, 410], abs=2)

    person = team.open("", annotator)
    card = person.page.get_by_role("article").filter(has_text="Labelled: 多余")
    card.get_by_role("button", name="Dispute").click()
    person.type("这是<b>店名</b>")
    person.press("Enter")
    expect(card).to_contain_text("Disputed")
    person.inspect("feedback")

    admin = team.open("", team.admin)
    admin.sees("A dispute awaits")
    admin.follow("Quality")
    admin.sees("Annotator: 这是<b>店名</b>")
    admin.button("Choose at random").click()
    admin.sees("used as gold: 1")
    admin.inspect("quality")
    admin.button("Overturn the error").click()
    admin.sees("No dispute is open")
    assert [one["text"] for one in accepted(team)] == ["兰州拉面", "多余", "外卖", "清真"]
    admin.button("Pause annotator").click()
    admin.sees("Paused by an admin")
    admin.follow("Audit log")
    admin.sees("Overturned an error of annotator in 0.jpg")
    admin.sees("Accuracy needed to pass (%): 98.00 → 0.00")
    admin.inspect("audit")
    person.page.reload()
    person.sees("Your work in this project is paused by an admin")


def test_a_conflict_takes_a_key_for_the_second_opinion_and_enter(team):
    team.admin.patch(team.path, {"second_opinion_percent": 100})
    team.add([blank()], "full")
    label(team, "annotator", line(0, "兰州拉而"))
    label(team, "other", line(0, "兰州拉面"), line(1, "外卖"))
    reviewer = team.open("", team.member("reviewer", "reviewer"))
    reviewer.follow("Start: Conflicts")
    reviewer.wait_for_photo().inspect("conflict")
    reviewer.press("a", "Enter")
    reviewer.sees("Nothing to review")
    reviewer.page.goto(f"/{team.path}/review")
    reviewer.wait_for_photo().press("Enter")
    assert [one["text"] for one in accepted(team)] == ["兰州拉面"]


def test_an_admin_sets_the_policy_and_the_pay_and_downloads_the_payroll(team):
    team.add([blank(), blank(640)], "full")
    admin = team.open("settings", team.admin)
    admin.sees("Full labels 0.7%")
    admin.fill("Accuracy needed to pass (%)", 95)
    admin.sees(re.compile(r"Full labels 5\d\.\d%"))
    admin.page.get_by_label("Time zone").select_option("Asia/Shanghai")
    admin.page.get_by_label("Budget", exact=True).fill("10")
    admin.page.get_by_label("Working alone").check()
    admin.button("Save").click()
    admin.sees("Saved")
    expect(admin.page.get_by_label("Time zone")).to_have_value("Asia/Shanghai")
    admin.inspect("settings")

    admin.follow("Pay")
    admin.page.get_by_label("Activity").select_option("Full labels")
    admin.page.get_by_label("Basis").select_option("per item")
    admin.fill("Rate in CNY", "2.345")
    admin.button("Set rate").click()
    admin.sees("¥2.345 per item")
    label(team, "annotator", line(0, "招牌"))
    admin.page.reload()
    adjusting = admin.page.get_by_role("region", name="Adjust somebody's pay")
    adjusting.get_by_label("Person").select_option("annotator")
    for name, value in (("Amount", "6"), ("Reason", "加班"), ("Day (optional)", "2020-01-31")):
        adjusting.get_by_label(name).fill(value)
    admin.button("Add adjustment").click()
    expect(admin.page.get_by_role("row", name="Total")).to_contain_text("¥8.35")
    admin.inspect("pay")
    with admin.page.expect_download() as download:
        admin.follow("Download CSV")
    rows = csv.DictReader(io.StringIO(Path(download.value.path()).read_text("utf-8-sig")))
    assert [row["Amount"] for row in rows] == ["2.35", "6.00"]

    admin.fill("Last day", "2020-01-31")
    admin.page.once("dialog", lambda dialog: dialog.accept())
    admin.button("Close this period").click()
    expect(admin.page.get_by_label("Period")).to_contain_text("closed: CN¥6.00")
    admin.follow("Hours and cost")
    admin.sees("84% of the budget")
    admin.inspect("dashboard")
