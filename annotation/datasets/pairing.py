"""Finding each label's photo, and fitting the label to it."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePath

from django.utils.translation import gettext as _

from annotation.datasets.models import Frame
from annotation.datasets.report import ImportReport
from annotation.images.models import Image, Split
from annotation.labeling.labels import MAX_LABELS, Label, validate_label
from annotation.projects.models import Project
from mlcore.formats import photo_names
from mlcore.formats.label_set import CornerOrder, LabelSet
from mlcore.geometry import to_upright
from mlcore.messages import InputError
from mlcore.regions import Keyword, Points, Region, Values

EDGE_TOLERANCE = 0.02
"""How far a label may reach past its photo's edge, as a share of the side."""


@dataclass(slots=True)
class PhotoLabels:
    """One photo's labels."""

    full: list[Region] | None = None
    weak: list[Keyword] | None = None
    proposed: list[Region] | None = None
    """Lines that are no label: unfinished work, or else a tool's suggestions."""
    unfinished: bool = False
    photo_fields: Values = field(default_factory=dict)
    split: str = ""
    size: tuple[int, int] | None = None
    """The width and height of the picture that was labelled, if the file gives them."""
    corner_order: CornerOrder = CornerOrder.KNOWN


class LabelsByPhoto(Mapping[int, PhotoLabels]):
    """Each photo's labels by its number. They are read from disk when they are asked for."""

    def __init__(self, labels: LabelSet, keys: dict[int, dict[str, str]]) -> None:
        self._labels, self._keys = labels, keys

    def __getitem__(self, photo: int) -> PhotoLabels:
        labels, keys, paired = self._labels, self._keys[photo], PhotoLabels()
        for kind, key in keys.items():
            setattr(paired, kind if kind in ("full", "weak") else "proposed", getattr(labels, kind)[key])
            if (split := labels.splits.get(key)) in Split.values:
                paired.split = split
            paired.size = labels.sizes.get(key, paired.size)
            if kind != "weak":
                paired.corner_order = labels.corner_orders[key]
                paired.photo_fields = labels.photo_fields.get(key, {})
        paired.unfinished = "unfinished" in keys
        return paired

    def __contains__(self, photo: object) -> bool:
        return photo in self._keys

    def __iter__(self) -> Iterator[int]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)

    def count(self, kind: str, besides: Container[int]) -> int:
        return sum(kind in keys for photo, keys in self._keys.items() if photo not in besides)


def pair(
    names: Sequence[PurePath], labels: LabelSet, report: ImportReport, folder: str = ""
) -> LabelsByPhoto:
    """The labels of each photo, by its position in `names`, which are relative to `folder`."""
    return LabelsByPhoto(labels, _keys_of_photos(names, labels, report, folder))


def pair_with_known(project: Project, labels: LabelSet, report: ImportReport) -> LabelsByPhoto:
    """Return the labels of photos that the project already has, by image id."""
    stems = {stem for key in labels.photo_keys() for stem in (key, PurePath(key).stem)}
    ids, names = [], []
    for pk, folder, name, sha256 in project.images.order_by("pk").values_list(
        "pk", "folder", "name", "sha256"
    ):
        exported = photo_names.unique_name(PurePath(name), sha256)
        ids.append(pk)
        names.append(exported if exported.stem in stems else PurePath(folder, name))
    return LabelsByPhoto(
        labels, {ids[at]: keys for at, keys in _keys_of_photos(names, labels, report, "").items()}
    )


def _keys_of_photos(
    names: Sequence[PurePath], labels: LabelSet, report: ImportReport, folder: str
) -> dict[int, dict[str, str]]:
    """Return each photo's key for each kind of label. Of several sets of lines, the most finished counts."""
    index = photo_names.NameIndex(names)
    chosen: dict[int, dict[str, str]] = defaultdict(dict)
    with_lines: set[int] = set()
    for kind in labels.KINDS:
        by_key = getattr(labels, kind)
        for position, keys in _keys_by_photo(by_key, kind, index, names, folder, report).items():
            if kind != "weak":
                if position in with_lines:
                    continue
                with_lines.add(position)
            if any(by_key[key] != by_key[keys[0]] for key in keys[1:]):
                report.problem(
                    _("%(name)s: several labels fit it (%(keys)s), and none is used")
                    % {"name": names[position], "keys": ", ".join(keys[:3])}
                )
            else:
                chosen[position][kind] = keys[0]
    return dict(chosen)


