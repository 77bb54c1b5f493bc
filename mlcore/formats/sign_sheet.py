"""A sheet with a row for each sign, and its lines' texts in a column for each choice."""

from collections.abc import Iterable, Sequence

from mlcore.fields import signs
from mlcore.fields.definitions import Field, FieldType, Scope, choices_in
from mlcore.formats import column_sheets, parsing
from mlcore.formats.export_writer import ExportItem, ExportWriter
from mlcore.regions import Region, Value

FILE = "signs.csv"
BETWEEN = " | "


def write(items: Iterable[ExportItem], output: ExportWriter) -> None:
    of_lines, of_photos = (list(output.field_set.of(scope).values()) for scope in Scope)
    columns = [(field, choice) for field in of_lines for choice in _choices(field)]
    headings = [f"{field.name}: {choice}" if field.has_choices else field.name for field, choice in columns]
    first = ["file", "split", "sign", "left", "top", "right", "bottom", "text"]
    output.line(FILE, "\ufeff" + column_sheets.csv_row([*first, *headings, *(one.name for one in of_photos)]))
    for item, lines in output.fully_labelled(items, holds_fields=True):
        if not (legible := output.legible(item, lines)):
            continue
        output.report_loss("outlines", item, len(legible))
        output.photo(f"images/{item.name}", item)
        about_photo = [_as_text(item.photo_fields.get(field.name, "")) for field in of_photos]
        for number, places in enumerate(signs.signs_of(legible), start=1):
            own = [legible[at] for at in places]
            box = [str(round(side)) for side in parsing.bounds(sum((line.points for line in own), ()))]
            cells = [BETWEEN.join(line.text for line in own), *(_cell(own, *column) for column in columns)]
            row = [item.name.name, item.split, str(number), *box, *cells, *about_photo]
            output.line(FILE, column_sheets.csv_row(row))


def _choices(field: Field) -> list[str]:
    return [choice.name for choice in field.choices] if field.has_choices else ["true"]


def _cell(lines: Sequence[Region], field: Field, choice: str) -> str:
    """Return the texts of the lines that have this choice, or for a text field, its values."""
    values = [(line.text, line.fields[field.name]) for line in lines if field.name in line.fields]
    if field.type == FieldType.TEXT:
        return BETWEEN.join(str(value) for _text, value in values)
    return BETWEEN.join(text for text, value in values if choice in choices_in(value))


def _as_text(value: Value) -> str:
    return BETWEEN.join(choices_in(value))
