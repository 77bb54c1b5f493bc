from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from annotation.accounts.models import User
from annotation.prepared import Prepared
from tests.campaign import at_once

NAMES = ["ann", "100% 'sure' %s", "安"]


@pytest.fixture
def people(transactional_db):
    now = timezone.now()
    return [
        User.objects.create(username=name, date_joined=now + timedelta(microseconds=index))
        for index, name in enumerate(NAMES)
    ]


def test_it_is_built_once_for_each_shape_and_gives_what_the_query_set_would(people):
    built = []

    @Prepared
    def others(name, since, *, count):
        built.append(count)
        return User.objects.exclude(username=name).filter(date_joined__gte=since).order_by("pk")[:count]

    for left_out in people:
        for start, first in enumerate(people):
            for count in (1, 3):
                expected = [one for one in people[start:] if one != left_out][:count]
                assert others(left_out.username, first.date_joined, count=count) == expected
    assert built == [1, 3]


def test_threads_get_their_own_rows(people):
    named = Prepared(lambda name: User.objects.filter(username=name))
    found = at_once(*(lambda name=name: {named.get(name).username for _ in range(50)} for name in NAMES))
    assert found == [{name} for name in NAMES]
    assert named.first("nobody") is None
    with pytest.raises(User.DoesNotExist):
        named.get("nobody")


def test_a_lock_needs_a_transaction_every_time_and_none_spoils_nothing(people):
    locked = Prepared(lambda name: User.objects.select_for_update().filter(username=name))
    with pytest.raises(TypeError):
        locked(None)
    with transaction.atomic():
        assert locked("ann") == people[:1]
    with pytest.raises(transaction.TransactionManagementError):
        locked("ann")
