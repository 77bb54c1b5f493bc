"""Storing the labels of imported photos, and giving those photos their splits and tasks."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, fields, replace
from datetime import datetime
from pathlib import PurePath
from typing import Any, Self

import orjson
from django.utils.translation import gettext as _

from annotation import events
from annotation.accounts.models import User
from annotation.datasets import imported_fields
from annotation.datasets.imported_fields import FieldImporter
from annotation.datasets.models import Standing
from annotation.datasets.orientation import PolygonOrienter
from annotation.datasets.pairing import PhotoLabels, fit_to_photo
from annotation.datasets.redaction import redacted
from annotation.datasets.report import ImportReport
from annotation.images import splits, visibility
from annotation.images.models import DuplicateGroup, Image, Split, SplitReason
from annotation.labeling.models import Content, Kind
from annotation.labeling.services import imported, tasks
from annotation.labeling.services.imported import Incoming, Outcome
from annotation.privacy import covers
from annotation.privacy.covers import covered_lines
from annotation.projects import services as projects
from annotation.projects.models import Project
from annotation.review.selectors import chunks_with_verdicts, faulted_annotations
from annotation.review.services import checks
from mlcore import directions
from mlcore.batching import batches
from mlcore.fields.definitions import FieldSet
from mlcore.formats.file_labels import LeftOut
from mlcore.formats.label_set import LabelSet
from mlcore.messages import InputError
from mlcore.regions import Region


@dataclass(frozen=True, slots=True)
class ImportOptions:
    standing: str = Standing.ACCEPTED
    tasks: str = ""
    split: str = ""
    frame: str = ""
    no_blur: bool = False
    replace_labels: bool = False
    create_fields: bool = False

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> Self:
        """Pick the options out of a job's parameters."""
        return cls(**{field.name: given[field.name] for field in fields(cls) if field.name in given})

    def check(self, project: Project | None) -> None:
        if self.tasks == Kind.WEAK and self.split not in ("", Split.TRAIN):
            raise InputError(_("Images with weak tasks are always in the train split."))
        if self.replace_labels and self.standing != Standing.ACCEPTED:
            raise InputError(_("Labels that replace others can't be imported for review or as suggestions."))
        if self.standing == Standing.REVIEW and project and project.working_alone:
            raise InputError(_("This project is for working alone, so it has no review."))


@dataclass(frozen=True, slots=True)
class ImportedPhoto:
    name: PurePath
    image: Image
    orientation: int
    """The EXIF orientation of the labelled file, which may be the image's upright copy."""
    labels: PhotoLabels


def _why_left_out() -> dict[Outcome, str]:
    return {
        Outcome.PEOPLES_WORK: _(
            "its label is not imported, because people have already worked on it in this project. "
            'To import it as a revision, tick "Replace" in the browser, or use --replace-labels'
        ),
        Outcome.IN_HAND: _("its label is not imported, because its task is begun or in rework"),
        Outcome.BEING_CHECKED: _(
            "reviewers are checking the chunk that holds its earlier label; import it again when they finish"
        ),
        Outcome.FAULTY: _("a reviewer has already found a fault in the same label, so it stays in rework"),
    }


def _stratification_key(lines: Sequence[Region]) -> tuple[int, ...]:
    """Return the label's counts that the splits are balanced by, the rarest first."""
    counts = directions.count_directions(lines)
    return counts["curved"], counts["vertical"], sum(len(line.text) for line in lines)


