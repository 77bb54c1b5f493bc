from playwright.sync_api import expect


def test_somebody_who_forgot_their_password_gets_back_in_by_the_admins_link(team, visit):
    team.member("forgetful")
    person = visit(team.site.url)
    person.page.goto("/")
    person.follow("Forgot your password?")
    person.sees("Ask your project's admin")
    person.inspect("forgot")

    admin = team.open("people", team.admin)
    admin.button("More for forgetful").click()
    admin.page.get_by_role("menuitem", name="Reset password").click()
    admin.sees("Give this link only to forgetful")
    admin.inspect("reset-link")
    person.page.goto(admin.page.locator("code").inner_text())
    person.fill("New password", "another long password")
    person.inspect("reset")
    person.press("Enter")
    expect(person.button("forgetful")).to_be_visible()
