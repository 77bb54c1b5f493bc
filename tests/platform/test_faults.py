"""Killing each part of a site on PostgreSQL and Redis, while people work on it."""

import os
import signal
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import psycopg
import pytest

from annotation.jobs.kinds import HANDLERS
from tests import stack
from tests.glyphs import STROKES
from tests.model_files import with_toy_faces
from tests.pictures import photo
from tests.platform.crowd import Crowd, staffed
from tests.platform.processes import descendants, kill_with_descendants
from tests.signs import sign_files
from tests.site import Site, wait_until

pytestmark = pytest.mark.faults

WATCHMAN = """
import sys

def watch(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname"):
        address = arguments[1] if event in ("socket.connect", "socket.sendto") else arguments
        if isinstance(address, tuple) and address[0] not in ("127.0.0.1", "localhost", "::1"):
            with open({log!r}, "a") as log:
                print(event, address, sys.argv, file=log)
            raise OSError("The tests allow only loopback.")

sys.addaudithook(watch)
"""
STALL = """
CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql
    AS $$ BEGIN PERFORM pg_sleep(600); RETURN NEW; END $$;
CREATE TRIGGER stall BEFORE UPDATE OF progress ON jobs_job FOR EACH ROW
    WHEN (OLD.attempt = 1 AND OLD.project_id > 1) EXECUTE FUNCTION stall()
"""
"""Holds a job's first attempt at its first report, which for a short job is when all its work is done."""
QUEUE_INDEX = """
from annotation.jobs.services import ensure_queued
from annotation.projects.models import Project
ensure_queued(project=Project.objects.get(pk={project}), kind="index")
"""


@pytest.fixture(scope="module")
def world(tmp_path_factory, models_folder):
    folder = tmp_path_factory.mktemp("faults")
    (folder / "sitecustomize.py").write_text(WATCHMAN.format(log=str(calls := folder / "calls")))
    with stack.postgres() as postgres, stack.redis() as redis:
        env = {
            "DATABASE_URL": postgres.url,
            "REDIS_URL": redis.url,
            "STREETSCRIBE_MODELS": with_toy_faces(models_folder, tmp_path_factory.mktemp("models")),
            "PYTHONPATH": os.pathsep.join(filter(None, [str(folder), os.environ.get("PYTHONPATH")])),
        }
        with Site(folder / "site", env, "serve --processes 2") as site:
            admin, path, people = staffed(site, photos=1000, people=2)
            yield SimpleNamespace(**locals())


def sql(world, statement):
    with psycopg.connect(world.postgres.url, autocommit=True) as database:
        cursor = database.execute(statement)
        return cursor.fetchall() if cursor.description else None


@pytest.fixture
def crowd(world):
    """Afterwards, every acknowledged label must be there once, and no other, and the ledger must add up."""
    [(first,)] = sql(world, "SELECT coalesce(max(id), 0) FROM labeling_annotation")
    with Crowd(world.path, world.people) as working:
        goes_on(working)
        yield working
    labels = f"SELECT labels->0->>'text', id FROM labeling_annotation WHERE id > {first} AND author_id > 0"
    assert sorted(sql(world, labels)) == sorted(
        (f"lease {lease}", id) for lease, id in working.acknowledged.items()
    )
    ledger, lines = (
        sql(world, f"SELECT user_id, sum(milliseconds) FROM costs_{table} GROUP BY 1 ORDER BY 1")
        for table in ("timeentry", "payline")
    )
    assert ledger == lines != []
    assert sql(world, "SELECT sum(size) FROM labeling_chunk") == sql(
        world, "SELECT count(*) FROM labeling_annotation WHERE author_id > 0"
    )


def goes_on(crowd):
    count = len(crowd.acknowledged)
    wait_until(lambda: len(crowd.acknowledged) >= count + 4, "more labels")


def as_if_a_minute_had_passed(world):
    sql(
        world,
        "UPDATE jobs_job SET heartbeat_at = heartbeat_at - interval '2 minutes' WHERE state = 'running'",
    )


