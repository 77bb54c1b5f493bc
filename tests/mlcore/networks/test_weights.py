import os
import shutil
import subprocess
import sys
import threading
import time
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from mlcore import model_check
from mlcore.networks import weights
from mlcore.networks.registry import load_reader
from tests.mlcore.boards import Board
from tests.model_files import with_toy_faces

FETCH = """
import sys, pathlib
from mlcore.networks import weights
weights.HUB_TIMEOUT_S = 0.5
try:
    weights.fetch(pathlib.Path(sys.argv[1]))
except weights.ModelUnavailable as error:
    print(error)
"""


class Mirror(BaseHTTPRequestHandler):
    """Serves each file with its own address as its content."""

    def do_HEAD(self):
        self.server.seen.append(self.headers["User-Agent"])
        if self.server.status is None:
            self.server.closing.wait()
            return
        self.send_response(403 if self.server.refused in self.path else self.server.status)
        self.send_header("X-Repo-Commit", self.path.split("/")[-2].replace("main", 40 * "a"))
        self.send_header("ETag", sha256(self.path.encode()).hexdigest())
        self.send_header("Content-Length", str(len(self.path)))
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(self.path.encode())

    def log_message(self, *args):
        pass


@pytest.fixture
def mirror():
    with ThreadingHTTPServer(("127.0.0.1", 0), Mirror) as server:
        server.status, server.seen, server.closing = 200, [], threading.Event()
        server.refused = "no repository"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.closing.set()
        server.shutdown()


def fetch(mirror, home, folder, command=(sys.executable, "-c", FETCH)):
    """In a process of its own, because the hub's client reads its environment on import."""
    env = {k: v for k, v in os.environ.items() if not k.startswith("HF_") and "proxy" not in k.lower()}
    env |= {"HF_ENDPOINT": f"http://127.0.0.1:{mirror.server_port}", "HF_HOME": str(home)}
    env |= {"HF_HUB_ETAG_TIMEOUT": "100000"}
    done = subprocess.run([*command, folder], env=env, capture_output=True, text=True, timeout=60)
    return done.stdout + done.stderr * bool(done.returncode)


def test_pinned_files_download_once_and_then_come_from_the_cache(mirror, tmp_path):
    assert fetch(mirror, tmp_path / "hub", tmp_path / "first") == ""
    assert mirror.seen
    assert not any("torch" in agent or "agent/" in agent for agent in mirror.seen)

    mirror.seen.clear()
    assert fetch(mirror, tmp_path / "hub", tmp_path / "second") == ""
    assert mirror.seen == []
    for repository in weights.REPOSITORIES:
        for file in repository.files:
            content = (tmp_path / "second" / repository.name / file).read_text()
            assert content == f"/{repository.id}/resolve/{repository.revision}/{file}"


def test_the_command_fetches_the_medium_pair_too_if_it_is_chosen(mirror, tmp_path, monkeypatch):
    monkeypatch.setenv("STREETSCRIBE_PRETRAINED", "medium")
    command = (sys.executable, "-m", "streetscribe", "models", "fetch")
    # The mirror's files are no models, which the check that follows must notice.
    said = fetch(mirror, tmp_path / "hub", tmp_path / "models", command)
    assert "medium_det_onnx/inference.yml is damaged" in said
    for repository in (*weights.REPOSITORIES, weights.MEDIUM_DETECTOR, weights.MEDIUM_RECOGNISER):
        assert (
            repository.revision in (tmp_path / "models" / repository.name / repository.files[0]).read_text()
        )


@pytest.mark.parametrize(("status", "cause"), [(403, "HTTP 403"), (None, "Timeout")])
def test_a_refusing_or_silent_hub_is_asked_once_and_the_ways_out_are_named(mirror, tmp_path, status, cause):
    mirror.status = status
    began = time.monotonic()
    message = fetch(mirror, tmp_path / "hub", tmp_path / "models")
    assert time.monotonic() - began < 15
    assert all(word in message for word in (cause, "STREETSCRIBE_MODELS", "HF_ENDPOINT"))
    assert len(message.splitlines()) == len(mirror.seen) == 1
    assert not (tmp_path / "models").exists()


def test_an_incomplete_folder_is_not_made_up_from_the_hub(tmp_path, monkeypatch):
    monkeypatch.setenv("STREETSCRIBE_MODELS", str(tmp_path))
    with pytest.raises(weights.ModelUnavailable, match=r"inference\.onnx is missing.*STREETSCRIBE_MODELS"):
        load_reader(None)
    assert len(model_check.find_problems(tmp_path)) == 5


def test_the_text_models_are_kept_when_only_the_face_model_is_refused(mirror, tmp_path):
    mirror.refused = weights.FACES.id
    assert weights.FACES.id in fetch(mirror, tmp_path / "hub", tmp_path / "models")
    assert len(list(tmp_path.glob("models/*/*"))) == 4


def test_a_folder_without_the_face_model_reads_and_its_check_says_what_it_cannot_do(
    models_folder, tmp_path, monkeypatch
):
    assert model_check.find_problems(with_toy_faces(models_folder, tmp_path)) == []
    shutil.rmtree(tmp_path / weights.FACES.name)
    [problem] = model_check.find_problems(tmp_path)
    assert "yunet_2023mar.onnx is missing. Photos can't be blurred" in problem
    monkeypatch.setenv("STREETSCRIBE_MODELS", str(tmp_path))
    assert load_reader(None).read(Board().pixels) == []


@pytest.mark.parametrize(
    ("file", "content", "named"),
    [
        (f"{weights.DETECTOR.name}/inference.onnx", "version https://git-lfs", "det_onnx/inference.onnx"),
        (f"{weights.DETECTOR.name}/inference.yml", "<html>", "det_onnx/inference.yml"),
        (f"{weights.RECOGNISER.name}/inference.yml", "PostProcess: {character_dict: [a]}", "rec_onnx"),
        (f"{weights.FACES.name}/{weights.FACES.files[0]}", "version https://git-lfs", "2023mar.onnx"),
    ],
)
def test_the_check_names_what_is_damaged(models_folder, tmp_path, file, content, named):
    (with_toy_faces(models_folder, tmp_path) / file).write_text(content)
    [problem] = model_check.find_problems(tmp_path)
    assert named in problem
