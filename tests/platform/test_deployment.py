"""The services of docker-compose.yml as plain processes. Each has a data folder of its own."""

import io
import json
import os
import secrets
import subprocess
import zipfile
from contextlib import ExitStack
from pathlib import Path

import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests import stack
from tests.client import Client
from tests.model_files import with_toy_faces
from tests.signs import sign, sign_files
from tests.site import Site, free_port, wait_until

pytestmark = pytest.mark.deployment

FILE = Path(__file__).parents[2] / "docker-compose.yml"
SECRETS = {
    name: secrets.token_hex(32)
    for name in ("POSTGRES_PASSWORD", "REDIS_PASSWORD", "S3_SECRET", "STREETSCRIBE_SECRET_KEY")
}


def configured(env, *options):
    command = [
        "docker-compose",
        "--file",
        FILE,
        "--env-file",
        os.devnull,
        *options,
        "config",
        "--format",
        "json",
    ]
    return subprocess.run(command, env={"PATH": os.environ["PATH"]} | env, capture_output=True, text=True)


@pytest.mark.parametrize("name", SECRETS)
def test_no_secret_has_a_default(name):
    assert name in configured({other: SECRETS[other] for other in SECRETS.keys() - {name}}).stderr


def test_only_the_web_server_has_a_port_and_the_gpu_worker_needs_its_profile():
    usual, gpu = (
        json.loads(configured(SECRETS, *more).stdout)["services"] for more in ((), ("--profile", "gpu"))
    )
    assert gpu.keys() - usual.keys() == {"gpu-worker"}
    assert {
        name: [port["host_ip"] for port in one["ports"]] for name, one in gpu.items() if "ports" in one
    } == {"web": ["127.0.0.1"]}
    assert all("healthcheck" in service for service in gpu.values())


def seaweed(service, folder):
    """On loopback, and on ports that are free."""
    ports = {
        name: free_port()
        for part in ("master", "volume", "filer", "s3")
        for name in (f"{part}.port", f"{part}.port.grpc")
    }
    folder.mkdir()
    options = [f"-{name}={port}" for name, port in ports.items()] + [
        f"-dir={folder}",
        "-s3.ip.bind=127.0.0.1",
    ]
    probe = Client(f"http://127.0.0.1:{ports['s3.port']}")
    return stack.Server(
        probe.url.removeprefix("http://"),
        ["weed", *service["command"], *options],
        folder,
        lambda: stack.listens(ports["s3.port"]) and probe.request("GET", "/healthz").status == 200,
        env=os.environ | service["environment"],
    )


def test_the_services_do_the_whole_loop_with_no_disk_in_common(tmp_path, models_folder):
    given = SECRETS | {"STREETSCRIBE_METRICS_TOKEN": "scraper", "WORKER_QUEUES": "default"}
    services = json.loads(configured(given, "--profile", "gpu").stdout)["services"]
    (tmp_path / "models").mkdir()
    with ExitStack() as running:
        postgres = running.enter_context(stack.postgres(*services["postgres"]["command"][1:]))
        redis, s3 = map(running.enter_context, (stack.redis(), seaweed(services["s3"], tmp_path / "s3")))
        env = services["web"]["environment"]
        env |= {
            "DATABASE_URL": postgres.url,
            "REDIS_URL": redis.url,
            "STREETSCRIBE_S3_URL": env["STREETSCRIBE_S3_URL"].replace("s3:8333", s3.url),
            "STREETSCRIBE_MODELS": with_toy_faces(models_folder, tmp_path / "models"),
        }
        # All start at once, on an empty database.
        others = {name: Site(tmp_path / name, env) for name in ("worker", "gpu-worker", "beat")}
        for name, site in others.items():
            command = [*site.program, *services[name]["command"][1:]]
            running.enter_context(stack.Server("", command, site.home, lambda: True, env=site.env))
        command = " ".join(services["web"]["command"][1:]).replace("0.0.0.0", "127.0.0.1")
        web = running.enter_context(Site(tmp_path / "web", env, command))
        assert others["worker"].run(*services["worker"]["healthcheck"]["test"][2:]).returncode == 0

        admin = Client(web.url).join(web.setup_link, "admin")
        assert admin.get("/readyz") == {"database": True, "files": True, "broker": True}
        path = f"projects/{admin.post('projects', {'name': 'Streets'})['id']}"
        admin.wait(admin.upload(1, sign_files(full=range(6), bare=[6]), no_blur=False))
        wait_until(lambda: not admin.get(f"{path}/progress")["blurring"], "the blurring")
        admin.wait(admin.post(f"{path}/training", {"steps": 2}))
        admin.post(f"{path}/models/1/activate")
        admin.post(f"{path}/tasks", {"kind": "full", "count": 1})
        [task] = admin.post(f"{path}/claim", {"kind": "full"})["assignments"]
        name = sign(6).lines[0]
        assert admin.post(f"leases/{task['lease']}/read", {"box": name.points})["line"]["text"] == name.text
        export = admin.download(f"jobs/{admin.wait(admin.post(f'{path}/exports', {}))['id']}/download")
        assert len(json.loads(zipfile.ZipFile(io.BytesIO(export)).read("labels.json"))) == 6
        assert not [path for site in (web, *others.values()) for path in site.home.rglob("*.jpg")]

        assert admin.request("GET", "/metrics").status == 404
        scraped = Client(web.url, {"Authorization": "Bearer scraper"}).download("/metrics").decode()
        samples = [one for family in text_string_to_metric_families(scraped) for one in family.samples]
        assert [one.value for one in samples if one.labels == {"kind": "train", "state": "done"}] == [1]
        claims = [
            one.value
            for one in samples
            if one.name.endswith("_count") and one.labels["route"].endswith("claim")
        ]
        assert claims == [1]
        logged = [json.loads(line) for line in web.output.splitlines() if line.startswith("{")]
        assert {"route": "api/join/<str:secret>", "status": 200}.items() <= logged[0].items()

        assert others["beat"].run("backup", tmp_path / "backup").returncode == 0
    moved = Site(tmp_path / "laptop")
    assert moved.run("restore", tmp_path / "backup").returncode == 0
    assert moved.run("export", "Streets", "--out", "out").returncode == 0
    assert moved.run("read", "out/images", "--project", "Streets", "--out", "read.json").returncode == 0
