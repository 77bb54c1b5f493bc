import os
import signal
import subprocess

import pytest

from tests.client import ApiError, Client
from tests.pictures import photo
from tests.platform.processes import descendants, none_left
from tests.site import Site, wait_until
from tests.stack import listens

pytestmark = pytest.mark.services


def test_serve_from_its_first_link_to_ctrl_c(tmp_path):
    with Site(tmp_path) as site:
        visitor = Client(site.url)
        assert visitor.download("/healthz") == b"ok"
        assert (
            "default-src 'self'" in visitor.request("GET", "/projects/1").headers["Content-Security-Policy"]
        )
        assert visitor.download("/fonts/sans.otf").startswith(b"OTTO")
        assert descendants(site.process.pid, "--host 127.0.0.1 ")

        admin = Client(site.url).join(site.setup_link, "admin")
        with pytest.raises(ApiError, match="used up"):
            Client(site.url).join(site.setup_link, "second")

        second = site.run("serve", "--port", site.port)
        assert (second.returncode, second.stderr.count("\n"), "in use" in second.stderr) == (1, 1, True)

        (worker,) = descendants(site.process.pid, "--queues default")
        os.kill(worker, signal.SIGKILL)
        wait_until(lambda: "starting it again" in site.output)
        project = admin.post("projects", {"name": "Streets"})["id"]
        assert admin.wait(admin.upload(project, {"a.jpg": photo()}))["report"]["photos_added"] == 1

        family = descendants(site.process.pid)
        assert site.stop() == 0
        wait_until(lambda: none_left(family), "the children to end", 10)
        assert not listens(site.port)
        assert site.output.partition(site.setup_link)[2].strip().splitlines() == [
            "The default worker process ended with status -9; starting it again."
        ]
        assert site.output.startswith("Streetscribe is running at")


def test_behind_a_tls_proxy_plain_requests_are_sent_to_https_and_scripts_need_no_referer(tmp_path):
    env = {"STREETSCRIBE_URL": "https://label.example.org"}
    with Site(tmp_path, env, "serve --web-only --processes 1") as site:
        admin = Client(site.url).join(site.setup_link, "admin")
        assert admin.post("tokens", {"name": "script"})["secret"]
        foreign = admin.request("POST", "tokens", {"name": "x"}, headers={"Origin": "https://other.example"})
        assert (foreign.status, "sandbox" in foreign.headers["Content-Security-Policy"]) == (403, True)
        assert "max-age" in admin.request("GET", "/healthz").headers["Strict-Transport-Security"]
        plain = admin.request("GET", "/projects/1", headers={"X-Forwarded-Proto": "http"})
        assert plain.headers["Location"] == "https://label.example.org/projects/1"
        assert not descendants(site.process.pid, "celery")


def test_a_worker_on_its_own_takes_jobs_and_ends_even_if_its_parent_is_killed(tmp_path):
    site = Site(tmp_path, {"STREETSCRIBE_MODELS": tmp_path / "none"})
    (tmp_path / "a.jpg").write_bytes(photo())
    assert site.run("import", "--no-blur", "Streets", "a.jpg", "--tasks", "full").stderr == ""
    command = [*site.program, "worker", "--queues", "predict"]
    log = tmp_path / "log"
    with (
        log.open("wb") as output,
        subprocess.Popen(command, env=site.env, stdout=output, stderr=output) as worker,
    ):
        try:
            wait_until(lambda: "pretrained model is unavailable" in log.read_text(), "the pre-fill job")
            family = descendants(worker.pid)
        finally:
            worker.kill()
    wait_until(lambda: none_left(family), "the children to end", 60)
    assert family