class LabelImporter:
    """Stores one import's labels: `prepare` and `store_batch` for each batch, and then `finish`."""

    def __init__(
        self,
        project: Project,
        options: ImportOptions,
        report: ImportReport,
        by: User | None,
        labels: LabelSet,
    ) -> None:
        self.project, self.options, self.report, self._by = project, options, report, by
        self._fields = FieldImporter(self._field_set(labels), labels, report)
        self._orienter = PolygonOrienter(report)
        self._stems: dict[int, str] = {}
        self._unchecked: list[tuple[PurePath, Incoming]] = []
        self._first_labels: dict[tuple[int, Kind], tuple[str, int]] = {}
        self._full: dict[int, tuple[int, ...]] = {}
        self._weak: set[int] = set()
        self._unfinished: list[int] = []

    @events.atomic()
    def _field_set(self, labels: LabelSet) -> FieldSet:
        """Return the project's fields, having added those of the files if that was asked for."""
        projects.lock(self.project)
        self.project.refresh_from_db(fields=["fields", "signs"])
        whole = imported_fields.extended(self.project.field_set, labels)
        imported_fields.note_new(self.project.field_set, whole, self.report)
        if self.options.create_fields:
            projects.change_project(project=self.project, by=self._by, **whole.to_json())
            self.report.fields_created = True
        return self.project.field_set

    def prepare(self, photos: Sequence[ImportedPhoto]) -> list[ImportedPhoto]:
        """Fit one batch's labels to their photos. This may read the photos, so it comes before any lock."""
        frame, report = self.options.frame, self.report
        fit = [
            replace(
                one,
                labels=fit_to_photo(
                    self._fields.convert(one.labels), one.image, one.orientation, frame, one.name, report
                ),
            )
            for one in photos
        ]
        report.turned_polygons += self._orienter.orient([(one.image, one.labels) for one in fit])
        return fit

    @events.atomic()
    def store_batch(self, prepared: Sequence[ImportedPhoto]) -> None:
        """Store one batch's labels, except for photos erased since. The caller holds the project's lock."""
        present = Image.objects.in_bulk([photo.image.pk for photo in prepared])
        photos = [replace(one, image=present[one.image.pk]) for one in prepared if one.image.pk in present]
        self._stems |= {photo.image.pk: photo.name.stem for photo in photos}
        self._assign_requested_splits(photos)
        self._store_proposed(photos)
        named = [(photo.name, label) for photo in photos for label in self._incoming(photo)]
        self._unchecked += named
        incoming = [label for _name, label in named]
        suggesting = self.options.standing == Standing.SUGGESTIONS
        outcomes = imported.as_suggestions(incoming) if suggesting else self._store(incoming)
        left_out = _why_left_out()
        for (name, label), outcome in zip(named, outcomes, strict=True):
            if outcome in left_out:
                self.report.problem(f"{name}: {left_out[outcome]}")
            self.report.unchanged_labels += outcome == Outcome.UNCHANGED
            self.report.replaced_labels += outcome == Outcome.REPLACED
            stored = outcome in (Outcome.STORED, Outcome.REPLACED)
            self.report.full_labels += stored and label.kind == Kind.FULL
            self.report.weak_labels += stored and label.kind == Kind.WEAK

    def _store_proposed(self, photos: Sequence[ImportedPhoto]) -> None:
        """Store unfinished lines, and a tool's own predictions, as their photo's suggestion."""
        proposed = {one.image: one.labels for one in photos if one.labels.proposed}
        imported.as_suggestions(
            [
                Incoming(image, Kind.FULL, Content([line.to_json() for line in labels.proposed or ()], {}))
                for image, labels in proposed.items()
            ]
        )
        unfinished = [image.pk for image, labels in proposed.items() if labels.unfinished]
        self._unfinished += unfinished
        self.report.unfinished_labels += len(unfinished)
        self.report.suggested_labels += len(proposed) - len(unfinished)

    def check_blurs(self) -> None:
        """Blur a committed batch's labelled plates, and report its lines that a blur covers."""
        while self._unchecked:
            name, label = self._unchecked.pop(0)
            image = covers.follow_label(label.image, label.content.labels, None)
            for message in covered_lines(name, label.content.labels, image.covers):
                self.report.problem(message)

    def final_report(self, began: datetime) -> dict[str, Any]:
        """Return the report, without the names of photos that were erased since the import began."""
        erased = visibility.withheld_since(self.project.pk, began).filter(erased=True)
        stems = {self._stems[pk] for pk in erased.values_list("pk", flat=True) if pk in self._stems}
        return dict(redacted(asdict(self.report), stems))

    def _store(self, incoming: Sequence[Incoming]) -> list[Outcome]:
        images = [label.image for label in incoming]
        verdicts = imported.Verdicts(
            chunks_with_verdicts(imported.lock_chunks(images)), faulted_annotations(images)
        )
        for_review = self.options.standing == Standing.REVIEW
        stored = imported.store(self.project, incoming, verdicts, for_review=for_review)
        checks.void(stored.broken_up)
        if not self.options.replace_labels:
            return stored.outcomes
        in_the_way = (Outcome.PEOPLES_WORK, Outcome.BEING_CHECKED)
        refused = [one for one, why in zip(incoming, stored.outcomes, strict=True) if why in in_the_way]
        replaced = iter(imported.replace_labels(self.project, refused, self._by))
        return [next(replaced) if outcome in in_the_way else outcome for outcome in stored.outcomes]

    @events.atomic()
    def finish(self) -> None:
        """Assign splits, now that the labels that balance them are known, and close the import's chunks."""
        projects.lock(self.project)
        # A later photo may have joined an earlier one's group to another.
        group_of = {
            image_id: group_id
            for batch in batches(self._full.keys() | self._weak)
            for image_id, group_id in Image.even_erased.filter(pk__in=batch).values_list("pk", "group")
        }
        splits.assign_stratified(
            self.project, {group_of[pk]: sizes for pk, sizes in self._full.items() if pk in group_of}
        )
        splits.assign({group_of[pk] for pk in self._weak if pk in group_of}, Split.TRAIN, SplitReason.WEAK)
        imported.close_chunks(self.project)

    def create_tasks(self) -> None:
        """Create the tasks that were asked for, and a full one for each photo whose label is unfinished."""
        unfinished = () if self.options.standing == Standing.SUGGESTIONS else self._unfinished
        for kind, image_ids in ((Kind.FULL, unfinished), (self.options.tasks, self._stems)):
            if kind and image_ids:
                self.report.tasks += tasks.create(
                    project=self.project, kind=kind, image_ids=image_ids, by=self._by
                )

    def _assign_requested_splits(self, photos: Sequence[ImportedPhoto]) -> None:
        asked = [(photo, split) for photo in photos if (split := self.options.split or photo.labels.split)]
        wanted: dict[tuple[SplitReason, str], list[int]] = defaultdict(list)
        for photo, split in asked:
            if not self._only_weak(photo):
                wanted[SplitReason.GIVEN, split].append(photo.image.group_id)
            else:
                # A manifest's split is kept: the photo can be a near-duplicate of one in val or test.
                honoured = split == photo.labels.split
                wanted[SplitReason.WEAK, split if honoured else Split.TRAIN].append(photo.image.group_id)
        for reason, split in sorted(wanted, key=lambda key: key[0] == SplitReason.WEAK):
            splits.assign(wanted[reason, split], split, reason)
        groups = DuplicateGroup.objects.in_bulk([photo.image.group_id for photo, _split in asked])
        for photo, split in asked:
            if (kept := groups[photo.image.group_id].split) != split:
                message = (
                    _("it has only keywords, and such images are always in %(split)s")
                    if kept == Split.TRAIN and self._only_weak(photo)
                    else _("it, or a near-duplicate, is already in %(split)s, and stays there")
                )
                self.report.problem(f"{photo.name}: " + message % {"split": kept})

    def _only_weak(self, photo: ImportedPhoto) -> bool:
        labels = photo.labels
        has_lines = labels.full is not None or labels.unfinished
        return not has_lines and (labels.weak is not None or self.options.tasks == Kind.WEAK)

    def _incoming(self, photo: ImportedPhoto) -> list[Incoming]:
        image, labels = photo.image, photo.labels
        suggesting = self.options.standing == Standing.SUGGESTIONS
        found = []
        if suggesting or labels.full is None:
            self.report.leave_out(Counter((LeftOut.FIELD, name) for name in labels.photo_fields))
        if labels.full is not None:
            found.append(
                Incoming(
                    image, Kind.FULL, Content([line.to_json() for line in labels.full], labels.photo_fields)
                )
            )
            if not suggesting:
                self._full[image.pk] = _stratification_key(labels.full)
        if labels.weak is not None and suggesting:
            self.report.problem(
                f"{photo.name}: " + _("keywords can't be suggestions, since they have no box")
            )
        elif labels.weak is not None:
            found.append(
                Incoming(image, Kind.WEAK, Content([keyword.to_json() for keyword in labels.weak], {}))
            )
            self._weak.add(image.pk)
        return [label for label in found if self._is_first(photo.name, label)]

    def _is_first(self, name: PurePath, label: Incoming) -> bool:
        """Whether this is the image's first label of its kind: one photo may come under two names."""
        key, content = (label.image.pk, label.kind), hash(orjson.dumps(tuple(label.content)))
        if key not in self._first_labels:
            self._first_labels[key] = (str(name), content)
            return True
        first_name, first_content = self._first_labels[key]
        if content != first_content:
            self.report.problem(
                f"{name}: "
                + _("it is the same photo as %(other)s, whose label is used") % {"other": first_name}
            )
        return False
