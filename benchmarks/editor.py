"""The editor's size and speed in Chromium, against a real `streetscribe serve`."""

import gzip
import os
import tempfile
import time
from functools import partial
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from playwright.sync_api import Page, Response, sync_playwright

from benchmarks.results import percentile, show
from mlcore.photos import Pixels
from mlcore.regions import Region, as_points
from mlcore.synth import signs
from tests.browser.person import Person, launch
from tests.browser.team import Team, jpeg, label_file
from tests.client import Client
from tests.model_files import lay_out_models
from tests.site import Site, wait_until

OPENS = 5
TURNS = 40
PAUSE_MS = 700
LINES = 8
DENSE_LINES = 800
LARGE = (6000, 4000)

# Ready means that another photo is on the canvas and its first line's text is in its field.
READY = """() => {
    const canvas = document.querySelector('.photo-canvas[data-view]');
    return canvas && canvas !== window.shown && document.querySelector('input.line-text')?.value
        && (window.shown = canvas, true);
}"""
FRAME_TIMES = """async gesture => {
    const surface = document.querySelector('.photo-canvas'), times = [];
    let before = await new Promise(requestAnimationFrame);
    for (let step = 0; step < 120; step++) {
        const [clientX, clientY] = [gesture.x + 20 + step, gesture.y + 20 * Math.sin(step / 9)];
        surface.dispatchEvent(gesture.zoom
            ? new WheelEvent('wheel', {clientX: gesture.x, clientY: gesture.y, deltaY: step < 60 ? -15 : 15})
            : new PointerEvent('pointermove', {clientX, clientY, pointerId: 1}));
        const now = await new Promise(requestAnimationFrame);
        times.push(now - before);
        before = now;
    }
    return times;
}"""


def street(seed: int, size: tuple[int, int]) -> tuple[Pixels, list[Region]]:
    """A generated sign at this size, with a camera's grain so that its file is as large as a photo's."""
    sign = signs.generate(seed)
    scale = np.divide(size, (signs.DEMO.width, signs.DEMO.height))
    pixels = cv2.resize(sign.pixels, size)
    grain = np.asarray(np.random.default_rng(seed).integers(0, 12, pixels.shape), dtype=np.uint8)
    lines = [Region(as_points(scale * line.points), line.text) for line in sign.lines]
    return np.asarray(cv2.add(pixels, grain), dtype=np.uint8), lines


def settle(team: Team) -> None:
    jobs = f"{team.path}/jobs"
    wait_until(lambda: all(job["state"] == "done" for job in team.admin.get(jobs)["results"]), "jobs")


def opening_and_turning(team: Team) -> dict[str, tuple[str, float]]:
    photos = [street(seed, (1280, 960)) for seed in range(TURNS + 1)]
    team.add(
        [pixels for pixels, _lines in photos],
        "full",
        {n: (3 * lines)[:LINES] for n, (_pixels, lines) in enumerate(photos)},
    )
    settle(team)
    person = team.open("")
    page: Page = person.page
    page.wait_for_load_state("networkidle")
    # Routing turns the HTTP cache off, so each opening loads everything.
    person.context.route("**/*", lambda route: route.continue_())
    responses: list[Response] = []
    page.on("response", lambda response: responses.append(response))
    opens: list[float] = []
    scripts: list[bytes] = []
    for _ in range(OPENS):
        began = time.perf_counter()
        page.goto(f"/{team.path}", wait_until="commit")
        page.click("a[href$='label/full']")
        page.wait_for_function(READY)
        opens.append(1000 * (time.perf_counter() - began))
        scripts = scripts or [one.body() for one in list(responses) if one.request.resource_type == "script"]
        page.wait_for_load_state("networkidle")
    turns = []
    for _ in range(TURNS):
        page.wait_for_timeout(PAUSE_MS)
        began = time.perf_counter()
        page.keyboard.press("Control+Enter")
        page.wait_for_function(READY)
        turns.append(1000 * (time.perf_counter() - began))
    person.context.close()
    return {
        "script_gzip_kb": (
            "Script, gzipped (KB)",
            round(sum(len(gzip.compress(one, 6)) for one in scripts) / 1000, 1),
        ),
        "open_ms": ("Project page to usable editor, median (ms)", percentile(opens, 50)),
        "next_image_p50_ms": ("Submit to next photo, median (ms)", percentile(turns, 50)),
        "next_image_p95_ms": ("Submit to next photo, p95 (ms)", percentile(turns, 95)),
    }


