"""Giving the fields and signs of label files their place in a project, or reporting that they have none."""

from collections import Counter
from dataclasses import replace

from annotation.datasets.pairing import PhotoLabels
from annotation.datasets.report import ImportReport
from mlcore.fields import found
from mlcore.fields.definitions import FieldSet, Scope
from mlcore.fields.found import FieldMapping
from mlcore.formats.file_labels import LeftOut
from mlcore.formats.label_set import LabelSet
from mlcore.regions import Region, Values


def extended(field_set: FieldSet, labels: LabelSet) -> FieldSet:
    """Return the project's fields as they must be to hold all that the files have."""
    whole = found.extended(field_set, labels.found, labels.declared.fields)
    return replace(whole, signs=field_set.signs or labels.declared.signs or bool(labels.grouped))


class FieldImporter:
    def __init__(self, field_set: FieldSet, labels: LabelSet, report: ImportReport) -> None:
        """Report what `field_set` has no place for."""
        self._mapping, self._report = FieldMapping(field_set, labels.found, labels.declared.fields), report
        unplaced = Counter({(LeftOut.GROUP, ""): 0 if field_set.signs else labels.grouped})
        for key, own in labels.found.items():
            unplaced[LeftOut.FIELD, key[1]] += 0 if key in self._mapping.fields else own.count
        report.leave_out(+unplaced)

    def convert(self, labels: PhotoLabels) -> PhotoLabels:
        """Return a photo's labels with the project's ids for the files' names."""
        return replace(
            labels,
            full=labels.full and list(map(self._line, labels.full)),
            proposed=labels.proposed and list(map(self._line, labels.proposed)),
            photo_fields=self._values(labels.photo_fields, Scope.PHOTO),
        )

    def _line(self, line: Region) -> Region:
        if not (line.fields or line.sign):
            return line
        sign = line.sign if self._mapping.signs else None
        return replace(line, fields=self._values(line.fields, Scope.LINE), sign=sign)

    def _values(self, given: Values, scope: Scope) -> Values:
        values, lost = self._mapping.values(given, scope)
        if lost:
            self._report.leave_out(Counter((LeftOut.VALUE, name) for name in lost))
        return values


def note_new(before: FieldSet, after: FieldSet, report: ImportReport) -> None:
    """Record the fields and choices that `after` adds."""
    earlier = {field.id: {choice.id for choice in field.choices} for field in before.fields}
    report.new_signs = after.signs and not before.signs
    report.new_fields = [
        {"name": field.name, "type": field.type, "scope": field.scope, "choices": choices}
        for field in after.fields
        if (choices := [one.name for one in field.choices if one.id not in earlier.get(field.id, ())])
        or field.id not in earlier
    ]
