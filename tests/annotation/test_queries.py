from annotation.accounts.models import User
from annotation.queries import built_once


def test_a_query_set_is_built_once_and_its_rows_are_read_every_time(db):
    built = []

    @built_once
    def named(name):
        built.append(name)
        return User.objects.filter(username=name)

    assert list(named("ann")) == []
    ann = User.objects.create(username="ann")
    assert (list(named("ann")), list(named("bob"))) == ([ann], [])
    assert built == ["ann", "bob"]
