"""A payroll as files for a spreadsheet, in the active language. What people typed stays text."""

import csv
import io
from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal

import openpyxl
from django.utils.translation import gettext as _
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Font
from openpyxl.worksheet.worksheet import Worksheet

from annotation.costs import pricing
from annotation.costs.payroll import Payroll, PayrollLine

Cell = str | int | Decimal | date | None

_HOURS = Decimal("0.0001")


def as_csv(payroll: Payroll) -> bytes:
    """Return the payroll as CSV, with the byte order mark by which Excel recognises UTF-8.

    It has no row of totals, so that summing a column gives the total.
    """
    text = io.StringIO()
    csv.writer(text).writerows(map(_guarded, row) for row in _detailed(payroll))
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(payroll: Payroll, daily: Payroll) -> bytes:
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.worksheets[0])
    people = [[_("Person"), _("Number"), _("Hours"), _("Items"), _("Amount"), _("Currency")]]
    totals: list[Sequence[Cell]] = [
        [line.username, line.user_id, _hours(line), line.items, pricing.money(line.cents), payroll.currency]
        for line in payroll.by_person()
    ]
    total = [_("Total"), None, None, None, pricing.money(payroll.cents), payroll.currency]
    warnings = [[_("Some work has no rate, and is missing from these amounts.")]] if payroll.unpriced else []
    _fill(book.create_sheet(_("People")), [*people, *totals, total, *warnings])
    _fill(book.create_sheet(_("Details")), list(_detailed(payroll)))
    _fill(book.create_sheet(_("Ledger")), list(_detailed(daily)))
    book.save(file)
    return file.getvalue()


def _detailed(payroll: Payroll) -> Iterator[Sequence[Cell]]:
    activities = {
        "full": _("Full labels"),
        "weak": _("Weak labels"),
        "confirm": _("Confirming boxes"),
        "rework": _("Rework"),
        "review": _("Review"),
        "adjustment": _("Adjustment"),
    }
    units = {"hour": _("per hour"), "item": _("per item"), None: None}
    yield (
        _("Person"), _("Number"), _("From"), _("To"), _("Activity"), _("Hours"), _("Items"),
        _("Rate"), _("Basis"), _("Amount"), _("Currency"), _("Reason"),
    )  # fmt: skip
    for line in payroll.lines:
        yield (
            line.username,
            line.user_id,
            line.day or payroll.first_day,
            line.day or payroll.last_day,
            activities[line.activity],
            _hours(line),
            line.items,
            line.rate,
            _("no rate set") if line.unpriced else units[line.per],
            pricing.money(line.cents),
            payroll.currency,
            line.reason or None,
        )


def _hours(line: PayrollLine) -> Decimal:
    return (Decimal(line.milliseconds) / pricing.HOUR).quantize(_HOURS)


def _guarded(cell: Cell) -> Cell:
    """Unless text begins with a letter, a spreadsheet may take it for a formula, a number or a date."""
    return f"'{cell}" if isinstance(cell, str) and not cell[0].isalpha() else cell


def _fill(sheet: Worksheet, rows: Sequence[Sequence[Cell]]) -> None:
    for number, row in enumerate(rows, start=1):
        for column, value in enumerate(row, start=1):
            if isinstance(value, str):
                cell = sheet.cell(number, column, ILLEGAL_CHARACTERS_RE.sub(" ", value))
                cell.data_type = "s"
            else:
                cell = sheet.cell(number, column, value)
            if isinstance(value, Decimal):
                cell.number_format = "#,##0." + "0" * -int(value.as_tuple().exponent)
            if number == 1:
                cell.font = Font(bold=True)
                sheet.column_dimensions[cell.column_letter].width = 18
    sheet.freeze_panes = "A2"
