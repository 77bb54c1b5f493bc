"""Measure the editor's size and speed in Chromium, against a real `streetscribe serve`."""

import gzip
import os
import tempfile
import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from playwright.sync_api import Page, Response, Route, sync_playwright

from benchmarks import results
from benchmarks.results import Figures, percentile, scaled
from mlcore.photos import Pixels
from mlcore.regions import Region, as_points
from mlcore.synth import signs
from tests.browser.person import Person, launch
from tests.browser.team import Team, jpeg, label_file
from tests.client import Client
from tests.model_files import lay_out_models
from tests.site import Site, wait_until

OPENINGS, SUBMITS, READ_PHOTOS = 5, 40, 4
PAUSE_MS = 700
"""Between submits. The editor ignores the submit of an untouched photo that has only just appeared."""
LINES, DENSE_LINES = 8, 800
USUAL, CAMERA, LARGE = (1280, 960), (4000, 3000), (6000, 4000)

Photo = tuple[Pixels, list[Region]]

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


def generated_photo(seed: int, size: tuple[int, int]) -> Photo:
    """Return a sign of this size and its lines, with noise that makes its file as large as a photo's."""
    sign = signs.generate(seed)
    scale = np.divide(size, (signs.DEMO.width, signs.DEMO.height))
    pixels = cv2.resize(sign.pixels, size)
    grain = np.asarray(np.random.default_rng(seed).integers(0, 12, pixels.shape), dtype=np.uint8)
    lines = [Region(as_points(scale * line.points), line.text) for line in sign.lines]
    return np.asarray(cv2.add(pixels, grain), dtype=np.uint8), lines


def prefilled_photos(scale: float) -> list[Photo]:
    """Return a photo with 8 lines for each submit, and two more: an editor may load one ahead."""
    photos = (generated_photo(seed, USUAL) for seed in range(scaled(SUBMITS, scale) + 2))
    return [(pixels, (LINES * lines)[:LINES]) for pixels, lines in photos]


def wait_for_jobs(team: Team) -> None:
    jobs = f"{team.path}/jobs"
    wait_until(lambda: all(job["state"] == "done" for job in team.admin.get(jobs)["results"]), "jobs")


def isolate(person: Person) -> None:
    """Block requests to other hosts. Routing also turns the HTTP cache off, so each opening loads all."""

    def only_to_the_site(route: Route) -> None:
        if route.request.url.startswith(f"{person.url}/"):
            route.continue_()
        else:
            route.abort()

    person.context.route("**/*", only_to_the_site)


def time_opening_and_submitting(
    page: Page, open_editor: Callable[[Page], None], ready: str, scale: float
) -> Figures:
    """Open an editor several times, and then accept pre-filled photos. `ready` is as `READY`."""
    responses: list[Response] = []
    page.on("response", lambda response: responses.append(response))
    openings, submits, script_bytes = [], [], 0
    for _ in range(scaled(OPENINGS, scale)):
        began = time.perf_counter()
        open_editor(page)
        page.wait_for_function(ready)
        openings.append(1000 * (time.perf_counter() - began))
        scripts = (one for one in list(responses) if one.ok and one.request.resource_type == "script")
        script_bytes = script_bytes or sum(len(gzip.compress(one.body(), 6)) for one in scripts)
        page.wait_for_load_state("networkidle")
    for _ in range(scaled(SUBMITS, scale)):
        page.wait_for_timeout(PAUSE_MS)
        began = time.perf_counter()
        page.keyboard.press("Control+Enter")
        page.wait_for_function(ready)
        submits.append(1000 * (time.perf_counter() - began))
    return {
        "script_gzip_kb": ("Script, gzipped (KB)", script_bytes / 1000),
        "open_ms": ("Project page to usable editor, median (ms)", percentile(openings, 50)),
        "next_image_p50_ms": ("Submit to next photo, median (ms)", percentile(submits, 50)),
        "next_image_p95_ms": ("Submit to next photo, p95 (ms)", percentile(submits, 95)),
    }


