from annotation.jobs.models import Job
from annotation.learning import autopilot
from tests.campaign import first_line_wrong, run_jobs
from tests.signs import sign_files


def runs():
    autopilot.sweep()
    return list(Job.objects.filter(kind="train").order_by("pk"))


def test_it_trains_once_enough_is_accepted_and_tells_how_that_went(transactional_db, campaign, models_folder):
    campaign.set(autopilot_lines=10, autopilot_minutes=0.1)
    campaign.bring(sign_files(full=range(6)))
    assert runs() == []
    campaign.set(autopilot=True)
    (job,) = runs()
    assert runs() == [job]
    (ended,) = run_jobs("train")
    (notice,) = campaign.get("notices")
    assert notice["code"] in (["run_activated"] if ended.report["activated"] else ["run_kept", "run_no_gain"])
    assert notice["details"]["version"] == 1
    campaign.add(9, weak=True)
    assert (len(runs()), campaign.get("learning")["new_lines"]) == (1, 9)
    campaign.add(1, full=True)
    assert len(runs()) == 2


def test_a_failed_run_is_told_once_and_not_repeated(campaign, models_folder):
    campaign.set(autopilot=True, autopilot_lines=2)
    campaign.add(2, weak=True)
    assert (runs(), campaign.notices()) == ([], ["autopilot_waits"])
    campaign.add(3, full=True)
    runs(), run_jobs("train")
    assert [job.state for job in runs() + runs()] == ["failed", "failed"]
    (notice,) = campaign.get("notices")
    assert "legible lines" in notice["details"]["cause"]


def test_it_tells_of_a_chunks_first_failure(campaign):
    campaign.set(autopilot=True)
    campaign.add(1, tasks="full")
    campaign.label(campaign.ann, 1), campaign.review(first_line_wrong)
    assert campaign.notices() == ["chunk_failed_once"]
