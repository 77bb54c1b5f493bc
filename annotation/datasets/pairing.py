"""Finding each label's photo, and fitting the label to it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath

from django.utils.translation import gettext as _

from annotation.datasets.models import Frame
from annotation.datasets.report import ImportReport
from annotation.images.models import Image, Split
from annotation.labeling.labels import MAX_LABELS, Label, sound
from annotation.projects.models import Project
from mlcore.formats import naming
from mlcore.formats.label_set import LabelSet
from mlcore.geometry import to_upright
from mlcore.messages import InputError
from mlcore.regions import Keyword, Points, Region

SLACK = 0.02
"""People draw a little past the edge of a photo."""


@dataclass(slots=True)
class Paired:
    full: list[Region] | None = None
    weak: list[Keyword] | None = None
    split: str = ""
    size: tuple[int, int] | None = None
    """Of the pixels that were labelled, if the file says."""


def pair(
    names: Sequence[PurePath], labels: LabelSet, report: ImportReport, folder: str = ""
) -> dict[int, Paired]:
    """The labels of each photo, by its position in `names`, which are relative to `folder`."""
    index = naming.NameIndex(names)
    paired: dict[int, Paired] = defaultdict(Paired)
    for kind, by_key in (("full", labels.full), ("weak", labels.weak)):
        for position, keys in _keys_by_photo(by_key, kind, index, names, folder, report).items():
            if any(by_key[key] != by_key[keys[0]] for key in keys[1:]):
                report.problem(
                    _("%(name)s: several labels fit it (%(keys)s), and none is used")
                    % {"name": names[position], "keys": ", ".join(keys[:3])}
                )
                continue
            setattr(paired[position], kind, by_key[keys[0]])
            if (split := labels.splits.get(keys[0])) in Split.values:
                paired[position].split = split
            paired[position].size = labels.sizes.get(keys[0], paired[position].size)
    return dict(paired)


def pair_with_known(project: Project, labels: LabelSet, report: ImportReport) -> dict[int, Paired]:
    """Label files that come alone are for photos that the project already has. By image id."""
    known = list(project.images.values_list("pk", "folder", "name", "sha256"))
    stems = {stem for key in (*labels.full, *labels.weak) for stem in (key, PurePath(key).stem)}
    names = []
    for _pk, folder, name, sha256 in known:
        exported = naming.made_unique(PurePath(name), sha256)
        names.append(exported if exported.stem in stems else PurePath(folder, name))
    return {known[position][0]: entry for position, entry in pair(names, labels, report).items()}


def fitted(
    labels: Paired, image: Image, orientation: int, asked: str, name: PurePath, report: ImportReport
) -> Paired:
    """What can be stored of a photo's labels, in its upright pixels. `asked` is a frame, or empty."""
    if labels.size and sorted(labels.size) != sorted((image.width, image.height)):
        report.problem(
            f"{name}: "
            + _("its label is for a picture of %(width)d x %(height)d pixels, and is left out")
            % dict(zip(("width", "height"), labels.size, strict=True))
        )
        return Paired()
    context = (image, orientation, _frame_of(labels, image, orientation, asked), name, report)
    return Paired(
        None if labels.full is None else _fit(labels.full, *context),
        None if labels.weak is None else _fit(labels.weak, *context),
    )


def _frame_of(labels: Paired, image: Image, orientation: int, asked: str) -> str:
    """The frame that was asked for; or else the one that the label's stated size shows; or else none."""
    upright = (image.width, image.height)
    if asked or labels.size is None or orientation < 5 or image.width == image.height:
        return asked
    return {upright: Frame.UPRIGHT.value, upright[::-1]: Frame.STORED.value}.get(labels.size, "")


def _keys_by_photo(
    keys: Iterable[str],
    kind: str,
    index: naming.NameIndex,
    names: Sequence[PurePath],
    folder: str,
    report: ImportReport,
) -> dict[int, list[str]]:
    by_photo = defaultdict(list)
    for key in keys:
        fitting = index.find(key)
        found = [at for at in fitting if not _of_the_other_set(PurePath(folder, names[at]), key, kind)]
        found = [at for at in found if kind in str(names[at].parent).lower()] or found
        if len(found) > 1:
            report.problem(
                _('The label "%(key)s" fits several photos (%(names)s). Import their folders one at a time.')
                % {"key": key, "names": ", ".join(str(names[position]) for position in found[:3])}
            )
        elif fitting and not found:
            report.problem(
                _('The label "%(key)s" has no photo: %(name)s is in the other of LSVT\'s full and weak sets.')
                % {"key": key, "name": PurePath(folder, names[fitting[0]])}
            )
        elif not found:
            report.problem(_('The label "%(key)s" has no photo.') % {"key": key})
        else:
            by_photo[found[0]].append(key)
    return by_photo


def _of_the_other_set(photo: PurePath, key: str, kind: str) -> bool:
    """LSVT's full and weak sets give one stem to different photos, in folders such as train_weak_images_0."""
    other = "weak_images" if kind == "full" else "full_images"
    return other in str(photo.parent).lower() and other not in key.lower()


def _fit(
    labels: list[Label], image: Image, orientation: int, frame: str, name: PurePath, report: ImportReport
) -> list[Label] | None:
    """The labels as they can be stored; None if nothing of them can. Each one left out is reported."""
    try:
        if len(labels) > MAX_LABELS:
            raise InputError(_("it has more than %(most)d lines") % {"most": MAX_LABELS})
        labels = _in_upright_frame(labels, image, orientation, frame)
    except InputError as error:
        report.problem(f"{name}: {error}")
        return None
    kept = []
    for number, label in enumerate(labels, start=1):
        try:
            kept.append(sound(label, image))
            report.mended_polygons += _polygon(kept[-1]) != _polygon(label)
        except InputError as error:
            report.problem(
                _("%(place)s, line %(number)d: %(cause)s") % {"place": name, "number": number, "cause": error}
            )
    if untyped := sum(isinstance(line, Region) and not (line.text or line.illegible) for line in kept):
        report.problem(_("%(name)s: lines kept with no text: %(count)d") % {"name": name, "count": untyped})
    return kept if kept or not labels else None


def _polygon(label: Region | Keyword) -> Points:
    return label.points if isinstance(label, Region) else sum(label.boxes or (), label.mask or ())


def _in_upright_frame(labels: list[Label], image: Image, orientation: int, frame: str) -> list[Label]:
    """Some tools label the stored pixels of a rotated photo. Only the bounds can tell, and not always."""
    points = tuple(point for label in labels for point in _polygon(label))
    if orientation == 1 or not points:
        return labels

    def turned(polygon: Points) -> Points:
        return to_upright(polygon, orientation, image.width, image.height)

    if not frame:
        fits_upright, fits_stored = _inside(points, image), _inside(turned(points), image)
        if fits_upright == fits_stored:
            raise InputError(
                _(
                    "the photo is rotated by its EXIF data, and its label could be for the upright or the "
                    'stored pixels. Import it again and say which: under "Labels of rotated photos fit" in '
                    "the browser, or with --frame upright or --frame stored."
                )
            )
        frame = Frame.UPRIGHT if fits_upright else Frame.STORED
    if frame == Frame.UPRIGHT:
        return labels
    return [
        replace(label, points=turned(label.points)) if isinstance(label, Region) else label.moved(turned)
        for label in labels
    ]


def _inside(points: Points, image: Image) -> bool:
    return all(
        abs(x / image.width - 0.5) <= 0.5 + SLACK and abs(y / image.height - 0.5) <= 0.5 + SLACK
        for x, y in points
    )
