"""The whole loop in Chromium, from the first admin's link to an export that imports unchanged."""

import json
import os
import re
import zipfile
from dataclasses import dataclass
from pathlib import Path

import pytest
from playwright.sync_api import expect

from mlcore.formats.label_set import read_strict
from mlcore.geometry import ious, to_shapely
from mlcore.synth import signs
from tests.browser.pace import glance
from tests.browser.team import jpeg, label_file
from tests.client import PASSWORD, Client
from tests.site import Site, wait_until

PROJECT = "招牌 <b>2</b>"


@dataclass
class Material:
    labelled: list[Path]
    """Photos and a file of their labels, some full and some weak."""
    weak_truth: dict
    unlabelled: dict
    """Photos for people to label, with their true lines."""
    minutes: float


@pytest.mark.loop
def test_the_loop_on_generated_signs(tmp_path, models_folder, visit):
    made = {f"sign {seed}": signs.generate(seed) for seed in range(11)}
    paths = {name: tmp_path / f"{name}.jpg" for name in made}
    for name, sign in made.items():
        paths[name].write_bytes(jpeg(sign.pixels))
    full, weak, rest = list(made)[:6], list(made)[6:8], list(made)[8:]
    labels = {name: made[name].lines for name in full} | {name: [made[name].keyword] for name in weak}
    (tmp_path / "labels.json").write_bytes(label_file(labels))
    material = Material(
        [*(paths[name] for name in labels), tmp_path / "labels.json"],
        {name: made[name].lines for name in weak},
        {paths[name]: made[name].lines for name in rest},
        minutes=0.15,
    )
    with Site(tmp_path / "site") as site:
        run_loop(site, material, visit, tmp_path)


def test_the_loop_on_real_photos(tmp_path, models_folder, real_data, visit):
    train, val, shops = (real_data / "data" / name for name in ("mtwi/train", "mtwi/val", "signs/val"))
    truth = read_strict(train)
    full, weak = sorted(truth.full)[:60], sorted(truth.full)[60:]
    labels = {key: truth.full[key] for key in full} | {key: truth.weak[key] for key in weak}
    (tmp_path / "labels.json").write_bytes(label_file(labels))
    fewest = sorted(read_strict(shops / "labels.json").full.items(), key=lambda pair: len(pair[1]))[:3]
    material = Material(
        [*(train / "images").iterdir(), tmp_path / "labels.json"],
        {key: truth.full[key] for key in weak},
        {next((shops / "images").glob(f"{key}.*")): lines for key, lines in fewest},
        minutes=float(os.environ.get("STREETSCRIBE_TEST_MINUTES", "1")),
    )

    def end_to_end_f(*options):
        assert site.run("read", val / "images", "--out", tmp_path / "read.json", *options).returncode == 0
        scored = site.run(
            "evaluate", "--truth", val / "labels.json", "--predictions", tmp_path / "read.json", "--json"
        )
        return json.loads(scored.stdout)["end_to_end_f"]

    with Site(tmp_path / "site") as site:
        run_loop(site, material, visit, tmp_path)
        before, after = end_to_end_f(), end_to_end_f("--project", PROJECT)
    print(f"End-to-end F on mtwi/val: {before} before training, {after} after")
    # A minute of training gains less than the luck of which ten photos were dealt to val.
    assert after > (before if material.minutes >= 4 else 0.8 * before)


def run_loop(site, material, visit, scratch):
    admin = sign_up(visit(site.url), site.setup_link, "admin")
    admin.button("New project").click()
    admin.fill("Name", PROJECT)
    admin.inspect("new-project")
    admin.button("Create project").click()
    api = Client(site.url).sign_in("admin")
    add_photos(admin, material, scratch)
    annotator, reviewer = (
        sign_up(visit(site.url), invite(admin, role), role.lower()) for role in ("Annotator", "Reviewer")
    )
    admin.inspect("people")

    cards = {card["name"]: card for card in api.get("projects/1/images?limit=1000")["results"]}
    label(annotator, material, cards)
    review(reviewer, annotator)
    check_hours(admin)
    train(admin, material.minutes)
    promote(admin, annotator, api, material, cards)
    export_and_import(admin, site, scratch)


def sign_up(person, link, name):
    person.page.goto(link)
    person.fill("Username", name)
    person.fill("Password", PASSWORD)
    person.inspect("join")
    person.press("Enter")
    expect(person.button(name)).to_be_visible()
    return person


