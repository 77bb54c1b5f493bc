import pytest
from celery import current_app
from django.db import transaction

from annotation.jobs import runner, services
from annotation.jobs.kinds import HANDLERS, Handler
from annotation.jobs.models import Job
from annotation.jobs.tasks import run as deliver
from annotation.jobs.tasks import sweep
from annotation.projects.models import Project
from mlcore.messages import InputError
from tests.campaign import at_once, refused
from tests.site import wait_until

steps = []
"""What the job of kind "scripted" does: one function of the attempt for each run."""


def scripted(attempt):
    return {"result": steps.pop(0)(attempt)}


@pytest.fixture
def start(campaign, monkeypatch):
    monkeypatch.setitem(HANDLERS, "scripted", Handler(f"{__name__}.scripted"))

    def created(*actions):
        steps[:] = actions
        return services.create(project=Project.objects.get(), kind="scripted", by=None).pk

    return created


@pytest.fixture
def sent(monkeypatch):
    """The arguments of the messages that reached the broker."""
    messages = []
    monkeypatch.setattr(current_app, "send_task", lambda name, arguments, queue: messages.append(arguments))
    return messages


def fail(error):
    def step(attempt):
        raise error

    return step


def test_the_message_only_names_the_job_and_leaves_after_commit(transactional_db, start, sent):
    with transaction.atomic():
        job = start()
        assert sent == []
    assert sent == [[job]]


def test_a_job_delivered_many_times_at_once_runs_once(transactional_db, start):
    job = start(*[lambda attempt: 1] * 5)
    at_once(*[lambda: deliver(job)] * 4)
    deliver(job)
    assert (len(steps), Job.objects.get().attempt, Job.objects.get().state) == (4, 1, "done")


def test_progress_is_seen_while_the_job_runs(campaign, start):
    def step(attempt):
        attempt.progress(0.25, {"seen": 3})
        return campaign.admin.get(f"jobs/{attempt.job.pk}")

    deliver(start(step))
    seen = Job.objects.get().report["result"]
    assert (seen["state"], seen["progress"], seen["report"]) == ("running", 0.25, {"seen": 3})


def test_a_silent_job_keeps_its_heartbeat(transactional_db, start, monkeypatch):
    monkeypatch.setattr(runner, "HEARTBEAT_SECONDS", 0.01)
    deliver(
        start(
            lambda attempt: wait_until(Job.objects.filter(heartbeat_at__gt=attempt.job.heartbeat_at).exists)
        )
    )
    assert Job.objects.get().state == "done"


def test_a_cancelled_job_stops_at_its_next_report(campaign, start):
    def step(attempt):
        campaign.admin.post(f"jobs/{attempt.job.pk}/cancel")
        attempt.progress(0.5)
        steps.append("went on")

    deliver(job := start(step))
    assert (Job.objects.get().state, steps) == ("cancelled", [])
    with refused(409, code="job_ended"):
        campaign.admin.post(f"jobs/{job}/cancel")


def test_a_job_cancelled_in_the_queue_never_starts(campaign, start):
    campaign.admin.post(f"jobs/{(job := start())}/cancel")
    deliver(job)
    assert Job.objects.get().attempt == 0


@pytest.mark.parametrize(
    ("error", "said"), [(InputError("No room."), "No room."), (KeyError(1), "KeyError: 1")]
)
def test_a_failed_job_says_why_and_can_be_retried(campaign, start, error, said):
    deliver(job := start(fail(error), lambda attempt: "fine"))
    assert campaign.admin.get(f"jobs/{job}")["error"] == said
    campaign.admin.post(f"jobs/{job}/retry")
    deliver(job)
    assert campaign.admin.wait({"id": job})["error"] == ""
    with refused(409, code="job_not_failed"):
        campaign.admin.post(f"jobs/{job}/retry")


def test_a_stale_job_is_requeued_and_its_old_attempt_can_store_nothing(start, clock, sent):
    lost = services.claim(job := start(lambda attempt: "second"))
    for waited, messages in ((50, []), (20, [[job]])):
        clock.advance(seconds=waited)
        sweep()
        assert sent == messages
    current = services.claim(job)
    with pytest.raises(runner.JobSuperseded), runner.Attempt(lost).transaction():
        pass
    services.finish(lost, "failed")
    assert runner.run(current).report == {"result": "second"}


def test_a_job_that_kills_three_workers_fails(start, clock, sent):
    job = start()
    for _ in range(3):
        assert services.claim(job)
        clock.advance(minutes=2)
        sweep()
    assert Job.objects.get().state == "failed"


def test_a_lost_message_is_sent_again_after_a_while(start, clock, sent):
    start()
    counts = []
    for minutes in (0, 1, 5):
        clock.advance(minutes=minutes)
        sweep()
        counts.append(len(sent))
    assert counts == [1, 1, 2]


def test_with_the_broker_down_people_still_get_tasks_and_the_job_is_sent_later(
    transactional_db, campaign, sent, monkeypatch
):
    def down(*arguments, **options):
        raise ConnectionRefusedError

    with monkeypatch.context() as outage:
        outage.setattr(current_app, "send_task", down)
        campaign.add(1, tasks="full")
        assert campaign.take(campaign.ann)["began_from"] == "nothing"
    sweep()
    assert sent == [[Job.objects.get(kind="prefill").pk]]