def fit_to_photo(
    labels: PhotoLabels, image: Image, orientation: int, asked: str, name: PurePath, report: ImportReport
) -> PhotoLabels:
    """Return the photo's valid labels, in its upright pixels. `asked` is a `Frame`, or empty."""
    if labels.size and sorted(labels.size) != sorted((image.width, image.height)):
        report.problem(
            f"{name}: "
            + _("its label is for a picture of %(width)d x %(height)d pixels, and is left out")
            % dict(zip(("width", "height"), labels.size, strict=True))
        )
        return PhotoLabels()
    context = (image, orientation, _frame_of(labels, image, orientation, asked), name, report)
    return replace(
        labels,
        full=labels.full and _fit(labels.full, *context),
        weak=labels.weak and _fit(labels.weak, *context),
        proposed=labels.proposed and _fit(labels.proposed, *context),
    )


def _frame_of(labels: PhotoLabels, image: Image, orientation: int, asked: str) -> str:
    """The frame that was asked for; or else the one that the label's stated size shows; or else none."""
    upright = (image.width, image.height)
    if asked or labels.size is None or orientation < 5 or image.width == image.height:
        return asked
    return {upright: Frame.UPRIGHT.value, upright[::-1]: Frame.STORED.value}.get(labels.size, "")


def _keys_by_photo(
    keys: Iterable[str],
    kind: str,
    index: photo_names.NameIndex,
    names: Sequence[PurePath],
    folder: str,
    report: ImportReport,
) -> dict[int, list[str]]:
    by_photo = defaultdict(list)
    for key in keys:
        fitting = index.find(key)
        found = [at for at in fitting if not _of_the_other_set(f"{folder}/{names[at]}", key, kind)]
        if len(found) > 1:
            found = [
                at for at in found if ("weak" if kind == "weak" else "full") in str(names[at].parent).lower()
            ] or found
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


def _of_the_other_set(photo: str, key: str, kind: str) -> bool:
    """Whether the photo is in LSVT's weak set and the label in its full set, or the reverse.

    The two sets give one stem to different photos, in folders such as train_weak_images_0.
    """
    other = "full_images" if kind == "weak" else "weak_images"
    return other in photo.rpartition("/")[0].lower() and other not in key.lower()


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
            kept.append(validate_label(label, image))
            report.mended_polygons += _polygon(kept[-1]) != _polygon(label)
        except InputError as error:
            report.problem(
                _("%(place)s, line %(number)d: %(cause)s") % {"place": name, "number": number, "cause": error}
            )
    return kept if kept or not labels else None


def _polygon(label: Region | Keyword) -> Points:
    return label.points if isinstance(label, Region) else sum(label.boxes or (), label.mask or ())


def _in_upright_frame(labels: list[Label], image: Image, orientation: int, frame: str) -> list[Label]:
    """Return the labels in the upright photo's pixels.

    Some tools label the stored pixels of a rotated photo. Without a `frame`, the bounds decide, and an
    ambiguous label raises an InputError.
    """
    if orientation == 1 or not (points := tuple(point for label in labels for point in _polygon(label))):
        return labels

    def turned(polygon: Points) -> Points:
        return to_upright(polygon, orientation, image.width, image.height)

    if not frame:
        fits_upright, fits_stored = _inside(points, image), _inside(turned(points), image)
        if fits_upright == fits_stored:
            raise InputError(
                _(
                    "the photo is rotated by its EXIF data, and its label could be for the upright or the "
                    'stored pixels. Import it again and say which: under "Label coordinates in rotated '
                    'photos" in the browser, or with --frame upright or --frame stored.'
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
        abs(x / image.width - 0.5) <= 0.5 + EDGE_TOLERANCE
        and abs(y / image.height - 0.5) <= 0.5 + EDGE_TOLERANCE
        for x, y in points
    )