def invite(admin, role):
    admin.follow("People")
    admin.page.get_by_label("Role", exact=True).select_option(label=role)
    with admin.page.expect_response(lambda response: response.request.method == "POST") as created:
        admin.button("Create link").click()
    admin.sees(link := created.value.json()["link"])
    return link


def add_photos(admin, material, scratch):
    (scratch / "broken.jpg").write_bytes(b"not a photo")
    files = [*material.labelled, *material.unlabelled, scratch / "broken.jpg"]
    admin.page.locator("input[type=file]").first.set_input_files(files)
    admin.page.get_by_label("already anonymous").check()
    admin.inspect("upload")
    admin.button("Import").click()
    admin.sees(f"Photos: {len(files) - 2} added", timeout=60_000)
    admin.sees("broken.jpg: not a JPEG")

    admin.page.get_by_label("Show", exact=True).select_option(label="No task or label")
    for path in list(material.unlabelled)[:2]:
        admin.page.get_by_label(f"Select {path.name}").check()
    admin.button("Create full tasks").click()
    admin.sees("Tasks created: 2")
    admin.button("Sample tasks").click()
    admin.page.get_by_label("Task type", exact=True).select_option("weak")
    admin.fill("How many", 5)
    admin.button("Create tasks").click()
    admin.sees("Tasks created: 1")
    admin.page.get_by_label("Show", exact=True).select_option(label="All photos")
    admin.inspect("photos")


def label(annotator, material, cards):
    *full, weak = material.unlabelled
    annotator.inspect("annotator-home")
    annotator.follow("Start: Full labels")
    for done, path in enumerate(sorted(full, key=lambda path: cards[path.name]["id"])):
        annotator.wait_for_photo()
        while annotator.texts():  # whatever the model has suggested by now
            annotator.button("Delete the line").first.click()
        for number, line in enumerate(material.unlabelled[path], start=1):
            annotator.page.keyboard.down("Control")
            annotator.click(*line.points[:4])
            annotator.page.keyboard.up("Control")
            expect(annotator.field(number)).to_be_focused()
            annotator.press("Alt+i") if line.illegible else annotator.type(line.text)
            annotator.press("Enter")
        if not done:
            annotator.inspect("editor")
        annotator.press("Control+Enter")
        annotator.sees("No tasks left" if done else "1 done")
    annotator.page.get_by_role("link", name="Back to the project").last.click()

    annotator.follow("Start: Weak labels")
    line = next(line for line in material.unlabelled[weak] if not line.illegible)
    annotator.drag(line.points[0], line.points[2])
    annotator.type(line.text)
    annotator.inspect("weak")
    annotator.press("Enter")
    annotator.sees("No tasks left")
    annotator.page.get_by_role("link", name="Back to the project").last.click()


def review(reviewer, annotator):
    """The full chunk fails by one wrong line, is done again, and passes."""
    reviewer.follow("Start: Review")
    reviewer.sees("Chunk 1 · photo 1 of 2")
    reviewer.wait_for_photo()
    reviewer.press("ArrowDown", "1")
    reviewer.fill("Remark on line 1", "看清楚 <i>")
    reviewer.inspect("review")
    reviewer.press("Enter")
    reviewer.sees("Chunk 1 is returned for rework")
    pass_photo(reviewer, "Chunk 2 · photo 1 of 1")
    reviewer.sees("Chunk 2 is accepted")

    annotator.page.reload()
    annotator.sees("2 returned to you")
    annotator.follow("Start: Full labels")
    remarks = 0
    for after in ("1 done", "No tasks left"):
        glance(annotator).sees("Returned for rework · Round 2")
        if annotator.page.get_by_text("Wrong text: 看清楚 <i>").count():
            remarks += 1
            annotator.press("Control+Enter")
            annotator.sees("Nothing has changed since the review")
            annotator.inspect("rework")
        annotator.press("Control+Enter")
        annotator.sees(after)
    assert remarks == 1

    reviewer.page.reload()
    for place in ("Chunk 1 · photo 1 of 2", "Chunk 1 · photo 2 of 2"):
        pass_photo(reviewer, place)
    reviewer.sees("Chunk 1 is accepted: 100.0%")
    reviewer.inspect("nothing-left")


def pass_photo(reviewer, place):
    reviewer.sees(place)
    glance(reviewer).button("All correct").click()