def opening(team: Team, scale: float) -> Figures:
    """Time opening the editor, and going from one photo to the next."""
    pixels, lines = zip(*prefilled_photos(scale), strict=True)
    team.add(pixels, "full", dict(enumerate(lines)))
    wait_for_jobs(team)
    person = team.open("")
    person.page.wait_for_load_state("networkidle")
    isolate(person)

    def open_editor(page: Page) -> None:
        page.goto(f"/{team.path}", wait_until="commit")
        page.click("a[href$='label/full']")

    figures = time_opening_and_submitting(person.page, open_editor, READY, scale)
    person.context.close()
    return figures


def dense(team: Team, _scale: float) -> Figures:
    """Time frames while dragging and zooming on a large photo with 800 lines."""
    corners = np.array([(0, 0), (250, 0), (250, 70), (0, 70)])
    places = [(20 + 295 * (number % 20), 20 + 98 * (number // 20)) for number in range(DENSE_LINES)]
    team.add(
        [generated_photo(0, LARGE)[0]],
        "full",
        {0: [Region(as_points(corners + place), "欢迎光临") for place in places]},
    )
    wait_for_jobs(team)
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


def reading(team: Team, scale: float) -> Figures:
    """Time from the last corner of a box to its text in the field, idle and while a model trains."""
    count = scaled(READ_PHOTOS, scale)
    photos = [generated_photo(105 + number, CAMERA) for number in range(2 * count)]
    team.add([pixels for pixels, _lines in photos], "full")
    examples = {f"example {seed}": generated_photo(seed, USUAL) for seed in range(12)}
    files = {f"{name}.jpg": jpeg(pixels) for name, (pixels, _lines) in examples.items()}
    labels = label_file({name: lines for name, (_pixels, lines) in examples.items()})
    team.admin.wait(team.admin.upload(team.id, files | {"labels.json": labels}))
    wait_for_jobs(team)
    person = team.open("label/full")
    idle = [ms for _pixels, lines in photos[:count] for ms in time_readings(person, lines)]
    job = team.admin.post(f"{team.path}/training", {"minutes": 5})
    wait_until(lambda: team.admin.get(f"jobs/{job['id']}")["report"].get("step"), "training")
    busy = [ms for _pixels, lines in photos[count:] for ms in time_readings(person, lines)]
    team.admin.post(f"jobs/{job['id']}/cancel")
    return {
        "read_box_p95_ms": ("Box drawn to reading shown, 12 MP, p95 (ms)", percentile(idle, 95)),
        "read_box_training_p95_ms": ("The same during training, p95 (ms)", percentile(busy, 95)),
    }


def time_readings(person: Person, lines: list[Region]) -> list[float]:
    """Draw each straight line with four clicks, time its reading, and submit the photo."""
    page: Page = person.wait_for_photo().page
    page.wait_for_timeout(2000)  # a person looks at the photo first
    times = []
    for number, line in enumerate(line for line in lines if len(line.points) == 4):
        person.click(*line.points[:3])
        x, y = person.on_screen(line.points[3])
        began = time.perf_counter()
        page.mouse.click(x, y)
        page.wait_for_function("at => document.querySelectorAll('input.line-text')[at]?.value", arg=number)
        times.append(1000 * (time.perf_counter() - began))
        person.press("Enter")
    person.press("Control+Enter")
    return times


PARTS = {part.__name__: part for part in (opening, dense, reading)}


def measure(parts: Iterable[str], scale: float) -> Figures:
    """Run the parts on one site, each in a project of its own."""
    figures: Figures = {}
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        models = os.environ.get("STREETSCRIBE_MODELS") or lay_out_models(Path(scratch, "models"))
        with Site(Path(scratch, "site"), {"STREETSCRIBE_MODELS": models}) as site:
            browser, admin = (
                launch(playwright, Path(scratch)),
                Client(site.url).join(site.setup_link, "admin"),
            )
            accounts: dict[str, Any] = {}
            for part in parts:
                figures |= PARTS[part](Team(site, admin, accounts, part, partial(Person, browser)), scale)
    return figures


def main() -> None:
    parser = results.argument_parser(__doc__)
    parser.add_argument(
        "--only", nargs="+", choices=PARTS, default=PARTS, metavar="PART", help=f"Parts: {', '.join(PARTS)}"
    )
    parser.add_argument(
        "--scale", type=float, default=1, help="Factor on the numbers of repetitions (default: %(default)s)"
    )
    given = parser.parse_args()
    results.show(measure(given.only, given.scale))


if __name__ == "__main__":
    main()
