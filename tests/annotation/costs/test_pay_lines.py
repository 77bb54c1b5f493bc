import pytest
from django.utils import timezone

from annotation.costs import pricing
from annotation.costs.models import PayLine, Piece, Rate, TimeEntry
from annotation.costs.services import ledgers
from annotation.projects.models import Project


@pytest.mark.parametrize("amount", ["0", "0.005", "0.0149", "18", "25.3333", "99999999.9999"])
def test_the_database_rounds_a_pay_line_as_pricing_does(campaign, clock, amount):
    project, now = Project.objects.get(), timezone.now()
    for per in ("hour", "item"):
        Rate.objects.create(project=project, per=per, amount=amount)
    for rate in Rate.objects.all():
        booking = {"user": campaign.ann.user, "activity": "full", "kind": "full", "rate": rate}
        rows = [
            *(TimeEntry(**booking, round=1, ended_at=now, milliseconds=n) for n in (999, 1, 86_400_000)),
            *(Piece(**booking, worked_at=now, items=n) for n in (-1, 1, 1, 1, 1)),
        ]
        for row in rows:
            ledgers.book(project, [row])
            for line in PayLine.objects.filter(rate=rate):
                assert line.cents == pricing.cents(rate, line.milliseconds, line.items)
    assert sorted(PayLine.objects.values_list("milliseconds", "items")) == 2 * [(0, 3)] + 2 * [
        (86_401_000, 0)
    ]
