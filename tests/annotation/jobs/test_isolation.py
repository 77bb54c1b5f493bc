"""What a worker makes of the end of a heavy job's process, for which a shell script stands in."""

import sys

import pytest

from annotation.jobs import runner, services
from annotation.jobs.models import Job
from annotation.projects.models import Project


@pytest.fixture
def job(campaign):
    return services.create(project=Project.objects.get(), kind="train", by=None)


@pytest.fixture
def deliver(job, tmp_path, monkeypatch):
    def to(script):
        (program := tmp_path / "python").write_text(f"#!/bin/sh\n{script}\n")
        program.chmod(0o700)
        monkeypatch.setattr(sys, "executable", str(program))
        runner.deliver(job.pk)
        return Job.objects.get()

    return to


def test_a_process_killed_for_memory_fails_the_job_with_a_reason(deliver):
    ended = deliver("kill -KILL $$")
    assert (ended.state, "memory" in ended.error) == ("failed", True)


def test_a_process_stopped_with_the_server_leaves_the_job_for_the_next_start(deliver):
    ended = deliver("kill -TERM $$")
    assert (ended.state, ended.sent_at) == ("queued", None)


def test_a_stuck_process_is_killed_once_its_job_is_cancelled(job, deliver, monkeypatch):
    claim = services.claim
    monkeypatch.setattr(services, "claim", lambda job_id: (claim(job_id), services.cancel(job))[0])
    monkeypatch.setattr(runner, "HEARTBEAT_SECONDS", 0.01)
    monkeypatch.setattr(runner, "GRACE_SECONDS", 0.01)
    assert deliver("exec sleep 600").state == "cancelled"