def test_web_workers_are_killed(world, crowd):
    for _ in range(2):
        for pid in descendants(world.site.process.pid, "granian").keys() - {
            min(descendants(world.site.process.pid, "granian"))
        }:
            os.kill(pid, signal.SIGKILL)
        goes_on(crowd)


def test_redis_is_killed(world, crowd):
    world.redis.kill()
    job = world.admin.upload(1, {"late.jpg": photo(5000)})
    goes_on(crowd)
    assert world.admin.get("/readyz") == {"database": True, "files": True, "broker": False}
    world.redis.start()
    assert world.admin.wait(job)["report"]["photos_added"] == 1


def test_postgresql_is_killed(world, crowd):
    job = world.admin.upload(1, {f"{seed}.jpg": photo(seed) for seed in range(6000, 6600)})
    wait_until(lambda: world.admin.get(f"jobs/{job['id']}")["state"] != "queued", "the import")
    world.postgres.kill()
    wait_until(lambda: crowd.setbacks > 3, "refusals")
    assert world.admin.request("GET", "/readyz", headers={"Host": "web:8000"}).status == 503
    assert world.admin.request("GET", "resets/1.hunter2").status == 503
    assert "hunter2" not in world.site.output
    world.postgres.start()
    goes_on(crowd)
    as_if_a_minute_had_passed(world)
    world.admin.wait(job)
    assert sql(world, "SELECT count(*) FROM images_image WHERE name ~ '^6...[.]'") == [(600,)]


def test_a_worker_is_killed_in_each_kind_of_job(world, crowd):
    admin, killed_in = world.admin, set()
    # Each job has a project of its own, since a stalled one may hold its project's lock.
    projects = {kind: admin.post("projects", {"name": kind, "random_percent": 10})["id"] for kind in HANDLERS}
    for project in projects.values():
        admin.wait(admin.upload(project, sign_files(full=range(6), bare=[6])))
    unfinished = "SELECT kind FROM jobs_job WHERE state IN ('queued', 'running')"
    wait_until(lambda: not sql(world, unfinished), "the jobs of the imports", 600)
    sql(world, STALL)
    cards = admin.get(f"projects/{projects['blur']}/images")["results"]

    def post(kind, what, payload=None):
        return admin.post(f"projects/{projects[kind]}/{what}", payload)

    def preview():
        admin.send_files(upload := post("preview", "uploads")["id"], list(sign_files(full=[7]).items()))
        admin.post(f"uploads/{upload}/preview", {})

    def replace():
        made = post("replace", "replacements", {"text": "^.", "replacement": "换", "mode": "regex"})
        admin.post(f"replacements/{made['id']}/start", {})

    def copy_model():
        sql(world, "UPDATE learning_modelversion SET active = true")
        admin.post("projects", {"name": "the next", "copy_from": projects["train"]})

    def index():
        """A search leaves the index to a job only in a large project."""
        done = world.site.run("manage", "shell", "-c", QUEUE_INDEX.format(project=projects["index"]))
        assert done.returncode == 0, done.stderr

    for starts in (
        [
            preview,
            lambda: post("export", "exports", {}),
            lambda: post("prefill", "tasks", {"kind": "full", "count": 1}),
        ],
        [
            lambda: post("release", "releases", {"name": "first"}),
            lambda: post("screen", "screening"),
            lambda: post("select", "selection", {"full_count": 1}),
        ],
        [
            lambda: admin.request(
                "POST", f"projects/{projects['glyphs']}/shape-search", {"strokes": STROKES}
            ),
            lambda: post("letter", "lettering"),
            lambda: post("score", "scoring"),
        ],
        [
            lambda: admin.upload(projects["import"], {"new.jpg": photo()}),
            lambda: post("blur", "images/blur", {"images": [card["id"] for card in cards]}),
            lambda: post("train", "training", {"steps": 2}),
        ],
        [replace, lambda: post("delete", "deletion", {"name": "delete"})],
        [lambda: admin.patch(f"projects/{projects['fields']}", {"template": "shop_signs"}), copy_model],
        [index],
    ):
        for start in starts:
            start()
        stalled = "SELECT pid FROM pg_stat_activity WHERE wait_event = 'PgSleep'"
        wait_until(lambda: len(sql(world, stalled)) >= len(starts), "the jobs to stall")  # noqa: B023
        killed_in |= {kind for (kind,) in sql(world, "SELECT kind FROM jobs_job WHERE state = 'running'")}
        for worker in descendants(world.site.process.pid, " worker --queues"):
            kill_with_descendants(worker)
        sql(world, f"SELECT pg_terminate_backend(pid) FROM ({stalled}) AS stalled")
        sql(world, "ALTER TABLE jobs_job DISABLE TRIGGER stall")
        as_if_a_minute_had_passed(world)
        # A copied model queues further jobs, whose messages may have died with a worker.
        sql(world, "UPDATE jobs_job SET sent_at = sent_at - interval '10 minutes' WHERE state = 'queued'")
        # The whole index takes a minute to build, so it is enough that its second attempt begins.
        if building := sql(world, "SELECT id FROM jobs_job WHERE kind = 'glyphs' AND state != 'cancelled'"):
            wait_until(lambda: sql(world, "SELECT 1 FROM jobs_job WHERE kind = 'glyphs' AND attempt = 2"))
            admin.post(f"jobs/{building[0][0]}/cancel")
        wait_until(lambda: not sql(world, unfinished), "the second attempts")
        sql(world, "ALTER TABLE jobs_job ENABLE TRIGGER stall")
    sql(world, "DROP TRIGGER stall ON jobs_job")

    assert killed_in == set(HANDLERS)
    assert sql(world, "SELECT kind, error FROM jobs_job WHERE state != 'done'") == [("glyphs", "")]
    assert sql(world, f"SELECT count(*) FROM labeling_task WHERE project_id = {projects['select']}") == [(1,)]
    made = [f"count(*) FROM {table}" for table in ("learning_modelversion", "datasets_entry")]
    assert [sql(world, f"SELECT {what}") for what in made] == [[(2,)], [(6,)]]
    assert sql(world, "SELECT 1 FROM projects_project WHERE name = 'delete'") == []


