"""Time the Lines view's search, crops and replace over HTTP, on 30,000 full labels of 30 lines.

The site runs on PostgreSQL and Redis, or with --sqlite as it is installed. Simulated annotators label during
the replace. They, the server and the database share the machine.
"""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import median
from threading import Event
from urllib.parse import urlencode

from benchmarks import results, workload
from benchmarks.campaign import PATH, Campaign, seeded
from benchmarks.results import Figures
from benchmarks.workload import CONCURRENT_ANNOTATORS, Scale, Size, median_ms
from tests.client import Client
from tests.site import wait_until

SIZE = Size(37_500, 0, 0.8, lines=30, photos=601)
BROWSER_CONNECTIONS = 6
SCREENS = 3
SEARCHES: dict[str, dict[str, object]] = {
    "rare": {"text": workload.RARE_WORDS["chinese"]},
    "absent": {"text": "龘靐"},
    "common": {"text": "一"},
    "exact": {"text": "O", "mode": "exact"},
    "all": {},
    "sorted": {"sort": "-length", "min_height": 10},
    "check": {"check": "letter_in_number"},
}
PATTERNS = (r"\dO+\d", r"^(.)\1", r".")


def seconds_for(action: Callable[[], object]) -> float:
    began = time.perf_counter()
    action()
    return time.perf_counter() - began


def searches(admin: Client) -> Figures:
    def search_ms(query: dict[str, object], repeats: int = 7) -> float:
        return median_ms(admin, f"{PATH}/lines?{urlencode(query)}", repeats)

    def is_indexed() -> bool:
        time.sleep(1)
        return all(job["state"] == "done" for job in admin.get(f"{PATH}/jobs?kind=index")["results"])

    index_s = seconds_for(lambda: (admin.get(f"{PATH}/lines"), wait_until(is_indexed, "the index", 600)))
    checks_s = seconds_for(lambda: admin.get(f"{PATH}/lines/checks"))
    times = {name: search_ms(query) for name, query in SEARCHES.items()}
    return {
        f"search_{name}_ms": (f"A search with its count: {name} (ms)", ms) for name, ms in times.items()
    } | {
        "search_ms": ("The slowest of those (ms)", max(times.values())),
        "regex_ms": (
            "The slowest regular expression (ms)",
            max(search_ms({"text": pattern, "mode": "regex"}, 3) for pattern in PATTERNS),
        ),
        "checks_s": ("Counting all checks, the first time (s)", checks_s),
        "index_s": ("Indexing every label, once (s)", index_s),
    }


def crops(admin: Client) -> Figures:
    """Each crop is of another photo, which the server has not decoded before."""
    rows = admin.get(f"{PATH}/lines?text=O&mode=exact&check=letter_in_number&limit={60 * SCREENS}")["results"]
    screens = [
        [row["crop"].removeprefix("/api/") for row in rows[at : at + 60]] for at in range(0, len(rows), 60)
    ]

    def load(screen: list[str]) -> None:
        with ThreadPoolExecutor(BROWSER_CONNECTIONS) as pool:
            list(pool.map(admin.download, screen))

    times = [seconds_for(partial(load, screen)) for screen in screens]
    return {"crops_ms": ("A screen of 60 crops, from 60 photos (ms)", 1000 * median(times))}


def replace(campaign: Campaign, scale: Scale) -> Figures:
    admin, stop, made = campaign.admin, Event(), {}

    def preview_and_run() -> None:
        asked = {"text": workload.SLIP, "mode": "exact", "replacement": "101", "state": "accepted"}
        address = f"replacements/{admin.post(f'{PATH}/replacements', asked)['id']}"
        made.update(admin.wait(admin.post(f"{address}/start")["job"])["report"])

    with ThreadPoolExecutor(1) as pool:
        annotating = pool.submit(campaign.at_human_pace, CONCURRENT_ANNOTATORS, 1800, scale, stop)
        try:
            replace_s = seconds_for(preview_and_run)
            undo = admin.post(f"replacements/{made['replacement']}/undo")["undo_job"]
            undo_s = seconds_for(lambda: admin.wait(undo))
        finally:
            stop.set()
    load = annotating.result()
    return {
        "replaced_lines": ("Lines replaced, each in another label", made["replaced"]),
        "replace_s": ("Previewing and replacing them (s)", replace_s),
        "undo_s": ("Undoing that (s)", undo_s),
        "failures": ("Annotators' failed requests meanwhile", len(load.failures)),
        "slowest_request_ms": ("Their slowest claim or submit (ms)", max(load.claims_ms + load.submits_ms)),
    }


def main() -> None:
    parser = results.argument_parser(__doc__)
    parser.add_argument("--sqlite", action="store_true", help="Use the embedded database")
    Scale.add_arguments(parser)
    given = parser.parse_args()
    scale = Scale(given.scale, given.seconds)
    with seeded(scale.size(SIZE), sqlite=given.sqlite) as campaign, campaign.site:
        figures = searches(campaign.admin) | crops(campaign.admin) | replace(campaign, scale)
    results.show(figures)


if __name__ == "__main__":
    main()
