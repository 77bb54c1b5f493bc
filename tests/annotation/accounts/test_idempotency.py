from functools import partial

import pytest
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext
from urllib3 import encode_multipart_formdata

from annotation.accounts.models import RateLimitHit, StoredAnswer
from annotation.costs.models import Adjustment
from annotation.jobs.models import Job
from tests.campaign import Person, at_once, first_line_wrong, run_jobs


def keyed(person, method, path, payload=None, key="one"):
    return person.request(method, path, payload, headers={"Idempotency-Key": key})


def adjust(campaign, amount="5", by=None, **options):
    given = {"user_id": campaign.ann.user.pk, "amount": amount, "reason": "bonus"}
    return keyed(by or campaign.admin, "POST", f"{campaign.path}/adjustments", given, **options)


def test_an_adjustment_is_paid_once_for_each_key(campaign):
    replies = [adjust(campaign), adjust(campaign), adjust(campaign, key="two")]
    assert [(one.status, one.headers.get("Idempotent-Replayed")) for one in replies] == [
        (204, None),
        (204, "true"),
        (204, None),
    ]
    assert campaign.get("payroll")["total"] == "10.00"


def test_each_kind_of_write_is_answered_again_and_changes_nothing_more(campaign, clock):
    campaign.add(1, tasks="full")
    campaign.label(campaign.ann, 1)
    campaign.review(first_line_wrong)
    (fault,) = campaign.ann.get(f"{campaign.path}/feedback")["results"]
    campaign.add(3), campaign.add(3, full=True)
    campaign.post("rates", {"amount": "20"})
    day = str(clock.now.date())
    clock.advance(days=2)
    own, admin = campaign.path, campaign.admin

    def twice(person, method, path, payload=None):
        first = keyed(person, method, path, payload, key=f"{method} {path}")
        with CaptureQueriesContext(connection) as queries:
            second = keyed(person, method, path, payload, key=f"{method} {path}")
        assert first.status < 300, first.content
        assert (second.status, second.content) == (first.status, first.content), path
        assert not [one for one in queries if one["sql"].startswith(("INSERT", "UPDATE"))], path
        return first.json()

    twice(admin, "POST", "projects", {"name": "Another"})
    twice(admin, "DELETE", f"tokens/{twice(admin, 'POST', 'tokens', {'name': 'x'})['id']}")
    twice(admin, "POST", f"{own}/invitations", {"role": "reviewer"})
    twice(admin, "POST", f"{own}/periods", {"last_day": day})
    clock.advance(minutes=1)
    twice(admin, "DELETE", f"{own}/rates/{twice(admin, 'POST', f'{own}/rates', {'amount': '25'})['id']}")
    twice(admin, "POST", f"{own}/tasks", {"kind": "weak", "count": 1})
    twice(admin, "POST", f"{own}/gold/add", {"kind": "full", "count": 1})
    twice(admin, "POST", f"{own}/selection", {"full_hours": 1})
    twice(admin, "POST", f"{own}/releases", {"name": "first"})
    twice(admin, "POST", f"jobs/{twice(admin, 'POST', f'{own}/exports', {})['id']}/cancel")
    twice(admin, "POST", f"{own}/uploads")
    twice(campaign.ann, "POST", f"faults/{fault['id']}/dispute", {"reason": "It is right."})
    dispute = campaign.get("disputes")["results"][0]["dispute"]["id"]
    twice(admin, "POST", f"disputes/{dispute}/decision", {"overturn": True})
    twice(admin, "DELETE", f"{own}/members/{campaign.bob.user.pk}")


def test_a_form_is_the_same_request_whatever_its_boundary(campaign, models_folder):
    campaign.add(8, full=True)

    def train(words):
        form, kind = encode_multipart_formdata({"network": "csvt", "words": ("w.txt", words.encode())})
        headers = {"Content-Type": kind, "Idempotency-Key": "one"}
        return campaign.admin.request("POST", f"{campaign.path}/training", body=form, headers=headers)

    first = train("招牌")
    assert (first.status, train("招牌").json()) == (202, first.json())
    assert train("饭店").json()["code"] == "key_reused"
    assert "招牌" in str(Job.objects.get(kind="train").parameters)


def test_a_key_is_for_one_request_of_one_person_for_a_day(campaign, clock):
    adjust(campaign)
    assert adjust(campaign, "6").json()["code"] == "key_reused"
    assert adjust(campaign, by=campaign.ann).status == 403
    assert adjust(campaign, by=campaign.member("manager", "admin")).status == 204
    clock.advance(hours=25)
    assert adjust(campaign, "6").status == 204
    assert (campaign.get("payroll")["total"], StoredAnswer.objects.count()) == ("16.00", 1)


def test_a_refusal_frees_the_key_and_keeps_what_was_committed_before_it(campaign):
    path = f"{campaign.path}/invitations"
    assert keyed(campaign.admin, "POST", path, {"role": "king"}).status == 400
    assert RateLimitHit.objects.count() == 1
    assert keyed(campaign.admin, "POST", path, {"role": "admin"}).status == 201


def test_a_write_whose_answer_cannot_be_stored_is_undone(campaign):
    def failing(execute, sql, *rest):
        if sql.startswith('UPDATE "accounts_storedanswer"'):
            raise OperationalError("The connection is lost.")
        return execute(sql, *rest)

    with connection.execute_wrapper(failing):
        assert adjust(campaign).status == 503
    assert (Adjustment.objects.count(), adjust(campaign).status, Adjustment.objects.count()) == (0, 204, 1)


def test_neither_the_key_nor_a_secret_is_stored(campaign):
    secret = keyed(campaign.ann, "POST", "tokens", {"name": "x"}, key="my own key").json()["secret"]
    stored = StoredAnswer.objects.get()
    row = f"{stored.key_hash} {stored.fingerprint} {bytes(stored.answer)}"
    assert not any(text in row for text in (secret, "my own key"))
    assert keyed(Person(), "POST", "tokens", {"name": "x"}, key="my own key").status == 401


def test_a_write_is_not_repeated_if_its_answer_is_unreadable(campaign):
    adjust(campaign)
    StoredAnswer.objects.update(answer=bytes(range(200, 256)))
    assert (adjust(campaign).status, Adjustment.objects.count()) == (409, 1)


def test_a_deeply_nested_body_is_bad_input(campaign):
    headers = {"Idempotency-Key": "one"}
    assert campaign.ann.request("POST", "tokens", body=b"[" * 500 + b"]" * 500, headers=headers).status == 400


def test_work_stores_no_answer(campaign):
    campaign.add(2, tasks="full")
    campaign.ann.headers["Idempotency-Key"] = "one"
    campaign.label(campaign.ann, 2)
    assert not StoredAnswer.objects.exists()


@pytest.mark.locks
@pytest.mark.django_db(transaction=True)
def test_repeats_that_arrive_at_once_are_carried_out_once(campaign):
    assert campaign.ann
    tabs = [campaign.admin.another_tab() for _ in range(4)]
    assert {one.status for one in at_once(*(partial(adjust, campaign, by=tab) for tab in tabs))} == {204}
    exports = at_once(*(partial(keyed, tab, "POST", f"{campaign.path}/exports", {}, "two") for tab in tabs))
    assert (Adjustment.objects.count(), len({one.content for one in exports})) == (1, 1)
    assert len(run_jobs("export")) == 1
