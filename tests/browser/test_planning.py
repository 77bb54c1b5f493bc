from playwright.sync_api import expect

from tests.signs import sign_files


def test_an_admin_plans_a_budget_and_sees_why_each_task_was_chosen(team):
    team.admin.wait(team.admin.upload(team.id, sign_files(full=range(6), bare=range(6, 14))))
    team.admin.patch(team.path, {"random_percent": 100})
    admin = team.open("plan", team.admin)
    admin.button("Let the model choose").click()
    admin.sees("10% are left to chance")
    admin.fill("Budget", 40)
    admin.page.get_by_label("In", exact=True).select_option("money")
    admin.button("Propose a mix").click()
    admin.sees("no pay rate")

    admin.page.get_by_label("In", exact=True).select_option("hours")
    admin.fill("Budget", 0.8)
    admin.button("Propose a mix").click()
    admin.sees("too few runs")
    admin.inspect("plan")
    admin.button("Create these tasks").click()
    admin.sees("Tasks created:", timeout=120_000)

    admin.page.get_by_role("switch").click()
    expect(admin.page.get_by_role("switch")).to_be_checked()
    admin.inspect("plan-created")
    assert team.admin.get(team.path)["autopilot"]
    team.admin.patch(team.path, {"autopilot": False})

    chosen = next(one for one in team.images() if any(task["route"] != "drawn" for task in one["choices"]))
    admin.follow("Photos")
    admin.button(chosen["name"]).click()
    admin.sees("Ranked mainly for")
    admin.inspect("why-chosen")
