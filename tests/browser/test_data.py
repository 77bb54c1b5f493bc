"""Photos on their way in and out: preview, blurring, the gallery, contributions and releases."""

import io
import json
import zipfile

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from mlcore.synth import signs
from tests.browser.person import PHONE
from tests.browser.team import jpeg, label_file
from tests.pictures import box
from tests.site import wait_until


def labelled_archive(path, made):
    """As PPOCRLabel leaves a folder."""
    with zipfile.ZipFile(path, "w") as archive:
        rows = []
        for number, sign in enumerate(made):
            archive.writestr(f"店/{number}.jpg", jpeg(sign.pixels))
            lines = [
                {"points": line.points, "transcription": line.text, "difficult": False} for line in sign.lines
            ]
            rows.append(f"店/{number}.jpg\t{json.dumps(lines)}")
        archive.writestr("店/Label.txt", "\n".join(rows))
    return path


def test_an_admin_previews_an_archive_imports_it_and_takes_a_release_out_from_which_a_photo_is_then_erased(
    team, tmp_path
):
    made = [signs.generate(seed) for seed in range(3)]
    admin = team.open("photos", team.admin)
    admin.page.locator("input[type=file]").first.set_input_files(labelled_archive(tmp_path / "set.zip", made))
    admin.button("Preview").click()
    admin.sees("Labels that match a photo: 3 full")
    admin.inspect("preview")
    assert team.images() == []
    admin.button("Import").click()
    admin.sees("Photos: 3 added")
    wait_until(lambda: not team.admin.get(f"{team.path}/progress")["blurring"], "blurring")
    expect(admin.page.get_by_text("Waiting to be blurred").filter(visible=True)).to_have_count(0)
    admin.inspect("gallery")

    admin.follow("Export")
    admin.page.get_by_label("Name").fill("v1")
    admin.button("Create release").click()
    admin.sees("Unchanged")
    admin.follow("Photos")
    admin.fill("Search text, path or id", made[1].lines[0].text)
    expect(admin.page.locator(".gallery li")).to_have_count(1)
    admin.page.get_by_label("Select all shown").check()
    admin.button("More").click()
    admin.page.once("dialog", lambda dialog: dialog.accept())
    admin.page.get_by_role("menuitem", name="Erase permanently").click()
    admin.sees("Photos erased: 1")

    admin.follow("Export")
    admin.page.get_by_label("Format").select_option("COCO")
    admin.page.get_by_label("Labels", exact=True).select_option("Release v1")
    admin.button("Export").click()
    with admin.page.expect_download() as download:
        admin.follow("Download")
    admin.sees("Photos changed: 1")
    admin.inspect("releases")
    with zipfile.ZipFile(download.value.path()) as archive:
        assert sum(name.endswith(".jpg") for name in archive.namelist()) == 2
        assert "A photo: erased" in archive.read("README.md").decode()


def test_an_annotator_blurs_a_missed_face_without_losing_work_and_an_admin_undoes_it(team):
    (sign,) = team.add_signs(1, "full", prefilled=True)
    person = team.open("label/full").wait_for_photo()
    person.field(1).fill("改过的")
    person.press("Alt+o")
    with person.page.expect_response("**/photos/*/file*") as fetched:
        person.drag((20, 20), (220, 220))
    patch = np.asarray(
        Image.open(io.BytesIO(team.admin.download(fetched.value.url.partition("/api/")[2]))), float
    )[30:210, 30:210]
    assert (
        np.abs(np.diff(patch, axis=1)).mean()
        < 0.5 * np.abs(np.diff(sign.pixels[30:210, 30:210] * 1.0, axis=1)).mean()
    )
    assert (person.texts()[0], len(person.texts())) == ("改过的", len(sign.lines))
    person.inspect("blurred")

    admin = team.open("photos?stage=blurred", team.admin)
    admin.button("0.jpg").click()
    admin.page.get_by_text("Blurs", exact=True).click()
    admin.sees("Face · marked by annotator")
    admin.inspect("blurs")
    admin.button("Undo").click()
    admin.page.get_by_text("History", exact=True).click()
    admin.sees("Blur removed")
    admin.inspect("history")
    assert team.images()[0]["covers"] == []


def test_a_member_who_is_allowed_sends_a_photo_from_a_phone(team, tmp_path):
    member = team.member("annotator")
    admin = team.open("people", team.admin)
    with admin.page.expect_response("**/contributor"):
        admin.page.get_by_label("May add photos: annotator").click()
    (photo := tmp_path / "IMG_1.jpg").write_bytes(jpeg(signs.generate(0).pixels))
    person = team.open("", member, **PHONE)
    person.page.locator("input[capture=environment]").set_input_files(photo)
    person.sees("Photos received: 1")
    person.inspect("contribute")
    assert team.images()[0]["history"][0]["who"] == "annotator"


def test_an_admin_finds_a_blur_by_clicking_it_decides_on_an_annotators_and_deletes_a_release(team):
    (sign,) = team.add_signs(1, "full", prefilled=True)
    annotator = team.member("annotator")
    key = annotator.post(f"{team.path}/claim", {"kind": "full"})["assignments"][0]["photo"]["key"]
    for number in range(20):
        team.admin.post(f"photos/{key}/covers", {"points": box(30 * number, 0, 30 * number + 25, 25)})
    annotator.post(f"photos/{key}/covers", {"points": sign.lines[0].points})

    admin = team.open("photos", team.admin)
    admin.button("Decide").click()
    admin.wait_for_photo().click((30 * 18 + 12, 12))
    chosen = admin.page.locator("[data-cover][aria-current=true]")
    expect(chosen).to_contain_text("19. Face")
    expect(chosen).to_be_in_viewport()
    admin.page.get_by_label("Show it without its blurs").check()
    admin.inspect("blur-review")
    admin.button("Undo them").click()
    expect(admin.page.get_by_text("Blurs to review")).to_have_count(0)
    assert [cover["by"] for cover in team.images()[0]["covers"]] == ["root"] * 20

    files = {"a.jpg": jpeg(signs.generate(5).pixels), "labels.json": label_file({"a": sign.lines})}
    team.admin.wait(team.admin.upload(team.id, files))
    team.admin.wait(team.admin.post(f"{team.path}/releases", {"name": "v1"}))
    admin.follow("Export")
    admin.sees("Photos not checked: 1")
    admin.inspect("releases")
    admin.page.once("dialog", lambda dialog: dialog.accept())
    admin.button("Delete").click()
    admin.sees("There are no releases yet.")