def check_hours(admin):
    admin.follow("Chunks")
    admin.sees(re.compile("Round 1 · failed"))
    admin.sees(re.compile("Round 2 · passed"))
    admin.inspect("chunks")
    admin.follow("Hours and cost")
    admin.follow("Set rates")
    admin.fill("Rate in CNY", 3600)
    admin.button("Set rate").click()
    admin.sees("¥3,600.00 per hour")
    admin.follow("Hours and cost")
    for person, activity in (
        ("annotator", "Full labels"),
        ("annotator", "Weak labels"),
        ("annotator", "Rework"),
        ("reviewer", "Review"),
    ):
        row = admin.page.get_by_role("row", name=f"{person} {activity}")
        expect(row).to_contain_text(re.compile(r"¥(?!0\.00)\d+\.\d\d"))
    admin.inspect("costs")


def train(admin, minutes):
    admin.follow("Models")
    admin.fill("Minutes", minutes)
    admin.button("Start training").click()
    admin.sees("Validation scores by step", timeout=120_000)
    admin.sees(
        re.compile("Version 1 is now active|The active model is unchanged"), timeout=(minutes + 3) * 60_000
    )
    version = admin.page.get_by_role("article", name="Version 1")
    expect(version).to_contain_text("for the pretrained model")
    admin.inspect("models")
    version.get_by_role("button", name="Errors").click()
    admin.sees(re.compile(r"\d+ correct, \d+ misread|Keyword (not )?read:"))
    admin.inspect("mistakes")
    admin.press("Escape")


def promote(admin, annotator, api, material, cards):
    def prefilled():
        return all(job["state"] == "done" for job in api.get("projects/1/jobs?kind=prefill")["results"])

    wait_until(prefilled, "pre-fill")
    weak = [
        api.get(f"images/{card['id']}")
        for name, card in cards.items()
        if Path(name).stem in material.weak_truth
    ]
    matched = [image for image in weak if image["suggestion"]["matches"]]
    assert len(matched) > len(weak) / 2

    def is_right(image):
        match = image["suggestion"]["matches"][0]
        lines = [
            line.points
            for line in material.weak_truth[Path(image["name"]).stem]
            if line.text == match["text"]
        ]
        return ious(to_shapely([match["points"]]), to_shapely(lines)).max(initial=0) > 0.5

    assert sum(map(is_right, matched)) > 0.7 * len(matched)
    image = next(image for image in matched if is_right(image) and image["suggestion"]["readings"])
    admin.follow("Photos")
    admin.page.get_by_label("Show", exact=True).select_option(label="Weak label only")
    admin.button(image["name"]).click()
    admin.page.get_by_label("Label shown").select_option(index=1)
    admin.sees("Keyword match")
    admin.inspect("photo")
    admin.press("Escape")
    admin.page.get_by_label(f"Select {image['name']}").check()
    admin.button("Create full tasks").click()
    admin.sees("Tasks created: 1")

    annotator.page.reload()
    expect(annotator.field(1)).to_have_value(image["suggestion"]["matches"][0]["text"])
    expect(annotator.page.get_by_role("img", name="Matched to the keyword").first).to_be_visible()
    expect(annotator.page.get_by_role("img", name="Suggested by the model").first).to_be_visible()
    annotator.inspect("prefilled")


def export_and_import(admin, site, scratch):
    admin.follow("Overview")
    admin.sees("Progress")
    admin.inspect("admin-home")
    admin.follow("Export")
    admin.button("Export").click()
    with admin.page.expect_download() as download:
        admin.follow("Download")
    admin.inspect("export")
    first, second = scratch / "first", scratch / "second"
    zipfile.ZipFile(download.value.path()).extractall(first)

    assert (
        "0 full and 0 weak stored"
        in site.run("import", "--no-blur", PROJECT, first / "images", "--labels", first).stdout
    )
    assert site.run("import", "--no-blur", "copy", first / "images", "--labels", first).returncode == 0
    assert site.run("export", "copy", "--format", "lsvt", "--out", second).returncode == 0
    before, after = read_strict(first), read_strict(second)
    assert before.full
    for part in ("full", "weak", "splits"):
        assert dict(getattr(before, part)) == dict(getattr(after, part))
    assert photos_in(first) == photos_in(second)


def photos_in(export):
    return {path.name: path.read_bytes() for path in (export / "images").iterdir()}
