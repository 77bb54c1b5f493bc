"""Compare the pre-fill job's speed with `streetscribe read`, and measure its memory.

The folder's JPEG files are repeated, each copy with its number in a corner. Both times include starting a
process and loading the model. Memory is that of the server and all its workers.
"""

import subprocess
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

import cv2

from benchmarks import results
from tests.client import Client
from tests.site import Site


def write_copies(photos: list[Path], folder: Path, count: int) -> None:
    folder.mkdir()
    for number, photo in enumerate(islice(cycle(photos), count)):
        pixels = cv2.imread(str(photo))
        assert pixels is not None, f"{photo} is no picture"
        cv2.putText(pixels, str(number), (2, 10), cv2.FONT_HERSHEY_PLAIN, 0.7, (128, 128, 128))
        cv2.imwrite(str(folder / f"{number}.jpg"), pixels)


def resident_mb(root: int) -> float:
    """Return the resident memory of a process and its descendants."""
    listed = subprocess.check_output(["ps", "-e", "-o", "pid=,ppid=,rss="], text=True)
    rows = [tuple(map(int, line.split())) for line in listed.splitlines()]

    def below(process: int) -> int:
        return sum(
            size if pid == process else below(pid) for pid, parent, size in rows if process in (pid, parent)
        )

    return below(root) / 1024


def watch_job(site: Site) -> tuple[float, list[tuple[float, float]]]:
    """Return the job's duration, and samples of its progress and the site's memory, two a second."""
    admin, samples = Client(site.url).join(site.setup_link, "admin"), [(0.0, resident_mb(site.process.pid))]
    (project,) = admin.get("projects")
    began = time.perf_counter()
    while (job := admin.get(f"projects/{project['id']}/jobs?kind=prefill")["results"][-1])["state"] != "done":
        assert job["state"] in ("queued", "running"), job
        if job["state"] == "queued":
            began = time.perf_counter()
        samples.append((job["progress"], resident_mb(site.process.pid)))
        time.sleep(0.5)
    return time.perf_counter() - began, samples


def main() -> None:
    parser = results.argument_parser(__doc__)
    parser.add_argument("images", type=Path, metavar="IMAGES", help="Folder of JPEG files")
    parser.add_argument("--photos", type=int, default=500, help="Number of photos (default: %(default)s)")
    parser.add_argument("--memory-only", action="store_true", help="Leave out `streetscribe read`")
    given = parser.parse_args()
    if not (photos := sorted(given.images.glob("*.jpg"))):
        parser.error(f"{given.images} holds no .jpg file")
    with tempfile.TemporaryDirectory() as scratch:
        site, copies = Site(Path(scratch, "site")), Path(scratch, "copies")
        write_copies(photos, copies, given.photos)
        site.run("import", "copies", copies, "--tasks", "full", "--no-blur").check_returncode()
        with site:
            job_s, samples = watch_job(site)
        figures = {"job_per_s": ("The job, images/s", given.photos / job_s)}
        if not given.memory_only:
            began = time.perf_counter()
            site.run("read", copies, "--out", "read.json").check_returncode()
            read_s = time.perf_counter() - began
            figures["read_per_s"] = "The command, images/s", given.photos / read_s
            figures["job_percent"] = "The job's rate in percent of the command's", 100 * read_s / job_s
    for name, share in (("first_fifth", 0.2), ("whole_job", 1)):
        peak = max(size for progress, size in samples if progress <= share)
        figures[f"{name}_mb"] = f"Peak memory, {name.replace('_', ' ')} (MB)", peak
    results.show(figures)


if __name__ == "__main__":
    main()