def dense_photo(team: Team) -> dict[str, tuple[str, float]]:
    corners = np.array([(0, 0), (250, 0), (250, 70), (0, 70)])
    places = [(20 + 295 * (number % 20), 20 + 98 * (number // 20)) for number in range(DENSE_LINES)]
    team.add(
        [street(0, LARGE)[0]],
        "full",
        {0: [Region(as_points(corners + place), "欢迎光临") for place in places]},
    )
    settle(team)
    person = team.open("label/full")
    x, y = person.on_screen(np.add(places[649], (125, 35)))
    person.page.wait_for_load_state("networkidle")
    person.page.mouse.move(x, y)
    person.page.mouse.down()
    dragging = person.page.evaluate(FRAME_TIMES, {"x": x, "y": y})
    person.page.mouse.up()
    zooming = person.page.evaluate(FRAME_TIMES, {"x": x, "y": y, "zoom": True})
    person.context.close()
    return {
        "drag_frame_p95_ms": (
            "Frame while dragging one of 800 lines on 24 MP, p95 (ms)",
            percentile(dragging, 95),
        ),
        "zoom_frame_p95_ms": ("Frame while zooming there, p95 (ms)", percentile(zooming, 95)),
    }


def reading(team: Team) -> dict[str, tuple[str, float]]:
    """From the last corner of a box to its text in the field, idle and while a model trains."""
    photos = [street(seed, (4000, 3000)) for seed in range(100, 108)]
    team.add([pixels for pixels, _lines in photos], "full")
    examples = {f"example {seed}": street(seed, (1280, 960)) for seed in range(12)}
    files = {f"{name}.jpg": jpeg(pixels) for name, (pixels, _lines) in examples.items()}
    labels = label_file({name: lines for name, (_pixels, lines) in examples.items()})
    team.admin.wait(team.admin.upload(team.id, files | {"labels.json": labels}))
    settle(team)
    person = team.open("label/full")
    idle = [ms for _pixels, lines in photos[:4] for ms in read_boxes(person, lines)]
    job = team.admin.post(f"{team.path}/training", {"minutes": 5})
    wait_until(lambda: team.admin.get(f"jobs/{job['id']}")["report"].get("step"), "training")
    busy = [ms for _pixels, lines in photos[4:] for ms in read_boxes(person, lines)]
    team.admin.post(f"jobs/{job['id']}/cancel")
    return {
        "read_box_p95_ms": ("Box drawn to reading shown, 12 MP, p95 (ms)", percentile(idle, 95)),
        "read_box_training_p95_ms": ("The same during training, p95 (ms)", percentile(busy, 95)),
    }


def read_boxes(person: Person, lines: list[Region]) -> list[float]:
    page: Page = person.wait_for_photo().page
    page.wait_for_timeout(2000)  # a person looks at the photo first
    times = []
    for number, line in enumerate(lines):
        person.click(*line.points[:3])
        x, y = person.on_screen(line.points[3])
        began = time.perf_counter()
        page.mouse.click(x, y)
        page.wait_for_function("at => document.querySelectorAll('input.line-text')[at]?.value", arg=number)
        times.append(1000 * (time.perf_counter() - began))
        person.press("Enter")
    person.press("Control+Enter")
    return times


def main() -> None:
    figures: dict[str, tuple[str, float]] = {}
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        models = os.environ.get("STREETSCRIBE_MODELS") or lay_out_models(Path(scratch, "models"))
        with Site(Path(scratch, "site"), {"STREETSCRIBE_MODELS": models}) as site:
            browser, admin = (
                launch(playwright, Path(scratch)),
                Client(site.url).join(site.setup_link, "admin"),
            )
            accounts: dict[str, Any] = {}
            for measure in (opening_and_turning, dense_photo, reading):
                figures |= measure(Team(site, admin, accounts, measure.__name__, partial(Person, browser)))
    show(figures)


if __name__ == "__main__":
    main()
