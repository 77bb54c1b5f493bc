import re

from playwright.sync_api import expect

from tests.signs import sign_files


def test_an_admin_trains_csvt_with_a_word_list(team, tmp_path):
    team.admin.wait(team.admin.upload(team.id, sign_files(full=range(6), weak=range(6, 8))))
    admin = team.open("models", team.admin)
    admin.page.get_by_label("Network").select_option("csvt_small")
    admin.fill("Minutes", 0.1)
    (words := tmp_path / "words.txt").write_bytes(b" \r\n")
    admin.page.locator("input[type=file]").set_input_files(words)
    admin.button("Start training").click()
    admin.sees("at least one word")

    (words := tmp_path / "词表.txt").write_bytes("麤\r\n".encode("gbk"))
    admin.page.locator("input[type=file]").set_input_files(words)
    admin.button("Start training").click()
    admin.sees("The active model stays", timeout=180_000)
    admin.sees("began from random weights")
    expect(admin.page.get_by_role("article", name="Version 1")).to_contain_text(re.compile("csvt small.*麤"))
    admin.inspect("csvt")
