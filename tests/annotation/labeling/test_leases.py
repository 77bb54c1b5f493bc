import re

import pytest
from django.db import IntegrityError, connection, transaction

from annotation.labeling.models import Annotation, Draft, Lease, Task
from tests.campaign import image_of, refused
from tests.pictures import as_json, line


def test_asking_again_gives_the_same_task(campaign):
    campaign.add(2, tasks="full")
    assert campaign.take(campaign.ann)["lease"] == campaign.take(campaign.ann)["lease"]


def test_a_person_holds_the_open_task_and_one_prefetched(campaign):
    first, second, third = campaign.add(3, tasks="full")
    held = campaign.claim(campaign.ann, count=2)["assignments"]
    assert [image_of(task) for task in held] == [first, second]
    assert len(campaign.claim(campaign.ann, count=3)["assignments"]) == 2
    campaign.submit(campaign.ann, held[0])
    held = campaign.claim(campaign.ann, count=2)["assignments"]
    assert [image_of(task) for task in held] == [second, third]


def test_the_database_itself_refuses_a_second_holder(campaign):
    campaign.add(1, tasks="full")
    campaign.take(campaign.ann)
    lease = Lease.objects.get()
    lease.pk, lease.user = None, campaign.bob.user
    with pytest.raises(IntegrityError), transaction.atomic():
        lease.save()


def test_an_abandoned_last_task_is_said_to_be_held_and_passes_on_at_expiry(campaign, clock):
    (image,) = campaign.add(1, tasks="full")
    campaign.take(campaign.ann)
    assert campaign.claim(campaign.bob) == {"assignments": [], "held_by_others": 1}
    clock.advance(minutes=11)
    assert campaign.bob.get(f"{campaign.path}/waiting")["queues"][0]["tasks"] == 1
    assert image_of(campaign.take(campaign.bob)) == image


@pytest.mark.parametrize(("method", "what"), [("POST", "activity"), ("PUT", "draft")])
def test_work_renews_the_open_and_the_prefetched_lease(campaign, clock, method, what):
    campaign.add(2, tasks="full")
    task = campaign.claim(campaign.ann, count=2)["assignments"][0]
    for _ in range(3):
        clock.advance(minutes=8)
        campaign.ann.request(
            method, f"leases/{task['lease']}/{what}", {"lines": []} if what == "draft" else {}
        )
    assert campaign.claim(campaign.bob) == {"assignments": [], "held_by_others": 2}


def test_submitting_twice_stores_one_label(campaign):
    campaign.add(2, tasks="full")
    task = campaign.take(campaign.ann)
    assert campaign.submit(campaign.ann, task) == campaign.submit(campaign.ann, task)
    assert [len(one.labels) for one in Annotation.objects.all()] == [1]
    assert campaign.chunks()[0]["size"] == 1


def test_a_lapsed_lease_still_submits_if_nobody_took_the_task(campaign, clock):
    (image,) = campaign.add(1, tasks="full")
    task = campaign.take(campaign.ann)
    clock.advance(hours=5)
    campaign.claim(campaign.bob, "weak")
    campaign.submit(campaign.ann, task)
    assert campaign.image(image)["full"] == "in_review"


def test_late_work_stays_as_a_draft(campaign, clock):
    (image,) = campaign.add(1, tasks="full")
    late = campaign.take(campaign.ann)
    clock.advance(minutes=11)
    task = campaign.take(campaign.bob)
    with refused(409, "kept as a draft", "lease_lost"):
        campaign.submit(campaign.ann, late, lines=3)
    assert task["labels"] == {"lines": []}
    campaign.submit(campaign.bob, task)
    assert [one["author"] for one in campaign.image(image)["annotations"]] == ["bob"]
    assert len(Draft.objects.get(user=campaign.ann.user, late=True).content["lines"]) == 3


def test_work_on_a_withdrawn_task_is_kept_and_the_refusal_says_why(campaign):
    images = campaign.add(1, tasks="full")
    task = campaign.take(campaign.ann)
    assert campaign.post("tasks/withdraw", {"images": images}) == {"count": 0}
    campaign.ann.delete(f"{campaign.path}/claim")
    assert campaign.post("tasks/withdraw", {"images": images}) == {"count": 1}
    with refused(409, "withdrawn"):
        campaign.submit(campaign.ann, task)
    assert Draft.objects.get().late


def test_a_draft_comes_back_to_its_author_alone(campaign):
    campaign.add(1, tasks="full")
    unfinished = [line(""), line("中国")]
    campaign.ann.put(f"leases/{campaign.take(campaign.ann)['lease']}/draft", {"lines": unfinished})
    campaign.ann.delete(f"{campaign.path}/claim")
    assert campaign.take(campaign.bob)["labels"] == {"lines": []}
    campaign.bob.delete(f"{campaign.path}/claim")
    again = campaign.take(campaign.ann)
    assert (again["began_from"], again["labels"]["lines"]) == ("draft", unfinished)


