import os
from pathlib import Path

import pytest

from tests.platform.loop import run_loop
from tests.platform.processes import descendants, none_left
from tests.site import Site, wait_until


@pytest.mark.services
@pytest.mark.loop
@pytest.mark.both_stacks
def test_the_whole_loop_runs_through_real_workers(tmp_path, stack_env, models_folder):
    with Site(tmp_path, stack_env) as site:
        admin, path = run_loop(site)
        assert_no_web_process_has_torch(site)
        assert_training_yields_the_cpu_and_ends_when_cancelled(site, admin, path)
    assert {(tmp_path / name).exists() for name in ("db.sqlite3", "broker")} == {not stack_env}


def assert_no_web_process_has_torch(site):
    (web,) = (pid for pid in descendants(site.process.pid, "granian") if descendants(pid))
    maps = [Path(f"/proc/{pid}/maps") for pid in descendants(web)]
    assert not any(b"libtorch" in path.read_bytes() for path in maps if path.exists())


def assert_training_yields_the_cpu_and_ends_when_cancelled(site, admin, path):
    job = admin.post(f"{path}/training", {"minutes": 60})["id"]
    (trainer,) = family = wait_until(lambda: descendants(site.process.pid, f"run_attempt {job} "))
    wait_until(lambda: os.getpriority(os.PRIO_PROCESS, trainer) >= 10, "a low priority")
    admin.post(f"jobs/{job}/cancel")
    wait_until(lambda: none_left(family), "the training process to end")
    assert len(admin.get(f"{path}/models")) == 1