def test_a_run_longer_than_the_visibility_timeout_runs_once(world, tmp_path):
    project = world.admin.post("projects", {"name": "patient"})["id"]
    world.admin.wait(world.admin.upload(project, sign_files(full=range(6))))
    [usual] = descendants(world.site.process.pid, "--queues train")
    env = world.site.env | {"DJANGO_SETTINGS_MODULE": "tests.platform.impatient"}
    env["PYTHONPATH"] += os.pathsep + str(Path(__file__).parents[2])
    command = [
        sys.executable,
        "-m",
        "celery",
        "--app",
        "streetscribe.celery",
        "worker",
        "--queues",
        "train",
        "--pool",
        "threads",
    ]
    os.kill(usual, signal.SIGSTOP)
    try:
        world.redis.kill(), world.redis.start()  # which takes the stopped worker off the queue
        with stack.Server("", command, tmp_path, lambda: True, env=env):
            job = world.admin.post(f"projects/{project}/training", {"minutes": 0.3, "network": "csvt"})
            world.admin.wait(job)
    finally:
        os.kill(usual, signal.SIGCONT)
    assert sql(world, f"SELECT attempt FROM jobs_job WHERE id = {job['id']}") == [(1,)]
    assert len(world.admin.get(f"projects/{project}/models")) == 1


def test_serving_training_and_reading_contact_no_other_host(world):
    """Every Python process of the site has been watched since it started."""
    # The crowd may have done every task by now.
    world.admin.wait(world.admin.upload(1, {"last.jpg": photo(7000)}, tasks="full"))
    [task] = world.people[0].post(f"{world.path}/claim", {"kind": "full"})["assignments"]
    world.people[0].post(f"leases/{task['lease']}/read", {"box": [[1, 1], [50, 1], [50, 30], [1, 30]]})
    assert not world.calls.exists(), world.calls.read_text()
    decoy = "import socket; socket.getaddrinfo('127.0.0.2', 9)"
    subprocess.run([sys.executable, "-c", decoy], env=world.site.env, capture_output=True)
    assert "127.0.0.2" in world.calls.read_text()