def test_an_autosave_that_trails_the_submit_leaves_no_draft(campaign):
    campaign.add(1, tasks="full")
    task = campaign.take(campaign.ann)
    campaign.submit(campaign.ann, task)
    with refused(409, code="submitted"):
        campaign.ann.put(f"leases/{task['lease']}/draft", {"lines": []})
    assert not Draft.objects.exists()


def test_a_second_tabs_other_label_is_kept_as_late_work(campaign):
    campaign.add(1, tasks="full")
    task = campaign.take(campaign.ann)
    first = campaign.submit(campaign.ann, task)
    with refused(409, "already submitted", "lease_lost"):
        campaign.submit(campaign.ann.another_tab(), task, lines=2)
    assert campaign.submit(campaign.ann, task) == first
    assert [len(late["labels"]["lines"]) for late in campaign.get("late-work")["results"]] == [2]


def test_a_task_with_a_draft_is_neither_withdrawn_nor_replaced_until_its_author_skips_it(campaign):
    images = campaign.add(1, tasks="full")
    lease = f"leases/{campaign.take(campaign.ann)['lease']}"
    campaign.ann.put(f"{lease}/draft", {"lines": [line()]})
    campaign.ann.delete(f"{campaign.path}/claim")
    assert campaign.post("tasks/withdraw", {"images": images}) == {"count": 0}
    assert "already worked on it" in campaign.bring({"x.json": as_json({"1000": []})})["problems"][0]
    campaign.ann.post(f"{lease}/skip", {})
    assert campaign.post("tasks/withdraw", {"images": images}) == {"count": 1}


@pytest.mark.parametrize("released", [False, True])
def test_a_skipped_task_goes_to_others_only(campaign, released):
    (image,) = campaign.add(1, tasks="full")
    task = campaign.take(campaign.ann)
    if released:
        campaign.ann.delete(f"{campaign.path}/claim")
    campaign.ann.post(f"leases/{task['lease']}/skip", {"reason": "too dark"})
    assert campaign.take(campaign.ann) is None
    assert image_of(campaign.take(campaign.bob)) == image


def test_changing_kind_gives_the_other_task_back(campaign):
    (image,) = campaign.add(1, tasks="full")
    campaign.add(1, tasks="weak")
    campaign.take(campaign.ann)
    assert campaign.take(campaign.ann, "weak")["kind"] == "weak"
    assert image_of(campaign.take(campaign.bob)) == image


def test_several_people_are_served_in_order_of_priority(campaign):
    images = campaign.add(4, tasks="full")
    for image, priority in zip(images, (0.1, 0.9, 0.5, 0.9), strict=True):
        Task.objects.filter(image=image).update(priority=priority)
    served = [image_of(campaign.take(campaign.member(name))) for name in "abcd"]
    assert served == [images[index] for index in (1, 3, 2, 0)]


@pytest.mark.parametrize("purpose", ["gold", "second_opinion"])
def test_a_task_shows_neither_its_purpose_nor_a_known_answer(campaign, purpose):
    campaign.add(1, tasks="full")
    (known,) = campaign.add(1, full=True)
    Task.objects.create(project_id=campaign.id, image_id=known, kind="full", purpose=purpose)
    regular, special = campaign.claim(campaign.ann, count=2)["assignments"]
    assert {key for key in special if special[key] != regular[key]} <= {"lease", "photo", "expires_at"}


def test_claiming_reads_the_queue_index_in_order(campaign):
    (image,) = campaign.add(1)
    Task.objects.bulk_create(
        Task(project_id=campaign.id, image_id=image, kind="full", purpose="gold") for _ in range(5000)
    )
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("ANALYZE labeling_task")
        ordered, plans = [], []

        def record(execute, statement, parameters, *rest):
            if "priority DESC" in statement:
                ordered.append((statement, parameters))
            return execute(statement, parameters, *rest)

        with connection.execute_wrapper(record):
            campaign.take(campaign.ann)
        for statement, parameters in ordered:
            cursor.execute(f"{connection.ops.explain_query_prefix()} {statement}", parameters)
            plans.append(cursor.fetchall())
    [plan] = map(str, plans)
    assert len(re.findall(r"(?:using|INDEX) queue", plan)) == 2, plan
    # Only the subquery for the chosen image's suggestions may sort.
    assert "Sort Key: labeling_task" not in plan
    assert plan.count("TEMP B-TREE") <= 1
