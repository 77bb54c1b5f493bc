from playwright.sync_api import expect

from tests.browser.person import PHONE


def test_an_admin_gives_searches_and_changes_the_list(team, tmp_path):
    admin = team.open("names", team.admin)
    admin.sees("There are no known names yet.")
    admin.page.on("dialog", lambda dialog: dialog.accept())

    def choose(button, text, encoding="gbk"):
        (tmp_path / "shops.csv").write_text(text, encoding)
        admin.page.locator(f"input[aria-label='{button}']").set_input_files(tmp_path / "shops.csv")

    choose("Add from a file", "海澜之家,长安街\n肯德基,王府井\n")
    admin.sees("which column holds the names")
    choose("Add from a file", "店名,地址\n海澜之家,长安街\n肯德基,王府井\n上海小吃,南京路\n,无名路\n")
    admin.sees("Added: 3. Already there: 0. Duplicates: 0. Rows without a name: 1.")
    admin.sees("Left out the columns 地址.")
    admin.inspect("names")
    admin.fill("Search the names", "海瀾")
    expect(admin.page.get_by_role("row")).to_have_count(2)
    admin.button("Remove 海澜之家").click()
    admin.sees("No name matches.")

    phone = team.open("names", team.admin, **PHONE, locale="zh-CN")
    phone.sees("上海小吃")
    phone.inspect("names-phone")

    admin.fill("Search the names", "")
    admin.page.get_by_label("Encoding").select_option("Big5")
    choose("Replace the list", "謝瑞麟\n", "big5")
    expect(admin.page.get_by_role("row").nth(1)).to_contain_text("謝瑞麟")
    admin.button("Clear the list").click()
    admin.sees("There are no known names yet.")
