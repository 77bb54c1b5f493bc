import re

from playwright.sync_api import expect

from tests.browser.person import PHONE
from tests.pictures import photo
from tests.signs import sign_files


def test_an_admin_plans_a_budget_and_sees_why_each_task_was_chosen(team):
    without_text = {f"{seed}.jpg": photo(seed) for seed in range(6)}
    team.admin.wait(team.admin.upload(team.id, sign_files(full=range(6), bare=range(6, 8)) | without_text))
    team.admin.patch(team.path, {"random_percent": 100})
    admin = team.open("plan", team.admin)
    admin.button("Let the model choose").click()
    admin.page.get_by_role("region", name="Task selection and order").get_by_label("About this").click()
    admin.sees("20% are left to chance")
    admin.fill("Budget", 40)
    admin.page.get_by_label("Unit", exact=True).select_option("money")
    admin.button("Propose a mix").click()
    admin.sees("no pay rate")

    admin.page.get_by_label("Unit", exact=True).select_option("hours")
    admin.fill("Budget", 0.8)
    admin.button("Propose a mix").click()
    admin.sees("Too few training runs")
    expect(admin.page.get_by_text("not yet scored")).to_have_count(0, timeout=120_000)
    admin.inspect("plan")
    promised = admin.page.get_by_role("row", name="Total").get_by_role("cell").nth(1).inner_text()
    admin.button("Create these tasks").click()
    admin.sees("Tasks created:", timeout=120_000)
    assert sum(stage["to_label"] for stage in team.admin.get(f"{team.path}/progress")["stages"]) == int(
        promised
    )

    admin.page.get_by_role("switch").click()
    expect(admin.page.get_by_role("switch")).to_be_checked()
    admin.inspect("plan-created")
    assert team.admin.get(team.path)["autopilot"]
    team.admin.patch(team.path, {"autopilot": False})

    chosen = next(one for one in team.images() if one["appraisal"])
    admin.follow("Photos")
    admin.button(chosen["name"]).click()
    admin.sees("its chance of misreading")
    admin.inspect("why-chosen")


def test_a_project_with_only_weak_labels_is_offered_weak_tasks(team):
    team.admin.patch(team.path, {"random_percent": 100})
    team.admin.wait(team.admin.upload(team.id, sign_files(bare=range(6))))
    team.admin.post(f"{team.path}/tasks", {"kind": "weak", "count": 2})
    admin = team.open("plan", team.admin, **PHONE)
    expect(admin.page.get_by_label("No full labels")).to_be_checked()
    admin.fill("Budget", 1)
    admin.button("Propose a mix").click()
    expect(admin.page.get_by_role("row", name="Total").get_by_role("cell").nth(1)).to_have_text("4")
    expect(admin.page.get_by_text("Too few training runs")).to_have_count(0)
    admin.inspect("plan-weak-only")


VERSIONS = """
from annotation.jobs.models import Job
from annotation.learning.models import ModelVersion
from dataclasses import asdict
from mlcore.metrics import evaluate
for number, (hours, f, full) in enumerate([(4.4, 48, 2), (11, 54.5, 4), (20, 58, 6), (20, 61, 6)], start=1):
    job = Job.objects.create(project_id=PROJECT, kind="train", state="done")
    scores = asdict(evaluate([])) | {"end_to_end_f": f, "images": 200}
    ModelVersion.objects.create(
        project_id=PROJECT, number=number, network="ppocr", job=job, val_scores=scores, rival_scores=scores,
        rival=0, full_images=full, weak_images=0, lines=0, keywords=0, confirmed_boxes=0,
        seconds_of_work=3600 * hours,
    )
"""


def test_the_curve_names_its_versions_and_a_forecast_goes_on_from_the_newest(team):
    team.admin.wait(team.admin.upload(team.id, sign_files(full=range(6), bare=range(6, 30)), split="train"))
    team.site.run("manage", "shell", "-c", VERSIONS.replace("PROJECT", str(team.id))).check_returncode()
    admin = team.open("plan", team.admin)
    legend = admin.page.get_by_role("figure")
    expect(legend).to_contain_text(re.compile(r"20 h\s*Version 4\s*Measured 61\.0"))
    admin.fill("Budget", 100)
    admin.button("Propose a mix").click()
    admin.sees("stays unspent")
    assert float(re.search(r"Expected ([\d.]+)", legend.inner_text())[1]) > 61
    admin.inspect("plan-curve")
    phone = team.open("plan", team.admin, **PHONE)
    expect(phone.button("· Plan", exact=False)).to_be_in_viewport()
    expect(phone.page.get_by_role("figure")).to_be_visible()
    phone.inspect("plan-phone")
