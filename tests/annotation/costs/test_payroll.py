import csv
import io
import random
from datetime import timedelta
from decimal import ROUND_HALF_UP, Decimal

import openpyxl
import pytest

from annotation.costs.models import TimeEntry


@pytest.fixture
def paid(campaign, clock, work):
    """Three days of work at an awkward rate, by people with awkward names."""
    rng = random.Random(0)
    people = [campaign.member(name) for name in ("张伟", "+8613800138000", "007")]
    campaign.post("rates", {"amount": "23.3333"})
    campaign.add(12, tasks="full")
    for number in range(12):
        work(people[number % 3], rng.randrange(20, 900))
        clock.advance(days=number % 4 == 3)
    campaign.post(
        "adjustments", {"user_id": people[0].user.pk, "amount": "-0.07", "reason": '=1+1,"元"\n𠮷\x07'}
    )
    return Decimal(campaign.get("payroll")["total"])


def download(campaign, query):
    return campaign.admin.download(f"{campaign.path}/payroll/file?{query}")


def test_every_way_of_adding_up_gives_the_ledgers_total_to_the_cent(campaign, clock, paid):
    days = {}
    for entry in TimeEntry.objects.all():
        days[entry.user_id, entry.day] = days.get((entry.user_id, entry.day), 0) + entry.milliseconds
    cents = (
        (Decimal("23.3333") * time / 3_600_000).quantize(Decimal("0.01"), ROUND_HALF_UP)
        for time in days.values()
    )
    assert paid == sum(cents) - Decimal("0.07")
    board, cut = campaign.get("dashboard"), clock.now.date() - timedelta(days=2)
    halves = (
        campaign.get(f"payroll?last_day={cut}"),
        campaign.get(f"payroll?first_day={cut + timedelta(days=1)}"),
    )
    assert paid == sum(Decimal(half["total"]) for half in halves)
    assert paid == sum(Decimal(one["cost"]) for day in board["days"] for one in day["activities"])
    assert paid == Decimal(board["spent"]) == Decimal(campaign.get("hours")["cost"])


def test_the_csv_file_is_marked_utf_8_and_keeps_text_text(campaign, paid):
    content = download(campaign, "format=csv")
    assert content.startswith(b"\xef\xbb\xbfPerson,")
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))
    assert [row["Person"] for row in rows] == ["'+8613800138000", "'007", "张伟", "张伟"]
    assert (rows[-1]["Amount"], rows[-1]["Reason"]) == ("-0.07", '\'=1+1,"元"\n𠮷\x07')
    assert sum(Decimal(row["Amount"]) for row in rows) == paid


def test_the_xlsx_file_has_numbers_for_amounts_and_no_formulas_in_either_language(campaign, paid):
    book = openpyxl.load_workbook(io.BytesIO(download(campaign, "format=xlsx&language=zh-Hans")))
    assert book.sheetnames == ["人员汇总", "明细", "流水"]
    people, details, ledger = (list(sheet.values)[1:] for sheet in book)
    assert [row[0] for row in people] == ["+8613800138000", "007", "张伟", "合计"]
    totals = (
        people[-1][4],
        sum(row[4] for row in people[:-1]),
        *(sum(row[9] for row in s) for s in (details, ledger)),
    )
    assert totals == pytest.approx([float(paid)] * 4)
    assert details[-1][11] == '=1+1,"元"\n𠮷 '
    assert "f" not in {cell.data_type for sheet in book for row in sheet for cell in row}
