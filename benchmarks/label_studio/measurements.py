"""Label Studio's counterparts of `benchmarks.campaign` and `benchmarks.editor`, under the same keys."""

import tempfile
import time
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit

from playwright.sync_api import Page, sync_playwright

from benchmarks import editor, workload
from benchmarks.label_studio import projects
from benchmarks.label_studio.server import LabelStudio
from benchmarks.results import Figures
from benchmarks.workload import CONCURRENT_ANNOTATORS, Load, Scale, median_ms
from tests.browser.person import Person, launch
from tests.browser.team import jpeg
from tests.client import Client

# As in Streetscribe: another photo is drawn, and its first line's text is in its field.
EDITOR_READY = """() => {
    const photo = document.querySelector('img[alt=image]');
    const loaded = photo?.complete && photo.naturalWidth && photo.src !== window.shown;
    return loaded && !window.Htx?.isLoading && document.querySelector('canvas')
        && document.querySelector('textarea')?.value && (window.shown = photo.src, true);
}"""


def cycle(project: int, annotator: Client, load: Load) -> bool:
    """Take the next task as the button "Label All Tasks" does, and submit its prediction unchanged."""
    path = f"dm/actions?id=next_task&project={project}"
    task = load.request(annotator, "POST", path, {"project": str(project)}, load.claims_ms)
    if not (task and task["predictions"]):
        return False
    load.regular_tasks.append(task["id"])
    [prediction] = task["predictions"]
    body = {"result": prediction["result"], "parent_prediction": prediction["id"], "lead_time": 1}
    path = f"tasks/{task['id']}/annotations?project={project}"
    if load.request(annotator, "POST", path, body | {"project": project}, load.submits_ms):
        load.cycles += 1
    return True


def throughput(site: LabelStudio, project: int, annotators: int, seconds: float) -> Load:
    return workload.measure_throughput(site.annotators[:annotators], partial(cycle, project), seconds)


def task_list_ms(site: LabelStudio, project: int, word: str = "") -> float:
    """Time the data manager's first page of 30 tasks, optionally of those whose labels contain a word."""
    contains = {"filter": "filter:tasks:annotations_results", "operator": "contains", "type": "String"}
    filters = {"conjunction": "and", "items": [contains | {"value": word}] if word else []}
    view = site.admin.post("dm/views/", {"project": project, "data": {"filters": filters}})["id"]
    return median_ms(site.admin, f"tasks?project={project}&view={view}&page=1&page_size=30")


def whole(site: LabelStudio, scale: Scale) -> Figures:
    project = projects.seed(site, scale.size(workload.WHOLE))
    figures = {
        "gallery_ms": ("A gallery page (ms)", task_list_ms(site, project)),
        "search_ms": ("Text search (ms)", task_list_ms(site, project, workload.RARE_WORDS["latin"])),
    }
    alone = throughput(site, project, 1, scale.seconds / 4)
    load = throughput(site, project, CONCURRENT_ANNOTATORS, scale.seconds)
    return figures | {
        "claim_ms": ("Claiming a task, one annotator (ms)", median(alone.claims_ms)),
        "cycles_per_s": ("Claims and submits a second, 16 annotators", load.cycles_per_s),
        "given_twice": ("Tasks given twice", load.given_twice),
    }


def small(site: LabelStudio, scale: Scale) -> Figures:
    project = projects.seed(site, scale.size(workload.SMALL))
    load = throughput(site, project, CONCURRENT_ANNOTATORS, scale.seconds)
    return {"cycles_per_s_at_10000": ("Claims and submits a second, small campaign", load.cycles_per_s)}


def export(site: LabelStudio, scale: Scale) -> Figures:
    """Time the request of the Export button, for JSON."""
    project = projects.seed(site, size := scale.size(workload.EXPORT))
    connection, began = HTTPConnection(urlsplit(site.url).netloc, timeout=None), time.perf_counter()
    connection.request("GET", f"/api/projects/{project}/export?exportType=JSON", headers=site.admin.headers)
    exported = connection.getresponse().read()
    seconds = time.perf_counter() - began
    assert exported.count(b'"inner_id"') == size.full_done, exported[:500]
    return {
        "export_s": (f"Exporting {size.full_done:,} images' labels (s)", seconds),
        "export_peak_mb": ("The export's peak memory (MB)", site.stop()),
    }


def opening(site: LabelStudio, scale: Scale) -> Figures:
    photos = editor.prefilled_photos(scale.images)
    project = projects.upload(
        site,
        [jpeg(pixels) for pixels, _lines in photos],
        [projects.result_of([line.to_json() for line in lines], *editor.USUAL) for _pixels, lines in photos],
    )

    def open_editor(page: Page) -> None:
        page.goto(f"/projects/{project}/data", wait_until="commit")
        page.get_by_text("Label All Tasks").click()

    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        person = Person(launch(playwright, Path(scratch)), site.url, service_workers="block")
        person.context.set_default_timeout(120_000)
        editor.isolate(person)
        person.page.goto("/user/login/?next=/health/")
        person.page.fill("#email", site.users[1]["email"])
        person.page.fill("#password", site.password)
        person.press("Enter")
        person.page.wait_for_url(f"{site.url}/health/")
        return editor.time_opening_and_submitting(person.page, open_editor, EDITOR_READY, scale.images)
